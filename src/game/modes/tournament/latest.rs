//! The latest tournament, and what can be asked of it.

use bevy::prelude::*;

use crate::files::tournament::Event;

#[derive(Resource, Default, Deref, DerefMut)]
pub struct LatestTournament(pub Option<Event>);

#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum TournamentRequest {
    /// Replaces the tournament with one from the entry form.
    Draw,
    WatchNext,
    /// The battle with this place among those fought.
    WatchAgain(usize),
    /// From a battle that is over: to the next of the same match, or else to the bracket.
    MoveOn,
    ShowBracket,
    ShowEntries,
    /// Leaves a bracket from a link.
    ShowOwn,
    Skip(Extent),
    /// Shows every match in turn, in the presentation view.
    PlayThrough,
    /// Stops a draw, a skip or playing through.
    Stop,
}

/// How much to skip.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Extent {
    Match,
    Round,
    All,
}
