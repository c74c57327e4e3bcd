//! The rows under a header, read into entries.

mod attack_lists;
mod cells;
mod number;
mod pass;
mod remarks;
mod row;
mod rows;
mod source;
mod spelling;
mod stat_sheet;
mod table;
mod teams;
mod totals;

pub use attack_lists::AttackLists;
pub use source::Source;
pub use stat_sheet::{SheetNames, StatRow, StatSheet, StatTable};
pub use table::table;
