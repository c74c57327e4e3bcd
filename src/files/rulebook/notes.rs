//! What a rulebook is allowed to say, but probably does not mean.

use std::collections::{BTreeSet, HashSet};

use super::reader::{Reader, is_fraction};
use crate::report::some_of;
use crate::rules::rulebook::formula::{Expr, Formula, Variable};
use crate::rules::rulebook::{Does, Skill, StrikeFormula};

fn reads_type(formula: &Formula) -> bool {
    let mut reads = false;
    formula.reads(&mut |variable| reads |= *variable == Variable::Type);
    reads
}

impl Reader<'_> {
    pub(super) fn add_notes(&mut self) {
        let book = &self.book;
        let own_versions = book.characters.iter().flat_map(|it| it.skills.iter().flatten()).map(|known| &known.skill);
        let skills = || book.skills.iter().chain(own_versions.clone());
        let name = |skill: &Skill| &book.skill_names[skill.id];
        let strikes = || self.strikes.iter().flatten();

        let used: HashSet<_> = skills().filter_map(|skill| skill.named_formula).collect();
        let unused = (2..self.strikes.len()).filter(|id| !used.contains(id)).map(|id| &self.strike_names[id]);
        let typeless: HashSet<_> = strikes().filter(|it| !reads_type(&it.formula)).map(|it| &it.name).collect();
        let ignores_type = |skill: &Skill| {
            let does_damage = matches!(skill.does(), Does::Damage | Does::Drain);
            does_damage
                && skill.element.is_some()
                && typeless.contains(&skill.strike.name)
                && !skill.power.iter().any(reads_type)
        };
        let given: HashSet<_> = book.characters.iter().flat_map(|it| &it.stats).map(|&(stat, _)| stat).collect();
        let raised: HashSet<_> = book.statuses.iter().flat_map(|it| &it.add).map(|&(stat, _)| stat).collect();
        let is_empty = |ceiling: usize| {
            book.stats[ceiling].settle(book.stats[ceiling].default) == 0.0
                && !given.contains(&ceiling)
                && !raised.contains(&ceiling)
        };
        let empty = book
            .pools
            .iter()
            .filter(|pool| is_empty(pool.ceiling) && !book.characters.is_empty())
            .map(|pool| &book.names.stats[pool.ceiling]);
        let characters = book.characters.iter().zip(book.character_names.iter());
        let idle = characters.filter(|(it, _)| it.like.is_none() && it.skills.as_ref().is_none_or(Vec::is_empty));

        let read_by_effects: BTreeSet<_> = skills().flat_map(|it| &it.effects.steps_read).map(|it| &**it).collect();
        let lists = [
            ("These characters have no skills", some_of(idle.map(|(_, name)| name))),
            ("No skill uses these formulas", some_of(unused)),
            (
                "These skills have a type, but their formula does not read it",
                some_of(book.skills.iter().filter(|it| ignores_type(it)).map(|it| name(it))),
            ),
            ("These ceilings are 0 for every character", some_of(empty)),
            ("Nothing reads these steps", some_of(strikes().flat_map(|it| unread_steps(it, &read_by_effects)))),
            (
                "A hit of any number but 0 is certain, so use chance(percent) in",
                some_of(
                    strikes()
                        .filter(|it| it.hit.is_some_and(|hit| is_fraction(&it.formula.steps[hit])))
                        .map(|it| &it.name),
                ),
            ),
            ("A chance is a percentage, so these are under 1%", some_of(self.tiny_chances.iter())),
        ];
        let notes: Vec<_> = lists
            .into_iter()
            .filter(|(_, list)| !list.is_empty())
            .map(|(what, list)| format!("{what}: {list}"))
            .collect();
        self.book.notes.extend(notes);
    }
}

fn unread_steps(strike: &StrikeFormula, read_by_effects: &BTreeSet<&str>) -> Vec<String> {
    let mut read: HashSet<_> = [Some(strike.amount), strike.hit, strike.crit].into_iter().flatten().collect();
    for step in &strike.formula.steps {
        step.visit(&mut |part| read.extend(if let Expr::Step(earlier) = part { Some(*earlier) } else { None }));
    }
    let steps = strike.formula.source.steps.iter().enumerate().filter(|(index, _)| !read.contains(index));
    let unread = steps.filter(|(_, step)| {
        step.name.as_ref().is_none_or(|name| !read_by_effects.contains(name.to_lowercase().as_str()))
    });
    unread.map(|(_, step)| format!("\"{:.60}\" in {}", step.to_string(), strike.name)).collect()
}
