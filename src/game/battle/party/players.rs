//! Who gives each side's orders, and the orders that they have given in secret.

use std::task::Poll;

use bevy::prelude::*;

use super::characters::{Member, PartyRecord, gather};
use crate::analysis::computer::{Level, OrdersFor, Situation};
use crate::game::battle::Playback;
use crate::game::battle::timer::AwaitsPerson;
use crate::game::order::GameSystems;
use crate::game::tasks::{Answering, Tasks};
use crate::rules::party::{Matchup, Orders, State};
use crate::rules::{Seed, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<LockIn>().add_systems(
        Update,
        (take_peoples_orders, ask_the_computer, mark_awaited_people)
            .chain()
            .after(GameSystems::Battles)
            .before(GameSystems::Timer),
    );
}

/// Who plays a side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    pub battle: Entity,
    pub side: Side,
    pub orders: Orders,
    /// Whether the round is then to stop at its first beat.
    pub by_beat: bool,
}

#[derive(Default)]
enum NextOrders {
    #[default]
    Awaited,
    Thinking(Answering<OrdersFor>),
    Given(Orders),
}

/// A live battle's players. Their next orders cannot be read from outside.
#[derive(Component)]
pub struct Players {
    pub sides: [Player; 2],
    seed: Seed,
    next_orders: [NextOrders; 2],
}

impl Players {
    pub(super) fn new(sides: [Player; 2], seed: Seed) -> Self {
        Self { sides, seed, next_orders: Default::default() }
    }

    pub fn has_human(&self) -> bool {
        self.sides.contains(&Player::Human)
    }

    /// The first person who has yet to give orders.
    pub fn awaited_human(&self) -> Option<Side> {
        Side::BOTH
            .into_iter()
            .find(|&side| self.sides[side] == Player::Human && matches!(self.next_orders[side], NextOrders::Awaited))
    }

    /// Both sides' orders, once they are in.
    ///
    /// In a `hurry`, levels that take microseconds answer on the spot, or skipping would cost two frames a round.
    pub(super) fn take_orders(&mut self, matchup: &Matchup, state: State, hurry: bool) -> Option<[Orders; 2]> {
        for side in Side::BOTH {
            if let Player::Computer(level @ (Level::Easy | Level::Normal)) = self.sides[side]
                && hurry
            {
                self.next_orders[side] =
                    NextOrders::Given(Situation::new(matchup, state, side, self.seed).answer_at_once(level));
            }
        }
        let [NextOrders::Given(first), NextOrders::Given(second)] = self.next_orders else { return None };
        self.next_orders = Default::default();
        Some([first, second])
    }
}

fn take_peoples_orders(
    mut locked: MessageReader<LockIn>,
    mut battles: Query<(&PartyRecord, &Children, &mut Players, &mut Playback)>,
    members: Query<Member>,
) {
    for &LockIn { battle, side, orders, by_beat } in locked.read() {
        let Ok((record, children, mut players, mut playback)) = battles.get_mut(battle) else { continue };
        let (matchup, state) = gather(members.iter_many(children), record);
        if players.awaited_human() == Some(side) && matchup.check(&state, side, &orders).is_ok() {
            players.next_orders[side] = NextOrders::Given(orders);
            playback.resume(by_beat);
        }
    }
}

/// The computer thinks in the background while the last round still plays.
fn ask_the_computer(
    mut battles: Query<(&PartyRecord, &Children, &Playback, &mut Players)>,
    members: Query<Member>,
    tasks: Res<Tasks>,
) {
    for (record, children, _, mut players) in battles.iter_mut().filter(|(_, _, playback, _)| !playback.has_ended()) {
        for side in Side::BOTH {
            let (Player::Computer(level), seed) = (players.sides[side], players.seed) else { continue };
            let situation = || gather(members.iter_many(children), record);
            let next_orders = &mut players.next_orders[side];
            match next_orders {
                NextOrders::Awaited => {
                    let (matchup, state) = situation();
                    *next_orders = NextOrders::Thinking(tasks.ask(OrdersFor { matchup, state, side, level, seed }));
                }
                NextOrders::Thinking(task) => match task.poll() {
                    Poll::Pending => {}
                    Poll::Ready(Some(Ok(orders))) => *next_orders = NextOrders::Given(orders),
                    // A failure has been reported, and the simplest level keeps the battle going.
                    Poll::Ready(_) => {
                        let (matchup, state) = situation();
                        *next_orders =
                            NextOrders::Given(Situation::new(&matchup, state, side, seed).answer_at_once(Level::Easy));
                    }
                },
                NextOrders::Given(_) => {}
            }
        }
    }
}

fn mark_awaited_people(mut commands: Commands, battles: Query<(Entity, &Players, &Playback, Has<AwaitsPerson>)>) {
    for (battle, players, playback, is_marked) in &battles {
        match (players.awaited_human().is_some() && !playback.has_ended(), is_marked) {
            (true, false) => _ = commands.entity(battle).insert(AwaitsPerson),
            (false, true) => _ = commands.entity(battle).remove::<AwaitsPerson>(),
            _ => {}
        }
    }
}
