//! The attacks that a workbook lists on sheets of their own.

use std::collections::{HashMap, HashSet};

use super::pass::Pass;
use super::row::{self, RowAttack};
use super::source::Source;
use crate::files::roster::key;
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::SheetColumn;
use crate::files::sheet::reading::{Cause, Reading};

/// Each character's attacks, by the key of its name.
#[derive(Default)]
pub struct AttackLists(HashMap<String, Vec<RowAttack>>);

impl AttackLists {
    /// Adds a sheet's attacks. `names` are the keys of the characters that the file has.
    pub fn read(&mut self, source: &Source, names: &HashSet<String>, choices: &Choices, reading: &mut Reading) {
        let name = source.grid.name.as_deref().unwrap_or_default();
        reading.remarks.push(format!("Sheet {name:?} is read as the characters' attacks"));
        Pass::new(source, choices, reading).run(reading, |cells| {
            let (owner, attack) = (cells.name(SheetColumn::Name), row::attack(cells, 1));
            match (owner, attack) {
                (Some(owner), _) if !names.contains(&key(owner.as_str())) => {
                    cells.refuse(
                        SheetColumn::Name,
                        Cause::NoSuchCharacter,
                        format!("no character is called \"{owner}\""),
                    );
                }
                (Some(owner), Some(attack)) if cells.problems.is_empty() => {
                    self.0.entry(key(owner.as_str())).or_default().push(attack);
                }
                _ => {}
            }
        });
    }

    pub(super) fn of(&self, name: &str) -> &[RowAttack] {
        self.0.get(&key(name)).map_or(&[], Vec::as_slice)
    }
}
