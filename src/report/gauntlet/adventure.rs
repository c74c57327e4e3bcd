//! The wording of the Adventure.

use std::collections::BTreeMap;

use super::difficulty;
use crate::report::rulebook::describe;
use crate::report::{count, listed, rounds};
use crate::rules::Side;
use crate::rules::gauntlet::Difficulty;
use crate::rules::gauntlet::adventure::{
    Card, Company, Content, Fight, Gain, Offer, Place, Record, Run, Stop, StopKind,
};
use crate::rules::rulebook::{Event, HEALTH, Member, PackedSlot, Rulebook, Skill};

pub fn kind(kind: StopKind) -> &'static str {
    match kind {
        StopKind::Fight => "Fight",
        StopKind::Elite => "Elite",
        StopKind::Boss => "Boss",
        StopKind::Camp => "Camp",
        StopKind::Shop => "Shop",
        StopKind::Event => "Event",
    }
}

/// "Elite: The Warband", or "Camp".
pub fn stop(content: &Content, stop: &Stop) -> String {
    let band = stop.band.map(|band| format!(": {}", content.book.teams[band.team].name));
    format!("{}{}", kind(stop.kind), band.unwrap_or_default())
}

/// What is to be had at a stop.
pub fn promise(run: &Run, place: Place) -> &'static str {
    let mut own_cards = run.content.rows[place.row].offer.iter().flat_map(|offer| &offer.cards);
    match run.stop(place).kind {
        StopKind::Fight if own_cards.any(|card| card.relic.is_some()) => "Win gold, and a relic or a skill.",
        StopKind::Fight => "Win gold, and a skill, training or a potion.",
        StopKind::Elite => "A hard fight, for a relic. One on offer is rare.",
        StopKind::Boss if run.ways_from(Some(place)).is_empty() => "Win, and the Gauntlet is yours.",
        StopKind::Boss => "Win a rare relic, and every wound heals.",
        StopKind::Camp => "Rest, learn, train or trade.",
        StopKind::Shop => "Spend gold on relics, skills, potions and food.",
        StopKind::Event => "Something by the road. There is no fight, but it may have a price.",
    }
}

/// The title over an offer, and the line under that.
pub fn heading(offer: &Offer) -> [String; 2] {
    let rule = offer.rule;
    if rule.name.is_empty() {
        let healed = if rule.health > 0 { ", and every wound heals" } else { "" };
        ["Victory!".to_owned(), format!("You find {} gold{healed}. Take one more thing.", rule.gold)]
    } else {
        [rule.name.clone(), rule.text.clone()]
    }
}

/// "Rock · 2 energy".
pub fn skill_facts(book: &Rulebook, skill: &Skill) -> String {
    let element = skill.element.map(|it| book.names.types[it].to_owned());
    let facts: Vec<_> = element.into_iter().chain(describe::costs(book, skill)).collect();
    let free = skill.cost.is_empty().then(|| "free".to_owned());
    let cooldown = (skill.cooldown > 0).then(|| format!("then waits {}", skill.cooldown));
    facts.into_iter().chain(free).chain(cooldown).collect::<Vec<_>>().join(" · ")
}

