//! The coach: how much a round's orders threw away, against the best that `tactical` can find.

use serde::{Deserialize, Serialize};

use super::lookahead::{Lookahead, Prospect};
use crate::analysis::computer::Level;
use crate::analysis::{Cancelled, Progress, Question};
use crate::rules::rulebook::{Battle, KeyedLuck, Matchup, Order, Orders, PackedSlot, Selection, State, seeded};
use crate::rules::{Seed, splitmix};

/// The same futures meet both sets of orders. They are not those in which the better ones were chosen.
const FUTURES: u64 = 80;
const CAREFUL_FUTURES: u64 = 24;
/// Less than this much chance, and less than this share of the side's max health, is too little to tell from luck.
const CLEAR_CHANCE: f64 = 0.05;
const CLEAR_HEALTH: f64 = 0.03;

/// What came of some orders, and what would have come of the best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    pub before: State,
    /// Each with the intentions in it.
    pub given: Orders,
    pub best: Orders,
    pub with_given: Prospect,
    pub with_best: Prospect,
    /// `None` where only the chance counts.
    full_health: Option<f64>,
}

impl Advice {
    /// Compares two sets of orders in so many futures, with this level playing on.
    pub fn comparing(
        lookahead: &Lookahead,
        state: &State,
        [given, best]: [Orders; 2],
        level: Level,
        futures: u64,
    ) -> Self {
        let prospect =
            |orders| lookahead.prospect(state, Some(orders), level, (0..futures).map(|it| splitmix::nth(1, it)));
        let (with_given, with_best) = rayon::join(|| prospect(&given), || prospect(&best));
        Self { before: state.clone(), given, best, with_given, with_best, full_health: Some(lookahead.full_health()) }
    }

    /// For a fight after which it makes no difference what is left.
    pub fn by_chance_alone(self) -> Self {
        Self { full_health: None, ..self }
    }

    /// The chance that was thrown away, if it is clear that any was.
    pub fn chance_lost(&self) -> Option<f64> {
        Some(self.with_best.chance - self.with_given.chance).filter(|&lost| lost >= CLEAR_CHANCE)
    }

    /// The same for health, with items counted in. Orders that are less likely to win are never better.
    pub fn health_lost(&self) -> Option<f64> {
        let lost = self.with_best.kept() - self.with_given.kept();
        (lost >= CLEAR_HEALTH * self.full_health? && self.with_best.chance >= self.with_given.chance).then_some(lost)
    }

    /// How bad the orders were: above 1 if they cost chance, below that if only health, and 0 if neither.
    pub fn cost(&self) -> f64 {
        let of_health = || self.health_lost().zip(self.full_health).map_or(0.0, |(lost, full)| (lost / full).min(0.99));
        self.chance_lost().map_or_else(of_health, |lost| 1.0 + lost)
    }
}

/// Asks for advice on one round of a battle against intentions.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AdviceOn {
    selection: Selection,
    seed: Seed,
    /// The players' orders in each round, up to the one in question.
    rounds: Vec<Vec<(PackedSlot, Order)>>,
}

impl AdviceOn {
    pub fn round(battle: &Battle, round: usize) -> Self {
        let rounds = battle.rounds.iter().take(round + 1).map(|it| battle.matchup.given(&it.orders)).collect();
        Self { selection: battle.matchup.selection(), seed: battle.seed.unwrap_or(Seed(0)), rounds }
    }
}

impl Question for AdviceOn {
    /// `None` for a battle without intentions, or a round that cannot be played.
    type Answer = Option<Advice>;
    const DOING: &'static str = "coaching";

    fn answer(&self, progress: &Progress) -> Result<Option<Advice>, Cancelled> {
        progress.check()?;
        let advise = || {
            let mut battle = seeded::begin(self.selection.matchup().ok()?.into(), self.seed);
            let mut before = battle.state.clone();
            for given in &self.rounds {
                before.clone_from(&battle.state);
                seeded::play_given(&mut battle, self.seed, given).then_some(())?;
            }
            let lookahead = Lookahead::new(&battle.matchup)?;
            let best = best_orders(&lookahead, &battle.matchup, &before, self.seed);
            let pair = [battle.rounds.last()?.orders, best];
            let quick = Advice::comparing(&lookahead, &before, pair, Level::Hard, FUTURES);
            // `hard` loses fights that can be won, so a chance that it calls doubtful needs a better player.
            let is_in_doubt = quick.with_given.chance < 1.0 - CLEAR_CHANCE && progress.check().is_ok();
            Some(if is_in_doubt {
                Advice::comparing(&lookahead, &before, pair, Level::Tactical, CAREFUL_FUTURES)
            } else {
                quick
            })
        };
        Ok(advise())
    }
}

/// The seed gives the intentions, and the computer's own random numbers. It tells nothing of the round's luck.
fn best_orders(lookahead: &Lookahead, matchup: &Matchup, state: &State, seed: Seed) -> Orders {
    let mut orders = seeded::blank_orders(matchup, state, seed);
    let mut calculator = matchup.calculator(KeyedLuck::of_player(seed, lookahead.side));
    calculator.luck.round_begins(state.rounds);
    lookahead.give_orders(Level::Tactical, state, &mut orders, &mut calculator);
    orders
}

/// The battle as it would have gone, with its own luck, had one round had these orders and `tactical` played on.
pub fn what_if(battle: &Battle, round: usize, orders: &Orders) -> Battle {
    let (matchup, seed) = (&battle.matchup, battle.seed.unwrap_or(Seed(0)));
    let mut other = seeded::begin(matchup.clone(), seed);
    for orders in battle.rounds.iter().take(round).map(|it| &it.orders).chain([orders]) {
        seeded::play_round(&mut other, seed, orders);
    }
    let lookahead = Lookahead::new(matchup);
    while let (Some(lookahead), None) = (&lookahead, other.outcome()) {
        let orders = best_orders(lookahead, matchup, &other.state, seed);
        seeded::play_round(&mut other, seed, &orders);
    }
    other
}
