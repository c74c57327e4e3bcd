//! The game that a rulebook was converted from, and what the conversion left out. None of it affects a battle.

use std::collections::{BTreeSet, HashMap};

/// Each `usize` is a place in one of the rulebook's lists.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// Such as "RPG Maker MV".
    pub program: String,
    /// What that program calls each stat that it lets a person change.
    pub stats: HashMap<usize, String>,
    /// What it calls a cost in each pool.
    pub costs: HashMap<usize, String>,
    /// Where it keeps each one's numbers.
    pub characters: HashMap<usize, String>,
    pub skills: HashMap<usize, String>,
    /// Where in the game each team is met.
    pub teams: HashMap<usize, Vec<String>>,
    pub left_out: Vec<LeftOut>,
    /// Each remedy that has been applied since, in that program's words.
    pub changed: Vec<String>,
}

/// Something that could change a battle in the game, and that the rulebook does not have.
#[derive(Clone, Debug, Default)]
pub struct LeftOut {
    pub what: String,
    pub place: String,
    /// `None` if it bears on every battle.
    pub bearers: Option<Bearers>,
}

/// Some teams, characters and skills: those that a thing bears on, or those that are in a battle.
#[derive(Clone, Debug, Default)]
pub struct Bearers {
    pub teams: BTreeSet<usize>,
    pub characters: BTreeSet<usize>,
    pub skills: BTreeSet<usize>,
}
