//! The tournament in the window: its draw and odds, its battles on stage, and going on without them.

mod draw;
mod latest;
mod pace;
mod watch;

use bevy::prelude::*;

pub use draw::{Drawing, FieldOdds};
pub use latest::{Extent, LatestTournament, TournamentRequest};
pub use pace::Pace;
pub use watch::TournamentBout;

use super::SetAside;
use crate::files::tournament::Event;
use crate::game::forms::entries::EntryForm;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<TournamentRequest>().init_resource::<LatestTournament>().add_plugins((
        draw::plugin,
        watch::plugin,
        pace::plugin,
    ));
    app.add_systems(Update, leave_shared.in_set(GameSystems::Results));
}

/// Stops all that is going on in the tournament, and returns it.
pub fn replace(world: &mut World, event: Option<Event>) -> Option<Event> {
    let battles: Vec<_> = world.query_filtered::<Entity, With<TournamentBout>>().iter(world).collect();
    battles.into_iter().for_each(|battle| _ = world.despawn(battle));
    world.remove_resource::<Drawing>();
    world.insert_resource(FieldOdds::default());
    world.insert_resource(Pace::default());
    std::mem::replace(&mut world.resource_mut::<LatestTournament>().0, event)
}

/// Opens a bracket from a link. It is saved only if the person has none of their own.
pub fn show_shared(world: &mut World, shared: Event) {
    if let Some(own) = replace(world, Some(shared)) {
        world.get_resource_or_insert_with(|| SetAside(own));
    }
    world.resource_mut::<EntryForm>().is_open = false;
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Tournament);
}

/// A new draw would replace the person's own, so the entry form must have that one behind it.
fn leave_shared(mut commands: Commands, mut requests: MessageReader<TournamentRequest>) {
    if requests.read().any(|request| matches!(request, TournamentRequest::ShowOwn | TournamentRequest::ShowEntries)) {
        commands.queue(|world: &mut World| {
            if let Some(SetAside(own)) = world.remove_resource() {
                replace(world, Some(own));
            }
        });
    }
}
