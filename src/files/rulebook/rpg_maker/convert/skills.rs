//! Skills and items. Some of a skill depends on its user, whose own entry for it then has the difference.

use std::collections::BTreeSet;

use toml_edit::Value;

use super::left_out::Bearer;
use super::text::{Fields, Text, field, formula, inline, list, numeric, product, tidy};
use super::{Conversion, Use};
use crate::files::rulebook::rpg_maker::battler::{Battler, Traits};
use crate::files::rulebook::rpg_maker::database::{ATTACK, Command, DEATH, Effect, Trait, Usable, code};
use crate::files::rulebook::rpg_maker::events::{self, Step};
use crate::rules::rulebook::MOST_STRIKES;

pub const PHYSICAL: u32 = 1;
pub const MAGICAL: u32 = 2;
const NO_SCOPE: u32 = 0;
const ANY_ALLY: u32 = 12;

/// Which of the rulebook's formulas a skill has. Each number is a hit type.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strike {
    Damage(u32),
    Heal(u32),
    /// It has no damage, and its effect Recover HP is its amount, so that the computer sees it as a heal.
    Recovery {
        hit_type: u32,
        is_item: bool,
    },
    Effects(u32),
}

impl Strike {
    pub fn of(id: Use, usable: &Usable) -> Self {
        let hit_type = if usable.hit_type > MAGICAL { 0 } else { usable.hit_type };
        match usable.damage.kind {
            _ if usable.scope == NO_SCOPE => Self::Effects(0),
            1 | 2 | 5 | 6 => Self::Damage(hit_type),
            3 | 4 => Self::Heal(hit_type),
            _ if main_recovery(usable).is_some() => Self::Recovery { hit_type, is_item: matches!(id, Use::Item(_)) },
            _ => Self::Effects(hit_type),
        }
    }

    pub fn hit_type(self) -> u32 {
        let (Self::Damage(hit_type) | Self::Heal(hit_type) | Self::Recovery { hit_type, .. } | Self::Effects(hit_type)) =
            self;
        hit_type
    }

    /// Such as "magical damage".
    pub fn name(self) -> String {
        let what = match self {
            Self::Damage(_) => "damage",
            Self::Heal(_) => "healing",
            Self::Recovery { is_item: false, .. } => "recovery",
            Self::Recovery { is_item: true, .. } => "recovery by item",
            Self::Effects(_) => "effects",
        };
        format!("{} {what}", ["certain", "physical", "magical"][self.hit_type() as usize])
    }
}

/// The place of an effect Recover HP that gives the same if it comes before all the others.
fn main_recovery(usable: &Usable) -> Option<usize> {
    use Effect as E;
    let is_passed = |it: &Effect| matches!(it.code, E::RECOVER_MP | E::GAIN_TP | E::REMOVE_STATE | E::REMOVE_DEBUFF);
    let place = usable.effects.iter().position(|it| !is_passed(it))?;
    let Effect { code, value1, value2, .. } = usable.effects[place];
    (code == E::RECOVER_HP && value1 >= 0.0 && value2 >= 0.0 && !(1..=6).contains(&usable.damage.kind)).then_some(place)
}

/// "b.max_health * 0.4 + 20".
fn recovery(ceiling: &str, effect: Effect) -> String {
    match [effect.value1, effect.value2].map(tidy) {
        [0.0, flat] => flat.to_string(),
        [share, 0.0] => format!("b.{ceiling} * {share}"),
        [share, flat] => format!("b.{ceiling} * {share} + {flat}"),
    }
}

/// Whoever uses a skill.
#[derive(Clone, Copy)]
struct User<'a> {
    is_actor: bool,
    /// `None` for the skill as it is written for everyone.
    battler: Option<&'a Battler<'a>>,
}

