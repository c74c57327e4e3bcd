//! How `tactical` learns, under any rules: it plays imagined battles, and leans towards the choices that went well.
//!
//! A [`Game`] says what can be told about a choice and about a position. [`Practice`] learns a weight for each of
//! those features, and [`replies`] checks what was learnt against fresh best replies.

mod game;
mod growth;
mod lesson;
mod openings;
mod policy;
mod population;
mod practice;
mod replies;
mod value;

pub use game::{Ending, Game, Manner, Note, OrderObserver};
pub use growth::exp;
pub use policy::{Plans, Policy, Tactics, draw};
pub use practice::Practice;

pub use value::ValueFunction;
