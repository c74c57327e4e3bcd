//! The duel's entities: one for the battle, and a child for each fighter.

use bevy::prelude::*;

use super::{Playback, RoundDue, RoundResolved, Ruleset, Scene, Unrecorded};
use crate::game::Step;
use crate::rules::duel::{Armor, AttackDice, CombatRating, Duel, Fighter, HouseRules, Round, Stats};
use crate::rules::{DiceSource, Seed, SeededDice, Side, TableDice};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<DuelRequest>().init_resource::<LineUp>().add_systems(Update, start_duel.in_set(Step::Requests));
}

/// When each beat of a round begins, in seconds at normal speed.
pub mod beat {
    pub const COUNT: f32 = 0.9;
    pub const STRIKE: f32 = 1.3;
    pub const IMPACT: f32 = 1.72;
    pub const DRAIN: f32 = 1.92;
    pub const END: f32 = 2.5;
    /// A round in which a house rule fired stays this much longer, so that it can be read.
    pub const RULE_PAUSE: f32 = 0.9;

    /// When a die comes to rest, by its turn to do so: up to 1 for the last.
    pub fn landing(order: f32) -> f32 {
        COUNT * (0.5 + 0.48 * order)
    }
}

/// The fighters being typed, which the stage shows while there is no duel.
#[derive(Resource, Default, PartialEq)]
pub struct LineUp(pub Option<[Fighter; 2]>);

/// Where a duel's dice come from.
#[derive(Clone, Debug, PartialEq)]
pub enum Dice {
    Seeded(Seed),
    /// Rolled already: at a table, or, for a replay, from the seed given.
    Given(TableDice, Option<Seed>),
}

/// Everything needed to start a duel.
#[derive(Clone, Debug, PartialEq)]
pub struct DuelSetup {
    pub fighters: [Fighter; 2],
    pub rules: HouseRules,
    pub dice: Dice,
    /// Rounds to jump over because they were just watched.
    pub already_seen: usize,
    pub is_replay: bool,
}

impl DuelSetup {
    /// A duel with a new seed.
    pub fn fresh(fighters: [Fighter; 2], rules: HouseRules) -> Self {
        Self { fighters, rules, dice: Dice::Seeded(Seed::random()), already_seen: 0, is_replay: false }
    }

    /// The setup that fights `duel` again, die for die.
    pub fn replaying(duel: &Duel) -> Self {
        let dice = duel.rounds.iter().flat_map(|round| round.rolls.iter().flatten().copied()).collect();
        Self {
            fighters: duel.fighters.clone(),
            rules: duel.rules,
            dice: Dice::Given(dice, duel.seed),
            already_seen: 0,
            is_replay: true,
        }
    }
}

/// What the panels can ask of the duel.
#[derive(Message, Clone, Debug)]
pub enum DuelRequest {
    Start(Box<DuelSetup>),
    /// Take the duel off the stage.
    Clear,
}

/// The rounds fought so far. The outcome counts only once playback is over.
#[derive(Component, Deref)]
pub struct DuelRecord(Duel);

/// The dice that a duel has yet to roll.
#[derive(Component)]
pub enum DiceCup {
    Seeded(Box<SeededDice>),
    Given(TableDice),
}

impl DiceCup {
    /// How many given dice are unused.
    pub fn leftover(&self) -> usize {
        match self {
            Self::Seeded(_) => 0,
            Self::Given(dice) => dice.remaining(),
        }
    }

    fn source(&mut self) -> &mut dyn DiceSource {
        match self {
            Self::Seeded(dice) => dice.as_mut(),
            Self::Given(dice) => dice,
        }
    }
}

fn start_duel(
    mut commands: Commands,
    mut requests: MessageReader<DuelRequest>,
    duels: Query<Entity, With<DuelRecord>>,
) {
    let Some(request) = requests.read().last() else { return };
    for duel in &duels {
        commands.entity(duel).despawn();
    }
    let DuelRequest::Start(setup) = request else { return };
    let (cup, seed) = match &setup.dice {
        Dice::Seeded(seed) => (DiceCup::Seeded(Box::new(SeededDice::new(*seed))), Some(*seed)),
        Dice::Given(dice, seed) => (DiceCup::Given(dice.clone()), *seed),
    };
    let record = DuelRecord(Duel::unfought(setup.fighters.clone(), setup.rules, seed));
    let battle = commands.spawn((Ruleset::Duel, record, cup, Playback::new(setup.already_seen))).id();
    if !setup.is_replay {
        commands.entity(battle).insert(Unrecorded);
    }
    for side in Side::BOTH {
        let Stats { cr, armor, dice } = setup.fighters[side].stats;
        commands.spawn((ChildOf(battle), side, cr, armor, dice));
    }
}

/// The round system: answers the timer by fighting with the fighters' components as they are now.
pub(super) fn fight_rounds(
    mut due: MessageReader<RoundDue>,
    mut duels: Query<(&mut DuelRecord, &mut DiceCup)>,
    mut fighters: Query<(&Side, &mut CombatRating, &mut Armor, &mut AttackDice)>,
    mut resolved: MessageWriter<RoundResolved>,
) {
    for &RoundDue { battle, rounds } in due.read() {
        let Ok((mut record, mut cup)) = duels.get_mut(battle) else { continue };
        let duel = &mut record.0;
        let mut state = duel.state_after(duel.rounds.len());
        for (&side, cr, armor, dice) in &fighters {
            state.fighters[side] = Stats { cr: *cr, armor: *armor, dice: *dice };
        }

        let mut scenes = Vec::new();
        let mut outcome = None;
        while outcome.is_none() && scenes.len() < rounds {
            match state.next_round(cup.source()) {
                Ok(round) => {
                    state = round.after;
                    outcome = state.outcome();
                    scenes.push(scene(&round));
                    duel.rounds.push(round);
                }
                Err(ending) => outcome = Some(ending),
            }
        }

        for (&side, mut cr, mut armor, mut dice) in &mut fighters {
            Stats { cr: *cr, armor: *armor, dice: *dice } = state.fighters[side];
        }
        duel.outcome = outcome.unwrap_or(duel.outcome);
        resolved.write(RoundResolved { battle, scenes, ended: outcome.is_some() });
    }
}

fn scene(round: &Round) -> Scene {
    let pause = if round.effects.is_empty() { 0.0 } else { beat::RULE_PAUSE };
    Scene { length: beat::END + pause, reveal: beat::DRAIN }
}
