//! A fight as it is written down at a table: faces, sums of dice, and changes of CR.

use std::collections::VecDeque;
use std::fmt;
use std::str::FromStr;

use super::encounter::Encounter;
use super::fight::{CrChange, Melee};
use super::rolls::Hand;
use super::round::Round;
use super::state::MeleeState;
use crate::rules::fighter_stats::CombatRating;
use crate::rules::house_rules::HouseRule;
use crate::rules::{Die, InputError, Outcome, Side, Stat};

/// One thing that is written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Call {
    Face(Die),
    /// All of one fighter's dice, without its adds. It is written `=11`.
    Sum(u32),
    Change(CrChange),
}

/// Everything that was written down, in order. Faces may run together, as in `336 =11 cr1.2=8`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TableLog(pub VecDeque<Call>);

impl TableLog {
    /// The words of a text, between spaces, commas and brackets.
    pub fn words(text: &str) -> impl Iterator<Item = &str> {
        text.split(|letter: char| letter.is_whitespace() || ",;()[]{}".contains(letter)).filter(|word| !word.is_empty())
    }

    /// The faces in a word, if that is all it has.
    pub fn faces(word: &str) -> Option<Vec<Die>> {
        let run_together = || word.chars().map(|digit| Die::new(digit.to_digit(10)?).ok()).collect();
        word.parse().ok().map(|face| vec![face]).or_else(run_together)
    }

    /// Fights as far as this goes, and uses up what was needed. It stops early at anything that does not fit the fight.
    pub fn play(&mut self, encounter: Encounter) -> (Melee, Option<InputError>) {
        let mut melee = Melee::unfought(encounter, None);
        let misfit = self.play_on(&mut melee).err();
        (Melee { outcome: melee.end().outcome().unwrap_or(Outcome::Undecided), ..melee }, misfit)
    }

    fn play_on(&mut self, melee: &mut Melee) -> Result<(), InputError> {
        loop {
            if let Some(&Call::Change(change)) = self.0.front().filter(|_| melee.can_change_cr()) {
                melee.change_cr(change)?;
                self.0.pop_front();
            } else if melee.end().outcome().is_none()
                && let Some(hands) = self.take_hands(&melee.end())?
            {
                melee.rounds.push(melee.end().settle_hands(hands));
            } else {
                return Ok(());
            }
        }
    }

    /// Takes a round's dice, or nothing if there are too few.
    fn take_hands(&mut self, state: &MeleeState) -> Result<Option<[Vec<Hand>; 2]>, InputError> {
        let (mut calls, mut hands) = (self.0.iter().copied(), [Vec::new(), Vec::new()]);
        for side in Side::BOTH {
            for pool in state.sides[side].iter().map(|fighter| fighter.pool()) {
                let (mut faces, mut of_sum) = (Vec::new(), None);
                while faces.len() < pool as usize && of_sum.is_none() {
                    match calls.next() {
                        None => return Ok(None),
                        Some(Call::Face(face)) => faces.push(face),
                        Some(Call::Sum(sum)) if faces.is_empty() => of_sum = Some(state.hand_of_sum(sum, pool)?),
                        Some(other) => {
                            let what = format!("The next die of a fighter who has rolled {} of {pool}", faces.len());
                            return Err(InputError::new(what, "a face from 1 to 6", &other.to_string()));
                        }
                    }
                }
                hands[side].push(of_sum.unwrap_or_else(|| Hand::new(&faces)));
            }
        }
        self.0.drain(..self.0.len() - calls.len());
        Ok(Some(hands))
    }

    /// The text that fights `melee` again: a line for each round, with a comma after each fighter's dice.
    pub fn text_of(melee: &Melee) -> String {
        let changes = |rounds| melee.changes_after(rounds).map(|made| made.change.to_string());
        let rounds = melee
            .rounds
            .iter()
            .zip(1..)
            .flat_map(|(round, number)| [Self::line_of(round)].into_iter().chain(changes(number)));
        changes(0).chain(rounds).collect::<Vec<_>>().join("\n")
    }

    pub fn line_of(round: &Round) -> String {
        let text = |hand: &Hand| match hand.is_only_a_sum() {
            true => Call::Sum(hand.sum).to_string(),
            false => Self(hand.faces().map(Call::Face).collect()).to_string(),
        };
        round.hands.iter().flatten().filter(|hand| hand.sum > 0).map(text).collect::<Vec<_>>().join(", ")
    }
}

impl MeleeState {
    /// The hand of `pool` dice that came to `sum`, if they can, and if their faces do not matter.
    pub(crate) fn hand_of_sum(&self, sum: u32, pool: u32) -> Result<Hand, InputError> {
        let (what, most) = (format!("The sum of {pool}d6"), pool * Die::MAX);
        match pool {
            _ if !(pool..=most).contains(&sum) => {
                Err(InputError::new(what, format!("from {pool} to {most}"), &sum.to_string()))
            }
            1 => Ok(Hand::new(&[Die(sum)])),
            2.. if self.rules.has(HouseRule::Critical) => Err(InputError::new(
                "With critical hits, which count the sixes, a roll",
                "its faces",
                &format!("the sum {sum}"),
            )),
            _ => Ok(Hand::of_sum(sum)),
        }
    }
}

impl FromStr for TableLog {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let change = |word: &str| {
            // It is the new CR, so +6 must not pass for 6.
            let (who, cr) = word.strip_prefix("cr")?.split_once('=').filter(|(_, cr)| !cr.starts_with('+'))?;
            let (side, number) = who.split_once('.')?;
            let side = Side::BOTH.into_iter().find(|it| it.number().to_string() == side)?;
            let (index, cr) =
                (number.parse::<usize>().ok()?.checked_sub(1)?, CombatRating::or_zero(cr.parse().ok()?).ok()?);
            Some(Call::Change(CrChange { side, index, cr }))
        };
        let mut calls = VecDeque::new();
        for word in Self::words(text) {
            if let Some(faces) = Self::faces(word) {
                calls.extend(faces.into_iter().map(Call::Face));
                continue;
            }
            let sum = word.strip_prefix('=').and_then(|sum| sum.parse().ok()).map(Call::Sum);
            let allowed = "a face from 1 to 6, a fighter's sum such as =11, or a new CR such as cr1.2=8";
            let refusal = InputError::new(format!("Die {}", calls.len() + 1), allowed, word);
            calls.push_back(sum.or_else(|| change(&word.to_lowercase())).ok_or(refusal)?);
        }
        Ok(Self(calls))
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Face(face) => face.fmt(f),
            Self::Sum(sum) => write!(f, "={sum}"),
            Self::Change(change) => change.fmt(f),
        }
    }
}

impl fmt::Display for TableLog {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.iter().map(Call::to_string).collect::<Vec<_>>().join(" "))
    }
}
