//! The `[skills]` of a rulebook, and a character's own versions of them.

use std::sync::Arc;

use super::reader::{Item, Kind, Reader};
use crate::rules::rulebook::formula::{Block, Formula, Scope, Variable};
use crate::rules::rulebook::{
    Does, Effect, EffectKind, Effects, KnownSkill, Look, MOST_IN_A_POOL, MOST_STACKS, MOST_STRIKES, Recipient,
    Retarget, Skill, StrikeFormula, Target,
};

pub const SKILL_FIELDS: [&str; 16] = [
    "target", "picks", "retarget", "power", "type", "times", "does", "pool", "formula", "cost", "uses", "cooldown",
    "usable", "effects", "look", "text",
];
/// These are newer than `[skill_stats]`, so a rulebook's own field of the same name comes first.
pub const NEWER_FIELDS: [&str; 2] = ["look", "text"];
/// What a skill has besides, in a character's list.
pub const KNOWN_FIELDS: [&str; 5] = ["skill", "level", "weight", "when", "aim"];
pub const RETARGETS: [(&str, Retarget); 3] =
    [("next", Retarget::Next), ("first", Retarget::First), ("weakest", Retarget::Weakest)];
const TARGETS: [(&str, Target); 11] = [
    ("enemy", Target::Enemy),
    ("enemies", Target::Enemies),
    ("random enemy", Target::RandomEnemy),
    ("ally", Target::Ally),
    ("allies", Target::Allies),
    ("self", Target::User),
    ("fallen ally", Target::FallenAlly),
    ("fallen allies", Target::FallenAllies),
    ("any ally", Target::AnyAlly),
    ("whole side", Target::WholeSide),
    ("everyone", Target::Everyone),
];
const DOINGS: [(&str, Does); 4] =
    [("damage", Does::Damage), ("drain", Does::Drain), ("heal", Does::Heal), ("nothing", Does::Nothing)];
const RECIPIENTS: [(&str, Recipient); 6] = [
    ("user", Recipient::User),
    ("target", Recipient::Target),
    ("allies", Recipient::Allies),
    ("enemies", Recipient::Enemies),
    ("weakest ally", Recipient::WeakestAlly),
    ("weakest enemy", Recipient::WeakestEnemy),
];
const EFFECT_FIELDS: [&str; 10] = ["give", "stacks", "rounds", "cure", "change", "by", "set", "to", "move", "chance"];
const MOST_COUNTED: u32 = 1_000_000;

