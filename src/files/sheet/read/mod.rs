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
mod stat_cells;
mod stat_rows;
mod stat_sheet;
mod table;
mod teams;
mod totals;

pub use attack_lists::AttackLists;
pub use source::Source;
pub use stat_cells::DicePart;
pub use stat_rows::{StatRow, StatSheet};
pub use stat_sheet::{Role, SheetNames, StatTable};
pub use table::table;
