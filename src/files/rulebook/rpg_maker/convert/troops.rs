//! The party and the troops as teams, and a troop's pages as its events.

use std::collections::{BTreeMap, BTreeSet};

use super::characters::on_turn;
use super::left_out::Bearer;
use super::names::Taken;
use super::text::{Fields, Text, field, formula, inline, list, numeric, tidy, unless_empty};
use super::{Conversion, PARTY, Use};
use crate::files::rulebook::rpg_maker::Project;
use crate::files::rulebook::rpg_maker::database::{Conditions, DEATH, Page, Troop, TroopMember};
use crate::files::rulebook::rpg_maker::events::{self, Line, Operand, Shared, Step, Whom};
use crate::files::rulebook::teams::MOST_EVENTS;
use crate::report::listed;
use crate::rules::rulebook::{MOST_SKILLS, PackedSlot};

const AT_ANY_MOMENT: u32 = 2;
/// The stock of an item that is not used up.
const ENDLESS: u32 = 999;

/// A page that can be followed.
struct Followed<'a> {
    number: usize,
    page: &'a Page,
    steps: Vec<Step>,
}

impl Followed<'_> {
    fn turns_on_at_the_start(&self) -> impl Iterator<Item = Shared> {
        let it = &self.page.conditions;
        let has_others = it.turn_ending || it.enemy_valid || it.actor_valid || it.switch_valid;
        let runs = it.turn_valid && it.is_turn_zero() && !has_others;
        self.steps.iter().filter_map(move |step| match step {
            Step::Set { range, operand: Some(Operand::Number(1)), .. } if runs => Some(*range.start()),
            _ => None,
        })
    }
}

/// A troop, with its members in the order that the team has them.
struct Lineup {
    id: usize,
    /// For each of the team's members, its place in the troop.
    places: Vec<usize>,
    /// The switches that its pages turn on before the first orders are given.
    turned_on: Vec<Shared>,
}

impl Lineup {
    /// Its place in the team, from 1.
    fn member(&self, place_in_troop: usize) -> Option<f64> {
        self.places.iter().position(|&it| it == place_in_troop).map(|it| it as f64 + 1.0)
    }
}