/// What a gain is called, and what it does.
pub fn gain(content: &Content, company: &Company, gain: Gain) -> [String; 2] {
    let book = &content.book;
    let name = |hero: usize| &book.character_names[company.heroes[hero].character];
    match gain {
        Gain::Relic(relic) => {
            [content.relics[relic].name.clone(), describe::status(book, &book.statuses[content.relic(relic)])]
        }
        Gain::Skill { hero, skill } => {
            let what =
                format!("{}\n{}", describe::skill(book, &book.skills[skill]), skill_facts(book, &book.skills[skill]));
            [format!("{} learns {}", name(hero), &book.skill_names[skill]), what]
        }
        Gain::Training { hero, training } => {
            let rule = &content.trainings[training];
            [format!("{}: {}", name(hero), rule.name), rule.text.clone()]
        }
        Gain::Potion(potion) => [book.skill_names[potion].to_owned(), describe::skill(book, &book.skills[potion])],
        Gain::Gold(gold) => [format!("{gold} gold"), String::new()],
        Gain::Health(percent) => {
            let mut after = company.clone();
            after.gain(content, gain);
            let sign = if percent < 0 { '−' } else { '+' };
            let changes =
                company.heroes.iter().zip(&after.heroes).map(|(old, new)| old.health.abs_diff(new.health)).enumerate();
            let changes: Vec<_> =
                changes.filter(|&(_, by)| by > 0).map(|(hero, by)| format!("{} {sign}{by}", name(hero))).collect();
            let words = match percent {
                0.. if changes.is_empty() => "It would heal, but nobody is hurt.".to_owned(),
                0.. => format!("Heals {}.", changes.join(", ")),
                _ => changes.join(", "),
            };
            [String::new(), words]
        }
    }
}

/// A card's title and its lines. They are worked out from what it gives, so it cannot promise what it does not do.
pub fn card(content: &Content, company: &Company, card: &Card) -> (String, Vec<String>) {
    let mut gains: Vec<_> =
        card.gains.iter().filter(|it| !it.is_a_loss()).map(|&it| gain(content, company, it)).collect();
    let first_name = || gains.first_mut().map(|[name, _]| std::mem::take(name)).unwrap_or_default();
    let title = card.name.map_or_else(first_name, str::to_owned);
    let line = |[name, what]: [String; 2]| match (name.is_empty(), what.is_empty()) {
        (true, _) => what,
        (false, true) => format!("You get {name}."),
        (false, false) => format!("{name}. {what}"),
    };
    (title, gains.into_iter().map(line).collect())
}

/// What the words in a card's text mean.
pub fn terms(book: &Rulebook, text: &str) -> Vec<String> {
    let general = [
        ("Quick", "Quick: Goes before every skill that is not."),
        ("shield", "Shield: Takes strikes before health does, until the round ends. An enemy's lasts."),
    ];
    let general = general.into_iter().filter(|(word, _)| text.contains(word)).map(|(_, meaning)| meaning.to_owned());
    describe::terms(book, text).into_iter().chain(general).collect()
}

/// "Oath: Gains 1 energy…", for each status that a character always has.
pub fn traits(book: &Rulebook, member: &Member) -> impl Iterator<Item = String> {
    let own = book.member(member.character, None).statuses;
    own.into_iter().map(|it| format!("{}: {}", &book.names.statuses[it], describe::status(book, &book.statuses[it])))
}

/// A character's own words, its traits, and for a hero its skills.
pub fn member(book: &Rulebook, member: &Member, side: Side) -> String {
    let skill =
        |it: &Skill| format!("{} ({}): {}", &book.skill_names[it.id], skill_facts(book, it), describe::skill(book, it));
    let skills = member.skills.iter().filter(|_| side == Side::First).map(|known| skill(&known.skill));
    book.text_of(member.character)
        .map(str::to_owned)
        .into_iter()
        .chain(traits(book, member))
        .chain(skills)
        .collect::<Vec<_>>()
        .join("\n")
}

/// How a run ended.
pub fn ending(run: &Run) -> String {
    match run.fights.last() {
        _ if run.is_cleared() => "The Gauntlet is yours!".to_owned(),
        Some(fight) if !run.is_given_up() => format!("Beaten by {}.", fight.battle.matchup.teams[Side::Second].name()),
        _ => format!("You turned back after {}.", count(run.wins(), "win", "wins")),
    }
}

/// The health that a fight cost.
fn wounds(Fight { battle, .. }: &Fight) -> f64 {
    let [before, after] = [&battle.start, &battle.state].map(|it| battle.matchup.health_left(it, Side::First));
    (before - after).max(0.0)
}

#[derive(Clone, Copy)]
pub enum Cost {
    /// Under a tenth of the company's max health.
    Light,
    /// Under a quarter.
    Fair,
    Heavy,
    Defeat,
}

