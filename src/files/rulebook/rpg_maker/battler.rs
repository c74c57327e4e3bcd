//! An actor in its gear, or an enemy: its traits, and the skills that it can use in battle.

use super::database::{ATTACK, Action, Actor, Class, Database, Enemy, GUARD, Gear, PARAMETERS, Trait, Usable, code};
use super::setup::Setup;
use super::table::Table;

/// Reading a list of traits as the engine does.
pub trait Traits {
    fn with(&self, code: u32) -> impl Iterator<Item = &Trait>;

    fn has(&self, code: u32, id: usize) -> bool {
        self.with(code).any(|it| it.data_id == id)
    }

    fn sum(&self, code: u32, id: usize) -> f64 {
        self.with(code).filter(|it| it.data_id == id).map(|it| it.value).sum()
    }

    fn product(&self, code: u32, id: usize) -> f64 {
        self.with(code).filter(|it| it.data_id == id).map(|it| it.value).product()
    }

    /// Each id once, in order.
    fn ids(&self, code: u32) -> std::collections::BTreeSet<usize> {
        self.with(code).map(|it| it.data_id).collect()
    }

    /// Whether they keep a skill from being used.
    fn seal(&self, id: usize, skill: &Usable) -> bool {
        self.has(code::SEAL_SKILL, id) || self.has(code::SEAL_SKILL_TYPE, skill.stype_id)
    }
}

impl Traits for [Trait] {
    fn with(&self, code: u32) -> impl Iterator<Item = &Trait> {
        self.iter().filter(move |it| it.code == code)
    }
}

/// What an actor wears.
pub struct Outfit<'a> {
    database: &'a Database,
    pub actor: &'a Actor,
    pub class: &'a Class,
    pub slots: Vec<Slot>,
}

#[derive(Clone, Copy)]
pub struct Slot {
    /// An equipment type.
    pub kind: usize,
    /// The id that the project or the setup has here, or 0.
    pub wanted: usize,
    /// The same, if the actor may wear it.
    pub worn: usize,
}

const WEAPON: usize = 1;

impl<'a> Outfit<'a> {
    /// `None` if the actor or its class is not there.
    pub fn of(database: &'a Database, setup: &Setup, id: usize) -> Option<Self> {
        const USUAL_SLOTS: usize = 5;
        let actor = database.actors.get(id)?;
        let mut outfit = Self { database, actor, class: database.classes.get(actor.class_id)?, slots: Vec::new() };
        let is_dual = outfit.traits().ids(code::SLOT_TYPE).last() == Some(&1);
        let wanted = setup.gear.get(&id).unwrap_or(&actor.equips);
        for place in 0..database.system.equip_types.0.len().checked_sub(1).unwrap_or(USUAL_SLOTS).min(100) {
            let wanted = wanted.get(place).copied().unwrap_or(0);
            outfit.slots.push(Slot {
                kind: if place == 1 && is_dual { WEAPON } else { place + 1 },
                wanted,
                worn: wanted,
            });
        }
        // Taking one thing off may forbid another.
        while let Some(place) =
            outfit.slots.iter().position(|&it| it.worn != 0 && !outfit.fits(&outfit.traits(), it, it.worn))
        {
            outfit.slots[place].worn = 0;
        }
        Some(outfit)
    }

    /// The weapons, or the armors.
    pub fn table(&self, slot: Slot) -> &'a Table<Gear> {
        if slot.kind == WEAPON { &self.database.weapons } else { &self.database.armors }
    }

    fn fits(&self, traits: &[Trait], slot: Slot, id: usize) -> bool {
        self.table(slot).get(id).is_some_and(|gear| {
            let (code, kind) = if slot.kind == WEAPON {
                (code::EQUIP_WEAPON, gear.wtype_id)
            } else {
                (code::EQUIP_ARMOR, gear.atype_id)
            };
            gear.etype_id == slot.kind && traits.has(code, kind) && !traits.has(code::SEAL_EQUIP, slot.kind)
        })
    }

    /// All that it could put in a slot.
    pub fn choices(&self, slot: Slot) -> Vec<usize> {
        let traits = self.traits();
        self.table(slot).named().map(|(id, _)| id).filter(|&id| self.fits(&traits, slot, id)).collect()
    }

    pub fn gear(&self) -> impl Iterator<Item = (Slot, &'a Gear)> {
        self.slots.iter().filter_map(|&slot| Some((slot, self.table(slot).get(slot.worn)?)))
    }

    /// What its gear adds to a parameter.
    pub fn bonus(&self, parameter: usize) -> f64 {
        self.gear().filter_map(|(_, gear)| gear.params.get(parameter)).sum()
    }

    /// Each bonus that is not 0, with the project's term for its parameter.
    pub fn bonuses(&self) -> impl Iterator<Item = (String, f64)> {
        (0..PARAMETERS.len()).map(|id| (self.database.term(id), self.bonus(id))).filter(|&(_, sum)| sum != 0.0)
    }

    fn weapons(&self) -> impl Iterator<Item = &'a Gear> {
        self.gear().filter(|(slot, _)| slot.kind == WEAPON).map(|(_, weapon)| weapon)
    }

    fn traits(&self) -> Vec<Trait> {
        let of_gear = self.gear().flat_map(|(_, gear)| &gear.traits);
        self.actor.traits.iter().chain(&self.class.traits).chain(of_gear).copied().collect()
    }

    fn holds_weapon_for(&self, skill: &Usable) -> bool {
        let needed = [skill.required_wtype_id1, skill.required_wtype_id2];
        needed == [0, 0] || self.weapons().any(|weapon| weapon.wtype_id > 0 && needed.contains(&weapon.wtype_id))
    }

    /// The highest level that it can reach.
    pub fn top_level(&self) -> u32 {
        self.actor.max_level.unwrap_or(99).clamp(1, 9_999)
    }
}

