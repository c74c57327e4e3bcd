//! The orders that a person is picking for the next round of a party battle.

use bevy::prelude::*;

use crate::analysis::computer::{Level, Question};
use crate::game::battle::Playback;
use crate::game::battle::party::characters::{Member, gather};
use crate::game::battle::party::{PartyRecord, Player, Players};
use crate::game::order::GameSystems;
use crate::rules::party::{Action, Deed, Matchup, Orders, Slot, State};
use crate::rules::{Seed, Side};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_order_entry.in_set(GameSystems::Follow));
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
        self.state.living(self.action.deed.aimed_at(self.side)).collect()
    }

    /// Switches to `deed`, keeping the target if it still makes sense.
    pub fn choose(&mut self, deed: Deed) {
        let was_heal = self.action.deed == Deed::Heal;
        self.action.deed = deed;
        let targets = self.targets();
        let fallback =
            if deed == Deed::Heal { self.matchup.weakest(&self.state, self.side) } else { targets.first().copied() };
        if was_heal != (deed == Deed::Heal) || targets.iter().all(|target| target.index != self.action.target) {
            self.action.target = fallback.map_or(0, |target| target.index);
        }
    }

    /// Gives `actor` the action being considered.
    pub fn confirm(&mut self, actor: Slot) {
        self.orders[actor.index] = Some(self.action);
        self.choose(Deed::Attack(0));
    }

    /// Takes back the last order.
    pub fn go_back(&mut self) {
        if let Some(last) = self.orders.iter_mut().rev().find_map(Option::take) {
            self.action = last;
        }
    }

    /// Gives everyone still without an order the one that the `normal` computer would.
    pub fn fill(&mut self) {
        let suggested = Question::new(&self.matchup, self.state, self.side, Seed(0)).answer(Level::Normal);
        for (order, suggestion) in self.orders.iter_mut().zip(suggested) {
            *order = order.or(suggestion);
        }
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
        };
        entry.choose(Deed::Attack(0));
        commands.entity(battle).insert(entry);
    }
}
