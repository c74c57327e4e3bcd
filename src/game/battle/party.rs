//! The party battle's entities: one for the battle, and a child for each character.

use std::collections::VecDeque;

use bevy::ecs::query::QueryData;
use bevy::prelude::*;

use super::seats::{Player, Seats};
use super::{Playback, RoundDue, RoundResolved, Ruleset, Scene, Unrecorded};
use crate::game::Step as Set;
use crate::rules::party::{
    Battle, Element, Event, Exhaustion, Healing, Matchup, MaxHealth, Move, Orders, Round, ScriptedLuck, SeededLuck,
    Slot, Speed, State, Team, Turn, Unit,
};
use crate::rules::{Outcome, Percent, Seed};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<PartyRequest>()
        .init_resource::<TeamLineUp>()
        .init_resource::<Pointing>()
        .add_systems(Update, start_battle.in_set(Set::Requests));
}

/// When each beat of an action begins, in seconds at normal speed.
pub mod beat {
    pub const ACT: f32 = 0.2;
    pub const IMPACT: f32 = 0.8;
    pub const END: f32 = 1.7;
    /// A knock-out stays this much longer, for the fall.
    pub const FALL_PAUSE: f32 = 0.6;
    /// The length of a fallen character's lost turn.
    pub const LOST: f32 = 0.7;
}

/// The teams being edited, which the stage shows while there is no battle.
#[derive(Resource, Default)]
pub struct TeamLineUp(pub Option<[Team; 2]>);

/// The characters that the panels are asking about, for the stage to mark.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Pointing {
    pub actor: Option<Slot>,
    pub target: Option<Slot>,
}

/// A round that was played before.
#[derive(Clone, Debug)]
pub struct ScriptedRound {
    orders: [Orders; 2],
    luck: ScriptedLuck,
}

/// Where a battle's orders and luck come from.
#[derive(Clone, Debug)]
pub enum Source {
    Live { players: [Player; 2], seed: Seed },
    Replay { rounds: VecDeque<ScriptedRound>, seed: Option<Seed> },
}

/// Everything needed to start a party battle.
#[derive(Clone, Debug)]
pub struct PartySetup {
    pub teams: [Team; 2],
    pub exhaustion: Exhaustion,
    pub source: Source,
}

impl PartySetup {
    /// The setup that plays `battle` again, order for order and roll for roll.
    pub fn replaying(battle: &Battle) -> Self {
        let rounds =
            battle.rounds.iter().map(|round| ScriptedRound { orders: round.orders, luck: round.luck() }).collect();
        Self {
            teams: battle.teams.clone(),
            exhaustion: battle.exhaustion,
            source: Source::Replay { rounds, seed: battle.seed },
        }
    }
}

/// What the panels can ask of the party battle.
#[derive(Message, Clone, Debug)]
pub enum PartyRequest {
    Start(Box<PartySetup>),
    /// Take the battle off the stage.
    Clear,
}

/// The rounds played so far. The outcome counts only once playback is over.
#[derive(Component, Deref)]
pub struct PartyRecord {
    #[deref]
    battle: Battle,
    /// Each step is one scene; this is the round and the step of each.
    scenes: Vec<(usize, usize)>,
}

impl PartyRecord {
    /// The round that a scene belongs to, and the index of its step there.
    pub fn scene(&self, scene: usize) -> (&Round, usize) {
        let (round, step) = self.scenes[scene];
        (&self.battle.rounds[round], step)
    }
}

#[derive(Component)]
pub(super) struct Dice(SeededLuck);

#[derive(Component)]
pub(super) struct Script(VecDeque<ScriptedRound>);

#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Health(pub u32);

#[derive(Component)]
pub struct DodgeChance(pub Percent);

#[derive(Component)]
pub struct CritChance(pub Percent);

#[derive(Component)]
pub struct Mitigation(pub Percent);

#[derive(Component)]
pub struct Moves(Vec<Move>);

/// A character's components.
#[derive(QueryData)]
#[query_data(mutable)]
pub struct Member {
    slot: &'static Slot,
    health: &'static mut Health,
    element: &'static Element,
    max_health: &'static MaxHealth,
    dodge: &'static DodgeChance,
    crit: &'static CritChance,
    mitigation: &'static Mitigation,
    healing: &'static Healing,
    speed: &'static Speed,
    moves: &'static Moves,
}

