//! Starting and clearing party battles, without ever dropping one that a person is playing unasked.

use bevy::prelude::*;

use super::characters::line_up;
use super::players::{Player, Players};
use super::record::{PartyBattle, PartyRecord};
use super::{ClassicRules, beat};
use crate::game::battle::{Control, Hosted, Playback, PlaybackCommand, Replayed};
use crate::game::notices::Notices;
use crate::game::order::GameSystems;
use crate::game::screen::Screen;
use crate::rules::Seed;
use crate::rules::party::{Battle, BattleSettings, SeededLuck, Team};
use crate::rules::rulebook::{Selection, TooLarge, seeded};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PartyRequest>()
        .init_resource::<HeldRequest>()
        .add_systems(Update, obey_requests.in_set(GameSystems::Battles));
}

/// Everything needed to start a party battle.
#[derive(Clone, Debug)]
pub struct PartySetup {
    /// As far as it has been fought.
    pub battle: PartyBattle,
    /// Who fights on from there. Without players it is a replay, shown from its start.
    pub players: Option<[Player; 2]>,
    /// What to do at first, if not to play on.
    pub first_command: Option<PlaybackCommand>,
    /// See [`Replayed`]. One without players always is.
    pub is_replay: bool,
    /// See [`FillsForm`].
    pub fills_form: bool,
    /// How many rounds of a replay are passed over.
    pub rounds_skipped: usize,
    pub entrance: Option<Entrance>,
}

/// The second side's boss walks on before the first round, and this is said of it.
#[derive(Component, Clone, Debug)]
pub struct Entrance(pub String);

impl Entrance {
    pub const SECONDS: f32 = 4.4;
    /// When each of its steps lands, and when it roars.
    pub const STEPS: [f32; 3] = [0.5, 1.0, 1.5];
    pub const ROAR: f32 = 2.1;
}

/// Marks a battle whose teams are to be put in the Party tab's form.
#[derive(Component)]
pub struct FillsForm;

impl PartySetup {
    /// A Classic battle.
    pub fn live(teams: [Team; 2], settings: BattleSettings, players: [Player; 2], seed: Seed) -> Self {
        Self::resuming(PartyBattle::Classic(Battle::unfought(teams, settings, Some(seed))), players)
    }

    pub fn under_rulebook(selection: &Selection, players: [Player; 2], seed: Seed) -> Result<Self, TooLarge> {
        Ok(Self::resuming(PartyBattle::Rulebook(seeded::begin(selection.matchup()?.into(), seed)), players))
    }

    /// A battle that goes on after its last round, with the luck of its seed.
    pub fn resuming(battle: PartyBattle, players: [Player; 2]) -> Self {
        Self { players: Some(players), is_replay: false, ..Self::replaying(battle) }
    }

    pub fn replaying(battle: PartyBattle) -> Self {
        Self {
            battle,
            players: None,
            is_replay: true,
            first_command: None,
            fills_form: false,
            rounds_skipped: 0,
            entrance: None,
        }
    }

    pub fn spawn(&self, commands: &mut Commands) -> Entity {
        let (record, characters) = line_up(self.battle.clone());
        let mut seen: Vec<_> = record.turns.iter().map(beat::clip).collect();
        let first_shown = record.rounds.get(self.rounds_skipped).map_or(0, |round| round.turns.start);
        let to_come = if self.players.is_some() { Vec::new() } else { seen.split_off(first_shown) };
        let mut playback = Playback::after(seen);
        let mut entity = commands.spawn((record, characters));
        if let Some(entrance) = self.entrance.clone() {
            playback = playback.with_opening(Entrance::SECONDS);
            entity.insert(entrance);
        }
        match self.players {
            Some(players) => _ = entity.insert((playback, Players::new(players))),
            None => {
                playback.extend(&to_come, true);
                entity.insert(playback);
            }
        }
        if let (PartyBattle::Classic(so_far), Some(_)) = (&self.battle, self.players) {
            // The seed and the orders give the same rounds again, and leave the dice just where they were.
            let mut luck = SeededLuck::new(so_far.seed.unwrap_or_else(Seed::random));
            Battle::unfought(so_far.teams.clone(), so_far.settings, None).play_orders(&so_far.orders(), &mut luck);
            entity.insert(ClassicRules { matchup: so_far.matchup(), luck });
        }
        let battle = entity.insert_if(Replayed, || self.is_replay).insert_if(FillsForm, || self.fills_form).id();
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
    pub setup: Option<Result<Box<PartySetup>, TooLarge>>,
    /// Whether it is agreed that a battle which a person is playing may go.
    pub is_confirmed: bool,
}

impl PartyRequest {
    /// Replace the battle, and open its screen.
    pub fn start(setup: PartySetup) -> Self {
        Self { setup: Some(Ok(Box::new(setup))), is_confirmed: false }
    }

    /// The same, for two teams of a rulebook.
    pub fn under_rulebook(selection: Selection, players: [Player; 2], seed: Seed) -> Self {
        Self { setup: Some(PartySetup::under_rulebook(&selection, players, seed).map(Box::new)), is_confirmed: false }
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
    mut notices: ResMut<Notices>,
) {
    let Some(request) = requests.read().last() else { return };
    if let Some(Err(error)) = &request.setup {
        return notices.problem(format!("{error}."));
    }
    let is_being_played = live.iter().any(|(players, playback)| players.has_human() && !playback.has_ended());
    if is_being_played && !request.is_confirmed {
        held.0 = Some(request.clone());
        return;
    }
    for battle in &battles {
        commands.entity(battle).despawn();
    }
    if let Some(Ok(setup)) = &request.setup {
        setup.spawn(&mut commands);
        NextState::set_if_neq(&mut screen, Screen::Party);
    }
}
