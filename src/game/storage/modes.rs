//! Remembers the Gauntlet and the tournament, after every choice, round and result.

use bevy::prelude::*;

use super::autosave::{self, Autosave};
use crate::files::gauntlet::Career;
use crate::files::tournament::Tournaments;
use crate::game::forms::entries::EntryForm;
use crate::game::modes::gauntlet::Gauntlet;
use crate::game::modes::tournament::LatestTournament;
use crate::game::order::GameSystems;

pub(super) fn plugin(app: &mut App) {
    let career = autosave::start(app.world_mut());
    let Tournaments { entries, latest } = autosave::start(app.world_mut());
    let tournament_changed = resource_changed::<EntryForm>.or_eager(resource_changed::<LatestTournament>);
    app.insert_resource(Gauntlet(career))
        .insert_resource(EntryForm { list: entries, is_open: false })
        .insert_resource(LatestTournament(latest))
        .add_systems(
            Last,
            (save_gauntlet.run_if(resource_changed::<Gauntlet>), save_tournament.run_if(tournament_changed))
                .in_set(GameSystems::Storage),
        );
}

fn save_gauntlet(gauntlet: Res<Gauntlet>, mut autosave: Autosave<Career>) {
    autosave.save(gauntlet.0.clone());
}

fn save_tournament(form: Res<EntryForm>, latest: Res<LatestTournament>, mut autosave: Autosave<Tournaments>) {
    autosave.save(Tournaments { entries: form.list.clone(), latest: latest.0.clone() });
}
