//! The rules that the Party tab and the Lab go by, and the two teams picked under them.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bevy::prelude::Resource;

use crate::analysis::computer::Level;
use crate::files::rulebook::rpg_maker::{PARTY, Project, Setup, Shared};
use crate::files::rulebook::saved::SideFile;
use crate::files::rulebook::{self, Checked, Faults};
use crate::game::battle::party::Player;
use crate::rules::rulebook::{LineUp, MOST_LEVEL, Rulebook, Selection};
use crate::rules::{Side, grouped};

/// `None` is Classic.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Rules(pub Option<OpenRulebook>);

impl Rules {
    pub fn project(&self) -> Option<&Arc<OpenProject>> {
        if let Home::Project(project) = &self.0.as_ref()?.home { Some(project) } else { None }
    }

    /// Whether a project is open with remedies that it does not have itself.
    pub fn is_trial(&self) -> bool {
        let origin = self.0.as_ref().and_then(|open| open.book.origin.as_ref());
        self.project().is_some() && origin.is_some_and(|it| !it.changed.is_empty())
    }

    /// The open rulebook, if its text is free of faults.
    pub fn faultless_book(&self) -> Option<Arc<Rulebook>> {
        self.0.as_ref()?.faultless().ok().cloned()
    }
}

/// A rulebook as it has been typed.
#[derive(Clone, Debug, PartialEq)]
pub struct OpenRulebook {
    text: Arc<str>,
    /// The latest version that had no faults.
    book: Arc<Rulebook>,
    faults: Option<Faults>,
    pub picks: [TeamPick; 2],
    /// `None` for the usual one.
    pub players: [Option<Player>; 2],
    pub home: Home,
}

/// Where a rulebook's changes are kept.
#[derive(Clone, Debug, PartialEq)]
pub enum Home {
    /// In the data folder, as soon as it differs from a built-in one.
    Library(LibraryId),
    /// In a person's own file, but only when they ask.
    File(PathBuf),
    /// Nowhere. It comes from an RPG Maker project, and its changes are only being tried.
    Project(Arc<OpenProject>),
}

/// A project as it was read, and the rulebook that it gives with one setup.
#[derive(Debug)]
pub struct OpenProject {
    pub project: Arc<Project>,
    pub setup: Setup,
    pub book: Arc<Rulebook>,
    /// Those that its battles read.
    pub variables: Vec<Shared>,
}

/// Each conversion is one of its own, however like another it is.
impl PartialEq for OpenProject {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// Stays the same when a rulebook is renamed. It lasts only as long as the window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LibraryId(u64);

impl LibraryId {
    pub fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }
}

/// Who fights on one side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TeamPick {
    /// One of the rulebook's teams, or its characters joined by `+`.
    pub team: String,
    /// `None` for the team's own.
    pub level: Option<u32>,
}

/// Some characters as a [`TeamPick`] names them.
pub fn joined(book: &Rulebook, characters: &[usize]) -> String {
    let names: Vec<_> = characters.iter().map(|&it| &book.character_names[it]).collect();
    // A lone name that is also a team's would mean that team.
    let is_ambiguous = matches!(names[..], [only] if book.team_names.find(only).is_some());
    format!("{}{}", if is_ambiguous { "1x" } else { "" }, names.join("+"))
}

/// `None` for an empty field, which leaves each team at its own level.
pub fn parse_level(text: &str) -> Result<Option<u32>, String> {
    match text.trim() {
        "" => Ok(None),
        text => {
            text.parse().ok().filter(|&level| level <= MOST_LEVEL).map(Some).ok_or_else(|| {
                format!("The level must be a whole number from 0 to {}, not {text:?}", grouped(MOST_LEVEL))
            })
        }
    }
}

/// Who may play a side under a rulebook.
pub fn all_players() -> impl Iterator<Item = Player> {
    [Player::Human].into_iter().chain(Level::ALL.into_iter().chain([Level::Script]).map(Player::Computer))
}

fn key(player: Player) -> &'static str {
    match player {
        Player::Human => "human",
        Player::Computer(level) => level.key(),
    }
}

/// A team without a script against another team, or failing those the first characters.
fn usual_teams(book: &Rulebook) -> [String; 2] {
    let teams = || book.teams.iter().zip(book.team_names.iter());
    let first = teams().find(|(team, _)| !team.plays_by_script).or(teams().next());
    let is_outside = |&(character, _): &(usize, &str)| first.is_none_or(|(team, _)| !team.members.contains(&character));
    let characters = book.character_names.iter().enumerate().filter(is_outside).map(|(_, name)| name);
    let first = first.map(|(_, name)| name);
    let met = teams().filter(|(team, _)| !book.places_of(team).is_empty()).map(|(_, name)| name);
    let others = met.chain(book.team_names.iter()).filter(|&name| Some(name) != first);
    let mut names = first.into_iter().chain(others).chain(characters);
    let first = names.next().unwrap_or_default();
    [first, names.next().unwrap_or(first)].map(str::to_owned)
}

