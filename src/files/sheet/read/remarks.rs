//! Everything that was not read just as it is written. Each kind is said once, with a count.

use std::collections::BTreeMap;

use crate::files::sheet::field::SheetColumn;
use crate::report::count;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Remark {
    AboveHeader,
    TypeNames,
    Units,
    Comment,
    Total,
    NoTotal,
    Hidden,
    BeyondHeader,
    Skipped,
    Corrected,
    TeamAbove,
    UnusedRating,
    NoAttack,
    OwnType,
    LineBreak,
    Merged(SheetColumn),
    Blank(SheetColumn),
    FullWidth(SheetColumn),
    Brackets(SheetColumn),
    Mean(SheetColumn),
    Rounded(SheetColumn),
    /// `5d6`.
    CountOfDice,
    /// `3d`, `3d+4` and `mr`.
    OtherDice,
}

impl Remark {
    /// Whether the first release refused what this reads.
    fn is_new(self) -> bool {
        !matches!(self, Self::AboveHeader | Self::Total | Self::NoTotal | Self::Hidden | Self::CountOfDice)
    }
}

struct Tally {
    text: String,
    rows: Vec<usize>,
    count: usize,
}

#[derive(Default)]
pub struct Remarks(BTreeMap<Remark, Tally>);

impl Remarks {
    /// `text` tells of this row, and is asked for only if it is the first.
    pub fn add(&mut self, remark: Remark, row: usize, text: impl FnOnce() -> String) {
        const MOST_LISTED: usize = 5;
        let tally = self.0.entry(remark).or_insert_with(|| Tally { text: text(), rows: Vec::new(), count: 0 });
        tally.count += 1;
        if tally.rows.len() < MOST_LISTED {
            tally.rows.push(row);
        }
    }

    pub fn has_new_reading(&self) -> bool {
        self.0.keys().any(|remark| remark.is_new())
    }

    /// The fields that had a blank cell.
    pub fn blank_fields(&self) -> impl Iterator<Item = SheetColumn> {
        self.0.keys().filter_map(|remark| if let Remark::Blank(field) = remark { Some(*field) } else { None })
    }

    pub fn sentences(self) -> impl Iterator<Item = String> {
        self.0.into_values().map(|Tally { text, rows, count: total }| {
            let others: Vec<_> = rows[1..].iter().map(usize::to_string).collect();
            let unlisted = total - rows.len();
            let likewise = match (others.len(), unlisted) {
                (0, _) => String::new(),
                (1, _) => format!(". Likewise row {}", others[0]),
                (_, 0) => format!(". Likewise rows {}", crate::report::listed(&others)),
                _ => format!(". Likewise rows {} and {}", others.join(", "), count(unlisted, "other", "others")),
            };
            format!("Row {}{text}{likewise}", rows[0])
        })
    }
}
