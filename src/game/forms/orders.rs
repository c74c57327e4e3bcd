//! The orders that a person is picking for the next round of a party battle.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::Poll;

use bevy::prelude::*;

use crate::analysis::next_orders::OrdersFor;
use crate::analysis::rulebook::{Preview, StrikeOdds};
use crate::game::battle::Playback;
use crate::game::battle::party::{PartyRecord, Player, Players};
use crate::game::order::GameSystems;
use crate::game::tasks::{Answering, Tasks};
use crate::rules::Side;
use crate::rules::rulebook::{Does, HEALTH, Matchup, Move, Order, Orders, PackedSlot, SlotSet, State, Unusable};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (open_order_entry, choose_for_people).chain().in_set(GameSystems::Follow));
}

/// One side's orders for one round, as far as they have been picked. It is on the battle while a person is awaited.
#[derive(Component)]
pub struct OrderEntry {
    pub side: Side,
    matchup: Arc<Matchup>,
    pub state: State,
    blank: Orders,
    /// Whose each order is, the fastest first.
    actors: Vec<PackedSlot>,
    /// One for each of the first `actors`; `None` for one who waits.
    given: Vec<Option<Order>>,
    /// The order that Enter would give to the next character.
    pick: Option<Order>,
    /// The enemy last aimed at, whom the next order starts on.
    last_enemy: Option<PackedSlot>,
    /// Against intentions, the ally who would lose the most with the orders so far.
    most_threatened: Option<PackedSlot>,
    /// Whether another person has locked in orders for this round.
    pub follows_a_person: bool,
    /// Until the second of two people has the keyboard, nothing can be picked.
    pub awaits_hand_over: bool,
    wants_help: bool,
    help: Option<Answering<OrdersFor>>,
    /// By actor, skill and target. Cards ask for them in every frame.
    forecasts: Mutex<HashMap<(PackedSlot, u8, PackedSlot), Arc<StrikeOdds>>>,
}

impl OrderEntry {
    fn new(record: &PartyRecord, side: Side, follows_a_person: bool) -> Self {
        let (matchup, state, blank) = (record.matchup.clone(), record.state().clone(), record.blank_orders());
        let sequence = matchup.likely_sequence(&state).into_iter().map(|(slot, _)| slot);
        let own = sequence.filter(|&slot| slot.side() == side && !matchup.moves(slot).is_empty());
        let mut entry = Self {
            actors: own.flat_map(|slot| std::iter::repeat_n(slot, blank[slot].room())).collect(),
            side,
            matchup,
            state,
            blank,
            given: Vec::new(),
            pick: None,
            last_enemy: None,
            most_threatened: None,
            follows_a_person,
            awaits_hand_over: follows_a_person,
            wants_help: false,
            help: None,
            forecasts: default(),
        };
        entry.choose_first();
        entry
    }

    /// The character to be given an order now; `None` when all have theirs.
    pub fn actor(&self) -> Option<PackedSlot> {
        self.actors.get(self.given.len()).copied()
    }

    /// Which of the actor's orders this is, counted from 1, and how many it gets.
    pub fn action_number(&self, actor: PackedSlot) -> [usize; 2] {
        let count = |actors: &[PackedSlot]| actors.iter().filter(|&&it| it == actor).count();
        [count(&self.actors[..self.given.len()]) + 1, count(&self.actors)]
    }

    /// The order being considered.
    pub fn pick(&self) -> Option<(PackedSlot, Order)> {
        self.actor().zip(self.pick).filter(|_| !self.awaits_hand_over)
    }

    /// The orders so far, in the order in which they were given.
    pub fn given(&self) -> impl Iterator<Item = (PackedSlot, Order)> {
        self.actors.iter().zip(&self.given).filter_map(|(&actor, &order)| Some((actor, order?)))
    }

    pub fn orders(&self) -> Orders {
        let mut orders = self.blank;
        self.given().for_each(|(actor, order)| orders[actor].push(order));
        orders
    }

    /// The same, with the order being considered.
    pub fn orders_with_pick(&self) -> Orders {
        let mut orders = self.orders();
        self.pick().inspect(|&(actor, order)| orders[actor].push(order));
        orders
    }

    /// Whether no order has been picked yet.
    pub fn is_empty(&self) -> bool {
        self.given.is_empty()
    }

    fn chosen(&self, actor: PackedSlot, skill: u8) -> &Move {
        &self.matchup.moves(actor)[usize::from(skill)]
    }

    /// Why a skill cannot be ordered. The orders so far may have taken its last use.
    pub fn objection(&self, actor: PackedSlot, skill: u8) -> Option<Unusable> {
        let (Self { matchup, state, .. }, chosen) = (self, self.chosen(actor, skill));
        matchup.certain_objection(state, actor, chosen).or_else(|| {
            matchup.is_spoken_for(state, actor, chosen, &self.orders()).then(|| match chosen.cost.first() {
                _ if chosen.stock.is_some() => Unusable::NoStock,
                _ if chosen.wait.is_some() => Unusable::Cooldown,
                Some(&(pool, _)) if chosen.uses.is_none() => Unusable::Cost(pool),
                _ => Unusable::NoUses,
            })
        })
    }

    /// Everyone whom a skill could be used on.
    pub fn candidates(&self, actor: PackedSlot, skill: u8) -> SlotSet {
        self.matchup.candidates(&self.state, actor, self.chosen(actor, skill).target)
    }

    /// Everyone whom an order is for.
    pub fn targets(&self, actor: PackedSlot, order: Order) -> SlotSet {
        order.target.map_or_else(|| self.candidates(actor, order.skill), |target| [target].into_iter().collect())
    }

