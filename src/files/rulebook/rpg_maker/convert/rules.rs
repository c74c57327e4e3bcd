//! The head of the rulebook: the engine's own rules, without whatever the project never uses.

use std::collections::BTreeSet;

use super::skills::{MAGICAL, PHYSICAL, Strike};
use super::stats::is_rate;
use super::text::{Fields, Text, field, formula, inline, list, numeric, product};
use super::{Conversion, names};
use crate::files::rulebook::rpg_maker::database::PARAMETERS;
use crate::rules::Name;

/// The engine has none, but a battle that nobody can win must stop.
const ROUND_LIMIT: f64 = 200.0;
/// An enemy's action drops out if its rating is this far below the highest.
const RATING_RANGE: f64 = 3.0;
/// In MV, the most of each parameter.
const MV_MOST: [f64; 8] = [999_999.0, 9_999.0, 999.0, 999.0, 999.0, 999.0, 999.0, 999.0];

fn label(text: &str) -> (String, toml_edit::Value) {
    field("label", names::fitted(text, Name::LONGEST))
}

impl Conversion<'_> {
    pub(super) fn program(&self) -> &'static str {
        if self.database.is_mz { "RPG Maker MZ" } else { "RPG Maker MV" }
    }

    pub(super) fn write_rules(&self, text: &mut Text) {
        text.line(&format!("# Converted from {}. [source], at the end, says what is left out.", self.program()));
        text.fields([field("format", 1), field("name", names::fitted(&self.project.title(), Name::LONGEST))]);
        text.table(&["stats"], self.stat_rules());
        text.table(&["skill_stats"], self.skill_stats().into_iter().map(|(key, usual)| numeric(key, usual)));
        let variables: Vec<_> = self.findings.borrow().variables.keys().copied().collect();
        if !variables.is_empty() {
            text.table(&["variables"], []);
        }
        for shared in variables {
            let (key, value) = (toml_edit::Key::new(self.shared_key(shared)), self.setup.value(shared).unwrap_or(0));
            text.line(&format!("{key} = {value} # {}", shared.title(self.database)));
        }
        self.write_pools(text);
        text.table(&["types"], self.keys.elements.values().map(|key| field(key, inline([]))));
        text.table(&["battle"], self.battle());
        let strikes: BTreeSet<_> = self.usables.iter().map(|(&id, usable)| Strike::of(id, usable)).collect();
        text.table(&["formulas"], strikes.into_iter().map(|it| field(it.name(), self.steps(it).join("\n") + "\n")));
    }

    fn stat_rules(&self) -> Fields {
        let parameter = |(id, &(key, in_formulas, _)): (usize, &(&str, &str, &str))| {
            let least = if self.database.is_mz { id == 0 } else { id != 1 };
            let mut rule = vec![label(&self.database.term(id)), field("whole", true), numeric("min", least.into())];
            rule.extend((!self.database.is_mz).then(|| numeric("max", MV_MOST[id])));
            rule.extend((key != in_formulas).then(|| field("also", list([in_formulas]))));
            field(key, inline(rule))
        };
        let of_traits = self.stats.iter().map(|(&(code, _), stat)| {
            field(
                &stat.key,
                inline([label(&stat.label)].into_iter().chain(is_rate(code).then(|| field("default", 100)))),
            )
        });
        let tp = self.has_tp.then(|| field("max_tp", 100));
        PARAMETERS.iter().enumerate().map(parameter).chain(tp).chain(of_traits).collect()
    }

    /// Each with its default.
    pub(super) fn skill_stats(&self) -> Vec<(&'static str, f64)> {
        let has = |name| self.stat('a', name).is_some();
        let has_reactions = has("cnt") || has("mrf") || has("substitute");
        let usual = [("success", 100.0), ("variance", 0.0), ("critical", 0.0), ("speed", 0.0)];
        let by_need = [("normal_attack", has("attack_speed")), ("physical", has_reactions), ("magical", has_reactions)];
        usual.into_iter().chain(by_need.into_iter().filter(|it| it.1).map(|(key, _)| (key, 0.0))).collect()
    }

    fn write_pools(&self, text: &mut Text) {
        let term = |id, usual: &str| label(&self.database.system.terms.basic.get(id).unwrap_or(usual.to_owned()));
        let regeneration =
            |ceiling: &str, stat| self.share('a', stat).map(|share| format!("floor({ceiling} * {share})"));
        let health = regeneration("a.max_health", "hrg").map(|gain| match self.database.system.opt_slip_death {
            true => gain,
            false => format!("a.hrg ? max({gain}, min(1 - a.health, 0)) : 0"),
        });
        for (pool, label, gain) in
            [("health", term(3, "HP"), health), ("mp", term(5, "MP"), regeneration("a.max_mp", "mrg"))]
        {
            text.table(&["pools", pool], [label].into_iter().chain(gain.map(|it| formula("each_round", it))));
        }
        if self.has_tp {
            let start =
                self.stat('a', "preserve_tp").map_or(String::new(), |it| format!("{it} ? 0 : ")) + "rand(0, 24)";
            let charge = product([Some("50 * ((hurt + overkill) / a.max_health)".to_owned()), self.share('a', "tcr")]);
            let fields = [term(7, "TP"), formula("start", start), formula("when_hurt", format!("floor({charge})"))];
            text.table(
                &["pools", "tp"],
                fields.into_iter().chain(regeneration("100", "trg").map(|it| formula("each_round", it))),
            );
        }
    }

    fn battle(&self) -> Fields {
        let attack_speed = self.stat('a', "attack_speed").map(|it| format!(" + skill.normal_attack * {it}"));
        let order =
            "a.speed + rand(0, 4 + floor(a.speed / 4)) + skill.speed".to_owned() + &attack_speed.unwrap_or_default();
        let cover = |it| format!("{it} && (skill.physical || skill.magical) && b.health < b.max_health / 4");
        let reflect = self.stat('b', "mrf").map(|it| formula("reflect", format!("skill.magical && chance({it})")));
        let fields = [
            Some(formula("order", order)),
            Some(field("ties", "line-up")),
            Some(field("retarget", "first")),
            Some(numeric("weight_window", RATING_RANGE)),
            Some(numeric("round_limit", ROUND_LIMIT)),
            self.stat('a', "tgr").map(|it| formula("aggro", format!("{it} / 100"))),
            self.stat('b', "cnt").map(|it| formula("counter", format!("skill.physical && chance({it})"))),
            reflect.as_ref().map(|_| field("reflector_drains", true)),
            reflect,
            self.stat('a', "substitute").map(|it| formula("cover", cover(it))),
            self.stat('a', "immortal").map(|it| formula("survives", it)),
            (!self.database.is_mz).then(|| field("no_regiving", true)),
        ];
        fields.into_iter().flatten().collect()
    }

    fn steps(&self, strike: Strike) -> Vec<String> {
        let hit_type = strike.hit_type();
        let (accuracy, evasion, defence) = match hit_type {
            PHYSICAL => {
                (self.share('a', "hit").or(Some("0".to_owned())), self.stat('b', "eva"), self.share('b', "pdr"))
            }
            MAGICAL => (None, self.stat('b', "mev"), self.share('b', "mdr")),
            _ => (None, None, None),
        };
        let evasion = evasion.map_or(String::new(), |it| format!(" && !chance({it})"));
        let mut steps =
            vec![format!("hit = chance({}){evasion}", product([Some("skill.success".to_owned()), accuracy]))];
        let gives_anything = |(&id, usable): (&_, &&_)| Strike::of(id, usable) == strike && self.may_need_luck(usable);
        if self.usables.iter().any(gives_anything) {
            steps.push("luck = max(1 + (a.luk - b.luk) / 1000, 0)".to_owned());
        }
        let recovery = self.share('b', "rec");
        let is_heal = match strike {
            Strike::Damage(_) => false,
            Strike::Heal(_) => true,
            Strike::Effects(_) => return [steps, vec!["amount = 0".to_owned()]].concat(),
            Strike::Recovery { is_item, .. } => {
                let amount = product([Some("power".to_owned()), recovery, self.share('a', "pha").filter(|_| is_item)]);
                return [steps, vec![format!("amount = floor({amount})")]].concat();
            }
        };
        let crit =
            self.stat('a', "cri").map(|it| product([Some(it), self.share('b', "cev").map(|it| format!("(1 - {it})"))]));
        steps.extend(crit.iter().map(|chance| format!("crit = skill.critical && chance({chance})")));
        let tripled = crit.map(|_| "(crit ? 3 : 1)".to_owned());
        let base = product([Some("max(power, 0) * type".to_owned()), defence, recovery.filter(|_| is_heal), tripled]);
        steps.extend([format!("base = {base}"), "spread = floor(base * skill.variance / 100)".to_owned()]);
        let varied = "base + (rand(0, spread) + rand(0, spread) - spread)";
        steps.push(match self.stat('b', "guard") {
            // The engine rounds a heal as negative damage, so a half goes down.
            _ if is_heal => format!("amount = ceil({varied} - 0.5)"),
            Some(guard) => {
                let effect = product([Some("2".to_owned()), self.share('b', "grd")]);
                format!("amount = ({varied}) / ({guard} ? {effect} : 1)")
            }
            None => format!("amount = {varied}"),
        });
        steps
    }
}
