//! A battle under a rulebook that is fought one round at a time, as people play it.
//!
//! With the computer on both sides, a seed gives the same battle as [`Contest::fight`].

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use super::contest::{Computer, Contest, Players, seed_of};
use crate::analysis::computer::Level;
use crate::analysis::party::Playable;
use crate::analysis::tactics::Practice;
use crate::analysis::{Cancelled, Chance, Progress};
use crate::rules::rulebook::{Battle, KeyedLuck, Matchup, Orders, Referee, Selection, State, seeded};
use crate::rules::tournament::RoundOrders;
use crate::rules::{Seed, Side};

/// A battle after these rounds, or after those that come before the first which cannot be played.
pub fn after(matchup: Arc<Matchup>, seed: Seed, rounds: &[RoundOrders]) -> Battle {
    let mut battle = seeded::begin(matchup, seed);
    for round in rounds {
        if !matches!(round, RoundOrders::Rulebook(given) if seeded::play_given(&mut battle, seed, given)) {
            break;
        }
    }
    battle
}

/// The computer, ready to play both sides of a match-up.
pub struct ReadyComputer {
    contest: Contest,
    players: Players,
}

impl ReadyComputer {
    pub fn new(matchup: Arc<Matchup>, levels: [Level; 2], progress: &Progress) -> Result<Self, Cancelled> {
        let contest = Contest(matchup);
        Ok(Self { players: contest.players(levels, Practice::Full, progress)?, contest })
    }

    /// Both sides' orders for the next round.
    pub fn orders(&self, state: &State, seed: Seed) -> Orders {
        let computer = Computer::for_one_battle(&self.contest, &self.players);
        let (mut minds, mut orders) = (computer.minds(), seeded::blank_orders(&self.contest.0, state, seed));
        minds.begin(seed);
        computer.give_orders(&mut minds, state, &mut orders);
        orders
    }
}

/// `None` if the match-up is too large to be fought.
type Ready = Option<Arc<ReadyComputer>>;

/// Each round asks again for the same players. Whoever asks first prepares them, and the others wait.
fn ready(selection: &Selection, levels: [Level; 2], progress: &Progress) -> Result<Ready, Cancelled> {
    type Entry = (Selection, [Level; 2], Arc<Mutex<Ready>>);
    /// A battle in each tab, each with its players and those of its chances.
    const MOST: usize = 6;
    static RECENT: Mutex<VecDeque<Entry>> = Mutex::new(VecDeque::new());

    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let place = recent.iter().position(|(known, known_levels, _)| known == selection && *known_levels == levels);
    let entry = place.and_then(|it| recent.remove(it)).unwrap_or_else(|| (selection.clone(), levels, Arc::default()));
    let cell = entry.2.clone();
    recent.truncate(MOST - 1);
    recent.push_front(entry);
    drop(recent);

    let mut ready = cell.lock().unwrap_or_else(PoisonError::into_inner);
    if ready.is_none()
        && let Ok(matchup) = selection.matchup()
    {
        *ready = Some(Arc::new(ReadyComputer::new(matchup.into(), levels, progress)?));
    }
    Ok(ready.clone())
}

/// The orders that `side` gives at its level.
pub fn orders(
    selection: &Selection,
    mut levels: [Level; 2],
    side: Side,
    state: &State,
    seed: Seed,
    progress: &Progress,
) -> Result<Orders, Cancelled> {
    // A level that ignores its opponent need not wait for it to practise or to search.
    if !matches!(levels[side], Level::Tactical | Level::Hard) {
        levels[side.other()] = Level::Script;
    }
    Ok(ready(selection, levels, progress)?.map(|computer| computer.orders(state, seed)).unwrap_or_default())
}

/// Each side's chance of winning from `start`.
pub fn chances(
    selection: &Selection,
    levels: [Level; 2],
    start: &State,
    progress: &Progress,
) -> Result<Option<[Chance; 2]>, Cancelled> {
    const BATTLES: u32 = 1_000;
    let ready = ready(selection, levels, progress)?;
    let Some(ReadyComputer { contest, players }) = ready.as_deref() else { return Ok(None) };
    let (matchup, computer) = (&*contest.0, Computer::new(contest, players));
    // Looking ahead takes far longer than following a plan.
    let wanted = if matchup.has_intentions() { BATTLES / 5 } else { BATTLES };
    let battles = contest.affordable(players, 100 * wanted, progress)?.div_ceil(100);
    let winner = |index: u32| {
        progress.check()?;
        let (seed, mut state, mut minds) = (seed_of(Seed(0), index), start.clone(), computer.minds());
        let mut calculator = matchup.calculator(KeyedLuck::of_battle(seed));
        minds.begin(seed);
        while matchup.goes_on(&state) && calculator.work < Matchup::MOST_WORK {
            calculator.luck.round_begins(state.rounds);
            let mut orders = matchup.blank_orders(&state, &mut calculator);
            calculator.work += computer.give_orders(&mut minds, &state, &mut orders);
            Referee::new(matchup, &mut state, &mut calculator, &mut ()).play_round(&orders);
        }
        Ok(state.outcome().winner())
    };
    let winners: Vec<_> = (0..battles).into_par_iter().map(winner).collect::<Result<_, _>>()?;
    let wins = |side| winners.iter().filter(|&&it| it == Some(side)).count() as u64;
    Ok(Some(Side::BOTH.map(|side| Chance::counted(wins(side), battles.into()))))
}
