//! Battles as entities: their real state, the timer that paces them, and the rules that advance them.

pub mod duel;
pub mod party;
mod playback;
pub mod seats;

use bevy::prelude::*;

use super::Step;
pub use playback::{Command, Playback, Scene};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Control>()
        .add_message::<RoundDue>()
        .add_message::<RoundResolved>()
        .init_resource::<Pace>()
        .init_resource::<Spotlight>()
        .add_plugins((RulesPlugin, duel::plugin, party::plugin, seats::plugin))
        .add_systems(Update, (obey_controls, run_timers).chain().in_set(Step::Timer))
        .add_systems(Update, queue_scenes.in_set(Step::Playback));
}

/// The only door between the entities and the combat math.
///
/// Its systems read the components, call the pure rules in [`crate::rules`] and write the result
/// back. They do no arithmetic of their own and never look at the clock.
struct RulesPlugin;

impl Plugin for RulesPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(Update, (duel::fight_rounds, party::fight_rounds).in_set(Step::Rules));
    }
}

/// Which combat system a battle belongs to. There is at most one battle of each.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ruleset {
    Duel,
    Party,
}

/// The combat system on stage, if any. The other's battle waits.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spotlight(pub Option<Ruleset>);

impl Default for Spotlight {
    fn default() -> Self {
        Self(Some(Ruleset::Duel))
    }
}

/// The record of a battle of either kind, in a query.
pub type Records<'a> = AnyOf<(&'a duel::DuelRecord, &'a party::PartyRecord)>;

/// Marks a battle that is being fought for the first time, until it has been saved.
#[derive(Component)]
pub struct Unrecorded;

/// How fast battles play, as a multiple of normal speed.
#[derive(Resource, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(try_from = "f32")]
pub struct Pace(pub f32);

impl Pace {
    pub const CHOICES: [Self; 5] = [Self(0.5), Self(1.0), Self(2.0), Self(4.0), Self(8.0)];
}

impl TryFrom<f32> for Pace {
    type Error = String;

    fn try_from(speed: f32) -> Result<Self, String> {
        Self::CHOICES
            .into_iter()
            .find(|choice| choice.0 == speed)
            .ok_or_else(|| format!("speed must be 0.5, 1, 2, 4 or 8, not {speed}"))
    }
}

impl std::fmt::Display for Pace {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}×", self.0)
    }
}

impl Default for Pace {
    fn default() -> Self {
        Self(1.0)
    }
}

/// A press on the playback controls.
#[derive(Message, Clone, Copy, Debug)]
pub struct Control {
    pub battle: Entity,
    pub command: Command,
}

/// Fired by a battle's timer when there is nothing left to show.
#[derive(Message, Clone, Copy, Debug)]
struct RoundDue {
    battle: Entity,
    /// More than one only while skipping.
    rounds: usize,
}

/// The rules' answer to [`RoundDue`].
#[derive(Message, Clone, Debug)]
struct RoundResolved {
    battle: Entity,
    scenes: Vec<Scene>,
    ended: bool,
}

fn obey_controls(mut controls: MessageReader<Control>, mut battles: Query<&mut Playback>) {
    for control in controls.read() {
        if let Ok(mut playback) = battles.get_mut(control.battle) {
            playback.obey(control.command);
        }
    }
}

fn run_timers(
    time: Res<Time>,
    pace: Res<Pace>,
    spotlight: Res<Spotlight>,
    mut battles: Query<(Entity, &Ruleset, &mut Playback)>,
    mut due: MessageWriter<RoundDue>,
) {
    for (battle, _, mut playback) in battles.iter_mut().filter(|&(_, &ruleset, _)| spotlight.0 == Some(ruleset)) {
        playback.tick(time.delta(), *pace);
        if let Some(rounds) = playback.rounds_due() {
            due.write(RoundDue { battle, rounds });
        }
    }
}

fn queue_scenes(mut resolved: MessageReader<RoundResolved>, mut battles: Query<&mut Playback>) {
    for round in resolved.read() {
        if let Ok(mut playback) = battles.get_mut(round.battle) {
            playback.extend(&round.scenes, round.ended);
        }
    }
}