impl Conversion<'_> {
    /// Returns the key of each troop that is a team.
    pub(super) fn write_teams(&self, text: &mut Text) -> BTreeMap<usize, String> {
        self.write_party(text);
        let troops = &self.database.troops;
        let keys: BTreeMap<_, _> = troops
            .iter()
            .filter(|&(id, troop)| self.can_be_fought(id, troop))
            .map(|(id, _)| (id, format!("#{id}")))
            .collect();
        // A name that several troops have finds none of them. Nor does one that finds an actor.
        let actors =
            self.keys.characters.iter().filter(|(it, _)| matches!(it, Bearer::Actor(_))).map(|(_, key)| key.as_str());
        let mut taken =
            Taken(keys.values().map(String::as_str).chain(actors).chain([PARTY]).map(str::to_lowercase).collect());
        let mut seen = BTreeSet::new();
        taken.0.extend(keys.keys().map(|&id| troops.name(id).to_lowercase()).filter(|name| !seen.insert(name.clone())));
        for (id, troop) in troops.iter().filter(|(id, _)| keys.contains_key(id)) {
            self.write_troop(text, (id, troop), &keys[&id], taken.claim(&troops.name(id), "Troop", id));
        }
        keys
    }

    fn write_party(&self, text: &mut Text) {
        let database = self.database;
        let wanted = if self.setup.party.is_empty() { &database.system.party_members } else { &self.setup.party };
        for &actor in wanted.iter().filter(|&&it| !self.project.can_fight(it)) {
            if !database.actors.lacks(actor) {
                let what = "This member of the party does not fight, because it or its class cannot be read";
                self.leave_out(what.to_owned(), &database.actors.place(actor), [Bearer::Party]);
            } else if self.setup.party.is_empty() {
                self.note(format!("System.json: the starting party has actor {actor:04}, which is not in Actors.json"));
            }
        }
        if self.party.len() > Project::BATTLE_MEMBERS {
            let what = "All of the party fight here. In the game only the first four do, unless a plugin allows more";
            self.leave_out(what.to_owned(), "The party", [Bearer::Party]);
        }
        let stock = |(&id, &count): (&usize, &u32)| {
            let (key, item) = self.keys.usables.get(&Use::Item(id)).zip(self.usables.get(&Use::Item(id)))?;
            (count > 0).then(|| numeric(key, if item.consumable == Some(false) { ENDLESS } else { count }.into()))
        };
        let members = self.party.iter().filter_map(|&id| self.keys.characters.get(&Bearer::Actor(id)));
        if let Some(members) = unless_empty("members", list(members)) {
            let items = unless_empty("items", inline(self.setup.items.iter().filter_map(stock).take(MOST_SKILLS)));
            text.table(&["teams", PARTY], [members].into_iter().chain(items));
        }
    }

    /// The engine passes over a member whose enemy is not there.
    fn members<'t>(&self, troop: &'t Troop) -> Vec<&'t TroopMember> {
        troop.members.iter().filter(|it| self.database.enemies.get(it.enemy_id).is_some()).collect()
    }

    fn can_be_fought(&self, id: usize, troop: &Troop) -> bool {
        let (troops, members) = (&self.database.troops, self.members(troop));
        for member in &troop.members {
            self.check_reference(
                &self.database.enemies,
                member.enemy_id,
                &troops.file(),
                &troops.place(id),
                [Bearer::Troop(id)],
            );
        }
        let has_anyone = members.iter().any(|it| !it.hidden);
        if !has_anyone && (!members.is_empty() || self.project.world.places.contains_key(&id)) {
            self.note(format!(
                "{} has no enemy at the start, so it is won at once, and is not listed",
                troops.place(id)
            ));
        }
        has_anyone
    }

    fn write_troop(&self, text: &mut Text, (id, troop): (usize, &Troop), key: &str, name: String) {
        let (members, pages) = (self.members(troop), self.pages(id, troop));
        let appears = |place: usize| {
            let is_for_it =
                |step: &Step| matches!(step, Step::Appear(Whom::Enemies(whom)) if whom.is_none_or(|it| it == place));
            pages.iter().flat_map(|page| &page.steps).any(is_for_it)
        };
        let (present, hidden): (Vec<_>, Vec<_>) = (0..members.len()).partition(|&place| !members[place].hidden);
        let mut places: Vec<_> = present.into_iter().chain(hidden.into_iter().filter(|&it| appears(it))).collect();
        if places.len() > PackedSlot::PER_SIDE {
            places.truncate(PackedSlot::PER_SIDE);
            let what = format!("Only {} of its enemies fight", PackedSlot::PER_SIDE);
            self.leave_out(what, &self.database.troops.place(id), [Bearer::Troop(id)]);
        }
        let those = |hidden: bool| {
            let members = places.iter().map(|&place| members[place]).filter(move |it| it.hidden == hidden);
            list(members.map(|it| &self.keys.characters[&Bearer::Enemy(it.enemy_id)]))
        };
        let fields = [field("name", name), field("members", those(false))];
        let reserves = unless_empty("reserves", those(true));
        text.table(&["teams", key], fields.into_iter().chain(reserves).chain([field("plays", "script")]));
        let lineup = Lineup { id, places, turned_on: pages.iter().flat_map(Followed::turns_on_at_the_start).collect() };
        for event in pages.iter().flat_map(|page| self.events(&lineup, page)).take(MOST_EVENTS) {
            text.item(&["teams", key, "events"], event);
        }
    }

    /// The pages that change the battle and can be followed. The others that change it are left out.
    fn pages<'t>(&self, id: usize, troop: &'t Troop) -> Vec<Followed<'t>> {
        let switches = troop
            .pages
            .iter()
            .filter(|it| it.conditions.switch_valid)
            .map(|it| Shared::Switch(it.conditions.switch_id));
        let lines: Vec<_> = troop.pages.iter().map(|page| events::steps(&page.list, self.database)).collect();
        let operands = lines.iter().flatten().filter_map(|line| match line.step {
            Step::Pool { by: Operand::Variable(id), .. } | Step::Set { operand: Some(Operand::Variable(id)), .. } => {
                Some(Shared::Variable(id))
            }
            _ => None,
        });
        let read: BTreeSet<_> =
            self.findings.borrow().variables.keys().copied().chain(switches).chain(operands).collect();
        let matters = |line: Line| match line.step {
            Step::Set { range, operator, operand } => {
                let each = read.iter().filter(|it| range.contains(it));
                each.map(|&it| Line { step: Step::Set { range: it..=it, operator, operand }, ..line }).collect()
            }
            Step::Pool { pool: "tp", .. } if !self.has_tp => Vec::new(),
            _ => vec![line],
        };

        let mut followed = Vec::new();
        for ((page, lines), number) in troop.pages.iter().zip(lines).zip(1..) {
            let Conditions { turn_ending, turn_valid, enemy_valid, actor_valid, switch_valid, .. } = page.conditions;
            let lines: Vec<_> = lines.into_iter().flat_map(matters).collect();
            if lines.is_empty() || !(turn_ending || turn_valid || enemy_valid || actor_valid || switch_valid) {
                continue;
            }
            let obstacle = |line: &Line| match line.step {
                Step::Other(name) => Some(name),
                Step::Set { operand: None, .. } => Some("Control Variables"),
                _ if !line.is_certain => Some("a change that depends on a branch"),
                _ if page.span == AT_ANY_MOMENT => Some("the span Moment"),
                _ if number > MOST_EVENTS / 2 => Some("too many pages before it"),
                _ => None,
            };
            match &Vec::from_iter(lines.iter().filter_map(obstacle).collect::<BTreeSet<_>>())[..] {
                [] => followed.push(Followed { number, page, steps: lines.into_iter().map(|it| it.step).collect() }),
                obstacles => {
                    let place = format!("{} › Page {number}", self.database.troops.place(id));
                    self.leave_out(
                        format!("This page is not run, because it has {}", listed(obstacles)),
                        &place,
                        [Bearer::Troop(id)],
                    );
                }
            }
        }
        followed
    }

    /// A page is two events if it runs at the start and again in each turn, and none if it can never run.
    fn events(&self, lineup: &Lineup, Followed { number, page, steps }: &Followed) -> Vec<Fields> {
        let (conditions, bearer) = (&page.conditions, Bearer::Troop(lineup.id));
        let (mut fields, mut when) = (vec![field("name", format!("Page {number}"))], Vec::new());
        let is_low = |who: char, percent: f64| format!("{who}.health / {who}.max_health * 100 <= {}", tidy(percent));
        if conditions.enemy_valid && conditions.enemy_hp < 100.0 {
            let Some(member) = usize::try_from(conditions.enemy_index).ok().and_then(|it| lineup.member(it)) else {
                return Vec::new();
            };
            fields.push(numeric("member", member));
            when.push(is_low('a', conditions.enemy_hp));
        }
        if conditions.actor_valid && conditions.actor_hp < 100.0 {
            let Some(actor) = self.keys.characters.get(&Bearer::Actor(conditions.actor_id)) else { return Vec::new() };
            fields.push(field("against", actor));
            when.push(is_low('b', conditions.actor_hp));
        }
        let switch = conditions.switch_valid.then_some(Shared::Switch(conditions.switch_id));
        let starts_on = |it: Shared| self.setup.value(it) == Some(1) || lineup.turned_on.contains(&it);
        let holds_from_the_start = when.is_empty() && switch.is_none_or(starts_on);
        when.extend(switch.map(|it| self.read(it, bearer)));
        let is_turn_zero = conditions.is_turn_zero();
        when.extend(
            (conditions.turn_valid && !is_turn_zero)
                .then(|| on_turn(1.0, tidy(conditions.turn_a), tidy(conditions.turn_b))),
        );
        fields.extend((!when.is_empty()).then(|| formula("when", when.join(" && "))));
        fields.push(field("effects", list(steps.iter().flat_map(|step| self.step(lineup, *number, step)).map(inline))));

        let repeats = page.span > 0;
        let timings = match (conditions.turn_ending, conditions.turn_valid) {
            (true, true) if is_turn_zero => vec![],
            (true, _) => vec!["round end"],
            (_, true) if is_turn_zero => vec!["start"],
            (_, false) if holds_from_the_start && repeats => vec!["start", "any time"],
            (_, false) if holds_from_the_start => vec!["start"],
            _ => vec!["any time"],
        };
        let timed = |at: &str| {
            let timing = [
                (at != "any time").then(|| field("at", at)),
                (repeats && at != "start").then(|| field("repeats", true)),
            ];
            let mut event = fields.clone();
            event.splice(1..1, timing.into_iter().flatten());
            event
        };
        timings.into_iter().map(timed).collect()
    }

    fn step(&self, lineup: &Lineup, page: usize, step: &Step) -> Vec<Fields> {
        let (troops, bearer) = (&self.database.troops, Bearer::Troop(lineup.id));
        let value = |operand| match operand {
            Operand::Number(number) => tidy(number as f64).to_string(),
            Operand::Variable(id) => self.read(Shared::Variable(id), bearer),
            Operand::Random(low, high) => format!("rand({low}, {high})"),
        };
        let (whom, effects) = match *step {
            Step::State { whom, state, is_added } => {
                let place = format!("{} › Page {page}", troops.place(lineup.id));
                self.check_reference(&self.database.states, state, &troops.file(), &place, [bearer]);
                let cure =
                    || self.keys.states.get(&state).filter(|_| state != DEATH).map(|key| vec![field("cure", key)]);
                (whom, if is_added { self.add_state(state, "100".to_owned()) } else { cure().into_iter().collect() })
            }
            Step::Pool { whom, pool, by, is_loss, can_kill } => {
                let is_gain = !is_loss && matches!(by, Operand::Number(0..));
                let by = format!("{}{}", if is_loss { "-" } else { "" }, value(by));
                let by =
                    if pool == "health" && !can_kill && !is_gain { format!("max({by}, 1 - b.health)") } else { by };
                (whom, vec![vec![field("change", pool), formula("by", by)]])
            }
            Step::Appear(whom) => (whom, vec![vec![field("move", "in")]]),
            Step::Set { ref range, operator, operand: Some(operand) } => {
                let variable = self.set(*range.start());
                let old = operator
                    .map_or(String::new(), |operator| format!("{} {operator} ", self.read(*range.start(), bearer)));
                return vec![vec![field("set", variable), formula("to", old + &value(operand))]];
            }
            Step::Set { .. } | Step::Other(_) => return Vec::new(),
        };
        let recipients = match whom {
            Whom::Enemies(None) => Some(vec![]),
            Whom::Enemies(Some(place)) => lineup.member(place).map(|it| vec![numeric("member", it)]),
            Whom::Actors(None) => Some(vec![field("on", "enemies")]),
            Whom::Actors(Some(id)) => {
                self.keys.characters.get(&Bearer::Actor(id)).map(|it| vec![field("on", "enemies"), field("only", it)])
            }
        };
        effects.into_iter().filter_map(|effect| Some([effect, recipients.clone()?].concat())).collect()
    }
}
