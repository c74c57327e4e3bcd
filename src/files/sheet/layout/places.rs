//! Where each field is in a sheet.

use std::collections::BTreeMap;

use crate::files::roster::key;
use crate::files::sheet::choices::Choices;
use crate::files::sheet::field::{AttackPart, Kind, SINGLE_CHARACTER, SheetColumn, plain};
use crate::files::sheet::grid::{Row, column_letter, lettered_column};
use crate::rules::party::Element;

#[derive(Clone, Debug)]
pub struct Layout {
    /// Numbered 0, and empty, if the sheet has none.
    pub header: Row,
    pub kind: Kind,
    /// The column of each field that is read.
    pub columns: BTreeMap<SheetColumn, usize>,
    /// Whether the sheet is read just as the first release read it. See [`super::familiar`].
    pub is_familiar: bool,
    /// Whether its rows are the attacks of another sheet's characters.
    pub is_attack_list: bool,
    /// Those of our types that Water, Grass or Fire stands for somewhere in the file, with that word.
    pub stand_ins: Vec<(Element, String)>,
    /// The guesses that went into it.
    pub notes: Vec<String>,
}

impl Layout {
    /// A layout that reads no column yet.
    pub fn new(header: Row, kind: Kind) -> Self {
        Self {
            header,
            kind,
            columns: BTreeMap::new(),
            is_familiar: false,
            is_attack_list: false,
            stand_ins: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn has(&self, field: SheetColumn) -> bool {
        self.columns.contains_key(&field)
    }

    pub fn field_at(&self, column: usize) -> Option<SheetColumn> {
        self.columns.iter().find(|&(_, &place)| place == column).map(|(&field, _)| field)
    }

    /// The column's heading, or "column C" if it has none.
    pub fn heading(&self, column: usize) -> String {
        self.header.cell(column).map_or_else(|| format!("column {}", column_letter(column)), |it| it.shown().into())
    }

    /// What an answer calls the column: its heading, unless that would find another.
    pub fn column_name(&self, column: usize) -> String {
        let heading = self.heading(column);
        if find_column(&self.header, &heading) == Some(column) {
            heading
        } else {
            format!("column {}", column_letter(column))
        }
    }

    /// What an answer calls a row: its name, or else its number.
    pub fn row_label(&self, row: &Row) -> String {
        let name = self.columns.get(&SheetColumn::Name).and_then(|&column| row.cell(column));
        name.map_or_else(|| format!("row {}", row.number), |name| name.on_one_line().into())
    }

    /// The column by which an export says that it holds single characters.
    pub fn single_character_mark(&self) -> Option<usize> {
        let mark = plain(SINGLE_CHARACTER);
        self.header.cells.iter().find(|(_, cell)| plain(&cell.shown()) == mark).map(|&(column, _)| column)
    }

    /// The column that says who plays each entry, unless it is read as a field or an answer speaks of it.
    pub fn player_column(&self, choices: &Choices) -> Option<usize> {
        const HEADINGS: [&str; 5] = ["player", "playedby", "student", "pupil", "owner"];
        let is_free = |&column: &usize| {
            self.field_at(column).is_none() && chosen_in(&self.header, choices).all(|(chosen, _)| chosen != column)
        };
        HEADINGS.into_iter().find_map(|wanted| {
            let is_wanted = |heading: String| ["", "name", "sname"].map(Some).contains(&heading.strip_prefix(wanted));
            self.header.cells.iter().filter(|(_, cell)| is_wanted(plain(&cell.shown()))).map(|it| it.0).find(is_free)
        })
    }

    /// Settles whether characters are single ones, as far as the header and the answers say.
    pub fn choose_grouping(&mut self, choices: &Choices) {
        if self.kind != Kind::Fighters {
            let is_marked = self.single_character_mark().is_some();
            self.kind = choices.kind.unwrap_or(if is_marked { Kind::Characters } else { Kind::Teams });
            let kind = self.kind;
            self.columns.retain(|field, _| field.belongs_to(kind));
        }
    }

    /// The columns that the answers speak of, in terms of this kind of sheet.
    pub fn chosen_columns(&self, choices: &Choices) -> Vec<(usize, Option<SheetColumn>)> {
        let own = |field| match field {
            SheetColumn::Health if self.kind == Kind::Fighters => SheetColumn::Cr,
            SheetColumn::Type if self.is_attack_list => SheetColumn::ATTACK_TYPE,
            other => other,
        };
        let chosen = chosen_in(&self.header, choices).map(|(column, field)| (column, field.map(own)));
        chosen.filter(|(_, field)| field.is_none_or(|field| field.belongs_to(self.kind))).collect()
    }

    /// Puts the answers about columns in place of any guesses.
    pub fn obey(&mut self, choices: &Choices) {
        for (column, field) in self.chosen_columns(choices) {
            self.columns.retain(|_, place| *place != column);
            self.columns.extend(field.map(|field| (field, column)));
        }
    }

    /// The fields that are needed, and have neither a column nor a default.
    pub fn missing(&self, choices: &Choices, has_attack_list: bool) -> Vec<SheetColumn> {
        let has = |field| self.has(field) || choices.default_for(field).is_some();
        let mut needed = vec![SheetColumn::Name];
        if self.kind == Kind::Fighters {
            needed.extend([SheetColumn::Cr, SheetColumn::Dice].into_iter().filter(|_| !has(SheetColumn::Mr)));
        } else {
            needed.extend((!self.is_attack_list).then_some(SheetColumn::Health));
            needed.extend(self.attack_numbers().map(|number| SheetColumn::Attack(number, AttackPart::Damage)));
            if !has_attack_list && !self.columns.keys().any(|field| field.is_damage()) {
                needed.push(SheetColumn::DAMAGE);
            }
        }
        needed.retain(|&field| !has(field));
        needed.sort();
        needed.dedup();
        needed
    }

    /// The numbers of the attacks that have any column, in order.
    pub fn attack_numbers(&self) -> impl Iterator<Item = u8> {
        let number =
            |field: &SheetColumn| if let SheetColumn::Attack(number, _) = field { Some(*number) } else { None };
        let mut last = None;
        self.columns.keys().filter_map(number).filter(move |&number| last.replace(number) != Some(number))
    }

    /// Whether a row has anything of its own in the columns that are read.
    pub fn has_data_in(&self, row: &Row) -> bool {
        self.columns.values().any(|&column| row.cell(column).is_some() && !row.is_merged(column))
    }
}

/// The column with this heading. Failing that, the one with this letter.
pub fn find_column(header: &Row, name: &str) -> Option<usize> {
    let headed = |form: fn(&str) -> String| {
        let wanted = Some(form(name)).filter(|wanted| !wanted.is_empty())?;
        header.cells.iter().find(|(_, cell)| form(&cell.shown()) == wanted).map(|&(column, _)| column)
    };
    let lettered = || match name.strip_prefix("column ") {
        Some(letters) => lettered_column(letters),
        // A heading such as HP that is not there must not be taken for a column far to the right.
        None => lettered_column(name).filter(|_| name.len() == 1),
    };
    headed(str::to_owned).or_else(|| headed(key)).or_else(|| headed(plain)).or_else(lettered)
}

/// The columns of `header` that the answers speak of.
pub fn chosen_in(header: &Row, choices: &Choices) -> impl Iterator<Item = (usize, Option<SheetColumn>)> {
    choices.columns.iter().filter_map(|choice| Some((find_column(header, &choice.heading)?, choice.field)))
}
