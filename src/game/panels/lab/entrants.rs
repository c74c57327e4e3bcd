//! Which of the roster's entries take part in a matrix.

use std::sync::Arc;

use bevy_egui::egui::Ui;

use crate::files::roster::{Entry, key};
use crate::game::forms::roster::OpenRoster;
use crate::game::palette;
use crate::game::panels::fields::Field;
use crate::game::panels::widgets::{section, small, switch};
use crate::rules::grouped;

pub struct Entrants<E> {
    search: String,
    /// Until it is chosen, the built-in entries take part only if there are few others.
    with_built_in: Option<bool>,
    /// What `chosen` was worked out from.
    basis: Option<(u64, String, bool)>,
    chosen: Arc<[E]>,
    matching: usize,
}

impl<E> Default for Entrants<E> {
    fn default() -> Self {
        Self { search: String::new(), with_built_in: None, basis: None, chosen: Arc::new([]), matching: 0 }
    }
}

impl<E: Entry> Entrants<E> {
    /// Shows the filter, and returns the first `most` entries that pass it.
    pub fn show(&mut self, ui: &mut Ui, roster: &OpenRoster, most: usize) -> Arc<[E]> {
        let saved = E::all_in(roster);
        section(ui, "Who takes part");
        Field::new("Names containing").hint("Names containing…").show(ui, &mut self.search, ui.available_width());
        let mut with_built_in = self.with_built_in.unwrap_or(saved.len() < E::built_in().len());
        if switch(ui, &mut with_built_in, &format!("Built-in {}s too", E::KIND)).changed() {
            self.with_built_in = Some(with_built_in);
        }

        let basis = Some((roster.revision(), key(&self.search), with_built_in));
        if self.basis != basis {
            let everyone = roster.with_built_in::<E>().take(if with_built_in { usize::MAX } else { saved.len() });
            let matching: Vec<_> = everyone.filter(|entry| entry.key().contains(&key(&self.search))).collect();
            (self.basis, self.matching) = (basis, matching.len());
            self.chosen = matching.into_iter().take(most).cloned().collect();
        }
        if self.matching > most {
            ui.label(small(
                format!(
                    "Only the first {most} of {} are shown. Narrow them down by name.",
                    grouped(self.matching as u64)
                ),
                palette::ACCENT,
            ));
        }
        self.chosen.clone()
    }
}

/// The entries' names.
pub fn names<E: Entry>(entries: &[E]) -> Vec<String> {
    entries.iter().map(|entry| entry.name().to_string()).collect()
}