impl OpenRulebook {
    /// One that is not yet saved anywhere, with the usual teams picked.
    pub fn new(book: Rulebook) -> Self {
        Self {
            text: book.text.as_str().into(),
            picks: usual_teams(&book).map(|team| TeamPick { team, level: None }),
            book: Arc::new(book),
            faults: None,
            players: [None; 2],
            home: Home::Library(LibraryId::fresh()),
        }
    }

    pub fn empty() -> Self {
        Self::new(rulebook::parse(rulebook::EMPTY, "").expect("the empty rulebook is valid"))
    }

    pub fn of(checked: Checked, home: Home) -> Self {
        Self { home, ..Self::empty().with(checked) }
    }

    pub fn of_project(project: Arc<OpenProject>) -> Self {
        Self::of(project.book.clone().into(), Home::Project(project))
    }

    /// Itself, ready to keep any change. A project is never written to, so it gives a copy.
    pub fn editable(self) -> Self {
        if let Home::Project(_) = self.home { Self { home: Home::Library(LibraryId::fresh()), ..self } } else { self }
    }

    /// Who is picked, as that is saved.
    pub fn sides(&self) -> [SideFile; 2] {
        Side::BOTH.map(|side| SideFile {
            team: self.picks[side].team.clone(),
            level: self.picks[side].level,
            player: self.players[side].map(|player| key(player).to_owned()),
        })
    }

    /// Picks as much of `sides` as the rulebook has.
    pub fn pick(&mut self, sides: [SideFile; 2]) {
        for (side, SideFile { team, level, player }) in Side::BOTH.into_iter().zip(sides) {
            if self.faults.is_some() || self.book.line_up(&team).is_ok() {
                self.picks[side] = TeamPick { team, level: level.filter(|&level| level <= MOST_LEVEL) };
            }
            self.players[side] = all_players().find(|&it| player.as_deref() == Some(key(it)));
        }
    }

    /// Puts a project's party on the first side.
    pub fn pick_party(&mut self) {
        if self.book.team_names.find(PARTY).is_some() {
            PARTY.clone_into(&mut self.picks[Side::First].team);
        }
    }

    pub fn text(&self) -> &Arc<str> {
        &self.text
    }

    /// The latest version that had no faults.
    pub fn book(&self) -> &Arc<Rulebook> {
        &self.book
    }

    pub fn faults(&self) -> Option<&Faults> {
        self.faults.as_ref()
    }

    /// The rulebook, unless it has a fault.
    pub fn faultless(&self) -> Result<&Arc<Rulebook>, String> {
        match self.faults.iter().flat_map(Faults::iter).next() {
            Some(fault) => Err(format!("The rulebook has a fault: {}", fault.message())),
            None => Ok(&self.book),
        }
    }

    /// Keeps `text`, whether or not it has faults.
    pub fn set_text(&mut self, text: &str) {
        *self = self.with(Checked::new(text, &self.book.name));
    }

    /// The same with another text. A pick that was the usual one, or that is gone, becomes the usual one.
    pub fn with(&self, Checked { text, book }: Checked) -> Self {
        let mut changed = Self { text, faults: book.as_ref().err().cloned(), ..self.clone() };
        let Ok(book) = book else { return changed };
        let is_team = |name: &String| self.book.team_names.find(name).is_some();
        // Two teams stay, but whoever only stood in for a team gives way.
        let before = usual_teams(&self.book);
        let had_two_teams = before.iter().all(is_team) && before[0] != before[1];
        let stood_in = !had_two_teams && Side::BOTH.iter().all(|&side| self.picks[side].team == before[side]);
        for (pick, usual) in changed.picks.iter_mut().zip(usual_teams(&book)) {
            if stood_in || book.line_up(&pick.team).is_err() {
                pick.team = usual;
            }
        }
        Self { book, ..changed }
    }

    pub fn line_up(&self, side: Side) -> Result<LineUp, String> {
        let TeamPick { team, level } = &self.picks[side];
        if self.book.characters.is_empty() {
            return Err("The rulebook has no characters yet".to_owned());
        }
        let line_up = self.book.line_up(team)?;
        Ok(LineUp { level: level.or(line_up.level), ..line_up })
    }

    /// Unless another is chosen: its script if the team says so, and otherwise a person against the computer.
    pub fn player(&self, side: Side) -> Player {
        let is_open = |team: LineUp| self.book.shows_intentions(&team);
        let picked = self.players[side].filter(|_| !self.line_up(side).is_ok_and(is_open));
        picked.unwrap_or_else(|| match self.line_up(side) {
            Ok(team) if team.plays_by_script => Player::Computer(Level::Script),
            _ => [Player::Human, Player::Computer(Level::Normal)][side],
        })
    }

    /// The two teams picked, or why they cannot fight.
    pub fn selection(&self) -> Result<Selection, String> {
        Ok(Selection {
            book: self.faultless()?.clone(),
            line_ups: [self.line_up(Side::First)?, self.line_up(Side::Second)?],
        })
    }
}
