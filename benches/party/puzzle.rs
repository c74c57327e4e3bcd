//! The best play in a small fight against a script, by value iteration. It shares no code with the game.
//!
//! It knows only the skills and statuses of `tests/cases/rulebooks/best-play.json`, each by its name.

use std::collections::HashMap;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use toml::{Table, Value};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Body {
    health: i32,
    mp: i32,
    /// A bit for each of its skills that can be used only once, and has been.
    spent: u8,
    poison: bool,
    strong: bool,
    weak: bool,
    braced: bool,
    /// The rounds that these have left.
    asleep: u8,
    charged: u8,
    thorny: u8,
    /// Whether it has lost this round's order.
    interrupted: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    bodies: [Body; 3],
    potions: i32,
}

struct Character {
    is_hero: bool,
    health: i32,
    atk: f64,
    mp: i32,
    speed: f64,
    /// Each with its weight.
    skills: Vec<(String, f64)>,
}

/// A skill, and its target if a player chose one.
type Order = Option<(usize, Option<usize>)>;
type Outcomes = Vec<(State, f64)>;

pub struct Puzzle {
    characters: Vec<Character>,
    potions: i32,
    healing: f64,
    nuke_bonus: f64,
}

fn number(value: Option<&Value>) -> f64 {
    value.and_then(|it| it.as_float().or(it.as_integer().map(|whole| whole as f64))).unwrap_or(0.0)
}

/// A rulebook like `text`, with other health, attack, mana and potions.
pub fn varied(text: &str, random: &mut ChaCha8Rng) -> String {
    let mut book: Table = text.parse().expect("TOML");
    for (_, character) in book["characters"].as_table_mut().expect("a table") {
        for (stat, reach, least) in [("max_health", 3, 4), ("atk", 1, 2), ("max_mp", 1, 0)] {
            if let Some(Value::Integer(value)) = character.get_mut(stat) {
                *value = (*value + random.random_range(-reach..=reach)).max(least);
            }
        }
    }
    let items = Table::from_iter([("Potion".to_owned(), Value::Integer(random.random_range(0..=1)))]);
    book["teams"]["Party"].as_table_mut().expect("a table").insert("items".to_owned(), items.into());
    book.to_string()
}

impl Puzzle {
    pub fn read(text: &str) -> Self {
        let book: Table = text.parse().expect("TOML");
        let skill = |entry: &Value| match entry.as_str() {
            Some(name) => (name.to_owned(), 1.0),
            None => (entry["skill"].as_str().expect("a name").to_owned(), number(entry.get("weight")).max(1.0)),
        };
        let character = |(name, it): (&String, &Value)| {
            let [health, atk, mp, speed] = ["max_health", "atk", "max_mp", "speed"].map(|stat| number(it.get(stat)));
            let (is_hero, own) = (name.starts_with('H'), it["skills"].as_array().expect("a list").iter().map(skill));
            let skills = own.chain(is_hero.then(|| ("Potion".to_owned(), 0.0))).collect();
            Character { is_hero, health: health as i32, atk, mp: mp as i32, speed, skills }
        };
        let power = |skill: &str| book["skills"].get(skill).and_then(|it| it.get("power"));
        Self {
            characters: book["characters"].as_table().expect("a table").iter().map(character).collect(),
            potions: number(book["teams"]["Party"].get("items").and_then(|items| items.get("Potion"))) as i32,
            healing: number(power("Heal")),
            nuke_bonus: power("Nuke").and_then(|it| it.as_str()?.rsplit(' ').next()?.parse().ok()).unwrap_or(0.0),
        }
    }

    /// The party's chance of winning.
    pub fn best(&self) -> f64 {
        let mut start = State { bodies: Default::default(), potions: self.potions };
        for (body, character) in start.bodies.iter_mut().zip(&self.characters) {
            (body.health, body.mp) = (character.health, character.mp);
        }
        let (mut states, mut ids, mut choices) = (vec![start], HashMap::from([(start, 0)]), Vec::new());
        while let Some(&state) = states.get(choices.len()) {
            let mut id =
                |(next, chance)| (*ids.entry(next).or_insert_with(|| (states.push(next), states.len() - 1).1), chance);
            let all = if self.is_over(&state) { Vec::new() } else { self.choices(state) };
            choices.push(
                all.into_iter().map(|it| it.into_iter().map(&mut id).collect()).collect::<Vec<Vec<(usize, f64)>>>(),
            );
        }
        let is_won = |state: &State| self.is_over(state) && !self.standing(state, true).is_empty();
        let mut values: Vec<_> = states.iter().map(|state| f64::from(is_won(state))).collect();
        for _ in 0..100 {
            for (id, choices) in choices.iter().enumerate().rev() {
                let value =
                    |outcomes: &Vec<(usize, f64)>| outcomes.iter().map(|&(next, chance)| chance * values[next]).sum();
                values[id] = choices.iter().map(value).fold(values[id], f64::max);
            }
        }
        values[0]
    }