impl Conversion<'_> {
    pub(super) fn write_skills(&self, text: &mut Text) {
        let usual = self.skill_stats();
        for (&id, usable) in &self.usables {
            let is_usual = |(key, value): &(String, Value)| match key.as_str() {
                "target" => value.as_str() == Some("enemy"),
                "times" | "usable" => value.as_integer() == Some(1),
                "cost" => value.as_inline_table().is_some_and(|it| it.is_empty()),
                "effects" => value.as_array().is_some_and(|it| it.is_empty()),
                _ => usual.iter().any(|&(stat, usual)| stat == key && value.as_integer() == Some(usual as i64)),
            };
            text.table(
                &["skills", &self.keys.usables[&id]],
                self.plain_skill(id).into_iter().filter(|it| !is_usual(it)),
            );
            self.note_tags(&usable.note, &self.place_of(id), [Bearer::Use(id)]);
        }
    }

    pub(super) fn place_of(&self, id: Use) -> String {
        match id {
            Use::Skill(id) => self.database.skills.place(id),
            Use::Item(id) => self.database.items.place(id),
        }
    }

    fn file_of(&self, id: Use) -> String {
        if let Use::Skill(_) = id { self.database.skills.file() } else { self.database.items.file() }
    }

    /// As it is for a user without traits, on a side that has it.
    fn plain_skill(&self, id: Use) -> Fields {
        let mut actors = self.battlers.iter().take_while(|it| it.is_actor());
        let is_known = |it: &Battler| it.skills.iter().any(|known| Use::Skill(known.id) == id);
        self.skill(id, User { is_actor: matches!(id, Use::Item(_)) || actors.any(is_known), battler: None })
    }

    /// The fields in which a battler's own version of a skill differs.
    pub(super) fn overrides(&self, id: usize, battler: &Battler) -> Fields {
        let plain = self.plain_skill(Use::Skill(id));
        let mut own = self.skill(Use::Skill(id), User { is_actor: battler.is_actor(), battler: Some(battler) });
        own.retain(|(key, value)| {
            !plain.iter().any(|(its, usual)| its == key && usual.to_string() == value.to_string())
        });
        own
    }

    /// Every field that can differ between users is given, even at its default.
    fn skill(&self, id: Use, user: User) -> Fields {
        let (usable, strike) = (self.usables[&id], Strike::of(id, self.usables[&id]));
        let is_attack = id == Use::Skill(user.battler.map_or(ATTACK, |it| it.attack));
        // The engine finds no target for an enemy with this scope.
        let scope = if usable.scope == ANY_ALLY && !user.is_actor { NO_SCOPE } else { usable.scope };
        let target = match scope {
            1 => "enemy",
            2 => "enemies",
            3..=6 => "random enemy",
            7 => "ally",
            8 => "allies",
            9 => "fallen ally",
            10 => "fallen allies",
            ANY_ALLY => "any ally",
            13 => "whole side",
            14 => "everyone",
            _ => "self",
        };
        let mut fields = vec![field("target", target)];
        fields.extend((4..=6).contains(&scope).then(|| numeric("picks", (scope - 2).into())));
        fields.push(field("formula", strike.name()));
        fields.extend(self.amount(id, strike, user));
        let repeats = usable.repeats.unwrap_or(1.0).clamp(0.0, MOST_STRIKES.into()).floor();
        fields.push(match self.stat('a', "extra_attacks").filter(|_| is_attack) {
            _ if scope == NO_SCOPE && usable.scope != NO_SCOPE => field("times", 0),
            Some(extra) => formula("times", format!("{repeats} + max({extra}, 0)")),
            None => numeric("times", repeats),
        });
        if let Use::Skill(skill) = id {
            fields.extend([
                field("cost", self.cost(usable, user)),
                formula("usable", self.condition(skill, usable, user)),
            ]);
        }
        let has_damage = matches!(strike, Strike::Damage(_) | Strike::Heal(_));
        let stat = |key: &str| match key {
            "success" => usable.success_rate.filter(|_| usable.scope != NO_SCOPE).unwrap_or(100.0),
            "variance" if has_damage => usable.damage.variance,
            "critical" => (has_damage && usable.damage.critical).into(),
            "speed" => usable.speed,
            "normal_attack" => is_attack.into(),
            "physical" => (strike.hit_type() == PHYSICAL).into(),
            "magical" => (strike.hit_type() == MAGICAL).into(),
            _ => 0.0,
        };
        fields.extend(self.skill_stats().into_iter().map(|(key, _)| numeric(key, stat(key))));
        fields.push(field("effects", list(self.effects(id, strike, user))));
        fields
    }

    /// `does`, `pool`, `power` and `type`.
    fn amount(&self, id: Use, strike: Strike, user: User) -> Fields {
        let (usable, damage) = (self.usables[&id], &self.usables[&id].damage);
        let does = match (strike, damage.kind) {
            (Strike::Effects(_), _) => return Vec::new(),
            (Strike::Recovery { .. }, _) => {
                let power = main_recovery(usable).map(|place| recovery("max_health", usable.effects[place]));
                return vec![field("does", "heal"), formula("power", power.unwrap_or_default())];
            }
            (Strike::Heal(_), _) => "heal",
            (_, 5 | 6) => "drain",
            _ => "damage",
        };
        let mut power = self.translate(id, user.is_actor);
        let element = match (usize::try_from(damage.element_id), user.battler) {
            (Ok(element), _) => Some(element),
            (Err(_), None) => None,
            (Err(_), Some(battler)) => {
                self.attack_element(battler).map_err(|rate| power.multiply(&rate)).unwrap_or(None)
            }
        };
        let is_hostile = matches!(usable.scope, 1..=6 | 14);
        let fields = [
            (does != "damage" || !is_hostile).then(|| field("does", does)),
            damage.kind.is_multiple_of(2).then(|| field("pool", "mp")),
            Some(formula("power", power.text())),
            element.and_then(|it| self.keys.elements.get(&it)).map(|key| field("type", key)),
        ];
        fields.into_iter().flatten().collect()
    }

    /// The one element of a battler's attacks, or if it can have several, a formula for the highest of their rates.
    fn attack_element(&self, battler: &Battler) -> Result<Option<usize>, String> {
        let own = battler.traits.ids(code::ATTACK_ELEMENT);
        let mut by_states = Vec::new();
        for (state, traits) in self.states_of(battler.is_actor()) {
            let more = &traits.ids(code::ATTACK_ELEMENT) - &own;
            by_states.extend(
                more.into_iter().filter_map(|it| Some((self.has_state('a', state)?, self.element_rate('b', it)))),
            );
        }
        if own.len() <= 1 && by_states.is_empty() {
            return Ok(own.first().copied());
        }
        let held: Vec<_> = by_states.iter().map(|(has, _)| has.as_str()).collect();
        let without_any = own.is_empty().then(|| format!("!({})", held.join(" || ")));
        let rates = own.iter().map(|&it| self.element_rate('b', it)).chain(without_any);
        let rates: Vec<_> = rates.chain(by_states.iter().map(|(has, rate)| format!("{has} * {rate}"))).collect();
        Err(format!("max({})", rates.join(", ")))
    }

    fn cost(&self, skill: &Usable, user: User) -> Value {
        let changes_cost = |traits: &[Trait]| traits.product(code::SP_PARAMETER, 4) != 1.0;
        let has_rate =
            |it: &Battler| changes_cost(&it.traits) || self.states_of(it.is_actor()).any(|it| changes_cost(it.1));
        let mp = match self.share('a', "mcr").filter(|_| user.battler.is_some_and(has_rate)) {
            Some(rate) => format!("floor({} * {rate})", tidy(skill.mp_cost)),
            None => tidy(skill.mp_cost.floor()).to_string(),
        };
        let costs = [
            (skill.mp_cost > 0.0).then(|| formula("mp", mp)),
            (skill.tp_cost > 0.0).then(|| numeric("tp", skill.tp_cost)),
        ];
        inline(costs.into_iter().flatten())
    }

    fn condition(&self, id: usize, skill: &Usable, user: User) -> String {
        let seals = self.states.iter().filter(|(_, it)| it.state.traits.seal(id, skill));
        let free: Vec<_> = seals.filter_map(|(&state, _)| Some(format!("!{}", self.has_state('a', state)?))).collect();
        match user.battler {
            Some(battler) if !battler.can_use(id, skill) => "0".to_owned(),
            _ if free.is_empty() => "1".to_owned(),
            _ => free.join(" && "),
        }
    }

    /// Whether any of its effects can depend on Luck.
    pub(super) fn may_need_luck(&self, usable: &Usable) -> bool {
        let has_attack_states = || self.all_traits().any(|it| it.code == code::ATTACK_STATE);
        usable.effects.iter().any(|effect| match (effect.code, effect.data_id) {
            (Effect::ADD_STATE, 0) => has_attack_states(),
            (Effect::ADD_STATE, _) => matches!(usable.hit_type, PHYSICAL | MAGICAL),
            (code, _) => code == Effect::ADD_DEBUFF,
        })
    }

    fn effects(&self, id: Use, strike: Strike, user: User) -> Vec<Value> {
        let (usable, mut all) = (self.usables[&id], Vec::new());
        let main = main_recovery(usable).filter(|_| matches!(strike, Strike::Recovery { .. }));
        for (place, &effect) in usable.effects.iter().enumerate() {
            if effect.code == Effect::COMMON_EVENT {
                self.leave_out_common_event(id, effect.data_id);
            } else if usable.scope != NO_SCOPE && Some(place) != main {
                all.extend(self.effect(id, place, user));
            }
        }
        if self.has_tp && usable.tp_gain > 0.0 && usable.scope != NO_SCOPE {
            let gain = tidy(usable.tp_gain.floor());
            let by = self.share('a', "tcr").map_or(gain.to_string(), |rate| format!("floor({gain} * {rate})"));
            all.push(vec![field("change", "tp"), formula("by", by), field("on", "user")]);
        }
        all.into_iter().map(inline).collect()
    }

    fn effect(&self, id: Use, place: usize, user: User) -> Vec<Fields> {
        let (usable, effect) = (self.usables[&id], self.usables[&id].effects[place]);
        let (percent, luck) = (|share: f64| Some(tidy(100.0 * share).to_string()), || Some("luck".to_owned()));
        let rate = |code, id| self.share_by_id('b', (code, id));
        let change = |pool: &str, by: String| vec![field("change", pool), formula("by", by)];
        let recover = |pool: &str| {
            let amount = recovery(&format!("max_{pool}"), effect);
            let is_whole = effect.value1 == 0.0 && effect.value2.fract() == 0.0;
            let by = match product([
                self.share('b', "rec"),
                self.share('a', "pha").filter(|_| matches!(id, Use::Item(_))),
            ]) {
                rates if rates == "1" && is_whole => amount,
                rates if rates == "1" => format!("floor({amount})"),
                rates => format!("floor(({amount}) * {rates})"),
            };
            vec![change(pool, by)]
        };
        let buff = |is_up: bool, key: &str, more: Fields| {
            self.keys
                .buffs
                .get(&(effect.data_id, is_up))
                .map(|it| [vec![field(key, it)], more].concat())
                .into_iter()
                .collect()
        };
        let leave_out = |what: &str| {
            self.leave_out(format!("The effect {what} does nothing here"), &self.place_of(id), [Bearer::Use(id)]);
            Vec::new()
        };
        match (effect.code, effect.data_id) {
            (Effect::RECOVER_HP, _) => recover("health"),
            (Effect::RECOVER_MP, _) => recover("mp"),
            (Effect::GAIN_TP, _) if self.has_tp => vec![change("tp", tidy(effect.value1.floor()).to_string())],
            (Effect::ADD_STATE, 0) => {
                let give = |(state, chance): (usize, String)| {
                    let factors =
                        [Some(chance), Some(tidy(effect.value1).to_string()), rate(code::STATE_RATE, state), luck()];
                    self.add_state(state, product(factors))
                };
                user.battler.into_iter().flat_map(|it| self.attack_states(it)).flat_map(give).collect()
            }
            (Effect::ADD_STATE, state) => {
                self.check_reference(
                    &self.database.states,
                    state,
                    &self.file_of(id),
                    &self.place_of(id),
                    [Bearer::Use(id)],
                );
                let is_certain = !matches!(usable.hit_type, PHYSICAL | MAGICAL);
                let rates = [rate(code::STATE_RATE, state), luck()].into_iter().filter(|_| !is_certain);
                self.add_state(state, product([percent(effect.value1)].into_iter().chain(rates)))
            }
            (Effect::REMOVE_STATE, DEATH) if matches!(usable.scope, 9 | 10 | 12 | 13) => {
                // A revival gives 1 HP, unless something has raised the target already.
                let is_raised =
                    usable.damage.kind == 3 || usable.effects[..place].iter().any(|it| it.code == Effect::RECOVER_HP);
                let by = if usable.scope <= 10 && !is_raised { "1" } else { "b.health == 0" };
                vec![with_chance(change("health", by.to_owned()), product([percent(effect.value1)]))]
            }
            (Effect::REMOVE_STATE, state) => {
                let cure = |key| with_chance(vec![field("cure", key)], product([percent(effect.value1)]));
                self.keys.states.get(&state).map(cure).into_iter().collect()
            }
            (Effect::ADD_BUFF, _) => buff(true, "give", vec![numeric("rounds", effect.value1)]),
            (Effect::ADD_DEBUFF, parameter) => {
                let chance = product([percent(1.0), rate(code::DEBUFF_RATE, parameter), luck()]);
                buff(false, "give", with_chance(vec![numeric("rounds", effect.value1)], chance))
            }
            (Effect::REMOVE_BUFF, _) => buff(true, "cure", Vec::new()),
            (Effect::REMOVE_DEBUFF, _) => buff(false, "cure", Vec::new()),
            // An enemy who flees no longer has to be beaten. The party's own flight is neither a win nor a loss.
            (Effect::ESCAPE, 0) if user.is_actor == matches!(usable.scope, 1..=6) => vec![vec![field("move", "out")]],
            (Effect::ESCAPE, 0) => leave_out("Escape, on an actor,"),
            (Effect::GROW, _) => leave_out("Grow"),
            (Effect::LEARN_SKILL, _) => leave_out("Learn Skill"),
            _ => Vec::new(),
        }
    }

    /// Each state that a battler's attacks can give, with its chance.
    fn attack_states(&self, battler: &Battler) -> Vec<(usize, String)> {
        let sources = || {
            let by_states = self.states_of(battler.is_actor()).map(|(id, traits)| (self.has_state('a', id), traits));
            [(None, &battler.traits[..])].into_iter().chain(by_states)
        };
        let mut all = Vec::new();
        for state in sources().flat_map(|(_, traits)| traits.ids(code::ATTACK_STATE)).collect::<BTreeSet<_>>() {
            let givers = || sources().filter(|(_, traits)| traits.has(code::ATTACK_STATE, state));
            let term = |(has, traits): (_, &[Trait])| {
                product([Some(tidy(100.0 * traits.sum(code::ATTACK_STATE, state)).to_string()), has])
            };
            let sum = match &givers().map(term).collect::<Vec<_>>()[..] {
                [only] => only.clone(),
                several => format!("({})", several.join(" + ")),
            };
            // The engine rolls once for each trait, each time with the sum of them all.
            for (place, (has, traits)) in givers().enumerate() {
                let is_implied = place == 0 && givers().nth(1).is_none();
                let rolls = traits.with(code::ATTACK_STATE).filter(|it| it.data_id == state);
                all.extend(rolls.map(|_| (state, product([Some(sum.clone()), has.clone().filter(|_| !is_implied)]))));
            }
        }
        all
    }

    /// The effects that add a state with this chance.
    pub(super) fn add_state(&self, state: usize, chance: String) -> Vec<Fields> {
        if state == DEATH {
            let chance = product([Some(chance), self.stat('b', "immortal").map(|it| format!("!{it}"))]);
            return vec![with_chance(vec![field("change", "health"), formula("by", "-b.health")], chance)];
        }
        let Some((key, reached)) = self.keys.states.get(&state).zip(self.states.get(&state)) else { return Vec::new() };
        // A state that restricts, and ends by restriction, ends itself. Its holder still loses the turn.
        let ends_itself = reached.state.restriction > 0 && reached.state.remove_by_restriction;
        [with_chance(vec![field("give", key)], chance)]
            .into_iter()
            .chain(ends_itself.then(|| vec![field("cure", key)]))
            .collect()
    }

    fn leave_out_common_event(&self, id: Use, event: usize) {
        let (events, place, bearers) = (&self.database.common_events, self.place_of(id), [Bearer::Use(id)]);
        self.check_reference(events, event, &self.file_of(id), &place, bearers);
        for line in events::steps(events.get(event).map_or(&[] as &[Command], |it| &it.list), self.database) {
            let what = format!("Its common event {} is not run", events.title(event));
            match line.step {
                Step::Set { range, .. } => self.leave_out_if_read(range, what, &place, Bearer::Use(id)),
                _ => return self.leave_out(what, &place, bearers),
            }
        }
    }
}

fn with_chance(mut effect: Fields, chance: String) -> Fields {
    effect.extend((chance != "100").then(|| formula("chance", chance)));
    effect
}
