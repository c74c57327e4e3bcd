//! Remembers the Gauntlet and the tournament, after every choice, round and result.

use bevy::prelude::*;

use super::autosave::{self, Autosave};
use crate::files::gauntlet::Career;
use crate::files::tournament::{Event, Tournaments};
use crate::game::forms::entries::EntryForm;
use crate::game::modes::SetAside;
use crate::game::modes::gauntlet::{self, Gauntlet};
use crate::game::modes::tournament::{self, LatestTournament};
use crate::game::order::GameSystems;

pub(super) fn plugin(app: &mut App) {
    let tournament_changed = resource_changed::<EntryForm>.or_eager(resource_changed::<LatestTournament>);
    app.add_systems(
        Last,
        (save_gauntlet.run_if(resource_changed::<Gauntlet>), save_tournament.run_if(tournament_changed))
            .in_set(GameSystems::Storage),
    );
}

pub(super) fn load(world: &mut World) {
    let (career, Tournaments { entries, latest }) = (autosave::start(world), autosave::start(world));
    world.remove_resource::<SetAside<Career>>();
    world.remove_resource::<SetAside<Event>>();
    world.insert_resource(EntryForm { list: entries, is_open: false });
    gauntlet::replace(world, career);
    tournament::replace(world, latest);
}

fn save_gauntlet(gauntlet: Res<Gauntlet>, own: Option<Res<SetAside<Career>>>, mut autosave: Autosave<Career>) {
    autosave.save(own.as_ref().map_or(&gauntlet.0, |own| &own.0).clone());
}

fn save_tournament(
    form: Res<EntryForm>,
    latest: Res<LatestTournament>,
    own: Option<Res<SetAside<Event>>>,
    mut autosave: Autosave<Tournaments>,
) {
    let latest = own.as_ref().map(|own| &own.0).or(latest.0.as_ref()).cloned();
    autosave.save(Tournaments { entries: form.list.clone(), latest });
}
