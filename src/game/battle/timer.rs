//! The round timer: it runs the open screen's playback, and asks the rules for each round when it is due.

use bevy::prelude::*;

use super::OnScreen;
use super::playback::{Clip, Playback, PlaybackCommand};
use crate::game::activity::Activity;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::game::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Control>()
        .add_message::<RoundDue>()
        .add_message::<RoundResolved>()
        .add_systems(Update, (obey_controls, run_timers).chain().in_set(GameSystems::Timer))
        .add_systems(Update, queue_clips.in_set(GameSystems::Playback));
}

/// A press on the playback controls.
#[derive(Message, Clone, Copy, Debug)]
pub struct Control {
    pub battle: Entity,
    pub command: PlaybackCommand,
}

/// Sent by a battle's timer when there is nothing left to show.
#[derive(Message, Clone, Copy, Debug)]
pub(super) struct RoundDue {
    pub battle: Entity,
    /// More than one only while skipping.
    pub rounds: usize,
}

/// The rules' answer to [`RoundDue`].
#[derive(Message, Clone, Debug)]
pub(super) struct RoundResolved {
    pub battle: Entity,
    pub clips: Vec<Clip>,
    pub has_ended: bool,
}

/// Triggered once, when a battle's last round has been fought. The stage may not have shown it yet.
#[derive(EntityEvent)]
pub struct BattleEnded {
    pub entity: Entity,
}

/// Marks a battle whose next round needs a person's orders.
#[derive(Component)]
pub struct AwaitsPerson;

fn obey_controls(mut controls: MessageReader<Control>, mut battles: Query<&mut Playback>) {
    for control in controls.read() {
        if let Ok(mut playback) = battles.get_mut(control.battle) {
            playback.obey(control.command);
        }
    }
}

fn run_timers(
    time: Res<Time>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    mut battles: Query<(Entity, &OnScreen, &mut Playback, Has<AwaitsPerson>)>,
    mut activity: ResMut<Activity>,
    mut due: MessageWriter<RoundDue>,
) {
    for (battle, on_screen, mut playback, awaits_person) in &mut battles {
        if *screen != on_screen.0 {
            continue;
        }
        playback.tick(time.delta(), settings.speed);
        if let Some(rounds) = playback.rounds_due() {
            due.write(RoundDue { battle, rounds });
        }
        if playback.is_moving() && !(awaits_person && playback.is_caught_up()) {
            activity.note();
        }
    }
}

fn queue_clips(mut commands: Commands, mut resolved: MessageReader<RoundResolved>, mut battles: Query<&mut Playback>) {
    for RoundResolved { battle, clips, has_ended } in resolved.read() {
        let Ok(mut playback) = battles.get_mut(*battle) else { continue };
        playback.extend(clips, *has_ended);
        if *has_ended {
            commands.trigger(BattleEnded { entity: *battle });
        }
    }
}
