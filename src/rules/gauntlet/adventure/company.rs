//! The heroes of a run, and all that they carry from one stop to the next.

use super::content::{Content, place_of};
use crate::rules::rulebook::{Battle, EffectKind, LineUp, Loadout, MAX_HEALTH, MOST_LEVEL, Member, PackedSlot, Team};
use crate::rules::{Name, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hero {
    pub character: usize,
    pub health: u32,
    pub max_health: u32,
    /// Skills, beyond those that it began with.
    pub learnt: Vec<usize>,
    /// Places among the content's trainings.
    pub trainings: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Company {
    pub heroes: Vec<Hero>,
    /// Places among the content's relics.
    pub relics: Vec<usize>,
    /// Skills. A kind is listed once for each bottle.
    pub potions: Vec<usize>,
    pub gold: u32,
}

/// One thing that a card gives. A hero is a place in the company.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gain {
    Relic(usize),
    Skill {
        hero: usize,
        skill: usize,
    },
    Training {
        hero: usize,
        training: usize,
    },
    Potion(usize),
    /// For everyone, as a percentage of max health. A loss leaves at least 1.
    Health(i32),
    Gold(u32),
}

impl Gain {
    pub fn is_a_loss(self) -> bool {
        matches!(self, Self::Health(..0))
    }
}

impl Hero {
    fn heal(&mut self, percent: i32) {
        self.health =
            self.health.saturating_add_signed(self.max_health as i32 * percent / 100).clamp(1, self.max_health);
    }

    /// The skills that it has yet to learn, if it has room for another.
    pub(super) fn can_learn(&self, content: &Content) -> Vec<usize> {
        let [first, all] = [None, Some(MOST_LEVEL)].map(|level| content.book.member(self.character, level).skills);
        let has_room = first.len() + self.learnt.len() < content.most_skills;
        let later = all.iter().skip(first.len()).map(|known| known.skill.id);
        later.filter(|skill| has_room && !self.learnt.contains(skill)).collect()
    }
}

impl Company {
    /// Of these places among the content's heroes.
    pub fn new(content: &Content, heroes: &[usize]) -> Self {
        let hero = |&hero: &usize| {
            let character = content.hero(hero);
            let max_health = content.book.member(character, None).stat(&content.book, MAX_HEALTH) as u32;
            Hero { character, health: max_health, max_health, learnt: Vec::new(), trainings: Vec::new() }
        };
        let potions = content.potions.iter().take(1).map(|name| place_of(name, &content.book.skill_names)).collect();
        Self { heroes: heroes.iter().map(hero).collect(), relics: Vec::new(), potions, gold: content.gold }
    }

    pub fn line_up(&self, content: &Content) -> LineUp {
        let training = |&it: &usize| (content.stat(&content.trainings[it].stat), content.trainings[it].by);
        let loadout = |hero: &Hero| Loadout {
            skills: hero.learnt.clone(),
            statuses: self.relics.iter().map(|&relic| content.relic(relic)).collect(),
            add: hero.trainings.iter().map(training).collect(),
            percent: Vec::new(),
            start_health: Some(hero.health),
        };
        let bottles = self.potions.chunk_by(|one, other| one == other);
        LineUp {
            items: bottles.map(|same| (same[0], same.len() as u32)).collect(),
            loadouts: self.heroes.iter().map(loadout).collect(),
            ..LineUp::of(Name::fitted("Your company"), self.heroes.iter().map(|hero| hero.character).collect())
        }
    }

    /// The heroes as they would go into a battle.
    pub fn members(&self, content: &Content) -> Vec<Member> {
        let Team { members, .. } = content.book.team(&self.line_up(content), None);
        members
    }

    pub fn health(&self) -> u32 {
        self.heroes.iter().map(|hero| hero.health).sum()
    }

    pub fn max_health(&self) -> u32 {
        self.heroes.iter().map(|hero| hero.max_health).sum()
    }

    pub fn gain(&mut self, content: &Content, gain: Gain) {
        match gain {
            Gain::Relic(relic) => self.relics.push(relic),
            Gain::Skill { hero, skill } => self.heroes[hero].learnt.push(skill),
            Gain::Training { hero, training } => {
                let (hero, rule) = (&mut self.heroes[hero], &content.trainings[training]);
                hero.trainings.push(training);
                if content.stat(&rule.stat) == MAX_HEALTH {
                    hero.max_health = hero.max_health.saturating_add_signed(rule.by);
                    hero.health = hero.health.saturating_add_signed(rule.by);
                }
            }
            Gain::Potion(potion) => {
                self.potions.push(potion);
                self.potions.sort_unstable();
            }
            Gain::Health(percent) => self.heroes.iter_mut().for_each(|hero| hero.heal(percent)),
            Gain::Gold(gold) => self.gold += gold,
        }
    }

    /// Takes on the wounds of a battle, and what is left of the potions. After a victory the fallen get up.
    pub(super) fn come_back_from(&mut self, content: &Content, battle: &Battle, has_won: bool) {
        let (matchup, state) = (&battle.matchup, &battle.state);
        for (hero, slot) in self.heroes.iter_mut().zip(matchup.everyone.on(Side::First)) {
            hero.health = matchup.health(state, slot) as u32;
            if hero.health == 0 && has_won {
                hero.heal(content.revival as i32);
            }
        }
        let moves = matchup.moves(PackedSlot::new(Side::First, 0)).iter();
        let left = moves.filter_map(|it| Some(std::iter::repeat_n(it.skill.id, state.values[it.stock?] as usize)));
        self.potions = left.flatten().collect();
    }

    /// Whether any hero has a skill, a trait or a relic that gives this status.
    pub(super) fn can_give(&self, content: &Content, status: usize) -> bool {
        self.members(content).iter().any(|member| {
            let of_skills = member.skills.iter().flat_map(|known| &known.skill.effects.list);
            let triggers = member.statuses.iter().flat_map(|&it| &content.book.statuses[it].triggers);
            let mut effects = of_skills.chain(triggers.flat_map(|trigger| &trigger.effects));
            effects.any(|effect| matches!(effect.kind, EffectKind::Give { status: given, .. } if given == status))
        })
    }
}
