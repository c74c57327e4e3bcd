//! Reading what is typed for one round at a table: faces, with or without spaces, or a total for each fighter.

use crate::report::count;
use crate::report::melee::{Names, plus};
use crate::rules::Side;
use crate::rules::melee::{Call, MeleeState, TableLog};

/// A fighter whose dice are to be typed.
struct Roller<'a> {
    name: &'a str,
    dice: u32,
    bonus: i32,
}

/// The dice of some sides for the round after `state`.
pub struct RoundEntry<'a> {
    state: &'a MeleeState,
    rollers: Vec<Roller<'a>>,
    totals_include_adds: bool,
}

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// The text so far stands for this many dice, of that many.
    TooFew([u32; 2]),
    Wrong(String),
}

/// What a round's text came to.
#[derive(Debug, Default)]
pub struct Reading {
    pub calls: TableLog,
    /// How each total was read: "Odda 9 + 6".
    pub totals: Vec<String>,
}

impl<'a> RoundEntry<'a> {
    pub fn new(state: &'a MeleeState, names: &'a Names, sides: &[Side], totals_include_adds: bool) -> Self {
        let of_side = |&side: &Side| {
            state.sides[side].places_standing().map(move |place| {
                let (name, stats) = (&names.on(side, state.fight)[place], state.sides[side][place]);
                Roller { name, dice: stats.pool(), bonus: stats.bonus() }
            })
        };
        Self { state, rollers: sides.iter().flat_map(of_side).collect(), totals_include_adds }
    }

    pub fn dice_needed(&self) -> u32 {
        self.rollers.iter().map(|roller| roller.dice).sum()
    }

    pub fn read(&self, text: &str) -> Result<Reading, Refusal> {
        let words: Vec<_> = TableLog::words(text).collect();
        let are_totals = self.totals_among(&words)?;
        let (mut reading, mut rollers) = (Reading::default(), self.rollers.iter());
        // How many dice have been given, and how many belong to the fighters begun so far.
        let (mut given, mut begun) = (0, 0);
        // Where others' faces are spaced out, 11 for two dice may well be meant as a total.
        let (mut could_be_total, mut has_spaced_faces) = (None, false);
        for (place, word) in words.into_iter().enumerate() {
            match TableLog::faces(word).filter(|_| are_totals.get(place) != Some(&true)) {
                Some(faces) => {
                    let next = rollers.as_slice().first().filter(|next| given == begun && next.dice > 1);
                    if let Some(next) =
                        next.filter(|next| faces.len() == next.dice as usize && self.sum_of(word, next).is_ok())
                    {
                        could_be_total = Some((word, next.name));
                    }
                    has_spaced_faces |= next.is_some() && faces.len() == 1;
                    given += faces.len() as u32;
                    reading.calls.0.extend(faces.into_iter().map(Call::Face));
                    while begun < given
                        && let Some(roller) = rollers.next()
                    {
                        begun += roller.dice;
                    }
                }
                None => {
                    let not_a_face = || format!("Die {} must be a face from 1 to 6, not {word:?}", given + 1);
                    let roller =
                        rollers.next().filter(|_| given == begun).ok_or_else(not_a_face).map_err(Refusal::Wrong)?;
                    let sum = self.sum_of(word, roller).map_err(Refusal::Wrong)?;
                    reading.calls.0.push_back(Call::Sum(sum));
                    reading.totals.push(format!("{} {sum} {}", roller.name, plus(roller.bonus)));
                    (given, begun) = (given + roller.dice, begun + roller.dice);
                }
            }
        }
        if let Some((word, name)) = could_be_total.filter(|_| has_spaced_faces) {
            return Err(faces_or_total(word, name));
        }
        match self.dice_needed() {
            needed if given < needed => Err(Refusal::TooFew([given, needed])),
            needed if given > needed => {
                Err(Refusal::Wrong(format!("This round takes {}, not {given}", count(needed as usize, "die", "dice"))))
            }
            _ => Ok(reading),
        }
    }

