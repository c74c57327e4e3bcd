//! The computer on both sides of battles under a rulebook.

use std::convert::Infallible;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::estimates::{Estimates, Purpose};
use super::hard;
use super::lookahead::Lookahead;
use super::simple::View;
use super::solver::Solution;
use super::tactical::{Chooser, FeatureLayout, RulebookGame, Turn};
use crate::analysis::computer::Level;
use crate::analysis::party::{Batches, Culprit, Details, End, Plan, Playable, Possible, Totals};
use crate::analysis::tactics::{Game, Practice, Tactics};
use crate::analysis::{Cancelled, Progress};
use crate::rules::rulebook::{
    Battle, Calculator, Cause, Event, HEALTH, KeyedLuck, Matchup, Observer, Orders, PackedSlot, Referee, Selection,
    State,
};
use crate::rules::{Seed, Side, splitmix};

/// A match-up that the computer can play.
#[derive(Clone, Debug)]
pub struct Contest(pub Arc<Matchup>);

/// It travels as what it was compiled from, so any change made to its teams is left behind.
impl Serialize for Contest {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.selection().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Contest {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Selection::deserialize(deserializer)?.matchup().map(Self::from).map_err(serde::de::Error::custom)
    }
}

impl From<Matchup> for Contest {
    fn from(matchup: Matchup) -> Self {
        Self(Arc::new(matchup))
    }
}

pub struct Players {
    levels: [Level; 2],
    tactics: Option<Tactics>,
    /// The best play itself, which holds only for the very match-up that was solved.
    solution: Option<(Arc<Matchup>, Solution)>,
}

impl Players {
    /// `tactics` are for any side that is `tactical`.
    pub(super) fn new(levels: [Level; 2], tactics: Option<Tactics>) -> Self {
        Self { levels, tactics, solution: None }
    }
}

/// The seed of one battle in a series.
pub(super) fn seed_of(series: Seed, index: u32) -> Seed {
    Seed(splitmix::nth(splitmix::nth(series.0, 0), index.into()))
}

impl Playable for Contest {
    type Players = Players;

    fn players(&self, levels: [Level; 2], practice: Practice, progress: &Progress) -> Result<Players, Cancelled> {
        // Against intentions there is nothing to guess, so nothing is practised.
        let practises = |&side: &Side| levels[side] == Level::Tactical && !self.0.has_intentions();
        let Some(side) = Side::BOTH.into_iter().find(practises) else {
            return Ok(Players::new(levels, None));
        };
        let game = RulebookGame::new(&self.0, levels);
        let mut tactics = practice.run(&game, progress)?;
        // Against `hard`, the question is how the `tactical` of real battles does.
        if practice == Practice::Checked && levels == [Level::Tactical; 2] {
            tactics = tactics.checked(&game, progress)?;
        }
        let players = Players::new(levels, Some(tactics));
        let is_solvable = !game.learns(side.other()) && matches!(practice, Practice::Full | Practice::Checked);
        if is_solvable { self.with_solution(players, side, progress) } else { Ok(players) }
    }

    fn range(players: &Players) -> Option<[f64; 2]> {
        players.tactics.as_ref()?.range
    }

    /// Formulas can do too much for anything to be ruled out.
    fn possible(&self) -> Possible {
        Possible { fall: [true; 2], draw: true, undecided: true }
    }

    fn play<T: Totals>(
        &self,
        players: &Players,
        battles: u32,
        seed: Seed,
        progress: &Progress,
    ) -> Result<T, Cancelled> {
        let (matchup, computer) = (&*self.0, Computer::new(self, players));
        let is_slow = players.levels.contains(&Level::Hard);
        let batches = Batches { battles, most_rounds: matchup.book.battle.round_limit, is_slow };
        batches.play(progress, |indexes, totals: &mut T| {
            let (mut minds, mut calculator) = (computer.minds(), matchup.calculator(KeyedLuck::of_battle(seed)));
            let mut state = State::default();
            for index in indexes {
                let seed = seed_of(seed, index);
                (calculator.luck, calculator.work) = (KeyedLuck::of_battle(seed), 0);
                matchup.restart(&mut state, &computer.estimates.start, &mut calculator);
                minds.begin(seed);
                while matchup.goes_on(&state) && calculator.work < Matchup::MOST_WORK {
                    calculator.luck.round_begins(state.rounds);
                    let mut orders = matchup.blank_orders(&state, &mut calculator);
                    calculator.work += computer.give_orders(&mut minds, &state, &mut orders);
                    let mut observer = TotalsObserver { matchup, totals, striker: None, skill: 0 };
                    Referee::new(matchup, &mut state, &mut calculator, &mut observer).play_round(&orders);
                    if is_slow {
                        progress.check()?;
                        progress.advance(1);
                    }
                }
                let (outcome, health_left) = (state.outcome(), matchup.health_left(&state, Side::First) as u64);
                totals.battle_ends(End {
                    outcome,
                    standing: state.standing,
                    rounds: state.rounds,
                    health_left,
                    work: calculator.work,
                });
            }
            Ok(())
        })
    }
}

