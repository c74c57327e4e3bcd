//! Test your own game's rules from Rust: load a rulebook, fight it, and ask its odds.
//!
//! ```
//! use ironroll::rulebook::{Fight, Player, Rulebook};
//! use ironroll::rules::{Outcome, Seed, Side};
//!
//! let book: Rulebook = r#"
//!     format = 1
//!     name = "Tiny"
//!     [skills]
//!     Sword = { power = "d8" }
//!     [characters]
//!     Knight = { max_health = "20 + 10 * level", skills = ["Sword"] }
//!     Rat = { max_health = 4, skills = ["Sword"] }
//! "#
//! .parse()?;
//!
//! let fight = Fight::new(&book, "Knight", "2xRat").level(Side::First, 3).players([Player::Script; 2]);
//! assert!(fight.odds()?.first > 0.95);
//! assert_eq!(fight.battle(Seed(7))?.outcome(), Outcome::First);
//! # Ok::<(), ironroll::rulebook::Error>(())
//! ```

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::{fmt, io};

use crate::analysis::Progress;
use crate::analysis::computer::Level;
use crate::analysis::party::{Sampling, Trial};
use crate::analysis::rulebook::{Contest, usual_levels};
pub use crate::files::rulebook::{Fault, Faults};
use crate::files::{self, replay};
use crate::report;
use crate::rules::rulebook::{self as rules, Matchup};
use crate::rules::{Outcome, Seed, Side};

/// Why a rulebook could not be loaded or fought.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The rulebook could not be read, or has faults.
    #[error(transparent)]
    Faults(#[from] Faults),
    /// A team is not in the rulebook, or the teams are past a limit.
    #[error("{0}")]
    Teams(String),
}

/// A checked rulebook. Cloning it is cheap. It parses from TOML.
#[derive(Clone, Debug)]
pub struct Rulebook(Arc<rules::Rulebook>);

impl Rulebook {
    /// Reads a TOML file, or converts the RPG Maker MV or MZ project in a folder.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self(Arc::new(files::rulebook::open(path.as_ref())?)))
    }

    /// One of those that `ironroll rulebook list` gives, such as `console-rpg`.
    pub fn built_in(name: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(files::rulebook::built_in(name)?)))
    }

    /// What it calls itself.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The names of its characters, in the order written.
    pub fn characters(&self) -> impl Iterator<Item = &str> {
        self.0.character_names.iter()
    }

    /// The names of its teams, in the order written.
    pub fn teams(&self) -> impl Iterator<Item = &str> {
        self.0.team_names.iter()
    }

    /// What its battles lack of the game that it was converted from, each as "where: what".
    pub fn left_out(&self) -> impl Iterator<Item = String> {
        self.0.all_left_out().iter().map(report::rulebook::fidelity::entry)
    }

    /// Each formula that has given a value that was not finite or was past a limit, in any of its battles so far.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings()
    }
}

impl FromStr for Rulebook {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self(Arc::new(files::rulebook::parse(text, "the rulebook")?)))
    }
}

/// How the computer plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Player {
    /// By the weights and conditions in the rulebook.
    Script,
    /// At random.
    Easy,
    /// For the most expected damage, healing at need.
    Normal,
    /// By a search before each round, which is slow.
    Hard,
    /// As well as practice can make it.
    Tactical,
}

impl Player {
    fn level(self) -> Level {
        match self {
            Self::Script => Level::Script,
            Self::Easy => Level::Easy,
            Self::Normal => Level::Normal,
            Self::Hard => Level::Hard,
            Self::Tactical => Level::Tactical,
        }
    }
}

/// Two teams under a rulebook, and how they are to be played.
#[derive(Clone, Debug)]
#[must_use]
pub struct Fight {
    book: Rulebook,
    teams: [String; 2],
    levels: [Option<u32>; 2],
    players: Option<[Player; 2]>,
    sampling: Sampling,
}

impl Fight {
    /// Each side is one of the rulebook's teams, or its characters joined by `+`, as in `Knight+3xWolf`.
    pub fn new(book: &Rulebook, first: &str, second: &str) -> Self {
        let teams = [first, second].map(str::to_owned);
        Self { book: book.clone(), teams, levels: [None; 2], players: None, sampling: Sampling::VERDICT }
    }

