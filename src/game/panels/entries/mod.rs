//! Roster entries in lists: for the Roster tab, and for the pickers of the Duel and Party forms.

mod listing;
pub mod picker;

pub use listing::{Filter, Listing, Sort};

use super::portrait;
use crate::files::roster::{Entry, NamedEncounter};
use crate::game::art::rig::figure_of_fighter;
use crate::game::forms::fighter::FighterForm;
use crate::game::forms::party::TeamForm;
use crate::game::forms::roster::OpenRoster;
use crate::game::forms::undo::{EditRequest, Replacement};
use crate::game::panels::prelude::*;
use crate::rules::melee::{Attack, Fighter};
use crate::rules::party::{Character, Team};
use crate::rules::{Stat, grouped};

/// The roster, and the way to ask for an undoable change to it or to a form.
#[derive(SystemParam)]
pub struct Edits<'w> {
    pub roster: Res<'w, OpenRoster>,
    pub requests: MessageWriter<'w, EditRequest>,
}

impl Edits<'_> {
    pub fn replace(&mut self, replacement: Replacement, news: impl Into<String>) {
        self.requests.write(EditRequest::replace(replacement, news));
    }
}

/// How an entry looks in a list.
pub trait ListedEntry: Entry {
    /// The headings of [`Self::numbers`].
    const HEADINGS: [&'static str; 3];

    fn numbers(&self) -> [u32; 3];
    /// The numbers as a table shows them.
    fn cells(&self) -> [String; 3] {
        self.numbers().map(grouped)
    }
    /// The numbers in a few words.
    fn summary(&self) -> String;
    fn paint(&self, ui: &Ui, rect: Rect);
    /// What puts this entry into its battle's form.
    fn for_side(&self, side: Side) -> Replacement;

    /// Asks for this entry to take the place of what is typed for `side`.
    fn use_on(&self, side: Side, edits: &mut Edits) {
        edits.replace(self.for_side(side), format!("Put {} on side {}.", self.name(), side.number()));
    }
}

impl ListedEntry for Fighter {
    const HEADINGS: [&'static str; 3] = ["CR", "Armor", "Dice"];

    fn numbers(&self) -> [u32; 3] {
        [self.stats.cr.get(), self.stats.armor.get(), self.stats.dice.get()]
    }

    fn summary(&self) -> String {
        let (cr, armor) = (self.stats.cr, self.stats.armor);
        match self.stats.attack() {
            Attack::Plain(dice) => format!("CR {cr} · armor {armor} · {dice}d6"),
            Attack::Monster => format!("MR {cr} · armor {armor}"),
            with_adds => format!("CR {cr} · armor {armor} · {with_adds}"),
        }
    }

    fn cells(&self) -> [String; 3] {
        [grouped(self.stats.cr.get()), grouped(self.stats.armor.get()), self.stats.attack().to_string()]
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        portrait::paint(ui, rect, figure_of_fighter(self, Side::First), Side::First);
    }

    fn for_side(&self, side: Side) -> Replacement {
        Replacement::Fighter(side, FighterForm::of(self, side))
    }
}

impl ListedEntry for NamedEncounter {
    const HEADINGS: [&'static str; 3] = ["Party", "Enemies", "Fights"];

    fn numbers(&self) -> [u32; 3] {
        let enemies = self.encounter.enemies();
        [self.encounter.party().len(), enemies.iter().map(|group| group.len()).sum(), enemies.len()].map(|it| it as u32)
    }

    fn summary(&self) -> String {
        let [party, enemies, _] = self.numbers();
        format!("{party} against {enemies}")
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        if let Some(last) = self.encounter.enemies().last() {
            portrait::paint(ui, rect, figure_of_fighter(&last[0], Side::Second), Side::Second);
        }
    }

    /// It has both sides.
    fn for_side(&self, _: Side) -> Replacement {
        Replacement::Encounter(self.clone())
    }

    fn use_on(&self, side: Side, edits: &mut Edits) {
        edits.replace(self.for_side(side), format!("Opened {}.", self.name));
    }
}

impl ListedEntry for Team {
    const HEADINGS: [&'static str; 3] = ["Size", "Health", "Damage"];

    fn numbers(&self) -> [u32; 3] {
        let strongest = |it: &Character| it.attacks.iter().map(|attack| attack.damage.get()).max().unwrap_or(0);
        [
            self.characters.len() as u32,
            self.characters.iter().map(|it| it.max_health.get()).sum(),
            self.characters.iter().map(strongest).sum(),
        ]
    }

    fn summary(&self) -> String {
        crate::report::count(self.characters.len(), "character", "characters")
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        self.characters[0].paint(ui, rect);
    }

    fn for_side(&self, side: Side) -> Replacement {
        Replacement::Team(side, TeamForm::of(self))
    }
}

impl ListedEntry for Character {
    const HEADINGS: [&'static str; 3] = ["Health", "Damage", "Speed"];

    fn numbers(&self) -> [u32; 3] {
        [self.max_health.get(), self.attacks[self.strongest_attack()].damage.get(), self.speed.get()]
    }

    fn summary(&self) -> String {
        let [health, damage, _] = self.cells();
        format!("health {health} · damage {damage}")
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        portrait::paint_face(ui, rect, self, Side::First);
    }

    fn for_side(&self, side: Side) -> Replacement {
        Team::of_one(self.clone()).for_side(side)
    }
}
