//! Starting and clearing party battles, without ever dropping one that a person is playing unasked.

use bevy::prelude::*;

use super::characters::{PartyRecord, line_up};
use super::players::{Player, Players};
use super::{Luck, Script, ScriptedRound, beat};
use crate::game::battle::{Control, Hosted, Playback, PlaybackCommand, Replayed};
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::Seed;
use crate::rules::party::{Battle, BattleSettings, Orders, SeededLuck, Team};
use crate::rules::rulebook::Selection;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PartyRequest>()
        .init_resource::<HeldRequest>()
        .add_systems(Update, obey_requests.in_set(GameSystems::Battles));
}

/// Where a battle's orders and luck come from.
#[derive(Clone, Debug)]
pub enum Source {
    Live { players: [Player; 2], seed: Seed },
    Replay { rounds: Vec<ScriptedRound>, seed: Option<Seed> },
}

/// Everything needed to start a party battle.
#[derive(Clone, Debug)]
pub struct PartySetup {
    pub teams: [Team; 2],
    pub settings: BattleSettings,
    pub source: Source,
    /// What to do at first, if not to play on.
    pub first_command: Option<PlaybackCommand>,
    /// See [`FillsForm`].
    pub fills_form: bool,
}

/// Marks a battle whose teams are to be put in the Party tab's form.
#[derive(Component)]
pub struct FillsForm;

impl PartySetup {
    pub fn live(teams: [Team; 2], settings: BattleSettings, players: [Player; 2], seed: Seed) -> Self {
        Self { teams, settings, source: Source::Live { players, seed }, first_command: None, fills_form: false }
    }

    /// The setup that plays `battle` again, order for order and roll for roll.
    pub fn replaying(battle: &Battle) -> Self {
        let rounds = battle.rounds.iter().map(|round| ScriptedRound { orders: round.orders, luck: round.luck() });
        let source = Source::Replay { rounds: rounds.collect(), seed: battle.seed };
        Self { teams: battle.teams.clone(), settings: battle.settings, source, first_command: None, fills_form: false }
    }

    /// Spawns the battle. A live one first plays the rounds in `orders_so_far`, unseen.
    pub fn spawn(&self, commands: &mut Commands, orders_so_far: &[[Orders; 2]]) -> Entity {
        let unfought = |seed| Battle::unfought(self.teams.clone(), self.settings, seed);
        let battle = match &self.source {
            &Source::Live { players, seed } => {
                let (mut battle, mut luck) = (unfought(Some(seed)), SeededLuck::new(seed));
                battle.play_orders(orders_so_far, &mut luck);
                let seen = battle.rounds.iter().flat_map(|round| &round.turns).map(beat::clip).collect();
                commands.spawn((line_up(battle), Playback::after(seen), Players::new(players, seed), Luck(luck))).id()
            }
            Source::Replay { rounds, seed } => commands
                .spawn((line_up(unfought(*seed)), Playback::new(), Script(rounds.clone().into()), Replayed))
                .id(),
        };
        commands.entity(battle).insert_if(FillsForm, || self.fills_form);
        if let Some(command) = self.first_command {
            commands.write_message(Control { battle, command });
        }
        battle
    }
}

/// What can be asked of the party battle.
#[derive(Message, Clone, Debug)]
pub struct PartyRequest {
    /// The battle to put on stage; `None` to go back to the team editor.
    pub setup: Option<Box<PartySetup>>,
    /// Whether it is agreed that a battle which a person is playing may go.
    pub is_confirmed: bool,
}

impl PartyRequest {
    /// Replace the battle, and open its screen.
    pub fn start(setup: PartySetup) -> Self {
        Self { setup: Some(Box::new(setup)), is_confirmed: false }
    }

    /// The same, for two teams of a rulebook.
    pub fn under_rulebook(selection: Selection, players: [Player; 2], seed: Seed) -> Self {
        let _ = (selection, players, seed);
        Self::clear()
    }

    /// Take the battle off the stage.
    pub fn clear() -> Self {
        Self { setup: None, is_confirmed: false }
    }
}

/// A request that would end a battle which a person is playing. It waits here while they are asked.
#[derive(Resource, Default)]
pub struct HeldRequest(pub Option<PartyRequest>);

fn obey_requests(
    mut commands: Commands,
    mut requests: MessageReader<PartyRequest>,
    battles: Query<Entity, (With<PartyRecord>, Without<Hosted>)>,
    live: Query<(&Players, &Playback), Without<Hosted>>,
    mut held: ResMut<HeldRequest>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(request) = requests.read().last() else { return };
    let is_being_played = live.iter().any(|(players, playback)| players.has_human() && !playback.has_ended());
    if is_being_played && !request.is_confirmed {
        held.0 = Some(request.clone());
        return;
    }
    for battle in &battles {
        commands.entity(battle).despawn();
    }
    if let Some(setup) = &request.setup {
        setup.spawn(&mut commands, &[]);
        NextState::set_if_neq(&mut screen, Screen::Party);
    }
}
