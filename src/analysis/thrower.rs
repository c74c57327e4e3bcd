//! A round's dice for a simulated fight, drawn from tables instead of one by one.

use std::sync::{LazyLock, OnceLock};

use super::alias::{Alias, Random};
use super::sums::{D5, D6, SIX, add_dice};
use crate::rules::melee::{HouseRule, MeleeState, Throw};

/// Any number of one kind of die.
struct Tables {
    die: &'static [f64],
    /// For each number of dice up to [`Self::SMALL`].
    small: Vec<Alias>,
    /// For [`Self::LARGE`] dice. It takes some milliseconds to make, so it waits until it is needed.
    large: OnceLock<Alias>,
}

impl Tables {
    const SMALL: u32 = 64;
    const LARGE: u32 = 1_024;

    fn new(die: &'static [f64]) -> Self {
        let sums = std::iter::successors(Some(vec![1.0]), |sums| Some(add_dice(sums.clone(), die, 1)));
        Self { die, small: sums.take(Self::SMALL as usize + 1).map(Alias::new).collect(), large: OnceLock::new() }
    }

    #[inline]
    fn draw(&self, count: u32, random: &mut Random) -> i32 {
        match self.small.get(count as usize) {
            Some(table) => table.draw(random),
            None => self.draw_many(count, random),
        }
    }

    fn draw_many(&self, count: u32, random: &mut Random) -> i32 {
        let large = || self.large.get_or_init(|| Alias::new(add_dice(vec![1.0], self.die, Self::LARGE)));
        let blocks = (0..count / Self::LARGE).map(|_| large());
        let small_blocks = (0..count % Self::LARGE / Self::SMALL).map(|_| &self.small[Self::SMALL as usize]);
        let rest = &self.small[(count % Self::SMALL) as usize];
        blocks.chain(small_blocks).chain([rest]).map(|table| table.draw(random)).sum()
    }
}

static WHOLE_DICE: LazyLock<Tables> = LazyLock::new(|| Tables::new(D6));
static SIXES: LazyLock<Tables> = LazyLock::new(|| Tables::new(SIX));
static OTHER_FACES: LazyLock<Tables> = LazyLock::new(|| Tables::new(D5));

/// What the two sides bring to a round.
#[derive(Clone, Copy)]
pub struct Thrower {
    pools: [u32; 2],
    /// The first side's adds, less the second's.
    edge: i32,
    counts_sixes: bool,
}

impl Thrower {
    /// It serves until someone loses CR or a house rule changes the dice.
    #[inline]
    pub fn of(state: &MeleeState) -> Self {
        let [first, second] = &state.sides;
        let counts_sixes = state.rules.has(HouseRule::Critical);
        Self { pools: [first.pool(), second.pool()], edge: first.bonus() - second.bonus(), counts_sixes }
    }

    /// A die is symmetric, so one side's sum less the other's is a single sum of all the dice, shifted.
    #[inline]
    pub fn throw(self, random: &mut Random) -> Throw {
        let Self { pools, edge, counts_sixes } = self;
        if !counts_sixes {
            let gap = WHOLE_DICE.draw(pools[0] + pools[1], random) + pools[0] as i32 - 6 * pools[1] as i32;
            return Throw { lead: gap + edge, sixes: [0, 0] };
        }
        let sixes = pools.map(|pool| SIXES.draw(pool, random) as u32);
        let others = [pools[0] - sixes[0], pools[1] - sixes[1]];
        let gap = OTHER_FACES.draw(others[0] + others[1], random) + others[0] as i32 - 5 * others[1] as i32;
        Throw { lead: gap + edge + 6 * (sixes[0] as i32 - sixes[1] as i32), sixes }
    }
}
