//! The orders that a person is picking for the next round of a party battle.

use std::task::Poll;

use bevy::prelude::*;

use crate::analysis::computer::{Level, OrdersFor};
use crate::game::battle::Playback;
use crate::game::battle::party::characters::{Member, gather};
use crate::game::battle::party::{PartyRecord, Player, Players};
use crate::game::order::GameSystems;
use crate::game::tasks::{Answering, Tasks};
use crate::rules::party::{Action, ActionKind, Matchup, Orders, Slot, State};
use crate::rules::{Seed, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (open_order_entry, choose_for_people).in_set(GameSystems::Follow));
}

/// One side's orders for one round, as far as they have been picked. It is on the battle while a person is awaited.
#[derive(Component)]
pub struct OrderEntry {
    pub side: Side,
    pub matchup: Matchup,
    pub state: State,
    pub orders: Orders,
    /// The action that Enter would give to the next character.
    pub action: Action,
    /// Whether another person has locked in orders for this round.
    pub follows_a_person: bool,
    /// Until the second of two people has the keyboard, nothing can be picked.
    pub awaits_hand_over: bool,
    /// The battle's, so that help with the same battle is always the same.
    seed: Seed,
    wants_help: bool,
    help: Option<Answering<OrdersFor>>,
}

impl OrderEntry {
    /// The character to be given an order now; `None` when all have one.
    pub fn actor(&self) -> Option<Slot> {
        self.state.living(self.side).find(|slot| self.orders[slot.index].is_none())
    }

    /// The order being considered.
    pub fn pick(&self) -> Option<(Slot, Action)> {
        self.actor().filter(|_| !self.awaits_hand_over).map(|actor| (actor, self.action))
    }

    /// Whether no order has been picked yet.
    pub fn is_empty(&self) -> bool {
        self.orders == Orders::default()
    }

    /// Whom the action being considered can be aimed at.
    pub fn targets(&self) -> Vec<Slot> {
        self.state.living(self.action.action_kind.aimed_at(self.side)).collect()
    }

    /// Switches to `action_kind`, keeping the target if it still makes sense.
    pub fn choose(&mut self, action_kind: ActionKind) {
        let was_heal = self.action.action_kind == ActionKind::Heal;
        self.action.action_kind = action_kind;
        let targets = self.targets();
        let fallback = if action_kind == ActionKind::Heal {
            self.matchup.weakest(&self.state, self.side)
        } else {
            targets.first().copied()
        };
        if was_heal != (action_kind == ActionKind::Heal)
            || targets.iter().all(|target| target.index != self.action.target)
        {
            self.action.target = fallback.map_or(0, |target| target.index);
        }
    }

    /// Gives `actor` the action being considered.
    pub fn confirm(&mut self, actor: Slot) {
        self.orders[actor.index] = Some(self.action);
        self.choose(ActionKind::Attack(0));
    }

    /// Takes back the last order.
    pub fn go_back(&mut self) {
        if let Some(last) = self.orders.iter_mut().rev().find_map(Option::take) {
            self.action = last;
        }
    }

    /// Asks for everyone still without an order to be given the one that the `tactical` computer would.
    pub fn ask_for_help(&mut self) {
        self.wants_help = true;
    }

    /// Whether help has been asked for, and has not yet come.
    pub fn wants_help(&self) -> bool {
        self.wants_help
    }
}

fn choose_for_people(mut entries: Query<&mut OrderEntry>, tasks: Res<Tasks>) {
    for mut entry in entries.iter_mut().filter(|entry| entry.wants_help) {
        let OrderEntry { state, side, seed, .. } = *entry;
        let question = OrdersFor { matchup: entry.matchup.clone(), state, side, level: Level::Tactical, seed };
        let start = || tasks.ask(question);
        let Poll::Ready(suggested) = entry.help.get_or_insert_with(start).poll() else { continue };
        for (order, suggestion) in entry.orders.iter_mut().zip(suggested.and_then(Result::ok).unwrap_or_default()) {
            *order = order.or(suggestion);
        }
        (entry.wants_help, entry.help) = (false, None);
    }
}

fn open_order_entry(
    mut commands: Commands,
    battles: Query<(Entity, &PartyRecord, &Children, &Players, &Playback)>,
    entries: Query<&OrderEntry>,
    members: Query<Member>,
) {
    for (battle, record, children, players, playback) in &battles {
        let awaited = players.awaited_human().filter(|_| !playback.has_ended());
        let open = entries.get(battle).ok().map(|entry| (entry.side, entry.state.rounds as usize));
        if open == awaited.map(|side| (side, record.rounds.len())) {
            continue;
        }
        commands.entity(battle).remove::<OrderEntry>();
        let Some(side) = awaited else { continue };
        let (matchup, state) = gather(members.iter_many(children), record);
        let follows_a_person = side == Side::Second && players.sides == [Player::Human; 2];
        let mut entry = OrderEntry {
            side,
            matchup,
            state,
            orders: default(),
            action: Action::attack(0, 0),
            follows_a_person,
            awaits_hand_over: follows_a_person,
            seed: record.seed.unwrap_or(Seed(0)),
            wants_help: false,
            help: None,
        };
        entry.choose(ActionKind::Attack(0));
        commands.entity(battle).insert(entry);
    }
}