    fn standing(&self, state: &State, are_heroes: bool) -> Vec<usize> {
        (0..self.characters.len())
            .filter(|&who| self.characters[who].is_hero == are_heroes && state.bodies[who].health > 0)
            .collect()
    }

    fn is_over(&self, state: &State) -> bool {
        self.standing(state, true).is_empty() || self.standing(state, false).is_empty()
    }

    fn cost(name: &str) -> i32 {
        i32::from(["Nuke", "Heal", "Sweep", "Lull"].contains(&name)) + i32::from(name == "Nuke")
    }

    fn can_use(&self, state: &State, who: usize, skill: usize) -> bool {
        let (body, name) = (state.bodies[who], self.characters[who].skills[skill].0.as_str());
        body.mp >= Self::cost(name) && body.spent >> skill & 1 == 0 && (name != "Potion" || state.potions > 0)
    }

    /// What a character might be told to do, each with its weight.
    fn orders(&self, state: &State, who: usize) -> Vec<(Order, f64)> {
        let (body, character) = (state.bodies[who], &self.characters[who]);
        if body.health == 0 || body.asleep > 0 {
            return vec![(None, 1.0)];
        }
        let mut all = Vec::new();
        for (skill, (name, weight)) in
            character.skills.iter().enumerate().filter(|&(skill, _)| self.can_use(state, who, skill))
        {
            let targets = match name.as_str() {
                _ if !character.is_hero
                    && ((body.charged > 0) != (name == "Smash") || name == "Bristle" && body.thorny > 0) =>
                {
                    vec![]
                }
                "Heal" | "Potion" => self.standing(state, true).into_iter().map(Some).collect(),
                "Hit" | "Nuke" | "Sting" | "Sap" | "Lull" if character.is_hero => {
                    self.standing(state, false).into_iter().map(Some).collect()
                }
                _ => vec![None],
            };
            all.extend(targets.into_iter().map(|target| (Some((skill, target)), *weight)));
        }
        all
    }

    /// For each of the party's joint orders, what the round may come to.
    fn choices(&self, state: State) -> Vec<Outcomes> {
        let joint = |are_heroes: bool| {
            let side = (0..self.characters.len()).filter(|&who| self.characters[who].is_hero == are_heroes);
            side.fold(vec![(Vec::new(), 1.0)], |so_far: Vec<(Vec<Order>, f64)>, who| {
                let orders = self.orders(&state, who);
                let total: f64 = orders.iter().map(|(_, weight)| weight).sum();
                let with = |(before, chance): &(Vec<Order>, f64)| {
                    orders
                        .iter()
                        .map(|&(order, weight)| ([&before[..], &[order]].concat(), chance * weight / total))
                        .collect::<Vec<_>>()
                };
                so_far.iter().flat_map(with).collect()
            })
        };
        let replies = joint(false);
        let outcomes = |(own, _): (Vec<Order>, f64)| {
            replies.iter().flat_map(|(reply, chance)| self.round(state, &[&own[..], reply].concat(), *chance)).collect()
        };
        joint(true).into_iter().map(outcomes).collect()
    }

    fn round(&self, state: State, orders: &[Order], chance: f64) -> Outcomes {
        let speed = |who: usize| {
            self.characters[who].speed
                + 50.0
                    * f64::from(orders[who].is_some_and(|(skill, _)| self.characters[who].skills[skill].0 == "Brace"))
        };
        let mut turns: Vec<_> = (0..orders.len()).collect();
        turns.sort_by(|&one, &other| speed(other).total_cmp(&speed(one)));
        let mut outcomes = turns
            .into_iter()
            .fold(vec![(state, chance)], |so_far, who| then(so_far, |state| self.turn(state, who, orders[who])));
        for (state, _) in outcomes.iter_mut().filter(|(state, _)| !self.is_over(state)) {
            for body in &mut state.bodies {
                let [asleep, charged, thorny] =
                    [body.asleep, body.charged, body.thorny].map(|left| left.saturating_sub(1));
                *body = Body { asleep, charged, thorny, braced: false, ..*body };
                body.lose(2 * i32::from(body.poison));
                body.interrupted = false;
            }
        }
        outcomes
    }