    /// Which words are totals though they could be faces. None is, unless there is just one word for each fighter.
    fn totals_among(&self, words: &[&str]) -> Result<Vec<bool>, Refusal> {
        let readings = |(word, roller): (&&str, &Roller)| {
            let are_faces = TableLog::faces(word).is_some_and(|faces| faces.len() == roller.dice as usize);
            // One die's face is its sum too, so it says nothing of how the others were typed.
            let is_neutral = roller.dice == 1 && !self.totals_include_adds;
            (!is_neutral).then(|| [are_faces, self.sum_of(word, roller).is_ok()])
        };
        let all: Vec<_> = words.iter().zip(&self.rollers).map(readings).collect();
        let has = |reading| all.contains(&Some(reading));
        if words.len() != self.rollers.len() || has([false, false]) {
            return Ok(Vec::new());
        }
        // A word that could be either, as 12 for two dice, is read like the others.
        let prefers_totals =
            match (has([true, false]), has([false, true]), all.iter().position(|&it| it == Some([true; 2]))) {
                (false, true, _) => true,
                (false, false, _) if self.totals_include_adds => true,
                (true, false, _) | (_, _, None) => false,
                (_, _, Some(place)) => return Err(faces_or_total(words[place], self.rollers[place].name)),
            };
        Ok(all.into_iter().map(|it| it.is_some_and(|[faces, total]| total && (prefers_totals || !faces))).collect())
    }

    /// The sum of the dice that a total stands for. After `=` it is always the dice alone.
    fn sum_of(&self, word: &str, roller: &Roller) -> Result<u32, String> {
        let adds = if self.totals_include_adds && !word.starts_with('=') { i64::from(roller.bonus) } else { 0 };
        let [least, most] = [1, 6].map(|face| i64::from(face * roller.dice) + adds);
        let total = word.trim_start_matches('=').parse().ok().filter(|total| (least..=most).contains(total));
        let with = if adds == 0 { "" } else { " with adds" };
        let sum = total.ok_or_else(|| {
            format!(
                "{}'s {}d6 must be faces from 1 to 6, or a total{with} from {least} to {most}, not {word:?}",
                roller.name, roller.dice
            )
        })? - adds;
        self.state.hand_of_sum(sum as u32, roller.dice).map(|hand| hand.sum).map_err(|error| error.to_string())
    }
}

fn faces_or_total(word: &str, name: &str) -> Refusal {
    Refusal::Wrong(format!(
        "{word} could be {name}'s faces or total. Put spaces between faces, or = before the sum of the dice"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::melee::{Encounter, Group, HouseRule, HouseRules};

    fn read(text: &str, totals_include_adds: bool, rules: HouseRules) -> Result<String, Refusal> {
        let group = |all: &[&str]| Group::new(all.iter().map(|it| it.parse().unwrap()).collect()).unwrap();
        let encounter = Encounter::new(group(&["Odda:8:2:2d6+6", "Finn:5:1:1d6+3"]), group(&["Troll:20:1:mr"]), rules);
        let (state, names) = (encounter.start(), Names::of(&encounter));
        RoundEntry::new(&state, &names, &Side::BOTH, totals_include_adds).read(text).map(|it| it.calls.to_string())
    }

    #[test]
    fn faces_may_run_together_and_a_fighter_may_give_a_total() {
        for (text, calls) in [
            ("1 2 3 4 5 6", "1 2 3 4 5 6"),
            ("123456", "1 2 3 4 5 6"),
            ("12 3 456", "1 2 3 4 5 6"),
            ("12 3 11", "=12 3 =11"),
            ("5, 3, 456", "=5 3 4 5 6"),
            ("9 3 4 5 6", "=9 3 4 5 6"),
            ("=12 3 4 5 6", "=12 3 4 5 6"),
        ] {
            assert_eq!(read(text, false, HouseRules::NONE).as_deref(), Ok(calls), "{text}");
        }
        assert_eq!(read("15 5 21", true, HouseRules::NONE).as_deref(), Ok("=9 =2 =11"));
        assert_eq!(read("1 2 3 4", false, HouseRules::NONE), Err(Refusal::TooFew([4, 6])));
    }

    #[test]
    fn what_cannot_have_been_rolled_is_named() {
        let critical = HouseRules::NONE.with(HouseRule::Critical);
        for (text, rules, words) in [
            ("9 3 19", HouseRules::NONE, "Troll's 3d6 must be faces from 1 to 6, or a total from 3 to 18, not \"19\""),
            ("1 7 3", HouseRules::NONE, "Die 2 must be a face from 1 to 6, not \"7\""),
            ("11 3 4 5 6", HouseRules::NONE, "11 could be Odda's faces or total"),
            ("1234561", HouseRules::NONE, "takes 6 dice, not 7"),
            ("9 3 456", critical, "count the sixes"),
        ] {
            assert!(
                matches!(read(text, false, rules), Err(Refusal::Wrong(reason)) if reason.contains(words)),
                "{text}"
            );
        }
    }
}
