//! Classic's rules for one match-up, as a rulebook.
//!
//! A formula's `f64` cannot round as [`Blow`](super::Blow) does. So each defender has two stats for each enemy attack,
//! which hold the exact damage of a hit and of a critical hit.

use std::sync::{Arc, OnceLock};

use super::{Battle, Element, Exhaustion, Landing, Matchup, Slot, Team};
use crate::rules::rulebook::formula::{self, Formula, Scope};
use crate::rules::rulebook::{
    self, BUILT_IN_STATS, ByLevel, Character, Does, LineUp, MAX_HEALTH, Pool, Retarget, Rulebook, Skill, StatRule,
    StrikeFormula, Target,
};
use crate::rules::{Name, Percent, ROUND_LIMIT, Side, Stat};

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
        self.general.0.get_or_init(|| compile(Author::write(self, None)))
    }
}

impl Battle {
    /// Its match-up under a rulebook, with the names, types and figures that it takes to show it.
    pub fn general_matchup(&self) -> Arc<rulebook::Matchup> {
        compile(Author::write(&self.matchup(), Some(&self.teams)))
    }
}

fn compile(book: Rulebook) -> Arc<rulebook::Matchup> {
    let book = Arc::new(book);
    let teams = Side::BOTH.map(|side| book.team(&book.teams[side as usize], None));
    Arc::new(rulebook::Matchup::new(&book, teams).expect("Classic's formulas are short"))
}

struct Author<'a> {
    matchup: &'a Matchup,
    /// For the names.
    teams: Option<&'a [Team; 2]>,
    book: Rulebook,
}

impl<'a> Author<'a> {
    fn write(matchup: &'a Matchup, teams: Option<&'a [Team; 2]>) -> Rulebook {
        let mut author = Self { matchup, teams, book: Rulebook::default() };
        author.add_types();
        matchup.slots().for_each(|slot| author.add_character(slot));
        matchup.slots().for_each(|slot| author.add_skills(slot));
        let each_round = author.exhaustion(matchup.settings().exhaustion);
        let mut book = author.book;
        book.names.pools.add("health");
        book.pools.push(Pool { ceiling: MAX_HEALTH, each_round, ..Pool::default() });
        book.battle.round_limit = ROUND_LIMIT;
        for side in Side::BOTH {
            let members = matchup.slots().zip(0..).filter(|(slot, _)| slot.side == side).map(|(_, place)| place);
            let name = teams.map_or(Name::fitted("Classic"), |teams| teams[side].name.clone());
            book.teams.push(LineUp::of(name, members.collect()));
        }
        book
    }

    /// They are only for show, since the damage is worked out already.
    fn add_types(&mut self) {
        let damage = self.matchup.settings().damage;
        for element in Element::RIVALS {
            let factor = |other| f64::from(damage.type_factor(element.against(other))) / f64::from(Percent::WHOLE);
            self.book.names.types.add(element.label());
            self.book.chart.push(Element::RIVALS.map(factor).into_iter().enumerate().collect());
        }
    }

    fn type_of(&self, element: Element) -> Option<usize> {
        self.book.names.types.find(element.label())
    }

    fn named(&self, slot: Slot) -> Option<&'a super::Character> {
        self.teams.map(|teams| &teams[slot.side].characters[slot.index])
    }

    fn add_character(&mut self, slot: Slot) {
        let unit = self.matchup.unit(slot);
        self.book.character_names.add(&format!("{slot:?}"));
        self.book.characters.push(Character {
            name: self.named(slot).map(|it| it.name.clone()),
            figure: self.named(slot).and_then(|it| it.figure),
            types: Some(self.type_of(unit.element).into_iter().collect()),
            start_health: Some(ByLevel::List(vec![unit.start_health.get().into()])),
            ..Character::default()
        });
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
            let name = self.book.skill_names.add(self.named(actor).map_or("", |it| it.attacks[attack].name.as_str()));
            let (does, element) = (Some(Does::Damage), self.type_of(self.matchup.unit(actor).moves[attack].element));
            skills.push(self.skill(Skill { does, element, ..Skill::new(name, StrikeFormula::new("", strike)) }));
        }
        if self.matchup.unit(actor).healing.get() > 0 {
            let heal = Skill::new(self.book.skill_names.add("Heal"), StrikeFormula::new("", self.formula("a.healing")));
            let (target, does, retarget) = (Target::Ally, Some(Does::Heal), Some(Retarget::Weakest));
            let usable =
                self.matchup.settings().exhaustion.0.map(|start| self.formula(&format!("rounds + 1 < {start}")));
            skills.push(self.skill(Skill { target, does, retarget, usable, ..heal }));
        }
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