/// The battle as the characters' components have it now.
pub fn gather<'w, 's>(
    members: impl IntoIterator<Item = MemberReadOnlyItem<'w, 's>>,
    battle: &Battle,
) -> (Matchup, State) {
    let mut members: Vec<_> = members.into_iter().collect();
    members.sort_by_key(|member| *member.slot);
    let mut state = State { health: Default::default(), rounds: battle.rounds.len() as u32 };
    let mut units: [Vec<Unit>; 2] = Default::default();
    for member in members {
        state.health[*member.slot] = member.health.0;
        units[member.slot.side].push(Unit {
            element: *member.element,
            max_health: *member.max_health,
            dodge: member.dodge.0,
            crit: member.crit.0,
            mitigation: member.mitigation.0,
            healing: *member.healing,
            speed: *member.speed,
            moves: member.moves.0.clone(),
        });
    }
    (Matchup::of_units(units, battle.exhaustion), state)
}

fn start_battle(
    mut commands: Commands,
    mut requests: MessageReader<PartyRequest>,
    battles: Query<Entity, With<PartyRecord>>,
) {
    let Some(request) = requests.read().last() else { return };
    for battle in &battles {
        commands.entity(battle).despawn();
    }
    let PartyRequest::Start(setup) = request else { return };
    let mut entity = commands.spawn((Ruleset::Party, Playback::new(0)));
    let seed = match &setup.source {
        &Source::Live { players, seed } => {
            entity.insert((Seats::new(players, seed), Dice(SeededLuck::new(seed)), Unrecorded));
            Some(seed)
        }
        Source::Replay { rounds, seed } => {
            entity.insert(Script(rounds.clone()));
            *seed
        }
    };
    let battle = Battle::unfought(setup.teams.clone(), setup.exhaustion, seed);
    let matchup = battle.matchup();
    for slot in matchup.slots() {
        let Unit { element, max_health, dodge, crit, mitigation, healing, speed, moves } = matchup.unit(slot).clone();
        let chances = (DodgeChance(dodge), CritChance(crit), Mitigation(mitigation));
        entity.with_child((slot, Health(max_health.0), element, max_health, chances, healing, speed, Moves(moves)));
    }
    entity.insert(PartyRecord { battle, scenes: Vec::new() });
}

/// A battle is either live, with seats and dice, or scripted.
type Sources<'a> = AnyOf<(&'a mut Seats, &'a mut Dice, &'a mut Script)>;

/// The round system: answers the timer as soon as both sides' orders are in.
pub(super) fn fight_rounds(
    mut due: MessageReader<RoundDue>,
    mut battles: Query<(&mut PartyRecord, Sources)>,
    mut members: Query<Member>,
    mut resolved: MessageWriter<RoundResolved>,
) {
    for &RoundDue { battle, rounds } in due.read() {
        let Ok((mut record, (mut seats, mut dice, mut script))) = battles.get_mut(battle) else { continue };
        let (matchup, mut state) = gather(&members, &record);
        let mut scenes = Vec::new();
        for _ in 0..rounds {
            let played = match (&mut seats, &mut dice, &mut script) {
                _ if state.outcome().is_some() => None,
                (Some(seats), Some(dice), _) => seats
                    .take_orders(&matchup, state, rounds > 1)
                    .map(|orders| matchup.play(state, orders, &mut dice.0)),
                (_, _, Some(script)) => {
                    script.0.pop_front().map(|mut round| matchup.play(state, round.orders, &mut round.luck))
                }
                _ => None,
            };
            // Orders that a change to the components has made illegal are simply asked for again.
            let Some(Ok(round)) = played else { break };
            state = round.after;
            let index = record.rounds.len();
            record.scenes.extend((0..round.turns.len()).map(|step| (index, step)));
            scenes.extend(round.turns.iter().map(scene));
            record.battle.rounds.push(round);
        }

        for mut member in &mut members {
            member.health.set_if_neq(Health(state.health[*member.slot]));
        }
        let outcome = state.outcome().or(script.filter(|script| script.0.is_empty()).map(|_| Outcome::Undecided));
        record.battle.outcome = outcome.unwrap_or(record.outcome);
        resolved.write(RoundResolved { battle, scenes, ended: outcome.is_some() });
    }
}

fn scene(step: &Turn) -> Scene {
    if let Event::Lost { .. } = step.event {
        return Scene { length: beat::LOST, reveal: 0.0 };
    }
    Scene { length: beat::END + if step.fells_anyone() { beat::FALL_PAUSE } else { 0.0 }, reveal: beat::IMPACT }
}
