//! A team at a level, ready to fight.

use std::sync::Arc;

use super::book::{
    ByLevel, Character, Factors, KnownSkill, LEVEL, LineUp, Loadout, MOST_IN_A_POOL, MOST_SKILLS, Rulebook, TeamRules,
};
use super::catalogue::unknown;
use super::formula::{Block, Expr, Formula};
use super::{Calculator, PackedSlot, SeededLuck};
use crate::rules::{Name, Seed, grouped, split_copies};

/// A character at a level, with all that it has from those that it is like.
#[derive(Clone, Debug)]
pub struct Member {
    /// Its place among the rulebook's characters.
    pub character: usize,
    pub name: Name,
    /// The base of each of the rulebook's stats.
    pub stats: Vec<f64>,
    /// Each by stat.
    pub add: Vec<(usize, f64)>,
    pub multiply: Vec<(usize, f64)>,
    pub at_most: Vec<(usize, f64)>,
    pub types: Vec<usize>,
    pub takes: Factors,
    pub immune: Vec<usize>,
    /// Those that it has learnt.
    pub skills: Vec<KnownSkill>,
    pub actions: Option<Formula>,
    pub statuses: Vec<usize>,
    pub start_health: Option<Formula>,
}

fn listed(list: &[(usize, f64)], stat: usize) -> Option<f64> {
    list.iter().find(|&&(listed, _)| listed == stat).map(|&(_, value)| value)
}

impl Member {
    /// A stat's base with its `own-add`, and then its `own-multiply` and its `own-max`.
    pub(super) fn parts_of(&self, stat: usize) -> [f64; 3] {
        let sum = listed(&self.add, stat).map_or(self.stats[stat], |more| self.stats[stat] + more);
        [sum, listed(&self.multiply, stat).unwrap_or(1.0), listed(&self.at_most, stat).unwrap_or(f64::MAX)]
    }

    /// What a stat is in battle, without any status.
    pub fn stat(&self, book: &Rulebook, stat: usize) -> f64 {
        let [sum, factor, most] = self.parts_of(stat);
        book.stats[stat].settle((sum * factor).min(most))
    }
}

#[derive(Clone, Debug)]
pub struct Team {
    /// Its `level` is the one asked for.
    pub line_up: LineUp,
    pub members: Vec<Member>,
}

impl Team {
    pub fn name(&self) -> &Name {
        &self.line_up.name
    }

    /// Whether each would do in battle just what the other would.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_same = |(one, other): (&Member, &Member)| {
            let skills = |member: &Member| member.skills.iter().map(|it| Arc::as_ptr(&it.skill)).collect::<Vec<_>>();
            one.character == other.character && one.stats == other.stats && skills(one) == skills(other)
        };
        self.line_up.items == other.line_up.items
            && self.members.len() == other.members.len()
            && self.members.iter().zip(&other.members).all(is_same)
    }
}

impl Rulebook {
    /// One of its teams, or its characters joined by `+`, as in `Knight+3xWolf`.
    pub fn line_up(&self, text: &str) -> Result<LineUp, String> {
        if let Some(team) = self.team_names.find(text) {
            return Ok(self.teams[team].clone());
        }
        // A character's own name may hold a plus, or begin like a count.
        let find = |name: &str| self.character_names.find(name);
        let parts: Vec<_> = if find(text).is_some() { vec![text] } else { text.split('+').map(str::trim).collect() };
        let mut members = Vec::new();
        for &part in &parts {
            let (copies, name) = split_copies(part).filter(|_| find(part).is_none()).unwrap_or(("1", part));
            let character = find(name).ok_or_else(|| match parts.len() {
                _ if name.contains(',') || name.contains(" x ") => {
                    "characters are joined as in Knight+3xWolf".to_owned()
                }
                1 => unknown("team or character", name, self.team_names.iter().chain(self.character_names.iter())),
                _ => unknown("character", name, self.character_names.iter()),
            })?;
            let room = 1..=PackedSlot::PER_SIDE - members.len();
            let copies = copies.parse().ok().filter(|copies| room.contains(copies));
            let too_many = || format!("a team has 1 to {} characters, so {part:?} does not fit", PackedSlot::PER_SIDE);
            members.extend(std::iter::repeat_n(character, copies.ok_or_else(too_many)?));
        }
        Ok(LineUp::of(Name::fitted(text), members))
    }

    /// The team of this name, or else the character, on its own.
    pub fn entrant(&self, name: &str) -> Result<LineUp, String> {
        let team = self.team_names.find(name).map(|team| self.teams[team].clone());
        team.or_else(|| Some(self.alone(self.character_names.find(name)?)))
            .ok_or_else(|| format!("{} has no team or character called {name:?}", self.name))
    }

    /// The reserves and the events of a line-up, if it is one of the rulebook's teams.
    pub fn rules_of(&self, line_up: &LineUp) -> Option<&TeamRules> {
        self.team_rules.get(line_up.team?)
    }

    /// A pool's label, or else its name.
    pub fn pool_label(&self, pool: usize) -> &str {
        let name = &self.names.pools[pool];
        self.labels.get(name).map_or(name, String::as_str)
    }

    /// What each team is called. Such a name finds it, as its key does.
    pub fn team_titles(&self) -> impl Iterator<Item = &str> + Clone {
        self.teams.iter().map(|team| team.name.as_str())
    }

    /// What a command or a file calls a line-up: its key if it is one of the teams, and otherwise its name.
    pub fn key_of<'a>(&'a self, line_up: &'a LineUp) -> &'a str {
        let is_own = |&team: &usize| self.teams.get(team).is_some_and(|it| it.name == line_up.name);
        line_up.team.filter(is_own).map_or(line_up.name.as_str(), |team| &self.team_names[team])
    }

