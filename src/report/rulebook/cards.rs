//! The few words on a skill's card.

use super::describe::label;
use crate::analysis::rulebook::StrikeOdds;
use crate::report::{count, rounds};
use crate::rules::rulebook::formula::round;
use crate::rules::rulebook::{Does, EffectKind, HEALTH, Matchup, Middling, Move, PackedSlot, State, Target, Unusable};

/// One move of one character, between two rounds.
#[derive(Clone, Copy)]
pub struct Card<'a> {
    pub matchup: &'a Matchup,
    pub state: &'a State,
    pub chosen: &'a Move,
}

impl Card<'_> {
    /// "≈24 to Wolf; Poison", given the odds of a strike on `target`, whose name is `name`.
    pub fn outline(self, odds: &StrikeOdds, target: PackedSlot, name: &str) -> String {
        let Self { matchup, state, chosen, .. } = self;
        let names = &matchup.book.names;
        let whom = match chosen.target {
            Target::Enemies | Target::Allies | Target::FallenAllies | Target::WholeSide => "all",
            Target::Everyone => "everyone",
            Target::RandomEnemy => "random foes",
            Target::User => "self",
            _ => name,
        };
        let effect = |kind: &EffectKind<_>| match *kind {
            EffectKind::Give { status, .. } => names.statuses[status].to_owned(),
            EffectKind::Cure { status } => format!("cures {}", &names.statuses[status]),
            EffectKind::Change { pool, .. } => format!("changes {}", label(&matchup.book, &names.pools[pool])),
            EffectKind::Set { variable, .. } => format!("sets {}", &names.variables[variable]),
            EffectKind::Move { is_in } => if is_in { "enters" } else { "leaves" }.to_owned(),
        };
        // A skill's own text says what its effects are.
        let effects = chosen.skill.effects.list.iter().filter(|_| chosen.skill.text.is_none());
        let effects = effects.map(|it| effect(&it.kind)).collect::<Vec<_>>().join(", ");
        if chosen.does == Does::Nothing && chosen.skill.text.is_some() {
            return format!("On {whom}");
        } else if chosen.does == Does::Nothing {
            return if effects.is_empty() { "Does nothing".to_owned() } else { format!("On {whom}: {effects}") };
        }
        let (amount, is_usual) = odds.typical();
        let strikes = chosen.strikes(target, state, &mut matchup.calculator(Middling));
        let parts = [
            (!is_usual).then(|| "~".to_owned()),
            (chosen.does == Does::Heal).then(|| "+".to_owned()),
            Some(amount.to_string()),
            (chosen.skill.pool != HEALTH)
                .then(|| format!(" {}", label(&matchup.book, &names.pools[chosen.skill.pool]))),
            (strikes != 1.0).then(|| format!(" ×{strikes}")),
            Some(format!(" to {whom}")),
            (chosen.does == Does::Drain).then(|| "; drains".to_owned()),
            (!effects.is_empty()).then(|| format!("; {effects}")),
        ];
        parts.into_iter().flatten().collect()
    }

    fn cost_in(self, pool: usize) -> Option<String> {
        let (_, cost) = self.chosen.cost.iter().find(|(paid_from, _)| *paid_from == pool)?;
        let amount = round(self.matchup.calculator(Middling).value(cost, self.state));
        Some(format!(
            "{}{amount} {}",
            if cost.has_luck() { "~" } else { "" },
            label(&self.matchup.book, &self.matchup.book.names.pools[pool])
        ))
    }

    /// "5 MP · 2 left", or "Free".
    pub fn cost(self) -> String {
        match self.chosen.skill.cooldown {
            0 => self.price(),
            rounds => format!("{}, then waits {rounds}", self.price()),
        }
    }

    /// The same without its cooldown.
    pub fn price(self) -> String {
        let Self { state, chosen, .. } = self;
        let uses = chosen.uses.zip(chosen.skill.uses).map(|(used, most)| f64::from(most) - state.values[used]);
        let left = chosen.stock.map(|stock| state.values[stock]).into_iter().chain(uses).reduce(f64::min);
        let pools = chosen.cost.iter().filter_map(|&(pool, _)| self.cost_in(pool));
        let prices: Vec<_> = pools.chain(left.map(|left| format!("{left} left"))).collect();
        if prices.is_empty() { "Free".to_owned() } else { prices.join(" · ") }
    }

    /// Why it cannot be used.
    pub fn objection(self, why: Unusable) -> String {
        match why {
            Unusable::Cost(pool) => format!("Needs {}", self.cost_in(pool).unwrap_or_default()),
            Unusable::Cooldown => {
                let wait = self.chosen.wait.map_or(0.0, |wait| self.state.values[wait]);
                format!("Ready in {}", rounds(wait as usize))
            }
            Unusable::NoUses => format!("Only {}", count(self.chosen.skill.uses.unwrap_or(0) as usize, "use", "uses")),
            Unusable::NoStock => "None left".to_owned(),
            Unusable::Condition => "Condition not met".to_owned(),
            Unusable::Fallen | Unusable::Interrupted | Unusable::MustSkip => "Cannot act".to_owned(),
        }
    }
}
