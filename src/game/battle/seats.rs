//! Who gives each side's orders, and the orders that they have given in secret.

use bevy::prelude::*;
use bevy::tasks::{AsyncComputeTaskPool, Task, TaskPool, futures::check_ready};

use super::Playback;
use super::party::{Member, PartyRecord, gather};
use crate::analysis::computer::{Level, Question};
use crate::game::Step;
use crate::rules::party::{Matchup, Orders, State};
use crate::rules::{Seed, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LockIn>().add_systems(Update, collect_orders.after(Step::Requests).before(Step::Timer));
}

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    Human,
    Computer(Level),
}

impl std::fmt::Display for Player {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Human => f.write_str("Human"),
            Self::Computer(level) => write!(f, "Computer: {}", level.key()),
        }
    }
}

/// A person's orders for the next round.
#[derive(Message, Clone, Copy, Debug)]
pub struct LockIn {
    pub side: Side,
    pub orders: Orders,
}

#[derive(Default)]
enum Pending {
    #[default]
    Nothing,
    Thinking(Task<Orders>),
    Given(Orders),
}

/// A live battle's players. Their pending orders cannot be read from outside.
#[derive(Component)]
pub struct Seats {
    pub players: [Player; 2],
    seed: Seed,
    pending: [Pending; 2],
}

impl Seats {
    pub(super) fn new(players: [Player; 2], seed: Seed) -> Self {
        Self { players, seed, pending: Default::default() }
    }

    /// The first person who has yet to give orders.
    pub fn awaited_human(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.players[side] == Player::Human && matches!(self.pending[side], Pending::Nothing))
    }

    /// Both sides' orders, once they are in.
    ///
    /// In a `hurry`, levels that take microseconds answer on the spot, or skipping would cost two frames a round.
    pub(super) fn take_orders(&mut self, matchup: &Matchup, state: State, hurry: bool) -> Option<[Orders; 2]> {
        for side in Side::BOTH {
            if let Player::Computer(level @ (Level::Easy | Level::Normal)) = self.players[side]
                && hurry
            {
                self.pending[side] = Pending::Given(Question::new(matchup, state, side, self.seed).answer(level));
            }
        }
        let [Pending::Given(first), Pending::Given(second)] = self.pending else { return None };
        self.pending = Default::default();
        Some([first, second])
    }
}

/// Takes people's orders, and has the computer think on another thread while the last round still plays.
fn collect_orders(
    mut locked: MessageReader<LockIn>,
    battle: Single<(&PartyRecord, &mut Seats, &mut Playback)>,
    members: Query<Member>,
) {
    let (record, mut seats, mut playback) = battle.into_inner();
    let (matchup, state) = gather(&members, record);
    for &LockIn { side, orders } in locked.read() {
        if seats.awaited_human() == Some(side) && matchup.check(&state, side, &orders).is_ok() {
            seats.pending[side] = Pending::Given(orders);
            playback.resume();
        }
    }
    for side in Side::BOTH {
        let (player, seed) = (seats.players[side], seats.seed);
        match (player, &mut seats.pending[side]) {
            (Player::Computer(level), pending @ Pending::Nothing) if state.outcome().is_none() => {
                let question = Question::new(&matchup, state, side, seed);
                let pool = AsyncComputeTaskPool::get_or_init(TaskPool::new);
                *pending = Pending::Thinking(pool.spawn(async move { question.answer(level) }));
            }
            (_, Pending::Thinking(task)) => {
                if let Some(orders) = check_ready(task) {
                    seats.pending[side] = Pending::Given(orders);
                }
            }
            _ => {}
        }
    }
}