    fn turn(&self, mut state: State, who: usize, order: Order) -> Outcomes {
        let can_act = |&(skill, _): &(usize, _)| {
            !self.is_over(&state) && !state.bodies[who].interrupted && self.can_use(&state, who, skill)
        };
        let Some((skill, aimed_at)) = order.filter(can_act) else { return vec![(state, 1.0)] };
        let (name, is_hero) = (self.characters[who].skills[skill].0.as_str(), self.characters[who].is_hero);
        state.bodies[who].mp -= Self::cost(name);
        state.bodies[who].spent |= u8::from(["Focus", "Sap", "Raise"].contains(&name)) << skill;
        state.potions -= i32::from(name == "Potion");
        let (allies, enemies) = (self.standing(&state, is_hero), self.standing(&state, !is_hero));
        let or_else = |standing: &[usize]| aimed_at.filter(|it| standing.contains(it)).unwrap_or(standing[0]);
        let mut heal = |whom: usize, by: f64| {
            state.bodies[whom].health = (state.bodies[whom].health + by as i32).min(self.characters[whom].health)
        };
        match name {
            "Heal" => heal(or_else(&allies), self.healing),
            "Potion" => heal(or_else(&allies), 10.0),
            "Raise" if allies.len() == 1 && self.characters[1].is_hero => heal(1 - who, 99.0),
            "Raise" => {}
            "Focus" => state.bodies[who].strong = true,
            "Brace" => state.bodies[who].braced = true,
            "Charge" => state.bodies[who].charged = 2,
            "Bristle" => state.bodies[who].thorny = 2,
            "Sweep" => {
                return enemies.iter().fold(vec![(state, 1.0)], |so_far, &target| {
                    then(so_far, |state| self.strike(state, who, name, target))
                });
            }
            _ if is_hero => return self.strike(state, who, name, or_else(&enemies)),
            _ => {
                return enemies
                    .iter()
                    .flat_map(|&target| {
                        then(vec![(state, 1.0 / enemies.len() as f64)], |state| self.strike(state, who, name, target))
                    })
                    .collect();
            }
        }
        vec![(state, 1.0)]
    }

    fn strike(&self, state: State, who: usize, name: &str, target: usize) -> Outcomes {
        if state.bodies[who].health == 0 {
            return vec![(state, 1.0)];
        }
        let is_countered = state.bodies[target].thorny > 0 && state.bodies[target].asleep == 0;
        let (who, name, target) = if is_countered { (target, "Hit", who) } else { (who, name, target) };
        let user = state.bodies[who];
        let atk = self.characters[who].atk * if user.strong { 2.0 } else { 1.0 } * if user.weak { 0.5 } else { 1.0 };
        let power = match name {
            "Nuke" => 2.0 * atk + self.nuke_bonus,
            "Smash" => 3.0 * atk,
            "Sting" | "Sap" => 1.0,
            "Lull" => 0.0,
            _ => atk,
        };
        let mut hit = state;
        let body = &mut hit.bodies[target];
        let amount = (power / if body.braced { 4.0 } else { 1.0 } + 0.5) as i32;
        body.poison |= name == "Sting";
        body.weak |= name == "Sap";
        body.asleep *= u8::from(amount == 0);
        body.lose(amount);
        if name == "Lull" {
            (body.asleep, body.interrupted) = (3, true);
        }
        let chance = if name == "Lull" { 0.64 } else { 0.8 };
        vec![(hit, chance), (state, 1.0 - chance)]
    }
}

impl Body {
    fn lose(&mut self, amount: i32) {
        self.health -= amount;
        if self.health <= 0 {
            *self = Self { mp: self.mp, spent: self.spent, interrupted: true, ..Self::default() };
        }
    }
}

fn then(so_far: Outcomes, step: impl Fn(State) -> Outcomes) -> Outcomes {
    so_far
        .into_iter()
        .flat_map(|(state, chance)| step(state).into_iter().map(move |(next, more)| (next, chance * more)))
        .collect()
}
