//! Classic's rules for one match-up, as a rulebook.
//!
//! A formula's `f64` cannot round as [`Blow`](super::Blow) does. So each defender has two stats for each enemy attack,
//! which hold the exact damage of a hit and of a critical hit.

use std::sync::{Arc, OnceLock};

use super::{Exhaustion, Landing, Matchup, Slot};
use crate::rules::rulebook::formula::{self, Formula, Scope};
use crate::rules::rulebook::{
    self, BUILT_IN_STATS, ByLevel, Character, Does, LineUp, MAX_HEALTH, Pool, Retarget, Rulebook, Skill, StatRule,
    StrikeFormula, Target,
};
use crate::rules::{Name, ROUND_LIMIT, Side, Stat};

/// It is made when a round is first played, since most match-ups are only looked at or simulated.
#[derive(Clone, Debug, Default)]
pub(super) struct UnderRulebook(OnceLock<Arc<rulebook::Matchup>>);

/// It follows from the rest of the match-up, so it does not tell two apart.
impl PartialEq for UnderRulebook {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for UnderRulebook {}

impl Matchup {
    pub(super) fn under_rulebook(&self) -> &rulebook::Matchup {
        self.general.0.get_or_init(|| {
            let book = Arc::new(Author::write(self));
            let teams = Side::BOTH.map(|side| book.team(&book.teams[side as usize], None));
            Arc::new(rulebook::Matchup::new(&book, teams).expect("Classic's formulas are short"))
        })
    }
}

struct Author<'a> {
    matchup: &'a Matchup,
    book: Rulebook,
}

impl<'a> Author<'a> {
    fn write(matchup: &'a Matchup) -> Rulebook {
        let mut author = Self { matchup, book: Rulebook::default() };
        matchup.slots().for_each(|slot| author.add_character(slot));
        matchup.slots().for_each(|slot| author.add_skills(slot));
        let each_round = author.exhaustion(matchup.settings().exhaustion);
        let mut book = author.book;
        book.pools.push(Pool { ceiling: MAX_HEALTH, each_round, ..Pool::default() });
        book.battle.round_limit = ROUND_LIMIT;
        for side in Side::BOTH {
            let members = matchup.slots().zip(0..).filter(|(slot, _)| slot.side == side).map(|(_, place)| place);
            book.teams.push(LineUp::of(Name::fitted("Classic"), members.collect()));
        }
        book
    }

    fn add_character(&mut self, slot: Slot) {
        let unit = self.matchup.unit(slot);
        self.book.character_names.add(&format!("{slot:?}"));
        self.book.characters.push(Character::default());
        for ((stat, _), value) in BUILT_IN_STATS.into_iter().zip([unit.max_health.get(), unit.speed.get(), 1]) {
            self.set(slot, stat, value);
        }
        self.set(slot, "crit", unit.crit.hundredths());
        self.set(slot, "dodge", unit.dodge.hundredths());
        self.set(slot, "healing", unit.healing.get());
    }

    fn add_skills(&mut self, actor: Slot) {
        let mut skills = Vec::new();
        for attack in 0..self.matchup.unit(actor).moves.len() {
            let id = self.book.skills.len();
            for target in self.matchup.slots().filter(|target| target.side != actor.side) {
                let blow = self.matchup.blow(actor, attack, target);
                self.set(target, &format!("hit_by_{id}"), blow.damage(Landing::Hit));
                self.set(target, &format!("crit_by_{id}"), blow.damage(Landing::Critical));
            }
            let strike = self.formula(&format!(
                "crit_roll = d10000; dodge_roll = d10000; crit = crit_roll <= a.crit; hit = dodge_roll > b.dodge
                 amount = crit ? b.crit_by_{id} : b.hit_by_{id}"
            ));
            skills
                .push(self.skill(Skill { does: Some(Does::Damage), ..Skill::new(id, StrikeFormula::new("", strike)) }));
        }
        let heal = Skill::new(self.book.skills.len(), StrikeFormula::new("", self.formula("a.healing")));
        let (target, does, retarget) = (Target::Ally, Some(Does::Heal), Some(Retarget::Weakest));
        skills.push(self.skill(Skill { target, does, retarget, ..heal }));
        self.character(actor).skills = Some(skills);
    }

    fn skill(&mut self, skill: Skill) -> rulebook::KnownSkill {
        self.book.skills.push_mut(Arc::new(skill)).clone().into()
    }

    /// 5% of max health in its first round, then 10% and so on, rounded up.
    fn exhaustion(&self, exhaustion: Exhaustion) -> Option<Formula> {
        exhaustion.0.map(|start| {
            self.formula(&format!("-ceil(a.max_health * clamp(5 * (rounds + 2 - {start}), 0, 100) / 100)"))
        })
    }

    fn character(&mut self, slot: Slot) -> &mut Character {
        let before = if slot.side == Side::First { 0 } else { self.matchup.units(Side::First).len() };
        &mut self.book.characters[before + slot.index]
    }

    fn set(&mut self, slot: Slot, stat: &str, value: u32) {
        let stat = self.book.names.stats.add(stat);
        self.book.stats.resize(self.book.names.stats.len(), StatRule::with_default(0.0));
        self.character(slot).stats.push((stat, ByLevel::List(vec![value.into()])));
    }

    fn formula(&self, text: &str) -> Formula {
        formula::parse(text, String::new(), Scope::STRIKE, &self.book.names).expect("Classic's formulas are valid")
    }
}