impl Contest {
    /// Adds the best play for `side`, if the fight is small enough.
    fn with_solution(&self, practised: Players, side: Side, progress: &Progress) -> Result<Players, Cancelled> {
        let solved = |minds_the_limit| {
            let solution = Solution::find(&self.0, side, practised.levels[side.other()], minds_the_limit, progress)?;
            Ok(solution.map(|it| Players {
                solution: Some((self.0.clone(), it)),
                tactics: practised.tactics.clone(),
                ..practised
            }))
        };
        let sample = |players: &Players| self.series(players, 2_000, Seed(0), progress);
        // Leaving out the round makes far fewer states, and is right unless battles then run into the limit.
        let Some(timeless) = solved(false)? else { return Ok(practised) };
        let results = sample(&timeless)?;
        if results.undecided == 0 {
            return Ok(timeless);
        }
        Ok(match solved(true)? {
            Some(exact) => exact,
            None if results.wins[side] > sample(&practised)?.wins[side] => timeless,
            None => practised,
        })
    }

    /// One battle, recorded.
    pub fn fight(&self, levels: [Level; 2], seed: Seed, progress: &Progress) -> Result<Battle, Cancelled> {
        self.fight_with(&self.players(levels, Practice::Full, progress)?, seed, progress)
    }

    pub fn fight_with(&self, players: &Players, seed: Seed, progress: &Progress) -> Result<Battle, Cancelled> {
        self.fight_on(Battle::start(self.0.clone(), Some(seed), KeyedLuck::of_battle(seed)), players, seed, progress)
    }

    /// Fights a battle of this match-up on to its end.
    pub fn fight_on(
        &self,
        mut battle: Battle,
        players: &Players,
        seed: Seed,
        progress: &Progress,
    ) -> Result<Battle, Cancelled> {
        let (computer, mut luck) = (Computer::for_one_battle(self, players), KeyedLuck::of_battle(seed));
        let mut minds = computer.minds();
        minds.begin(seed);
        progress.expect(self.0.book.battle.round_limit.into());
        while battle.outcome().is_none() {
            progress.check()?;
            luck.round_begins(battle.state.rounds);
            let Ok(_) = battle.play_round(&mut luck, |state, orders| {
                computer.give_orders(&mut minds, state, orders);
                Ok::<_, Infallible>(())
            });
            progress.advance(1);
        }
        Ok(battle)
    }

    /// How a side mostly played.
    pub fn plan(&self, details: &Details, side: Side) -> Plan {
        let can_heal = |&slot: &PackedSlot| {
            self.0.moves(slot).iter().any(|it| Purpose::of(it) == Purpose::Heal && it.stock.is_none())
        };
        details.plan_of(self.0.everyone, self.0.everyone.on(side).filter(can_heal).collect(), side)
    }
}

/// Both players, ready for one match-up.
pub(super) struct Computer<'a> {
    matchup: &'a Matchup,
    players: &'a Players,
    solution: Option<&'a Solution>,
    estimates: Estimates<'a>,
    layouts: [FeatureLayout; 2],
    /// For a side that sees the other's intentions.
    lookahead: Option<Lookahead<'a>>,
    /// Whether `tactical` has the time to search against them.
    searches: bool,
}

/// What the players keep during a battle. Their luck is their own, so they cannot foresee the battle's.
pub(super) struct Minds {
    calculators: [Calculator<KeyedLuck>; 2],
    /// What each side's plan for this battle is drawn from.
    plan_keys: [u64; 2],
    chooser: Chooser,
}

impl Minds {
    pub(super) fn begin(&mut self, seed: Seed) {
        for side in Side::BOTH {
            self.calculators[side].luck = KeyedLuck::of_player(seed, side);
            self.plan_keys[side] = self.calculators[side].luck.word();
        }
    }
}

