//! Which of the roster's entries take part in a matrix.

use std::sync::Arc;

use crate::files::roster::{Entry, key};
use crate::game::art::shortened;
use crate::game::forms::roster::OpenRoster;
use crate::game::panels::fields::TextField;
use crate::game::panels::prelude::*;
use crate::game::storage::ImportMemory;
use crate::rules::grouped;

/// Whether only what came from the last spreadsheet takes part. It holds from page to page.
#[derive(Resource, Default)]
pub struct OnlyLastFile(pub bool);

/// Everyone who could take part.
#[derive(SystemParam)]
pub struct Pool<'w> {
    pub roster: Res<'w, OpenRoster>,
    imports: Res<'w, ImportMemory>,
    only_last_file: ResMut<'w, OnlyLastFile>,
}

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    LastFile,
    Saved,
    WithBuiltIn,
}

pub struct Entrants<E> {
    search: String,
    /// Until it is chosen, the built-in entries take part only if there are few others.
    with_built_in: Option<bool>,
    /// What `chosen` was worked out from.
    basis: Option<(u64, String, Scope)>,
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
    pub fn show(&mut self, ui: &mut Ui, pool: &mut Pool, most: usize) -> Arc<[E]> {
        const ENOUGH_ALONE: usize = 8;
        let saved = E::all_in(&pool.roster);
        section(ui, "Who takes part");
        TextField::new("Names containing").hint("Names containing…").show(ui, &mut self.search, ui.available_width());
        let file = pool.imports.last_file.as_ref().filter(|file| file.brought_any::<E>());
        if let Some(file) = file {
            const LONGEST_NAME: usize = 24;
            let name = file.file_name();
            let name = if name.chars().count() > LONGEST_NAME { shortened(&name, LONGEST_NAME) } else { name };
            switch(ui, &mut pool.only_last_file.0, &format!("Only {name}"))
                .on_hover_text("While the Lab is open, saving that file brings the verdicts up to date.");
        }
        let file = file.filter(|_| pool.only_last_file.0);
        let mut with_built_in = self.with_built_in.unwrap_or(saved.len() < E::built_in().len().min(ENOUGH_ALONE));
        if file.is_none() && switch(ui, &mut with_built_in, &format!("Built-in {}s too", E::KIND)).changed() {
            self.with_built_in = Some(with_built_in);
        }

        let scope = match (file, with_built_in) {
            (Some(_), _) => Scope::LastFile,
            (None, true) => Scope::WithBuiltIn,
            (None, false) => Scope::Saved,
        };
        let basis = Some((pool.roster.revision(), key(&self.search), scope));
        if self.basis != basis {
            let count = if scope == Scope::WithBuiltIn { usize::MAX } else { saved.len() };
            let everyone =
                pool.roster.with_built_in::<E>().take(count).filter(|&it| file.is_none_or(|file| file.brought(it)));
            let matching: Vec<_> = everyone.filter(|entry| entry.key().contains(&key(&self.search))).collect();
            (self.basis, self.matching) = (basis, matching.len());
            self.chosen = matching.into_iter().take(most).cloned().collect();
        }
        too_many(ui, most, self.matching);
        self.chosen.clone()
    }
}

/// Says so, if more are `matching` than can take part.
pub fn too_many(ui: &mut Ui, most: usize, matching: usize) {
    if matching > most {
        let words =
            format!("Only the first {most} of {} are shown. Narrow them down by name.", grouped(matching as u64));
        ui.label(small(words, palette::ACCENT));
    }
}

/// The entries' names.
pub fn names<E: Entry>(entries: &[E]) -> Vec<String> {
    entries.iter().map(|entry| entry.name().to_string()).collect()
}
