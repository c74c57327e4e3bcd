//! Parameters and traits as stats. Every rate is a percentage, as it is in the editor.

use std::collections::BTreeMap;

use super::text::{Fields, inline, numeric, unless_empty};
use super::{Conversion, names};
use crate::files::rulebook::rpg_maker::battler::Traits;
use crate::files::rulebook::rpg_maker::database::{DEATH, PARAMETERS, Trait, code};

/// A trait's code and id.
pub type TraitId = (u32, usize);

pub const REFLECTION: usize = 5;
pub const GUARD_FLAG: TraitId = (code::SPECIAL_FLAG, 1);

/// The stats that traits make, with their labels.
#[rustfmt::skip]
const FIXED: [(TraitId, &str, &str); 24] = [
    ((code::EX_PARAMETER, 0), "hit", "Hit rate"),
    ((code::EX_PARAMETER, 1), "eva", "Evasion"),
    ((code::EX_PARAMETER, 2), "cri", "Critical rate"),
    ((code::EX_PARAMETER, 3), "cev", "Critical evasion"),
    ((code::EX_PARAMETER, 4), "mev", "Magic evasion"),
    ((code::EX_PARAMETER, REFLECTION), "mrf", "Magic reflection"),
    ((code::EX_PARAMETER, 6), "cnt", "Counter attack"),
    ((code::EX_PARAMETER, 7), "hrg", "HP regeneration"),
    ((code::EX_PARAMETER, 8), "mrg", "MP regeneration"),
    ((code::EX_PARAMETER, 9), "trg", "TP regeneration"),
    ((code::SP_PARAMETER, 0), "tgr", "Target rate"),
    ((code::SP_PARAMETER, 1), "grd", "Guard effect"),
    ((code::SP_PARAMETER, 2), "rec", "Recovery effect"),
    ((code::SP_PARAMETER, 3), "pha", "Pharmacology"),
    ((code::SP_PARAMETER, 4), "mcr", "MP cost rate"),
    ((code::SP_PARAMETER, 5), "tcr", "TP charge rate"),
    ((code::SP_PARAMETER, 6), "pdr", "Physical damage"),
    ((code::SP_PARAMETER, 7), "mdr", "Magical damage"),
    ((code::ATTACK_SPEED, 0), "attack_speed", "Attack speed"),
    ((code::ATTACK_TIMES, 0), "extra_attacks", "Extra attacks"),
    (GUARD_FLAG, "guard", "Guard"),
    ((code::SPECIAL_FLAG, 2), "substitute", "Substitute"),
    ((code::SPECIAL_FLAG, 3), "preserve_tp", "Preserve TP"),
    ((code::STATE_RESIST, DEATH), "immortal", "Immortal"),
];

pub struct TraitStat {
    pub key: String,
    pub label: String,
}

/// Only those that some battler or state changes.
pub type TraitStats = BTreeMap<TraitId, TraitStat>;

/// Whether traits of this code multiply, from 100%. The others add up, from 0.
pub fn is_rate(code: u32) -> bool {
    matches!(code, code::SP_PARAMETER | code::DEBUFF_RATE | code::STATE_RATE)
}

/// The trait that an ex-parameter or an sp-parameter of this name is.
pub fn named(name: &str) -> Option<TraitId> {
    FIXED.iter().find(|&&(_, key, _)| key == name).map(|&(id, ..)| id)
}

fn id_of(it: &Trait) -> TraitId {
    (it.code, if matches!(it.code, code::ATTACK_SPEED | code::ATTACK_TIMES) { 0 } else { it.data_id })
}

/// What some traits add to a stat, or multiply it by. `None` if they leave it as it is.
fn change(traits: &[Trait], id @ (code, data_id): TraitId) -> Option<f64> {
    let (value, neutral) = match code {
        _ if is_rate(code) => (traits.product(code, data_id), 1.0),
        code::EX_PARAMETER => (100.0 * traits.sum(code, data_id), 0.0),
        code::SPECIAL_FLAG | code::STATE_RESIST => (traits.has(code, data_id).into(), 0.0),
        _ => (traits.iter().filter(|it| id_of(it) == id).map(|it| it.value).sum(), 0.0),
    };
    (value != neutral).then_some(value)
}