    /// A character on its own, under its own name.
    pub fn alone(&self, character: usize) -> LineUp {
        let name =
            self.characters[character].name.clone().unwrap_or_else(|| Name::fitted(&self.character_names[character]));
        LineUp::of(name, vec![character])
    }

    /// The team at `level`, or else at its own.
    pub fn team(&self, line_up: &LineUp, level: Option<u32>) -> Team {
        let line_up = LineUp { level: level.or(line_up.level), ..line_up.clone() };
        let mut members: Vec<_> = line_up.members.iter().map(|&it| self.member(it, line_up.level)).collect();
        members.iter_mut().zip(&line_up.loadouts).for_each(|(member, loadout)| self.equip(member, loadout));
        Team { members, line_up }
    }

    fn equip(&self, member: &mut Member, loadout: &Loadout) {
        member.skills.extend(loadout.skills.iter().map(|&skill| self.skill_as_known(member.character, skill)));
        member.skills.truncate(MOST_SKILLS);
        member.statuses.extend(&loadout.statuses);
        loadout.add.iter().for_each(|&(stat, by)| member.stats[stat] += f64::from(by));
        loadout.percent.iter().for_each(|&(stat, percent)| member.stats[stat] *= f64::from(percent) / 100.0);
        if let Some(health) = loadout.start_health {
            member.start_health = Some(Block::constant(health.into()));
        }
    }

    /// Whether a line-up's orders are chosen by its scripts, before the other side's and in the open.
    pub fn shows_intentions(&self, line_up: &LineUp) -> bool {
        self.battle.has_intentions
            && line_up.team.and_then(|it| self.teams.get(it)).is_some_and(|it| it.plays_by_script)
    }

    /// What players are told about a character.
    pub fn text_of(&self, character: usize) -> Option<&str> {
        self.lineage(character).find_map(|it| it.text.as_deref())
    }

    /// The character at `level`, or else at its own.
    pub fn member(&self, character: usize, level: Option<u32>) -> Member {
        let lineage: Vec<_> = self.lineage(character).collect();
        let mut written = vec![None; self.stats.len()];
        for (stat, value) in lineage.iter().flat_map(|it| &it.stats) {
            written[*stat].get_or_insert(value);
        }
        let usual_level = self.stats[LEVEL].default;
        let level = level.map_or(written[LEVEL].map_or(usual_level, |own| own.at(usual_level)), f64::from);
        let base = |(stat, value): (usize, Option<&ByLevel>)| match value {
            _ if stat == LEVEL => level,
            Some(value) if self.pools.iter().any(|pool| pool.ceiling == stat) => value.ceiling_at(level),
            Some(value) => value.at(level),
            None => self.stats[stat].default,
        };
        let start_health = |written: ByLevel| match written {
            ByLevel::Formula(formula) => formula,
            list => Block::constant(list.at(level)),
        };
        fn inherited<T: Clone>(lineage: &[&Character], field: impl Fn(&Character) -> &Option<T>) -> Option<T> {
            lineage.iter().find_map(|character| field(character).clone())
        }
        let skills = inherited(&lineage, |it| &it.skills).unwrap_or_default();
        Member {
            character,
            name: self.alone(character).name,
            stats: written.into_iter().enumerate().map(base).collect(),
            add: inherited(&lineage, |it| &it.add).unwrap_or_default(),
            multiply: inherited(&lineage, |it| &it.multiply).unwrap_or_default(),
            at_most: inherited(&lineage, |it| &it.at_most).unwrap_or_default(),
            types: inherited(&lineage, |it| &it.types).unwrap_or_default(),
            takes: inherited(&lineage, |it| &it.takes).unwrap_or_default(),
            immune: inherited(&lineage, |it| &it.immune).unwrap_or_default(),
            skills: skills.into_iter().filter(|known| known.level <= level).collect(),
            actions: inherited(&lineage, |it| &it.actions),
            statuses: inherited(&lineage, |it| &it.statuses).unwrap_or_default(),
            start_health: inherited(&lineage, |it| &it.start_health).map(start_health),
        }
    }

    /// The character's own version of a skill if it has one, learnt yet or not, and otherwise the rulebook's.
    pub fn skill_as_known(&self, character: usize, skill: usize) -> KnownSkill {
        let mut listed = self.lineage(character).find_map(|it| it.skills.as_ref()).into_iter().flatten();
        listed.find(|known| known.skill.id == skill).cloned().unwrap_or_else(|| self.skills[skill].clone().into())
    }

    /// The character, the one that it is like, and so on.
    pub fn lineage(&self, character: usize) -> impl Iterator<Item = &Character> {
        std::iter::successors(Some(&self.characters[character]), |it| Some(&self.characters[it.like?]))
    }
}

impl ByLevel {
    fn at(&self, level: f64) -> f64 {
        match self {
            Self::List(values) => values[(level as usize).clamp(1, values.len()) - 1],
            Self::Formula(formula) => {
                // It reads only `level`, and has no luck.
                let folded = formula.fold(0, &mut |_| Expr::Number(level));
                Calculator::new(SeededLuck::new(Seed(0)), folded.steps.len()).on_values(&folded.into(), &[])
            }
        }
    }

    fn ceiling_at(&self, level: f64) -> f64 {
        let value = self.at(level);
        if let (Self::Formula(formula), true) = (self, value > MOST_IN_A_POOL) {
            formula.source.warn(|| format!("it was held to the limit of {}", grouped(MOST_IN_A_POOL as u64)));
        }
        value.min(MOST_IN_A_POOL)
    }
}
