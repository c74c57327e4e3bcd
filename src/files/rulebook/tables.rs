//! The top of a rulebook, and its smaller tables. Every name is declared before anything that could use it is read.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::characters::CHARACTER_FIELDS;
use super::faults::Faults;
use super::reader::{Item, Reader};
use super::skills::{KNOWN_FIELDS, NEWER_FIELDS, RETARGETS, SKILL_FIELDS};
use crate::rules::rulebook::catalogue::{Index, is_slip_for};
use crate::rules::rulebook::formula::{self, Scope};
use crate::rules::rulebook::{
    BUILT_IN_STATS, HEALTH, MOST_IN_A_POOL, MOST_POOLS, Pool, Reactions, Rulebook, StatRule, StrikeFormula,
};
use crate::rules::{Name, ROUND_LIMIT, grouped};

/// The newest format of a rulebook.
pub(super) const FORMAT: u32 = 1;
const MOST_ENTRIES: usize = 20_000;
const MOST_STATS: usize = 2_000;
pub(super) const MOST_TYPES: usize = 100;

/// Each table, with how many entries it may have and what they are called.
const TABLES: [(&str, usize, &str); 10] = [
    ("stats", MOST_STATS, "stats"),
    ("skill_stats", MOST_STATS, "skill stats"),
    ("variables", MOST_STATS, "variables"),
    ("pools", MOST_POOLS + 1, "pools, health included"),
    ("types", MOST_TYPES, "types"),
    ("formulas", MOST_ENTRIES, "formulas"),
    ("statuses", 2_000, "statuses"),
    ("skills", MOST_ENTRIES, "skills"),
    ("characters", MOST_ENTRIES, "characters"),
    ("teams", MOST_ENTRIES, "teams"),
];
pub const USUAL_STRIKES: [(&str, &str); 2] = [("attack", "amount = power * type"), ("heal", "amount = power")];

pub fn read(text: &str, file: &str) -> Result<Rulebook, Faults> {
    /// Of a larger file that is not TOML only the first error is kept, since it could have millions.
    const MOST_RECOVERED: usize = 1 << 20;
    let mut reader = Reader::new(text);
    let (table, errors) = match DeTable::parse(text) {
        Ok(table) => (Some(table), Vec::new()),
        Err(error) if text.len() > MOST_RECOVERED => (None, vec![error]),
        Err(_) => {
            let (table, errors) = DeTable::parse_recoverable(text);
            (Some(table), errors)
        }
    };
    errors.iter().take(10 * Faults::MOST).for_each(|error| reader.syntax_error(error));
    if let Some(table) = table {
        let top = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        reader.read_all(&Item { key: "", key_span: 0..0, value: &top, path: String::new() }, errors.is_empty());
    }
    if reader.faults.is_empty() { Ok(reader.book) } else { Err(Faults::new(file, reader.faults)) }
}

