//! What a card says. It is worked out from the company before and after, so it cannot promise what it does not do.

use crate::report::listed;
use crate::rules::Stat;
use crate::rules::gauntlet::{Card, CardKind};
use crate::rules::party::{Attack, Character, Team};

pub fn kind(kind: CardKind) -> &'static str {
    match kind {
        CardKind::Company => "Company",
        CardKind::Recruit => "Recruit",
        CardKind::Attack => "New attack",
        CardKind::Training => "Training",
        CardKind::TradeOff => "Trade-off",
        CardKind::Rest => "Rest",
    }
}

fn receiver(card: &Card) -> Option<&Character> {
    card.company.characters.get(card.receiver?)
}

pub fn title(card: &Card) -> String {
    match (card.kind, receiver(card)) {
        (CardKind::Attack, Some(learner)) => format!("{} learns {}", learner.name, card.name),
        (CardKind::Recruit, _) | (_, None) => card.name.to_string(),
        (_, Some(receiver)) => format!("{}: {}", receiver.name, card.name),
    }
}

/// The lines under the title. `before` is `None` for a starting company.
pub fn lines(card: &Card, before: Option<&Team>) -> Vec<String> {
    let old = |place: usize| before?.characters.get(place);
    match (receiver(card), card.receiver.and_then(old), before) {
        (Some(recruit), None, _) => newcomer(recruit),
        (Some(learner), Some(old), _) if card.kind == CardKind::Attack => new_attack(old, learner),
        (Some(new), Some(old), _) => changes(std::slice::from_ref(old), std::slice::from_ref(new)),
        (None, _, Some(before)) => changes(&before.characters, &card.company.characters),
        (None, _, None) => {
            let members = card.company.characters.iter();
            let talents: Vec<_> = members.clone().flat_map(talents).take(2).collect();
            members.map(in_a_line).chain((!talents.is_empty()).then(|| talents.join(" · "))).collect()
        }
    }
}

fn damage(character: &Character) -> u32 {
    character.attacks[character.strongest_attack()].damage.get()
}

fn in_a_line(character: &Character) -> String {
    let Character { name, element, max_health, .. } = character;
    format!("{name}: {} · {max_health} health · hits {}", element.label(), damage(character))
}

fn newcomer(character: &Character) -> Vec<String> {
    let basics = format!("{} · {} health · speed {}", character.element.label(), character.max_health, character.speed);
    let attacks: Vec<_> = character.attacks.iter().map(|it| format!("{} {}", it.element.label(), it.damage)).collect();
    let talents = Some(talents(character).join(" · ")).filter(|talents| !talents.is_empty());
    [basics, format!("Hits with {}", listed(&attacks))].into_iter().chain(talents).collect()
}

/// Every number of a character, a line to each kind.
pub fn in_full(character: &Character) -> String {
    let Character { name, element, speed, dodge, crit, mitigation, healing, armor, .. } = character;
    let attacks = character.attacks.iter().map(|it| format!("\n{}: {} {}", it.name, it.element.label(), it.damage));
    format!(
        "{name}, {}\nSpeed {speed} · healing {healing} · armor {armor}\nDodge {dodge} · crit {crit} · mitigation {mitigation}{}",
        element.label(),
        attacks.collect::<String>()
    )
}

/// What stands out about a character, apart from its health, speed and attacks.
fn talents(character: &Character) -> Vec<String> {
    const NOTABLE: f64 = 0.15;
    let chances = [("Dodges", character.dodge), ("Crits", character.crit), ("Resists", character.mitigation)];
    let numbers = [("Heals", character.healing.get()), ("Armor", character.armor.get())];
    let numbers =
        numbers.into_iter().filter(|&(_, number)| number > 0).map(|(word, number)| format!("{word} {number}"));
    let chances = chances.into_iter().filter(|(_, chance)| chance.share() >= NOTABLE);
    numbers.chain(chances.map(|(word, chance)| format!("{word} {chance}"))).collect()
}

fn new_attack(old: &Character, new: &Character) -> Vec<String> {
    let Attack { element, damage: learnt, .. } = &new.attacks[0];
    let compared = match old.attacks.iter().find(|attack| attack.element == *element) {
        Some(replaced) => format!("Replaces {}, {}", replaced.name, replaced.damage),
        None => format!("A new type; the best so far is {}", damage(old)),
    };
    vec![format!("{} · {learnt} damage", element.label()), compared]
}

/// A stat's name, how to read it, and its unit.
type Reading = (&'static str, fn(&Character) -> i64, &'static str);

const STATS: [Reading; 9] = [
    ("Wounds healed", |it| i64::from(it.health_at_start().get()) - i64::from(it.max_health.get()), ""),
    ("Damage", |it| damage(it).into(), ""),
    ("Max health", |it| it.max_health.get().into(), ""),
    ("Speed", |it| it.speed.get().into(), ""),
    ("Healing", |it| it.healing.get().into(), ""),
    ("Armor", |it| it.armor.get().into(), ""),
    ("Dodge", |it| (it.dodge.hundredths() / 100).into(), "%"),
    ("Crit", |it| (it.crit.hundredths() / 100).into(), "%"),
    ("Mitigation", |it| (it.mitigation.hundredths() / 100).into(), "%"),
];

/// "Damage 30 to 38" for one character, and "Damage +4, +5, +3" for several.
fn changes(before: &[Character], after: &[Character]) -> Vec<String> {
    let signed = |rise: i64| format!("{rise:+}").replace('-', "−");
    let line = |&(name, read, unit): &Reading| {
        let rises: Vec<_> = before.iter().zip(after).map(|(old, new)| read(new) - read(old)).collect();
        match (before, after) {
            _ if rises.iter().all(|&rise| rise == 0) => None,
            _ if name == STATS[0].0 => {
                Some(rises.iter().sum::<i64>()).filter(|&sum| sum > 0).map(|sum| format!("Heals {sum} in all"))
            }
            ([old], [new]) => Some(format!("{name} {}{unit} to {}{unit}", read(old), read(new))),
            _ if rises.iter().all(|&rise| rise == rises[0]) => {
                Some(format!("{name} {}{unit} for everyone", signed(rises[0])))
            }
            _ => {
                Some(format!("{name} {}", rises.iter().map(|&rise| signed(rise) + unit).collect::<Vec<_>>().join(", ")))
            }
        }
    };
    STATS.iter().filter_map(line).collect()
}
