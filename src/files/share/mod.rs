//! What a link holds. All of it is in the link's [`code`], so no server is needed.

mod code;
mod saved;
#[cfg(test)]
mod tests;

pub use code::{Carrier, LinkError, is_link};

use super::forms::SavedPlayer;
use super::gauntlet::Career;
use super::replay::Replay;
use super::rulebook::saved::SideFile;
use super::tournament::Event;
use crate::rules::melee::{Encounter, Melee};
use crate::rules::{InputError, Seed, SeededDice};

/// Of a file that holds a code, or a [`Bundle`](super::bundle::Bundle).
pub const EXTENSION: &str = "ironroll";

/// The name of such a file, which is opened only if it ends in the right way.
pub fn with_extension(path: std::path::PathBuf) -> std::path::PathBuf {
    if super::disk::extension(&path).is_some_and(|it| it == EXTENSION) {
        path
    } else {
        path.with_added_extension(EXTENSION)
    }
}

#[derive(Clone, PartialEq)]
pub enum Share {
    /// A duel or a melee, to be fought with this seed or with a fresh one.
    Encounter(Encounter, Option<Seed>),
    /// A battle to be watched, or with players a party battle to be played on.
    Battle(Box<Replay>, Option<[SavedPlayer; 2]>),
    /// A rulebook's text, which may have faults, and who is picked to fight under it.
    Rulebook(String, [SideFile; 2]),
    Tournament(Box<Event>),
    /// A career that has nothing but its run.
    Run(Box<Career>),
}

impl Share {
    /// By its seed alone, if that gives the same dice.
    pub fn of_melee(melee: &Melee) -> Self {
        let gives_it = |&seed: &Seed| {
            let mut dice = SeededDice::new(seed);
            melee.rounds.iter().all(|round| round.before.next_round(&mut dice).as_ref() == Ok(round))
        };
        match melee.seed.filter(|_| !melee.has_table_extras()).filter(gives_it) {
            Some(seed) => Self::Encounter(melee.encounter.clone(), Some(seed)),
            None => Self::Battle(Box::new(Replay::Melee(melee.clone())), None),
        }
    }

    pub fn of_run(career: &Career) -> Self {
        let mut alone = Career::default();
        (alone.run, alone.adventure) = (career.run.clone(), career.adventure.clone());
        Self::Run(Box::new(alone))
    }

    /// Its code, and what is needed to carry that.
    pub fn pack(&self) -> Result<(String, Carrier), LinkError> {
        code::pack(&saved::write(self).map_err(LinkError::Contents)?)
    }

    /// From a link, a code alone, or text that has a link in it.
    pub fn unpack(text: &str, carrier: Carrier) -> Result<Self, LinkError> {
        saved::read(&code::unpack(text, carrier)?).map_err(LinkError::Contents)
    }

    /// From a file that holds a code or a link.
    pub fn from_file(bytes: &[u8]) -> Result<Self, LinkError> {
        Self::unpack(&super::encoding::decode(bytes).map_err(|_| LinkError::NoCode)?.0, Carrier::File)
    }
}

/// The address of the page that links lead to, as it was typed. `None` if that is empty.
pub fn page_address(typed: &str) -> Result<Option<&str>, InputError> {
    // Someone may paste a whole link.
    let address = typed.split('#').next().unwrap_or_default().trim();
    let rest = ["https://", "http://"].iter().find_map(|scheme| address.strip_prefix(scheme));
    match rest.filter(|rest| !rest.is_empty() && !rest.contains(char::is_whitespace)) {
        Some(_) => Ok(Some(address)),
        None if typed.trim().is_empty() => Ok(None),
        None => Err(InputError::new("The page's address", "one word that begins with https:// or http://", typed)),
    }
}
