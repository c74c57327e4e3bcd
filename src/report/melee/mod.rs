//! A duel or a melee in words.

pub mod arguments;
pub mod build;
mod names;
pub mod odds;
mod round;
mod transcript;
mod verdict;

pub use names::{Names, group_title};
pub use round::{attack, consequences, cr_changes, plus, round_lines, round_title, shared_as};
pub use transcript::{write_all, write_rounds};
pub use verdict::{leftover_dice, stalemate_reason, verdict};
