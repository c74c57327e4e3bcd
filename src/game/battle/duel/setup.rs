//! Starting and clearing duels.

use bevy::prelude::*;

use super::chances::WinChances;
use super::{DuelRecord, UnrolledDice, beat, line_up};
use crate::game::battle::{Control, Hosted, Playback, PlaybackCommand, Replayed};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::melee::{Encounter, Melee, TableLog};
use crate::rules::{Seed, SeededDice};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DuelRequest>().add_systems(Update, obey_requests.in_set(GameSystems::Battles));
}

/// Where a duel's dice come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Dice {
    Seeded(Seed),
    /// Rolled at a real table.
    Typed(TableLog),
    /// From a fight that was fought before.
    Recorded(Box<Melee>),
}

/// Everything needed to start a duel.
#[derive(Clone, Debug, PartialEq)]
pub struct DuelSetup {
    pub encounter: Encounter,
    pub dice: Dice,
    /// Rounds to jump over because they were watched before.
    pub already_seen: usize,
    /// What to do at first, if not to play on.
    pub first_command: Option<PlaybackCommand>,
    /// See [`Replayed`].
    pub is_replay: bool,
}

impl DuelSetup {
    pub fn new(encounter: Encounter, dice: Dice) -> Self {
        Self { is_replay: matches!(dice, Dice::Recorded(_)), encounter, dice, already_seen: 0, first_command: None }
    }

    /// A duel with a new seed.
    pub fn fresh(encounter: Encounter) -> Self {
        Self::new(encounter, Dice::Seeded(Seed::random()))
    }

    /// The setup that fights `melee` again, die for die.
    pub fn replaying(melee: &Melee) -> Self {
        Self::new(melee.encounter.clone(), Dice::Recorded(Box::new(melee.clone())))
    }

    pub fn spawn(&self, commands: &mut Commands) -> Entity {
        let (mut dice, seed) = match &self.dice {
            Dice::Seeded(seed) => (UnrolledDice::Seeded(Box::new(SeededDice::new(*seed))), Some(*seed)),
            Dice::Typed(log) => {
                let mut log = log.clone();
                let melee = Box::new(log.play(self.encounter.clone()).0);
                (UnrolledDice::Recorded { melee, leftover: log.0.len() }, None)
            }
            Dice::Recorded(melee) => (UnrolledDice::Recorded { melee: melee.clone(), leftover: 0 }, melee.seed),
        };
        let mut duel = Melee::unfought(self.encounter.clone(), seed);
        dice.make_changes(&mut duel);
        while duel.rounds.len() < self.already_seen
            && let Ok(round) = dice.next_round(&duel.end(), duel.rounds.len())
        {
            duel.rounds.push(round);
            dice.make_changes(&mut duel);
        }
        let playback = Playback::after(duel.rounds.iter().map(|round| beat::clip(&duel.encounter, round)).collect());
        let battle = commands
            .spawn((line_up(duel), dice, playback, WinChances::default()))
            .insert_if(Replayed, || self.is_replay)
            .id();
        if let Some(command) = self.first_command {
            commands.write_message(Control { battle, command });
        }
        battle
    }
}

/// What can be asked of the duel.
#[derive(Message, Clone, Debug)]
pub enum DuelRequest {
    /// Replace the duel, and open its screen.
    Start(Box<DuelSetup>),
    /// Take the duel off the stage.
    Clear,
}

impl DuelRequest {
    pub fn start(setup: DuelSetup) -> Self {
        Self::Start(Box::new(setup))
    }
}

fn obey_requests(
    mut commands: Commands,
    mut requests: MessageReader<DuelRequest>,
    duels: Query<Entity, (With<DuelRecord>, Without<Hosted>)>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(request) = requests.read().last() else { return };
    for duel in &duels {
        commands.entity(duel).despawn();
    }
    if let DuelRequest::Start(setup) = request {
        setup.spawn(&mut commands);
        NextState::set_if_neq(&mut screen, Screen::Duel);
    }
}
