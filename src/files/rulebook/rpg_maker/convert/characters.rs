//! Actors and enemies as characters.

use toml_edit::Value;

use super::left_out::Bearer;
use super::stats::parameter_rates;
use super::text::{Fields, Text, field, formula, inline, list, numeric, tidy, unless_empty};
use super::{Conversion, Use, names};
use crate::files::rulebook::edit::number;
use crate::files::rulebook::rpg_maker::battler::{Battler, Body, Known, Outfit, Traits};
use crate::files::rulebook::rpg_maker::database::{Action, Enemy, PARAMETERS, Trait, code};
use crate::files::rulebook::rpg_maker::events::Shared;
use crate::rules::rulebook::{MOST_ACTIONS, MOST_SKILLS};
use crate::rules::{Figure, Name};

/// The most Max HP of an actor in MV.
const MV_ACTOR_HEALTH: f64 = 9_999.0;

/// Words in the names of enemies, of their pictures and of classes, for which we have no figure. Each has the nearest.
const NEAREST_FIGURES: [(Figure, &str); 11] = [
    (Figure::Rat, "bat crow bird"),
    (Figure::Troll, "minotaur behemoth gigas giant"),
    (Figure::Skeleton, "zombie mummy ghoul"),
    (Figure::Spider, "hornet scorpion bee"),
    (Figure::Wolf, "cerberus chimera beast"),
    (Figure::Goblin, "imp gnome sahuagin"),
    (Figure::Mushroom, "plant treant matango"),
    (Figure::Dragon, "snake lamia cockatrice hydra"),
    (Figure::Lich, "demon vampire darklord death"),
    (Figure::Golem, "puppet mimic irongiant"),
    (Figure::Knight, "hero soldier swordsman general captain"),
];

/// For an actor whose names suggest none: by which is highest of its Attack, Defense, M.Attack, M.Defense and Agility.
const FIGURES_BY_STRENGTH: [Figure; 5] =
    [Figure::Barbarian, Figure::Knight, Figure::Mage, Figure::Priest, Figure::Rogue];

fn figure(names: &[&str]) -> Option<Figure> {
    let nearest = |name: &&str| {
        let has = |word| name.split(|it: char| !it.is_alphabetic()).any(|it| it.eq_ignore_ascii_case(word));
        NEAREST_FIGURES.iter().find(|(_, words)| words.split(' ').any(has)).map(|&(figure, _)| figure)
    };
    names.iter().find_map(|name| Figure::mentioned_in(name).or_else(|| nearest(name)))
}