impl<'a> Computer<'a> {
    pub(super) fn new(Contest(matchup): &'a Contest, players: &'a Players) -> Self {
        let solution = players.solution.as_ref().filter(|(solved, _)| Arc::ptr_eq(solved, matchup)).map(|(_, it)| it);
        let layouts = Side::BOTH.map(|side| FeatureLayout::new(matchup, side));
        let lookahead = Lookahead::new(matchup);
        Self { matchup, players, solution, estimates: Estimates::new(matchup), layouts, lookahead, searches: false }
    }

    pub(super) fn for_one_battle(contest: &'a Contest, players: &'a Players) -> Self {
        Self { searches: true, ..Self::new(contest, players) }
    }

    pub(super) fn minds(&self) -> Minds {
        let calculators = Side::BOTH.map(|side| self.matchup.calculator(KeyedLuck::of_player(Seed(0), side)));
        Minds { calculators, plan_keys: [0; 2], chooser: Chooser::default() }
    }

    /// Returns the work that it took.
    #[inline]
    pub(super) fn give_orders(&self, minds: &mut Minds, state: &State, orders: &mut Orders) -> u64 {
        let (view, levels) = (View { matchup: self.matchup, estimates: &self.estimates, state }, self.players.levels);
        for side in Side::BOTH {
            let calculator = &mut minds.calculators[side];
            calculator.luck.round_begins(state.rounds);
            match (levels[side], &self.players.tactics) {
                (level @ (Level::Tactical | Level::Hard), _) if self.matchup.has_intentions() => {
                    let level = if self.searches { level } else { Level::Hard };
                    if let Some(lookahead) = self.lookahead.as_ref().filter(|it| it.side == side) {
                        lookahead.give_orders(level, state, orders, calculator);
                    }
                }
                (Level::Tactical, Some(tactics)) => {
                    self.solution.inspect(|solution| solution.give_orders(state, orders));
                    let (layout, policy) = (&self.layouts[side], tactics.plans[side].draw(|| minds.plan_keys[side]));
                    let turn = Turn {
                        view,
                        layout,
                        policy,
                        side,
                        is_enemy_scripted: levels[side.other()] == Level::Script,
                        withheld: None,
                    };
                    minds.chooser.give_orders(turn, orders, calculator, &mut ());
                }
                (Level::Hard, _) => hard::give_orders(view, side, levels[side.other()], orders, calculator),
                (level, _) => view.give_orders(level, side, orders, calculator),
            }
        }
        minds.calculators.iter_mut().map(|calculator| std::mem::take(&mut calculator.work)).sum()
    }
}

/// Adds a round's events to the totals.
struct TotalsObserver<'a, T> {
    matchup: &'a Matchup,
    totals: &'a mut T,
    /// Who made the latest strike, until the end of the round.
    striker: Option<PackedSlot>,
    /// The skill of that strike, as a place among the rulebook's.
    skill: usize,
}

impl<T: Totals> Observer for TotalsObserver<'_, T> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &State, _: &[f64]) {
        match event {
            Event::Uses { actor, skill, is_forced: false } => {
                self.totals.used(actor, skill);
                let chosen = &self.matchup.moves(actor)[usize::from(skill)];
                if chosen.stock.is_some() {
                    self.totals.used_item(actor.side(), chosen.skill.id);
                }
            }
            Event::Strike { actor, skill, target, .. } => {
                let chosen = &self.matchup.moves(actor)[usize::from(skill)];
                (self.striker, self.skill) = (Some(actor), chosen.skill.id);
                match Purpose::of(chosen) {
                    Purpose::Damage if chosen.target.is_chosen() && target.side() != actor.side() => {
                        self.totals.aimed(state.standing, target)
                    }
                    Purpose::Heal if chosen.stock.is_none() && chosen.target.is_chosen() => self.totals.tended(target),
                    _ => {}
                }
            }
            Event::Pool { pool: HEALTH, from, to, .. } if to > from => self.totals.healed((to - from) as u32),
            Event::Pool { who, pool: HEALTH, from, to, cause } => {
                if !matches!(cause, Cause::Cost | Cause::EachRound) {
                    self.totals.hurt(self.striker.filter(|it| it.side() != who.side()), (from - to) as u32);
                    self.totals.wounded(who);
                }
                if to == 0.0 {
                    let culprit = match cause {
                        Cause::Strike | Cause::Effect => Culprit::Skill(self.skill),
                        Cause::Status(status) => Culprit::Status(self.matchup.statuses[status]),
                        _ => Culprit::Rule,
                    };
                    self.totals.fell(who, culprit);
                }
            }
            Event::RoundEnds | Event::Triggered { .. } => self.striker = None,
            _ => {}
        }
    }
}
