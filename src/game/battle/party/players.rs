//! Who gives each side's orders, and the orders that they have given in secret.

use std::task::Poll;

use bevy::prelude::*;

use super::record::PartyRecord;
use crate::analysis::computer::Level;
use crate::analysis::next_orders::OrdersFor;
use crate::analysis::{Progress, Question};
use crate::game::battle::Playback;
use crate::game::battle::timer::AwaitsPerson;
use crate::game::order::GameSystems;
use crate::game::tasks::{Answering, Tasks};
use crate::rules::Side;
use crate::rules::rulebook::{Orders, PackedSlot};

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

/// A person's orders for the next round. Only those for `side` count.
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
    Given(Box<Orders>),
}

/// A live battle's players. Their next orders cannot be read from outside.
#[derive(Component)]
pub struct Players {
    pub sides: [Player; 2],
    next_orders: [NextOrders; 2],
}

impl Players {
    pub(super) fn new(sides: [Player; 2]) -> Self {
        Self { sides, next_orders: Default::default() }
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

    /// The level of each side. A person is taken to play well.
    pub fn levels(&self) -> [Level; 2] {
        self.sides.map(|player| if let Player::Computer(level) = player { level } else { Level::Tactical })
    }

    /// Both sides' orders, once they are in.
    ///
    /// In a `hurry`, levels that take microseconds answer on the spot, or skipping would cost two frames a round.
    pub(super) fn take_orders(&mut self, record: &PartyRecord, hurry: bool) -> Option<Orders> {
        for side in Side::BOTH {
            if let Player::Computer(level @ (Level::Easy | Level::Normal | Level::Script)) = self.sides[side]
                && hurry
                && !matches!(self.next_orders[side], NextOrders::Given(_))
            {
                self.next_orders[side] = at_once(record, side, level);
            }
        }
        let [NextOrders::Given(first), NextOrders::Given(second)] = &self.next_orders else { return None };
        let mut orders = **first;
        record.matchup.everyone.on(Side::Second).for_each(|slot| orders[slot] = second[slot]);
        self.next_orders = Default::default();
        Some(orders)
    }
}

fn at_once(record: &PartyRecord, side: Side, level: Level) -> NextOrders {
    NextOrders::Given(Box::new(Progress::unwatched(|progress| record.orders_for(side, [level; 2]).answer(progress))))
}

fn are_legal(record: &PartyRecord, side: Side, orders: &Orders) -> bool {
    let (matchup, state) = (&record.matchup, record.state());
    let is_legal = |actor: PackedSlot| orders[actor].iter().all(|&order| matchup.allows(state, actor, order));
    matchup.everyone.on(side).filter(|&actor| matchup.takes_orders(state, actor)).all(is_legal)
}

fn take_peoples_orders(
    mut locked: MessageReader<LockIn>,
    mut battles: Query<(&PartyRecord, &mut Players, &mut Playback)>,
) {
    for &LockIn { battle, side, orders, by_beat } in locked.read() {
        let Ok((record, mut players, mut playback)) = battles.get_mut(battle) else { continue };
        if players.awaited_human() == Some(side) && are_legal(record, side, &orders) {
            players.next_orders[side] = NextOrders::Given(Box::new(orders));
            playback.resume(by_beat);
        }
    }
}

/// The computer thinks in the background while the last round still plays.
fn ask_the_computer(mut battles: Query<(&PartyRecord, &Playback, &mut Players)>, tasks: Res<Tasks>) {
    for (record, _, mut players) in battles.iter_mut().filter(|(_, playback, _)| !playback.has_ended()) {
        let (levels, sides) = (players.levels(), players.sides);
        for side in Side::BOTH.into_iter().filter(|&side| sides[side] != Player::Human) {
            let next_orders = &mut players.next_orders[side];
            match next_orders {
                NextOrders::Awaited => *next_orders = NextOrders::Thinking(tasks.ask(record.orders_for(side, levels))),
                NextOrders::Thinking(task) => match task.poll() {
                    Poll::Pending => {}
                    Poll::Ready(Some(Ok(orders))) => *next_orders = NextOrders::Given(Box::new(orders)),
                    // A failure has been reported, and the simplest level keeps the battle going.
                    Poll::Ready(_) => *next_orders = at_once(record, side, Level::Easy),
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