impl Conversion<'_> {
    pub(super) fn write_characters(&self, text: &mut Text) {
        let database = self.database;
        for (id, actor) in database.actors.named() {
            self.check_reference(
                &database.classes,
                actor.class_id,
                &database.actors.file(),
                &database.actors.place(id),
                [Bearer::Actor(id)],
            );
        }
        for battler in &self.battlers {
            let (bearer, key) = (Bearer::of(battler), &self.keys.characters[&Bearer::of(battler)]);
            let (name, mut fields) = match &battler.body {
                Body::Actor(outfit) => (database.actors.name(battler.id), self.actor(battler, outfit)),
                Body::Enemy(enemy) => (database.enemies.name(battler.id), self.enemy(battler, enemy)),
            };
            let name = names::fitted(&name, Name::LONGEST);
            fields.extend((!name.is_empty() && name != *key).then(|| field("name", name)));
            fields.extend(self.trait_values(&battler.traits));
            let others = [
                unless_empty("own-multiply", inline(parameter_rates(&battler.traits))),
                unless_empty("takes", inline(self.element_rates(&battler.traits))),
                unless_empty("immune", list(self.resisted(&battler.traits))),
                self.actions(battler),
                Some(field("skills", list(battler.skills.iter().take(MOST_SKILLS).map(|&it| self.known(battler, it))))),
            ];
            text.table(&["characters", key], fields.into_iter().chain(others.into_iter().flatten()));

            let (file, place) = self.home_of(battler);
            if battler.skills.len() > MOST_SKILLS {
                self.leave_out(format!("Only its first {MOST_SKILLS} skills are used"), &place, [bearer]);
            }
            for &skill in &battler.missing_skills {
                self.check_reference(&database.skills, skill, &file, &place, [bearer]);
            }
            for state in battler.traits.ids(code::ATTACK_STATE) {
                self.check_reference(&database.states, state, &file, &place, [bearer]);
            }
        }
    }

    /// The file that has a battler's numbers and skills, and its entry there.
    pub(super) fn home_of(&self, battler: &Battler) -> (String, String) {
        match &battler.body {
            Body::Actor(outfit) => (self.database.classes.file(), self.database.classes.place(outfit.actor.class_id)),
            Body::Enemy(_) => (self.database.enemies.file(), self.database.enemies.place(battler.id)),
        }
    }

    fn actor(&self, battler: &Battler, outfit: &Outfit) -> Fields {
        let (database, bearers) = (self.database, [Bearer::of(battler)]);
        let (Outfit { actor, class, .. }, place) = (outfit, database.actors.place(battler.id));
        self.note_tags(&actor.note, &place, bearers);
        self.note_tags(&class.note, &database.classes.place(actor.class_id), bearers);
        self.auto_battle(&battler.traits, &place, bearers);
        for (slot, gear) in outfit.gear() {
            self.note_tags(&gear.note, &outfit.table(slot).place(slot.worn), bearers);
        }
        for &slot in outfit.slots.iter().filter(|slot| slot.worn != slot.wanted) {
            let table = outfit.table(slot);
            self.check_reference(table, slot.wanted, &database.actors.file(), &place, bearers);
            if table.get(slot.wanted).is_some() && self.party.contains(&battler.id) {
                self.note(format!(
                    "{place} cannot wear {} there, so it is taken off, as in the game",
                    table.place(slot.wanted)
                ));
            }
        }

        let mut fields = vec![numeric("level", actor.initial_level.clamp(1, outfit.top_level()).into())];
        for (&(key, ..), by_level) in PARAMETERS.iter().zip(&class.params) {
            let values = by_level.iter().skip(1).take(outfit.top_level() as usize).map(|it| tidy(it.unwrap_or(0.0)));
            let mut values: Vec<_> = values.collect();
            while values.len() > 1 && values.last() == values.get(values.len() - 2) {
                values.pop();
            }
            fields.push(match values[..] {
                [] => numeric(key, 1.0),
                _ => field(key, list(values.into_iter().map(number))),
            });
        }
        let added =
            PARAMETERS.iter().enumerate().map(|(id, (key, ..))| (key, outfit.bonus(id))).filter(|it| it.1 != 0.0);
        fields.extend(unless_empty("own-add", inline(added.map(|(key, sum)| numeric(key, sum)))));
        fields.extend((!database.is_mz).then(|| field("own-max", inline([numeric("max_health", MV_ACTOR_HEALTH)]))));
        let total = |(_, by_level): &(Figure, &Vec<Option<f64>>)| by_level.iter().flatten().sum::<f64>() as i64;
        let by_strength = FIGURES_BY_STRENGTH.into_iter().zip(&class.params[2..]).max_by_key(total).map(|it| it.0);
        fields.extend(figure(&[&actor.name, &class.name]).or(by_strength).map(|it| field("figure", it.label())));
        fields
    }

    fn enemy(&self, battler: &Battler, enemy: &Enemy) -> Fields {
        self.note_tags(&enemy.note, &self.database.enemies.place(battler.id), [Bearer::of(battler)]);
        let parameter =
            |(id, (&(key, ..), &value)): (usize, (&(&str, _, _), &f64))| numeric(key, value.max((id == 0).into()));
        let figure = figure(&[&enemy.name, &enemy.battler_name]).unwrap_or(Figure::Orc);
        PARAMETERS
            .iter()
            .zip(&enemy.params)
            .enumerate()
            .map(parameter)
            .chain([field("figure", figure.label())])
            .collect()
    }

    fn actions(&self, battler: &Battler) -> Option<(String, Value)> {
        let chances = |traits: &[Trait]| {
            let extra = traits.with(code::ACTION_TIMES).filter(|it| it.value > 0.0);
            extra
                .map(|it| if it.value >= 1.0 { "1".to_owned() } else { format!("chance({})", tidy(100.0 * it.value)) })
                .collect::<Vec<_>>()
        };
        let mut extra = chances(&battler.traits);
        for (state, traits) in self.states_of(battler.is_actor()) {
            extra.extend(
                chances(traits).iter().filter_map(|it| Some(format!("({} && {it})", self.has_state('a', state)?))),
            );
        }
        if extra.len() >= MOST_ACTIONS {
            self.leave_out(
                format!("It acts at most {MOST_ACTIONS} times in a turn"),
                &self.home_of(battler).1,
                [Bearer::of(battler)],
            );
        }
        (!extra.is_empty()).then(|| formula("actions", format!("1 + {}", extra[..extra.len().min(40)].join(" + "))))
    }

    fn known(&self, battler: &Battler, known: Known) -> Value {
        let key = &self.keys.usables[&Use::Skill(known.id)];
        let script = [
            (known.level > 1).then(|| numeric("level", known.level.into())),
            (!battler.is_actor()).then(|| numeric("weight", known.action.map_or(0.0, |it| it.rating))),
            known.action.and_then(|it| self.when(battler, it)).map(|it| formula("when", it)),
        ];
        let more: Fields = script.into_iter().flatten().chain(self.overrides(known.id, battler)).collect();
        if more.is_empty() { key.into() } else { inline([field("skill", key)].into_iter().chain(more)) }
    }

    fn when(&self, battler: &Battler, action: &Action) -> Option<String> {
        let [first, second] = [action.condition_param1, action.condition_param2].map(tidy);
        let between = |share: &str| {
            let bounds = [
                (first > 0.0).then(|| format!("{share} >= {first}")),
                (second < 1.0).then(|| format!("{share} <= {second}")),
            ];
            bounds.into_iter().flatten().reduce(|low, high| format!("{low} && {high}"))
        };
        match action.condition_type {
            // MV counts a turn only once the actions have been chosen.
            1 => Some(on_turn(i32::from(self.database.is_mz).into(), first, second)),
            2 => between("a.health / a.max_health"),
            3 => between("a.mp / max(a.max_mp, 1)"),
            4 => self.has_state('a', first as usize).or(Some("0".to_owned())),
            5 => Some(format!("enemy_level >= {first}")),
            6 => Some(self.read(Shared::Switch(first as usize), Bearer::of(battler))),
            _ => None,
        }
    }
}

/// The condition "turn `first` + `every` × X", where the number of the first turn is `origin`.
pub fn on_turn(origin: f64, first: f64, every: f64) -> String {
    if every <= 0.0 {
        return format!("rounds == {}", first - origin);
    }
    // A series never includes turn 0.
    let start = if first > 0.0 { first } else { every } - origin;
    match (start, every) {
        (_, 1.0) => format!("rounds >= {start}"),
        _ if start < every => format!("rounds % {every} == {start}"),
        _ => format!("rounds >= {start} && rounds % {every} == {}", start % every),
    }
}