impl Reader<'_> {
    pub(super) fn read_skills(&mut self, items: &[Item]) {
        for (id, item) in items.iter().enumerate() {
            let fields = self.entries(item);
            let skill =
                self.read_skill(item, &fields, Skill::new(id, StrikeFormula::new("", Block::constant(0.0))), &[]);
            self.book.skills.push(Arc::new(skill));
        }
    }

    /// One entry of a character's `skills`: a name, or a table.
    pub(super) fn read_known(&mut self, item: &Item) -> Option<KnownSkill> {
        if !item.is_table() {
            return self.named(item, Kind::Skill).map(|id| self.book.skills[id].clone().into());
        }
        let (own, overrides): (Vec<_>, Vec<_>) =
            self.entries(item).into_iter().partition(|it| KNOWN_FIELDS.contains(&it.field().as_str()));
        let name = own.iter().find(|field| field.field() == "skill");
        let name = name.or_else(|| {
            self.fault(item.value.span(), |_| "this needs the skill's name, as in skill = \"Strike\"".into())
        });
        let id = name.and_then(|name| self.named(name, Kind::Skill));
        let unknown = || Arc::new(Skill::new(0, StrikeFormula::new("", Block::constant(0.0))));
        let mut known = KnownSkill::from(id.map_or_else(unknown, |id| self.book.skills[id].clone()));
        if !overrides.is_empty() {
            known.skill = Arc::new(self.read_skill(item, &overrides, Skill::clone(&known.skill), &KNOWN_FIELDS));
        }
        for field in &own {
            match field.field().as_str() {
                "level" => known.level = self.number(field).unwrap_or(0.0),
                "weight" => known.weight = self.formula(field, Scope::ORDER),
                "when" => known.when = self.formula(field, Scope::ORDER),
                "aim" => known.aim = self.formula(field, Scope::AIMED),
                _ => {}
            }
        }
        id.map(|_| known)
    }

    /// `skill` with these fields in place of its own. `others` are fields that are allowed beside them.
    fn read_skill(&mut self, item: &Item, fields: &[Item], mut skill: Skill, others: &'static [&'static str]) -> Skill {
        let mut stats = Vec::new();
        for field in fields {
            match field.field().as_str() {
                "target" => skill.target = self.word(field, &TARGETS).unwrap_or(skill.target),
                "picks" => skill.picks = self.formula_up_to(field, Scope::ORDER, MOST_STRIKES.into()),
                "retarget" => skill.retarget = self.word(field, &RETARGETS),
                "power" => skill.power = self.formula(field, Scope::AIMED),
                "type" => skill.element = self.named(field, Kind::Type),
                "times" => skill.times = self.formula_up_to(field, Scope::AIMED, MOST_STRIKES.into()),
                "does" => skill.does = self.word(field, &DOINGS),
                "pool" => skill.pool = self.named(field, Kind::Pool).unwrap_or(skill.pool),
                "formula" => skill.named_formula = self.named(field, Kind::Formula),
                "cost" => {
                    skill.cost = self
                        .by_name(field, Kind::Pool, |reader, it| reader.formula_up_to(it, Scope::ORDER, MOST_IN_A_POOL))
                }
                "uses" => skill.uses = self.whole(field, 0..=MOST_COUNTED),
                "cooldown" => skill.cooldown = self.whole(field, 0..=MOST_COUNTED).unwrap_or(0),
                "usable" => skill.usable = self.formula(field, Scope::ORDER),
                "effects" => skill.effects = Arc::new(self.read_effects(field)),
                "look" if !self.has_skill_stat("look") => skill.look = self.word(field, &Look::WORDS),
                "text" if !self.has_skill_stat("text") => skill.text = self.description(field),
                name => match self.book.names.skill_stats.find(name) {
                    Some(stat) => stats.extend(self.number(field).map(|value| (stat, value))),
                    None => self.unknown_field(field, "field of a skill or of [skill_stats]", |reader| {
                        SKILL_FIELDS.iter().chain(others).copied().chain(reader.book.names.skill_stats.iter()).collect()
                    }),
                },
            }
        }
        skill.stats.extend((!stats.is_empty()).then(|| stats.into()));

        let place_of = |name: &str| fields.iter().find(|it| it.field() == name).map(|it| it.key_span.clone());
        if let Some(picks) = place_of("picks").filter(|_| skill.target != Target::RandomEnemy) {
            self.refuse(picks, |_| "picks is only for target = \"random enemy\"".to_owned());
        }
        let usual = usize::from(!skill.target.is_hostile());
        if let Some(strike) = self.strikes[skill.named_formula.unwrap_or(usual)].clone() {
            let is_new = strike.name != skill.strike.name || place_of("effects").is_some();
            let is_set = |step: &&Arc<str>| {
                matches!(&***step, "amount" | "hit" | "crit") || strike.formula.source.step(step).is_some()
            };
            if let Some(step) = skill.effects.steps_read.iter().take_while(|_| is_new).find(|step| !is_set(step)) {
                let message =
                    format!("an effect reads {step}, which is no step of this skill's formula, {:?}", strike.name);
                self.refuse(place_of("effects").unwrap_or(item.value.span()), |_| message);
            }
            skill.strike = strike;
        }
        skill
    }

    fn has_skill_stat(&self, name: &str) -> bool {
        self.book.names.skill_stats.find(name).is_some()
    }

    /// A skill's effects, or a trigger's.
    pub(super) fn effect_list(&mut self, item: &Item, scope: Scope) -> Vec<Effect> {
        let items = self.list(item);
        let read = |item: &Item| {
            let (effect, on) = self.read_effect(item, scope, &["on"])?;
            Some(Effect { on: on.first().and_then(|on| self.word(on, &RECIPIENTS)).unwrap_or_default(), ..effect })
        };
        items.iter().filter_map(read).collect()
    }

    fn read_effects(&mut self, item: &Item) -> Effects {
        let list = self.effect_list(item, Scope::EFFECT);
        let mut effects = Effects::default();
        let mut note = |formula: &Formula| {
            formula.reads(&mut |variable| {
                if let Variable::StrikeStep(name) = variable {
                    effects.steps_read.insert(name.clone());
                }
            });
        };
        for Effect { kind, chance, .. } in &list {
            chance.iter().for_each(&mut note);
            match kind {
                EffectKind::Give { stacks, rounds, .. } => stacks.iter().chain(rounds).for_each(&mut note),
                EffectKind::Change { by: value, .. } | EffectKind::Set { to: value, .. } => note(value),
                EffectKind::Cure { .. } | EffectKind::Move { .. } => {}
            }
        }
        Effects { list, ..effects }
    }

    /// An effect, and those of its fields that are among `others`, which say whom it is on.
    pub(super) fn read_effect<'i>(
        &mut self,
        item: &Item<'i>,
        scope: Scope,
        others: &'static [&'static str],
    ) -> Option<(Effect, Vec<Item<'i>>)> {
        if !item.is_table() {
            return self.must_be(item, "a list of tables, such as [{ give = \"Poison\" }]");
        }
        let (whom, fields): (Vec<_>, Vec<_>) =
            self.entries(item).into_iter().partition(|field| others.contains(&field.field().as_str()));
        let find = |name: &str| fields.iter().find(|field| field.field() == name);
        let strangers: Vec<_> =
            fields.iter().filter(|field| !EFFECT_FIELDS.contains(&field.field().as_str())).collect();
        for field in &strangers {
            self.unknown_field(field, "field of an effect", |_| [&EFFECT_FIELDS, others].concat());
        }
        for (name, owner) in [("stacks", "give"), ("rounds", "give"), ("by", "change"), ("to", "set")] {
            if let Some(field) = find(name).filter(|_| find(owner).is_none() && strangers.is_empty()) {
                self.refuse(field.key_span.clone(), |_| format!("{name} goes only with {owner}"));
            }
        }
        let stacks = find("stacks").and_then(|it| self.formula_up_to(it, scope, MOST_STACKS.into()));
        let [rounds, by, to] = ["rounds", "by", "to"].map(|name| self.formula(find(name)?, scope));
        let chance = find("chance").and_then(|it| self.chance(it, scope));
        let kind = match ["give", "cure", "change", "set", "move"].map(find) {
            [Some(give), None, None, None, None] => {
                EffectKind::Give { status: self.named(give, Kind::Status)?, stacks, rounds }
            }
            [None, Some(cure), None, None, None] => EffectKind::Cure { status: self.named(cure, Kind::Status)? },
            [None, None, Some(change), None, None] if find("by").is_some() => {
                EffectKind::Change { pool: self.named(change, Kind::Pool)?, by: by? }
            }
            [None, None, None, Some(set), None] if find("to").is_some() => {
                EffectKind::Set { variable: self.named(set, Kind::Variable)?, to: to? }
            }
            [None, None, None, None, Some(way)] => {
                EffectKind::Move { is_in: self.word(way, &[("in", true), ("out", false)])? }
            }
            _ if !strangers.is_empty() => return None,
            _ => {
                let choices = "an effect has just one of give, cure, change with by, set with to, and move";
                return self.fault(item.value.span(), |_| choices.into());
            }
        };
        Some((Effect { kind, chance, on: Recipient::Target }, whom))
    }
}