    /// The order to use `skill`, on the target in question if that makes sense.
    pub fn aimed(&self, actor: PackedSlot, skill: u8) -> Order {
        let (candidates, kind) = (self.candidates(actor, skill), self.chosen(actor, skill).target);
        let kept = self.pick.and_then(|it| it.target).into_iter().chain(self.last_enemy).find(|&it| candidates.has(it));
        let usual = match self.most_threatened.filter(|&ally| candidates.has(ally)) {
            _ if kind.is_hostile() => candidates.first(),
            Some(ally)
                if self.chosen(actor, skill).does != Does::Heal || self.chosen(actor, skill).skill.pool != HEALTH =>
            {
                Some(ally)
            }
            _ => self.matchup.weakest(&self.state, candidates),
        };
        Order { skill, target: kept.or(usual).filter(|_| kind.is_chosen()) }
    }

    /// Switches to `skill`, if it can be used.
    pub fn choose(&mut self, skill: u8) {
        if let Some(actor) = self.actor().filter(|&actor| self.objection(actor, skill).is_none()) {
            self.pick = Some(self.aimed(actor, skill));
        }
    }

    fn choose_first(&mut self) {
        self.pick = None;
        let Self { matchup, state, .. } = &*self;
        self.most_threatened =
            matchup.has_intentions().then(|| Preview::of(matchup, state, &self.orders())).and_then(|preview| {
                let loss = |ally| match matchup.health(&preview.after, ally) {
                    0.0 => f64::INFINITY,
                    left => matchup.health(state, ally) - left,
                };
                state
                    .standing
                    .on(self.side)
                    .filter(|&ally| loss(ally) > 0.0)
                    .max_by(|&one, &other| loss(one).total_cmp(&loss(other)))
            });
        self.pick = self.actor().and_then(|actor| {
            let (_, skill) =
                self.matchup.moves(actor).iter().zip(0..).find(|it| self.objection(actor, it.1).is_none())?;
            Some(self.aimed(actor, skill))
        });
    }

    /// Aims at `target`. Returns whether the skill being considered can be used on it.
    pub fn aim(&mut self, target: PackedSlot) -> bool {
        let Some((_, order)) = self.pick().filter(|&(actor, it)| self.candidates(actor, it.skill).has(target)) else {
            return false;
        };
        self.pick = Some(Order { target: order.target.and(Some(target)), ..order });
        self.last_enemy = Some(target).filter(|it| it.side() != self.side).or(self.last_enemy);
        true
    }

    /// Gives the order being considered. If there is none, the character waits.
    pub fn confirm(&mut self) {
        if self.actor().is_some() {
            self.given.push(self.pick);
            self.choose_first();
        }
    }

    /// Gives the order being considered. If the orders so far win without a scratch, the rest use their first skills.
    pub fn confirm_and_finish(&mut self) {
        self.confirm();
        let Self { matchup, state, side, .. } = &*self;
        let is_settled = matchup.has_intentions() && {
            let after = Preview::of(matchup, state, &self.orders()).after;
            after.outcome().winner() == Some(*side)
                && matchup.health_left(&after, *side) >= matchup.health_left(state, *side)
        };
        while is_settled && self.actor().is_some() {
            self.confirm();
        }
    }

    /// Has the character do nothing.
    pub fn wait(&mut self) {
        self.pick = None;
        self.confirm();
    }

    /// Takes back the last order.
    pub fn go_back(&mut self) {
        match self.given.pop().flatten() {
            Some(last) => self.pick = Some(last),
            None => self.choose_first(),
        }
    }

    /// The odds of one strike in this round.
    pub fn forecast(&self, record: &PartyRecord, actor: PackedSlot, skill: u8, target: PackedSlot) -> Arc<StrikeOdds> {
        let mut known = self.forecasts.lock().unwrap_or_else(PoisonError::into_inner);
        let work_out = || Arc::new(record.forecast(&self.state, actor, skill, target));
        known.entry((actor, skill, target)).or_insert_with(work_out).clone()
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

fn choose_for_people(mut entries: Query<(&mut OrderEntry, &PartyRecord, &Players)>, tasks: Res<Tasks>) {
    for (mut entry, record, players) in entries.iter_mut().filter(|(entry, ..)| entry.wants_help) {
        let side = entry.side;
        let start = || tasks.ask(record.orders_for(side, players.levels()));
        let Poll::Ready(answer) = entry.help.get_or_insert_with(start).poll() else { continue };
        while let (Some(Ok(suggested)), Some(actor)) = (&answer, entry.actor()) {
            // An earlier order of the person's own may have taken the last of something.
            let order = suggested[actor].get(entry.action_number(actor)[0] - 1).copied();
            entry.pick = order.filter(|it| entry.objection(actor, it.skill).is_none()).or(order.and(entry.pick));
            entry.confirm();
        }
        (entry.wants_help, entry.help) = (false, None);
    }
}

fn open_order_entry(
    mut commands: Commands,
    battles: Query<(Entity, &PartyRecord, &Players, &Playback, Option<&OrderEntry>)>,
) {
    for (battle, record, players, playback, entry) in &battles {
        let awaited = players.awaited_human().filter(|_| !playback.has_ended());
        if entry.map(|it| (it.side, it.state.rounds as usize)) == awaited.map(|side| (side, record.rounds.len())) {
            continue;
        }
        commands.entity(battle).remove::<OrderEntry>();
        if let Some(side) = awaited {
            let follows_a_person = side == Side::Second && players.sides == [Player::Human; 2];
            commands.entity(battle).insert(OrderEntry::new(record, side, follows_a_person));
        }
    }
}