pub fn in_use(conversion: &Conversion) -> TraitStats {
    let (database, mut stats, mut taken) = (conversion.database, TraitStats::new(), names::Taken::default());
    for it in conversion.all_traits() {
        let id @ (code, data_id) = id_of(it);
        if stats.contains_key(&id) || change(&[*it], id).is_none() {
            continue;
        }
        let (key, label) = match (code, FIXED.iter().find(|&&(fixed, ..)| fixed == id)) {
            (code::EX_PARAMETER, Some(&(_, key, label))) if data_id < 2 => {
                (key.to_owned(), database.system.terms.params.get(8 + data_id).unwrap_or(label.to_owned()))
            }
            (_, Some(&(_, key, label))) => (key.to_owned(), label.to_owned()),
            (code::DEBUFF_RATE, _) if conversion.buffs.contains(&(data_id, false)) => {
                (format!("{}_debuff", PARAMETERS[data_id].1), format!("{} debuff rate", database.term(data_id)))
            }
            (code::STATE_RATE, _) if data_id == DEATH || conversion.states.contains_key(&data_id) => {
                let name = database.states.name(data_id);
                let word =
                    names::word(&name).filter(|word| !word.starts_with("state_") && taken.0.insert(word.clone()));
                (format!("{}_rate", word.unwrap_or(format!("state_{data_id}"))), format!("{name} rate"))
            }
            _ => continue,
        };
        stats.insert(id, TraitStat { key, label });
    }
    stats
}

impl Conversion<'_> {
    /// Such as `a.hit`, if anyone has it.
    pub(super) fn stat(&self, who: char, name: &str) -> Option<String> {
        Some(format!("{who}.{}", self.stats.get(&named(name)?)?.key))
    }

    /// Such as `(b.pdr / 100)`, if anyone has it.
    pub(super) fn share(&self, who: char, name: &str) -> Option<String> {
        self.share_by_id(who, named(name)?)
    }

    pub(super) fn share_by_id(&self, who: char, id: TraitId) -> Option<String> {
        Some(format!("({who}.{} / 100)", self.stats.get(&id)?.key))
    }

    /// A battler's own value of each stat that its traits change.
    pub(super) fn trait_values(&self, traits: &[Trait]) -> Fields {
        let value = |(id, stat, value): (TraitId, &TraitStat, f64)| {
            numeric(&stat.key, if is_rate(id.0) { 100.0 * value } else { value })
        };
        self.changes(traits).map(value).collect()
    }

    /// A status's `add` and `multiply`. `more` are further factors.
    pub(super) fn trait_changes(&self, traits: &[Trait], more: Fields) -> Fields {
        let of_kind = |wanted: bool| {
            let changes = self.changes(traits).filter(move |(id, ..)| is_rate(id.0) == wanted);
            changes.map(|(_, stat, value)| numeric(&stat.key, value))
        };
        let multiply = parameter_rates(traits).into_iter().chain(of_kind(true)).chain(more);
        [unless_empty("add", inline(of_kind(false))), unless_empty("multiply", inline(multiply))]
            .into_iter()
            .flatten()
            .collect()
    }

    fn changes(&self, traits: &[Trait]) -> impl Iterator<Item = (TraitId, &TraitStat, f64)> {
        let ids: std::collections::BTreeSet<_> = traits.iter().map(id_of).collect();
        ids.into_iter().filter_map(move |id| Some((id, self.stats.get(&id)?, change(traits, id)?)))
    }

    /// The factor of each element that some traits change.
    pub(super) fn element_rates(&self, traits: &[Trait]) -> Fields {
        let rate = |id: usize| (id, traits.product(code::ELEMENT_RATE, id));
        let rates = traits.ids(code::ELEMENT_RATE).into_iter().map(rate).filter(|&(_, rate)| rate != 1.0);
        rates.filter_map(|(id, rate)| Some(numeric(self.keys.elements.get(&id)?, rate))).collect()
    }

    /// The keys of the states that some traits resist.
    pub(super) fn resisted(&self, traits: &[Trait]) -> Vec<&String> {
        traits.ids(code::STATE_RESIST).iter().filter_map(|id| self.keys.states.get(id)).collect()
    }
}

/// The factor of each parameter that some traits change.
pub fn parameter_rates(traits: &[Trait]) -> Fields {
    let rates = PARAMETERS.iter().enumerate().map(|(id, (key, ..))| (key, traits.product(code::PARAMETER, id)));
    rates.filter(|&(_, rate)| rate != 1.0).map(|(key, rate)| numeric(key, rate)).collect()
}
