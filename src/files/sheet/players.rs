//! Who plays each entry, from a column such as Player or Student.

use super::grid::Row;
use super::guard::unguarded;

/// The player of each entry, in the order of the list of the same name in the roster that was read.
#[derive(Clone, Debug, Default)]
pub struct Players {
    pub fighters: Vec<Option<String>>,
    pub teams: Vec<Option<String>>,
    pub characters: Vec<Option<String>>,
}

impl Players {
    /// Any text will do: a column that was only unread must not come to refuse a sheet.
    pub(super) fn of_row(row: &Row, column: Option<usize>) -> Option<String> {
        let cell = row.cell(column?).filter(|cell| !cell.is_placeholder())?;
        Some(unguarded(&cell.on_one_line()).replace(char::is_control, " "))
    }

    /// "Ann, Bo": the players of a team's members, each once.
    pub fn of_team<'a>(members: impl IntoIterator<Item = &'a Option<String>>) -> Option<String> {
        let mut players = Vec::new();
        for player in members.into_iter().filter_map(Option::as_deref) {
            players.extend((!players.contains(&player)).then_some(player));
        }
        (!players.is_empty()).then(|| players.join(", "))
    }

    pub(super) fn note(heading: &str) -> String {
        format!("{heading:?} is shown beside each name in a tournament")
    }
}