impl Reader<'_> {
    fn read_all(&mut self, top: &Item, is_toml: bool) {
        let top = self.entries(top);
        let find = |name: &str| top.iter().find(|item| item.field() == name);
        if let Some(format) = find("format").filter(|it| it.as_number().is_some_and(|it| it > FORMAT.into())) {
            let newer = format!("this Ironroll reads rulebooks up to format {FORMAT}. This one needs a newer Ironroll");
            return self.refuse(format.value.span(), |_| newer);
        }
        let known = || ["format", "name", "battle", "source"].into_iter().chain(TABLES.map(|(name, ..)| name));
        for item in top.iter().filter(|item| known().all(|name| name != item.field())) {
            self.unknown_field(item, "table or field", |_| known().collect());
        }
        for (field, example) in [("format", "format = 1"), ("name", "name = \"My game\"")] {
            if find(field).is_none() && is_toml {
                self.refuse(0..0, |_| format!("a rulebook needs a line such as {example}, before its first table"));
            }
        }
        find("format").and_then(|format| self.whole(format, 1..=FORMAT));
        self.book.name = find("name").and_then(|name| self.line_of_text(name)).unwrap_or_default();

        let mut is_within_limits = true;
        let [stats, skill_stats, variables, pools, types, formulas, statuses, skills, characters, teams] =
            TABLES.map(|(name, most, what)| {
                let entries = find(name).map(|table| self.entries(table)).unwrap_or_default();
                is_within_limits &= self.is_within(&entries, most, what);
                entries
            });
        if !is_within_limits {
            return;
        }
        self.read_stats(&stats);
        self.read_skill_stats(&skill_stats);
        variables.iter().for_each(|variable| self.read_variable(variable));
        self.declare_pools(&pools, &stats);
        self.read_types(&types, &characters);
        self.book.names.statuses = self.declare(&statuses);
        self.book.skill_names = self.declare(&skills);
        self.book.character_names = self.declare(&characters);
        self.book.team_names = self.declare(&teams);

        pools.iter().for_each(|pool| self.read_pool(pool));
        self.read_strikes(&formulas);
        find("battle").inspect(|battle| self.read_battle(battle));
        self.read_statuses(&statuses);
        self.read_skills(&skills);
        self.read_characters(&characters);
        teams.iter().for_each(|team| self.read_team(team));
        find("source").inspect(|source| self.read_origin(source));
        if self.faults.is_empty() {
            self.add_notes();
        }
    }

    /// Names that people see, in the order written.
    fn declare(&mut self, items: &[Item]) -> Index {
        let mut names = Index::default();
        for item in items {
            if let Err(error) = item.key.parse::<Name>() {
                self.refuse(item.key_span.clone(), |_| error.to_string());
            }
            names.add(item.key);
        }
        names
    }

    /// Checks a name that formulas use.
    fn is_word(&mut self, item: &Item, is_taken: bool) -> bool {
        let is_word = item.key.starts_with(|first: char| first.is_alphabetic() || first == '_')
            && item.key.chars().all(|it| it.is_alphanumeric() || it == '_')
            && item.key.chars().count() <= Name::LONGEST;
        let problem = match (is_word, is_taken) {
            (true, false) => return true,
            (true, true) if item.field() == "health" => "is a pool. The stat is max_health",
            (true, true) => "already means something else. Choose another name",
            (false, _) => {
                "cannot be used in a formula. It must be up to 40 letters, digits and _, and begin with a letter"
            }
        };
        self.refuse(item.key_span.clone(), |_| {
            format!("{:?} {problem}", item.key.chars().take(60).collect::<String>())
        });
        false
    }

    fn add_stat(&mut self, name: &str, rule: StatRule) -> usize {
        let stat = self.book.names.stats.add(name);
        self.book.stats.resize(self.book.names.stats.len(), rule);
        stat
    }

    fn read_stats(&mut self, stats: &[Item]) {
        for (name, default) in BUILT_IN_STATS {
            self.add_stat(name, StatRule::with_default(default));
        }
        for item in stats {
            if !self.is_word(item, is_taken_in_a_character(&item.field()) || self.book.names.stats.is_alias(item.key)) {
                continue;
            }
            let stat = self.add_stat(item.key, StatRule::with_default(0.0));
            let mut rule = self.book.stats[stat];
            for field in if item.is_table() { self.entries(item) } else { vec![item.clone()] } {
                match if item.is_table() { field.field() } else { "default".to_owned() }.as_str() {
                    "default" => rule.default = self.number(&field).unwrap_or(0.0),
                    "also" => self.list(&field).iter().for_each(|name| self.add_other_name(name, stat)),
                    "label" => self.read_label(&field, self.book.names.stats[stat].to_owned()),
                    "whole" => rule.is_whole = self.flag(&field),
                    "min" => rule.min = self.number(&field).unwrap_or(rule.min),
                    "max" => rule.max = self.number(&field).unwrap_or(rule.max),
                    _ => self.unknown_field(&field, "field of a stat", |_| {
                        vec!["default", "whole", "min", "max", "also", "label"]
                    }),
                }
            }
            if rule.min > rule.max {
                self.refuse(item.value.span(), |_| format!("its min, {}, is above its max, {}", rule.min, rule.max));
            }
            self.book.stats[stat] = rule;
        }
    }

    fn read_label(&mut self, field: &Item, name: String) {
        let label = self.parsed::<Name>(field);
        self.book.labels.extend(label.map(|label| (name, label.to_string())));
    }

    fn read_variable(&mut self, item: &Item) {
        if self.is_word(item, false) {
            let value = self.number(item).unwrap_or(0.0);
            self.book.names.variables.add(item.key);
            self.book.variables.push(value);
        }
    }

    fn add_other_name(&mut self, name: &Item, stat: usize) {
        let Some(key) = self.text(name) else { return };
        let name = Item { key, key_span: name.value.span(), ..name.clone() };
        if self.is_word(&name, is_taken_in_a_character(&name.field()) || self.book.names.stats.find(key).is_some()) {
            self.book.names.stats.add_alias(key, stat);
        }
    }

    fn read_skill_stats(&mut self, stats: &[Item]) {
        for item in stats {
            let is_taken = |&field: &&str| field == item.field() && !NEWER_FIELDS.contains(&field);
            if self.is_word(item, SKILL_FIELDS.iter().chain(&KNOWN_FIELDS).any(is_taken)) {
                let default = self.number(item).unwrap_or(0.0);
                self.book.names.skill_stats.add(item.key);
                self.book.skill_stats.push(default);
            }
        }
    }

    fn declare_pools(&mut self, pools: &[Item], stats: &[Item]) {
        self.add_pool("health", stats);
        let own: Vec<_> = pools.iter().filter(|pool| pool.field() != "health").cloned().collect();
        self.is_within(&own, MOST_POOLS, "pools besides health");
        for item in &own {
            if self.book.names.stats.find(item.key).is_some() {
                let advice = format!("{0} is a stat too. Call the stat max_{0}, which is the pool's ceiling", item.key);
                self.refuse(item.key_span.clone(), |_| advice);
            } else if self.is_word(item, is_taken_in_a_character(&item.field())) {
                self.add_pool(item.key, stats);
            }
        }
    }

    /// Its ceiling is a stat even if it is not declared as one.
    fn add_pool(&mut self, name: &str, stats: &[Item]) {
        let least = f64::from(self.book.names.pools.add(name) == HEALTH);
        let ceiling = self.add_stat(&format!("max_{name}"), StatRule::with_default(0.0));
        let written = stats.iter().find(|stat| self.book.names.stats.find(stat.key) == Some(ceiling));
        if let Some(stat) = written.filter(|_| self.book.stats[ceiling].default > MOST_IN_A_POOL) {
            self.refuse(stat.value.span(), |_| {
                format!("a pool can hold no more than the limit of {}", grouped(MOST_IN_A_POOL as u64))
            });
        }
        self.book.stats[ceiling] = self.book.stats[ceiling].as_ceiling(least);
        self.book.pools.push(Pool { ceiling, ..Pool::default() });
    }

    fn read_pool(&mut self, item: &Item) {
        let Some(id) = self.book.names.pools.find(item.key) else { return };
        let mut pool = self.book.pools[id].clone();
        for field in self.entries(item) {
            match field.field().as_str() {
                "start" => pool.start = self.formula_up_to(&field, Scope::CHARACTER, MOST_IN_A_POOL),
                "each_round" => pool.each_round = self.formula(&field, Scope::CHARACTER),
                "when_hurt" => pool.when_hurt = self.formula(&field, Scope::WHEN_HURT),
                "absorbs" if id == HEALTH => {
                    self.refuse(field.key_span, |_| "health cannot absorb its own damage".into())
                }
                "label" => self.read_label(&field, self.book.names.pools[id].to_owned()),
                "absorbs" => pool.absorbs = self.flag(&field),
                _ => self.unknown_field(&field, "field of a pool", |_| {
                    vec!["start", "each_round", "when_hurt", "absorbs", "label"]
                }),
            }
        }
        self.book.pools[id] = pool;
    }

    /// A type that only defends needs no line of its own, unless it looks like a slip for another and nobody has it.
    fn read_types(&mut self, types: &[Item], characters: &[Item]) {
        self.book.names.types = self.declare(types);
        let fields = characters.iter().filter_map(|it| it.value.get_ref().as_table()).flatten();
        let lists = fields.filter(|(key, _)| key.get_ref().eq_ignore_ascii_case("types")).map(|(_, list)| list);
        let values = lists.flat_map(|list| list.get_ref().as_array().map_or(std::slice::from_ref(list), |all| all));
        let mut owned = Index::default();
        values.filter_map(|value| value.get_ref().as_str()).for_each(|name| _ = owned.add(name));

        let declared = self.book.names.types.clone();
        for (key, _) in types.iter().filter_map(|it| it.value.get_ref().as_table()).flatten() {
            let (name, known) = (key.get_ref(), &self.book.names.types);
            if known.find(name).is_some() || self.has_given_up() || name.parse::<Name>().is_err() {
                continue;
            } else if known.len() == MOST_TYPES {
                return self.refuse(key.span(), |_| format!("there are more types than the limit of {MOST_TYPES}"));
            } else if owned.find(name).is_some() {
                self.book.names.types.add(name);
            } else if !declared.iter().any(|known| is_slip_for(name, known)) {
                self.book.notes.push(format!("The type {name:?} is in the chart, but no character has it"));
                self.book.names.types.add(name);
            }
        }
        self.book.chart = types.iter().map(|row| self.factors(row)).collect();
        self.book.chart.resize(self.book.names.types.len(), Vec::new());
    }

    fn read_strikes(&mut self, formulas: &[Item]) {
        for (name, text) in USUAL_STRIKES {
            let usual =
                formula::parse(text, format!("the usual formula for {name}"), Scope::STRIKE, &self.book.names).ok();
            self.book.sources.extend(usual.iter().map(|formula| formula.source.clone()));
            self.strike_names.add(name);
            self.strikes.push(usual.map(|formula| StrikeFormula::new(name, formula)));
        }
        ["amount", "hit", "crit"].into_iter().for_each(|step| _ = self.book.names.strike_steps.add(step));
        for item in formulas {
            let strike = self.formula(item, Scope::STRIKE).map(|formula| StrikeFormula::new(item.key, formula));
            let steps = strike.iter().flat_map(|strike| &strike.formula.source.steps);
            if steps.clone().next_back().is_some_and(|last| last.name.is_some())
                && strike.iter().all(|it| it.formula.source.step("amount").is_none())
            {
                self.refuse(item.key_span.clone(), |_| format!("the formula {:?} needs a step amount = …", item.key));
            }
            // An effect that reads a step of a faulty formula has no fault of its own.
            let written = item.as_text().unwrap_or_default().split(['\n', ';']).filter_map(|step| step.split_once('='));
            written.for_each(|(name, _)| _ = self.book.names.strike_steps.add(name));
            let id = self.strike_names.add(item.key);
            self.strikes.resize(self.strike_names.len(), None);
            self.strikes[id] = strike;
        }
    }

    fn read_battle(&mut self, item: &Item) {
        const FIELDS: [&str; 13] = [
            "order",
            "ties",
            "retarget",
            "aggro",
            "weight_window",
            "counter",
            "reflect",
            "cover",
            "survives",
            "no_regiving",
            "reflector_drains",
            "intentions",
            "round_limit",
        ];
        let mut rules = self.book.battle.clone();
        for field in self.entries(item) {
            match field.field().as_str() {
                "order" => rules.order = self.formula(&field, Scope::ORDER),
                "ties" => {
                    rules.shuffles_ties = self.word(&field, &[("shuffle", true), ("line-up", false)]).unwrap_or(true)
                }
                "retarget" => rules.retarget = self.word(&field, &RETARGETS).unwrap_or_default(),
                "aggro" => rules.aggro = self.formula(&field, Scope::CHARACTER).unwrap_or(rules.aggro),
                "weight_window" => {
                    rules.weight_window =
                        field.as_number().filter(|&it| it > 0.0).or_else(|| self.must_be(&field, "a number above 0"))
                }
                "survives" => rules.survives = self.formula(&field, Scope::CHARACTER),
                "no_regiving" => rules.no_regiving = self.flag(&field),
                "reflector_drains" => rules.reflector_drains = self.flag(&field),
                "intentions" => rules.has_intentions = self.flag(&field),
                "round_limit" => rules.round_limit = self.whole(&field, 1..=ROUND_LIMIT).unwrap_or(1),
                _ if self.read_reaction(&field, Scope::AIMED, &mut rules.reactions) => {}
                _ => self.unknown_field(&field, "field of [battle]", |_| FIELDS.to_vec()),
            }
        }
        self.book.battle = rules;
    }

    /// Returns whether the field is a reaction.
    pub(super) fn read_reaction(&mut self, field: &Item, scope: Scope, reactions: &mut Reactions) -> bool {
        let reaction = match field.field().as_str() {
            "counter" => &mut reactions.counter,
            "reflect" => &mut reactions.reflect,
            "cover" => &mut reactions.cover,
            _ => return false,
        };
        *reaction = self.formula(field, scope);
        true
    }
}

/// Whether a word means something of its own in a character's table, or after `a.`.
pub(super) fn is_taken_in_a_character(word: &str) -> bool {
    CHARACTER_FIELDS.contains(&word) || ["health", "has", "is", "allies", "fallen"].contains(&word)
}
