//! The party battle under any rules. [`super::party`], the Classic battle, is one case of it.
//!
//! A [`Rulebook`] and two [`Team`]s are compiled into a [`Matchup`]. [`Referee::play_round`] is the one statement of a
//! round, and [`Battle`] is the record of a whole fight.

mod battle;
mod book;
pub mod catalogue;
mod changes;
mod compile;
mod event;
pub mod formula;
mod left_out;
mod look;
mod luck;
mod matchup;
mod orders;
mod origin;
mod round;
mod script;
pub mod seeded;
mod selection;
mod slot;
mod state;
mod strike;
mod team;
mod team_events;
#[cfg(test)]
pub mod tests;
mod timeline;
mod triggers;

pub use battle::{Battle, Happening, Round};
pub use book::*;
pub use compile::TooLarge;
pub use event::{Cause, Event, Observer, Reaction, Refusal, Roll, Unusable};
pub use look::Look;
pub use luck::{Luck, Middling, Rolled, SeededLuck};
pub use matchup::{Matchup, Move};
pub use orders::{Order, OrderList, Orders};
pub use origin::{Bearers, LeftOut, Origin};
pub use round::Referee;
pub use seeded::KeyedLuck;
pub use selection::Selection;
pub use slot::{PackedSlot, PerSlot, SlotSet};
pub use state::{Calculator, State};
pub use team::{Member, Team};
pub use timeline::{Timeline, Turn, TurnKind};
