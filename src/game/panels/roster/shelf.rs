//! What the roster's panels need to know about fighters and about teams.

use bevy_egui::egui::{Rect, Ui};

use crate::files::built_in;
use crate::files::roster::{Entry, key};
use crate::game::art::rig::{figure_of, usual_figure};
use crate::game::panels::duel::{DuelForm, FighterForm, fighter_fields, figure_picker};
use crate::game::panels::keeping::Library;
use crate::game::panels::party::{TeamForm, team_fields};
use crate::game::panels::portrait;
use crate::game::panels::widgets::card;
use crate::rules::duel::Fighter;
use crate::rules::party::{Character, Team};
use crate::rules::{InputError, Side, Stat};

/// An entry that can be listed and edited.
pub trait Shelved: Entry {
    type Form: Clone + PartialEq + Send + Sync;
    /// The headings of [`Self::numbers`].
    const HEADINGS: [&'static str; 3];

    fn numbers(&self) -> [u32; 3];
    /// The numbers in a few words.
    fn summary(&self) -> String;
    fn paint(&self, ui: &Ui, rect: Rect);
    /// What New starts from.
    fn example() -> Option<Self>;
    fn form(&self) -> Self::Form;
    fn from_form(form: &Self::Form) -> Result<Self, InputError>;
    fn fields(ui: &mut Ui, form: &mut Self::Form);
}

impl Shelved for Fighter {
    type Form = FighterForm;
    const HEADINGS: [&'static str; 3] = ["CR", "Armor", "Dice"];

    fn numbers(&self) -> [u32; 3] {
        [self.stats.cr.get(), self.stats.armor.get(), self.stats.dice.get()]
    }

    fn summary(&self) -> String {
        format!("CR {} · armor {} · {}d6", self.stats.cr, self.stats.armor, self.stats.dice)
    }

    fn paint(&self, ui: &Ui, rect: Rect) {
        portrait::paint(ui, rect, self.figure.unwrap_or(usual_figure(Side::First)), Side::First);
    }

    fn example() -> Option<Self> {
        DuelForm::default().fighters[Side::First].fighter().ok()
    }

    fn form(&self) -> FighterForm {
        FighterForm::of(self, Side::First)
    }

    fn from_form(form: &FighterForm) -> Result<Self, InputError> {
        form.fighter()
    }

    fn fields(ui: &mut Ui, form: &mut FighterForm) {
        let row = card(ui, |ui| fighter_fields(ui, "Entry", form, 0.0)).inner;
        figure_picker(ui, row, "Entry", form, Side::First);
        portrait::whole_figure(ui, form.figure);
    }
}

impl Shelved for Team {
    type Form = TeamForm;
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
        portrait::paint(ui, rect, figure_of(self.characters[0].element), Side::First);
    }

    fn example() -> Option<Self> {
        built_in::teams().first().cloned()
    }

    fn form(&self) -> TeamForm {
        TeamForm::of(self)
    }

    fn from_form(form: &TeamForm) -> Result<Self, InputError> {
        form.team()
    }

    fn fields(ui: &mut Ui, form: &mut TeamForm) {
        team_fields(ui, form, Side::First);
    }
}

/// Which entries to list, and in what order.
#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub search: String,
    /// 0 for the name and 1 to 3 for the numbers, and whether it runs downwards. Otherwise saved entries come first.
    pub sort: Option<(usize, bool)>,
}

/// The entries that pass a filter, worked out again only when it or the roster changes.
#[derive(Clone, Default)]
pub struct Listing {
    basis: Option<(u64, Filter)>,
    /// Places in the saved entries followed by the built-in ones.
    places: std::sync::Arc<[usize]>,
}

impl Listing {
    pub fn update<E: Shelved>(&mut self, library: &Library, filter: &Filter) {
        if self.basis.as_ref().is_some_and(|(revision, last)| *revision == library.revision() && last == filter) {
            return;
        }
        let (saved, built_in) = (E::all_in(library.roster()), E::built_in());
        let wanted = key(&filter.search);
        let keys: Vec<_> = saved.iter().chain(built_in).map(E::key).collect();
        let is_listed = |&place: &usize| {
            keys[place].contains(&wanted) && (place < saved.len() || !keys[..saved.len()].contains(&keys[place]))
        };
        let mut places: Vec<_> = (0..keys.len()).filter(is_listed).collect();
        match filter.sort {
            Some((0, _)) => places.sort_by_key(|&place| &keys[place]),
            Some((column, _)) => places
                .sort_by_cached_key(|&place| at::<E>(library, place).map(|(entry, _)| entry.numbers()[column - 1])),
            None => {}
        }
        if let Some((_, true)) = filter.sort {
            places.reverse();
        }
        *self = Self { basis: Some((library.revision(), filter.clone())), places: places.into() };
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// The entry in a row, and whether it is built in.
    pub fn get<'a, E: Shelved>(&self, library: &'a Library, row: usize) -> Option<(&'a E, bool)> {
        at(library, *self.places.get(row)?)
    }
}

fn at<E: Entry>(library: &Library, place: usize) -> Option<(&E, bool)> {
    let saved = E::all_in(library.roster());
    saved.get(place).map(|entry| (entry, false)).or_else(|| Some((E::built_in().get(place - saved.len())?, true)))
}