pub enum Body<'a> {
    Actor(Outfit<'a>),
    Enemy(&'a Enemy),
}

pub struct Battler<'a> {
    /// Among the actors, or among the enemies.
    pub id: usize,
    pub body: Body<'a>,
    pub traits: Vec<Trait>,
    /// The id of its normal attack.
    pub attack: usize,
    /// The attack is first, since that is what it counters with, and uses when it is confused.
    pub skills: Vec<Known<'a>>,
    /// The ids of those that it is given, and that are not there.
    pub missing_skills: Vec<usize>,
}

#[derive(Clone, Copy)]
pub struct Known<'a> {
    pub id: usize,
    pub skill: &'a Usable,
    pub level: u32,
    /// An enemy's entry for it, if it has one.
    pub action: Option<&'a Action>,
}

impl<'a> Battler<'a> {
    pub fn actor(database: &'a Database, id: usize, outfit: Outfit<'a>) -> Self {
        const BARE_HANDS: usize = 1;
        let mut traits = outfit.traits();
        if outfit.weapons().next().is_none() {
            traits.push(Trait { code: code::ATTACK_ELEMENT, data_id: BARE_HANDS, value: 0.0 });
        }
        let learnt = outfit.class.learnings.iter().filter(|it| it.level <= outfit.top_level());
        let added = traits.ids(code::ADD_SKILL).into_iter().map(|skill| (1, skill));
        let mut learnt: Vec<_> = learnt.map(|it| (it.level, it.skill_id)).chain(added).collect();
        learnt.sort_unstable();

        let mut battler = Self::new(database, id, Body::Actor(outfit), traits);
        battler.learn(database, GUARD, 1, None);
        for (level, id) in learnt {
            let is_in_menu = |skill: &Usable| battler.traits.has(code::ADD_SKILL_TYPE, skill.stype_id);
            if database.skills.get(id).is_none_or(is_in_menu) && battler.skills.iter().all(|known| known.id != id) {
                battler.learn(database, id, level, None);
            }
        }
        battler
    }

    pub fn enemy(database: &'a Database, id: usize, enemy: &'a Enemy) -> Self {
        let mut battler = Self::new(database, id, Body::Enemy(enemy), enemy.traits.clone());
        for action in &enemy.actions {
            match battler.skills.first_mut().filter(|first| first.id == action.skill_id && first.action.is_none()) {
                Some(attack) => attack.action = Some(action),
                None => battler.learn(database, action.skill_id, 1, Some(action)),
            }
        }
        battler
    }

    fn new(database: &'a Database, id: usize, body: Body<'a>, traits: Vec<Trait>) -> Self {
        let attack = traits.ids(code::ATTACK_SKILL).last().copied().filter(|_| database.is_mz).unwrap_or(ATTACK);
        let known = database.skills.get(attack).map(|skill| Known { id: attack, skill, level: 1, action: None });
        let missing_skills = known.is_none().then_some(attack).into_iter().collect();
        Self { id, body, traits, attack, skills: known.into_iter().collect(), missing_skills }
    }

    fn learn(&mut self, database: &'a Database, id: usize, level: u32, action: Option<&'a Action>) {
        match database.skills.get(id) {
            Some(skill) if self.can_use(id, skill) => self.skills.push(Known { id, skill, level, action }),
            Some(_) => {}
            None => self.missing_skills.push(id),
        }
    }

    /// Whether anything that never changes in a battle stands in the way.
    pub fn can_use(&self, id: usize, skill: &Usable) -> bool {
        let has_weapon = if let Body::Actor(outfit) = &self.body { outfit.holds_weapon_for(skill) } else { true };
        skill.is_for_battle() && has_weapon && !self.traits.seal(id, skill)
    }

    pub fn is_actor(&self) -> bool {
        matches!(self.body, Body::Actor(_))
    }
}
