//! Picking one of a project's entries.

use crate::game::panels::name_menu::{self, Group};
use crate::game::panels::prelude::*;

/// A menu of entries, each with its title. Returns the id that was picked.
pub fn pick(opener: &Response, entries: impl FnOnce() -> Vec<(usize, String)>, ticked: &str) -> Option<usize> {
    name_menu::popup(opener, |ui| {
        let entries = entries();
        let group = Group::new("", entries.iter().map(|(_, title)| title.as_str())).ticked(|it| it == ticked);
        let (_, picked) = name_menu::list(ui, &[group])?;
        ui.close();
        entries.iter().find(|(_, title)| *title == picked).map(|&(id, _)| id)
    })
}