    /// Puts a side at a level, in place of its own.
    pub fn level(mut self, side: Side, level: u16) -> Self {
        self.levels[side] = Some(level.into());
        self
    }

    /// Chooses who plays. Otherwise it is the script for a team that says so, and [`Player::Tactical`] for any other.
    pub fn players(self, players: [Player; 2]) -> Self {
        Self { players: Some(players), ..self }
    }

    /// Has [`Self::odds`] count this many battles, at least one, from this seed. Otherwise it is 10,000 from seed 1.
    pub fn sample(self, battles: u32, seed: Seed) -> Self {
        Self { sampling: Sampling { battles: battles.max(1), may_stop_early: false, seed, ..self.sampling }, ..self }
    }

    /// Fights one battle. A seed always gives the same one.
    pub fn battle(&self, seed: Seed) -> Result<Battle, Error> {
        let Trial { matchup, sampling } = self.trial()?;
        Ok(Battle(Progress::unwatched(|progress| matchup.fight(sampling.levels, seed, progress))))
    }

    /// The odds, worked out on all cores.
    pub fn odds(&self) -> Result<Odds, Error> {
        let trial = self.trial()?;
        let odds = Progress::unwatched(|progress| trial.odds(progress));
        Ok(Odds {
            first: odds.win(Side::First).share(),
            second: odds.win(Side::Second).share(),
            draw: odds.draw().share(),
            undecided: odds.undecided().share(),
            margin: odds.series.margin(),
            range: odds.range,
            mean_rounds: odds.series.mean_rounds(),
            health_left: odds.series.mean_health_left(),
            battles: odds.series.battles,
        })
    }

    fn trial(&self) -> Result<Trial<Contest>, Error> {
        let book = &self.book.0;
        if self.levels.iter().flatten().any(|&level| level > rules::MOST_LEVEL) {
            return Err(Error::Teams(format!("a level must be from 0 to {}", rules::MOST_LEVEL)));
        }
        let team = |side: Side| {
            book.line_up(&self.teams[side]).map(|it| book.team(&it, self.levels[side])).map_err(Error::Teams)
        };
        let teams = [team(Side::First)?, team(Side::Second)?];
        let levels = self.players.map_or_else(|| usual_levels(teams.each_ref()), |players| players.map(Player::level));
        let matchup = Matchup::new(book, teams).map_err(|error| Error::Teams(error.to_string()))?;
        Ok(Trial { matchup: matchup.into(), sampling: Sampling { levels, ..self.sampling } })
    }
}

/// The odds of a [`Fight`], from counted battles. Each chance is from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance that the first side wins.
    pub first: f64,
    /// The chance that the second side wins.
    pub second: f64,
    /// The chance that both sides fall together.
    pub draw: f64,
    /// The chance that the round limit is reached.
    pub undecided: f64,
    /// The 95% margin of either side's chance. It covers sampling only.
    pub margin: f64,
    /// If both sides are [`Player::Tactical`] and either could still do better: the lowest and the highest that the
    /// first side's chance could then be, with a battle that nobody wins as half.
    pub range: Option<[f64; 2]>,
    /// The mean length.
    pub mean_rounds: f64,
    /// The first side's total health at the end, on average over all battles.
    pub health_left: f64,
    /// How many battles were counted.
    pub battles: u64,
}

/// One battle. It prints as its log.
#[derive(Clone, Debug)]
pub struct Battle(rules::Battle);

impl Battle {
    /// How it ended.
    pub fn outcome(&self) -> Outcome {
        self.0.state.outcome()
    }

    /// How many rounds it took.
    pub fn rounds(&self) -> usize {
        self.0.rounds.len()
    }

    /// The health that each of a side's characters ended with, in line-up order.
    pub fn health(&self, side: Side) -> Vec<u32> {
        let matchup = &self.0.matchup;
        matchup.everyone.on(side).map(|slot| matchup.health(&self.0.state, slot) as u32).collect()
    }

    /// Writes it as the JSON that `ironroll replay` checks.
    pub fn write_replay(&self, out: impl io::Write) -> io::Result<()> {
        Ok(serde_json::to_writer(out, &replay::Replay::Rulebook(self.0.clone()))?)
    }
}

impl fmt::Display for Battle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut log = Vec::new();
        report::rulebook::write_all(&mut log, &self.0).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&log))
    }
}
