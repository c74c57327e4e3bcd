//! Battles as entities: their real state, and the rules that advance them.
//!
//! A battle has a record, a [`Playback`] and a child for each fighter. While a screen has no battle it
//! has a [`LineUp`]: the same entities without the `Playback`, which follow the form.

pub mod duel;
pub mod party;
mod playback;
mod timer;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

pub use playback::{Clip, Playback, PlaybackCommand, Position};
pub use timer::{BattleEnded, Control};

use super::order::GameSystems;
use super::screen::Screen;
use crate::files::replay::Replay;
use crate::rules::Figure;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((timer::plugin, duel::plugin, party::plugin, RulesPlugin))
        .add_systems(Update, mark_battles_in_view.after(GameSystems::Follow));
}

/// The only door between the entities and the combat math.
///
/// Its systems call the pure rules in [`crate::rules`], and write the result to the record and the
/// components. They do no arithmetic of their own and never look at the clock.
struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        let party = (party::fight_rounds, party::characters::follow_state).chain();
        app.add_systems(Update, (duel::fight_rounds, party).in_set(GameSystems::Rules));
    }
}

/// The screen that a battle or a line-up belongs to.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnScreen(pub Screen);

/// Marks whatever is on the open screen.
#[derive(Component)]
pub struct InView;

/// Marks a battle of the Gauntlet or of a tournament. The Duel and Party tabs leave it alone.
#[derive(Component, Default)]
pub struct Hosted;

/// Marks a battle that is being played for fun, whose controls leave out the tools for studying it.
#[derive(Component)]
pub struct PlainControls;

/// Stands in for a battle on a screen that shows only the arena.
#[derive(Component)]
pub struct EmptyArena;

fn mark_battles_in_view(
    mut commands: Commands,
    screen: Res<State<Screen>>,
    battles: Query<(Entity, &OnScreen, Has<InView>)>,
) {
    for (battle, on_screen, is_marked) in &battles {
        match (*screen == on_screen.0, is_marked) {
            (true, false) => _ = commands.entity(battle).insert(InView),
            (false, true) => _ = commands.entity(battle).remove::<InView>(),
            _ => {}
        }
    }
}

/// Marks fighters who are only being typed.
#[derive(Component)]
pub struct LineUp;

/// Marks a battle that is only being watched: it was fought before, or has come by a link.
#[derive(Component)]
pub struct Replayed;

/// How a fighter is shown. It never affects a fight.
#[derive(Component)]
pub struct Appearance {
    /// Told apart from any namesake.
    pub name: String,
    pub figure: Figure,
}

/// The records of battles of either kind.
#[derive(SystemParam)]
pub struct Records<'w, 's> {
    duels: Query<'w, 's, &'static duel::DuelRecord>,
    parties: Query<'w, 's, &'static party::PartyRecord>,
}

impl Records<'_, '_> {
    /// A battle as far as it has been fought.
    pub fn replay(&self, battle: Entity) -> Option<Replay> {
        let duel = self.duels.get(battle).ok().map(|record| Replay::Melee((**record).clone()));
        duel.or_else(|| self.parties.get(battle).ok().map(|record| record.battle().clone().into()))
    }
}

/// Asks for a recorded battle to be played on its screen.
pub fn watch(replay: &Replay, commands: &mut Commands) {
    let battle = match replay {
        Replay::Melee(melee) => {
            commands.write_message(duel::DuelRequest::start(duel::DuelSetup::replaying(melee)));
            return;
        }
        Replay::Party(battle) => party::PartyBattle::Classic(battle.clone()),
        Replay::Rulebook(battle) => party::PartyBattle::Rulebook(battle.clone()),
    };
    commands.write_message(party::PartyRequest::start(party::PartySetup::replaying(battle)));
}
