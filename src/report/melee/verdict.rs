//! How a duel or a melee ended.

use super::names::Names;
use crate::report::{Verdict, count, rounds};
use crate::rules::melee::{Melee, MeleeState};
use crate::rules::{Outcome, ROUND_LIMIT, Side};

/// Why nobody can be hurt, with the numbers.
pub fn stalemate_reason(state: &MeleeState, names: &Names) -> String {
    let [first, second] = Side::BOTH.map(|side| {
        let deals = format!("{} deals at most {}", names.side(side, state.fight), state.best_damage(side));
        match state.sides[side.other()].standing().collect::<Vec<_>>()[..] {
            [only] => format!("{deals} against armor {}", only.armor),
            ref several => format!("{deals}, and armor stops all {} shares", several.len()),
        }
    });
    format!("Neither can ever hurt the other: {first}, and {second}.")
}

pub fn verdict(melee: &Melee) -> Verdict {
    let (names, end) = (Names::of(&melee.encounter), melee.end());
    let length = match names.fights() {
        1 => format!("after {}", rounds(melee.rounds.len())),
        fights if melee.outcome == Outcome::First => format!("{fights} fights in {}", rounds(melee.rounds.len())),
        fights => format!("in fight {} of {fights}, after {} in all", end.fight + 1, rounds(melee.rounds.len())),
    };
    let win = |side: Side| {
        let left = match end.sides[side] {
            troop if troop.len() == 1 => format!("{} CR left", troop[0].cr),
            troop if troop.is_whole() => "nobody fallen".to_owned(),
            troop => format!("{} of {} standing", troop.standing().count(), troop.len()),
        };
        (format!("{} wins", names.side(side, end.fight)), format!("{length}, with {left}."))
    };
    let (headline, detail) = match melee.outcome {
        Outcome::First => win(Side::First),
        Outcome::Second => win(Side::Second),
        Outcome::Draw => ("A draw".into(), format!("{length}: both fall together.")),
        Outcome::Stalemate => ("Stalemate".into(), format!("{length}: neither can hurt the other.")),
        Outcome::Undecided if end.rounds >= ROUND_LIMIT => ("Undecided".into(), format!("{length}, the safety stop.")),
        Outcome::Undecided => ("Undecided".into(), format!("{length}: the dice ran out.")),
    };
    Verdict { headline, detail }
}

/// A warning about typed-in dice that were not used.
pub fn leftover_dice(melee: &Melee, left: usize) -> Option<String> {
    let end = melee.end();
    let reason = match end.outcome() {
        Some(_) if melee.encounter.as_pair().is_some() => "the duel was over".to_owned(),
        Some(_) => "the melee was over".to_owned(),
        None => format!("round {} needs {}", end.rounds + 1, end.dice_needed()),
    };
    (left > 0).then(|| format!("{} left over and not used: {reason}.", count(left, "die was", "dice were")))
}
