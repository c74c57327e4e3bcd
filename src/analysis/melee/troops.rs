//! Every state of a side that the solver meets, numbered, with what becomes of each remembered.
//!
//! What a round does to one side depends on the other only through the damage and the sixes. So however many pairs of
//! states there are, the rules are asked about each side's state only once.

use rustc_hash::FxHashMap;

use crate::analysis::exact::{Budget, Stop};
use crate::rules::Stat;
use crate::rules::melee::{Armor, AttackDice, HouseRule, HouseRules, Troop};

pub type TroopId = u32;

/// One state of a side.
pub struct TroopState {
    pub troop: Troop,
    dice_from_rage: u32,
    /// The sums of its CR, and of the armor of those standing. No round raises either.
    pub cr: u32,
    pub armor: u32,
    /// What it becomes, by the sixes and then the damage that it takes.
    struck: Vec<Vec<Option<TroopId>>>,
    tired: Option<TroopId>,
    enraged: Option<TroopId>,
}

pub struct Troops {
    rules: HouseRules,
    known: Vec<TroopState>,
    ids: FxHashMap<(Troop, u32), TroopId>,
}

impl Troops {
    /// Memory, counted in `f64`, and work. They are fixed, so that a fight is too big on every system or on none.
    const ROOM_FOR_A_LIST: usize = 3;
    const ROOM_FOR_AN_ID: usize = 1;
    const ROOM_FOR_A_TROOP: usize = 130;
    const WORK_FOR_A_CHANGE: u64 = 120;

    pub fn new(rules: HouseRules) -> Self {
        Self { rules, known: Vec::new(), ids: FxHashMap::default() }
    }

    pub fn get(&self, id: TroopId) -> &TroopState {
        &self.known[id as usize]
    }

    pub fn id_of(&mut self, mut troop: Troop, dice_from_rage: u32, budget: &mut Budget) -> Result<TroopId, Stop> {
        budget.spend(Self::WORK_FOR_A_CHANGE)?;
        // It makes no difference what armor and dice the fallen had.
        for fallen in troop.iter_mut().filter(|fighter| !fighter.is_standing()) {
            (fallen.armor, fallen.dice) = (Armor(0), AttackDice(1));
        }
        let id = *self.ids.entry((troop, dice_from_rage)).or_insert(self.known.len() as TroopId);
        if id as usize == self.known.len() {
            budget.hold(Self::ROOM_FOR_A_TROOP)?;
            let cr = troop.total_cr();
            let armor = troop.iter().map(|fighter| fighter.armor.get()).sum();
            self.known.push(TroopState {
                troop,
                dice_from_rage,
                cr,
                armor,
                struck: Vec::new(),
                tired: None,
                enraged: None,
            });
        }
        Ok(id)
    }

    /// The side after a round that it lost by `damage`, or did not lose if that is 0.
    #[inline]
    pub fn struck(&mut self, id: TroopId, damage: u32, sixes: u32, budget: &mut Budget) -> Result<TroopId, Stop> {
        match self.get(id).struck.get(sixes as usize).and_then(|by_damage| by_damage.get(damage as usize)) {
            Some(&Some(after)) => Ok(after),
            _ => self.strike(id, damage, sixes, budget),
        }
    }

    fn strike(&mut self, id: TroopId, damage: u32, sixes: u32, budget: &mut Budget) -> Result<TroopId, Stop> {
        let TroopState { mut troop, dice_from_rage, .. } = *self.get(id);
        let least = u32::from(self.rules.has(HouseRule::MinDamage) && troop.shrugs_off(damage));
        troop.take(damage, sixes, least, |_, _| {});
        if damage > 0 && self.rules.has(HouseRule::ArmorWear) {
            troop.wear_armor();
        }
        if self.rules.has(HouseRule::ShrinkingDice) {
            troop.shrink_dice(dice_from_rage);
        }
        let after = self.id_of(troop, dice_from_rage, budget)?;
        let by_damage = slot(&mut self.known[id as usize].struck, sixes, Self::ROOM_FOR_A_LIST, budget)?;
        *slot(by_damage, damage, Self::ROOM_FOR_AN_ID, budget)? = Some(after);
        Ok(after)
    }

    /// The side after `fatigue`.
    pub fn tired(&mut self, id: TroopId, budget: &mut Budget) -> Result<TroopId, Stop> {
        let TroopState { mut troop, dice_from_rage, tired, .. } = *self.get(id);
        troop.halve_armor();
        let after = tired.map_or_else(|| self.id_of(troop, dice_from_rage, budget), Ok)?;
        Ok(*self.known[id as usize].tired.insert(after))
    }

    /// The side after `rage`.
    pub fn enraged(&mut self, id: TroopId, budget: &mut Budget) -> Result<TroopId, Stop> {
        if let Some(after) = self.get(id).enraged {
            return Ok(after);
        }
        let TroopState { mut troop, dice_from_rage, .. } = *self.get(id);
        troop.gain_dice();
        let after = self.id_of(troop, dice_from_rage + 1, budget)?;
        Ok(*self.known[id as usize].enraged.insert(after))
    }
}

/// The item at `index`, for which the list is lengthened if need be. Each item takes this much `room`.
fn slot<'a, T: Default>(list: &'a mut Vec<T>, index: u32, room: usize, budget: &mut Budget) -> Result<&'a mut T, Stop> {
    let (index, capacity) = (index as usize, list.capacity());
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
        budget.hold((list.capacity() - capacity) * room)?;
    }
    Ok(&mut list[index])
}