impl Cost {
    pub fn of(fight: &Fight) -> Self {
        let (matchup, start) = (&fight.battle.matchup, &fight.battle.start);
        let full: f64 = matchup.everyone.on(Side::First).map(|hero| matchup.ceiling(start, hero, HEALTH)).sum();
        match wounds(fight) / full {
            _ if !fight.is_won() => Self::Defeat,
            ..0.1 => Self::Light,
            ..0.25 => Self::Fair,
            _ => Self::Heavy,
        }
    }
}

/// "The Pack: won in 4 rounds, for 12 health."
pub fn fight(fight: &Fight) -> String {
    let (name, rounds) = (fight.battle.matchup.teams[Side::Second].name(), rounds(fight.battle.rounds.len()));
    match fight.battle.outcome() {
        _ if fight.is_won() => format!("{name}: won in {rounds}, for {} health.", wounds(fight)),
        Some(_) => format!("{name}: lost in {rounds}."),
        None => format!("{name}: left after {rounds}."),
    }
}

/// What a hero did in a run: its hardest strike, and the skill that it paid for most often.
pub fn deeds(run: &Run, hero: usize) -> String {
    let (hero, mut hardest, mut uses) = (PackedSlot::new(Side::First, hero), 0.0_f64, BTreeMap::<&str, usize>::new());
    for Fight { battle, .. } in &run.fights {
        for happening in battle.rounds.iter().flat_map(|round| &round.happenings) {
            match happening.event {
                Event::Strike { actor, target, roll, .. }
                    if actor == hero && target.side() == Side::Second && roll.is_hit =>
                {
                    hardest = hardest.max(roll.amount)
                }
                Event::Uses { actor, skill, .. }
                    if actor == hero && !battle.matchup.moves(hero)[usize::from(skill)].is_free =>
                {
                    *uses.entry(battle.matchup.move_name(hero, skill)).or_default() += 1;
                }
                _ => {}
            }
        }
    }
    let favourite = uses
        .into_iter()
        .max_by_key(|&(_, times)| times)
        .map(|(name, times)| format!("Used {name} {}.", count(times, "time", "times")));
    favourite
        .into_iter()
        .chain((hardest > 0.0).then(|| format!("Hardest strike: {hardest}.")))
        .collect::<Vec<_>>()
        .join("\n")
}

/// A square for each fight, by how much health it cost, in a line for each act.
pub fn squares(run: &Run) -> String {
    let square = |fight: &Fight| match Cost::of(fight) {
        Cost::Light => '🟩',
        Cost::Fair => '🟨',
        Cost::Heavy => '🟥',
        Cost::Defeat => '⬛',
    };
    let acts = run.fights.chunk_by(|one, other| one.place.act == other.place.act);
    let line = |fights: &[Fight]| fights.iter().map(square).collect::<String>();
    acts.map(line).collect::<Vec<_>>().join("\n")
}

/// What a run has unlocked, or else what is nearest to being unlocked.
pub fn unlocked(before: &Record, run: &Run) -> String {
    let (after, heroes) = (before.with(run), &run.content.heroes);
    let joined = heroes.iter().filter(|it| after.has_hero(it) && !before.has_hero(it)).map(|it| it.name.clone());
    let opened = Difficulty::ALL.into_iter().filter(|&it| after.lock_on(it).is_none() && before.lock_on(it).is_some());
    let news: Vec<_> = joined.chain(opened.map(|it| format!("the {} difficulty", difficulty(it)))).collect();
    let met = after.enemies_met.len() - before.enemies_met.len();
    let first = match heroes.iter().find(|it| !after.has_hero(it)) {
        _ if !news.is_empty() => format!("Unlocked: {}. ", listed(&news)),
        Some(next) => format!("Win {} fights in a run, and {} joins you. ", next.wins, next.name),
        None => String::new(),
    };
    format!("{first}Your journal has {}.", count(met, "new enemy", "new enemies"))
}
