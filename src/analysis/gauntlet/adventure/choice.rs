//! How the computer chooses its way and its cards. It sees the map of the act that it is in, as a person does.

use super::prospect;
use crate::rules::gauntlet::adventure::{Company, Gain, Hero, Offer, Place, Run, Step, StopKind};

/// What things are worth, in points of health.
const GOLD: f64 = 0.3;
const POTION: f64 = 14.0;
/// A lasting gain is counted for no more than this many fights.
const MOST_FIGHTS: f64 = 5.0;
/// How often each yardstick is fought, to measure a lasting gain.
const TRIALS: u64 = 6;

/// The first stop of the best path to the boss.
pub fn way(run: &Run) -> Step {
    let health = f64::from(run.company.health()) / f64::from(run.company.max_health());
    let best = |one: &(f64, Place), other: &(f64, Place)| one.0.total_cmp(&other.0);
    let ways = run.ways().into_iter().map(|place| (worth_of_path(run, place, health, run.company.gold), place));
    Step::Go(ways.max_by(best).map_or(0, |(_, place)| place.lane))
}

/// A rule of thumb for the best path through `place`, reached with this share of health and this gold.
fn worth_of_path(run: &Run, place: Place, health: f64, gold: u32) -> f64 {
    let (worth, health, gold) = match run.stop(place).kind {
        StopKind::Boss => return 4.0 * health,
        StopKind::Fight => (0.5, health - 0.13, gold + 20),
        StopKind::Elite => (if health > 0.7 { 1.7 } else { -2.0 }, health - 0.28, gold + 35),
        StopKind::Event => (0.7, health, gold),
        StopKind::Camp if health > 0.8 => (0.5, health, gold),
        StopKind::Camp => (0.0, (health + 0.35).min(1.0), gold),
        StopKind::Shop => (f64::from(gold.min(160)) / 80.0, health, gold / 5),
    };
    worth
        + run
            .ways_from(Some(place))
            .into_iter()
            .map(|next| worth_of_path(run, next, health, gold))
            .fold(f64::MIN, f64::max)
}

/// The best card that can be taken, or none if none does any good.
pub fn card(run: &Run, offer: &Offer) -> Step {
    let (company, mut usual_strength) = (&run.company, None);
    let mut best = (0.0, Step::Leave);
    for (place, card) in offer.cards.iter().enumerate().filter(|(_, card)| card.can_be_taken_by(company)) {
        let after = card.applied_to(run.content, company);
        let mut worth = supplies(run, &after) - supplies(run, company);
        if card.gains.iter().any(|gain| matches!(gain, Gain::Relic(_) | Gain::Skill { .. } | Gain::Training { .. })) {
            let usual = *usual_strength.get_or_insert_with(|| strength(run, company));
            // Nothing that lasts does harm, whatever a few trials say.
            worth += fights_left(run).min(MOST_FIGHTS) * (strength(run, &after) - usual).max(0.1);
        }
        if worth > best.0 {
            best = (worth, Step::Take(place));
        }
    }
    best.1
}

fn fights_left(run: &Run) -> f64 {
    let rows = run.content.rows.len();
    let passed = run.path.last().map_or(0, |place| place.act * rows + place.row + 1);
    (run.map.len() * rows - passed).div_ceil(2) as f64
}

/// Health, potions and gold. The last of a hero's health is worth the most.
fn supplies(run: &Run, company: &Company) -> f64 {
    let cost_of_wounds = |hero: &Hero| {
        let wounds = f64::from(hero.max_health - hero.health);
        wounds * (0.6 + 0.8 * wounds / f64::from(hero.max_health))
    };
    let gold = if fights_left(run) > 1.0 { GOLD * f64::from(company.gold) } else { 0.0 };
    POTION * company.potions.len() as f64 + gold - company.heroes.iter().map(cost_of_wounds).sum::<f64>()
}

/// The health that a rested company without potions keeps against this act's boss, an elite and two other bands.
fn strength(run: &Run, company: &Company) -> f64 {
    let mut rested = Company { potions: Vec::new(), ..company.clone() };
    rested.gain(run.content, Gain::Health(100));
    let stops = || run.map[run.act()].iter().rev().flatten();
    let of_kind = |kind, count| stops().filter(move |stop| stop.kind == kind).take(count).filter_map(|stop| stop.band);
    let bands: Vec<_> =
        of_kind(StopKind::Boss, 1).chain(of_kind(StopKind::Elite, 1)).chain(of_kind(StopKind::Fight, 2)).collect();
    let kept = bands.iter().map(|&band| prospect(&run.selection(&rested, band), TRIALS).health);
    // More max health is kept too, but it is there to be lost only once in an act.
    kept.sum::<f64>() / bands.len() as f64 - 0.6 * f64::from(rested.max_health())
}
