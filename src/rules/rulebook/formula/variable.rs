//! What a formula can read, and where.

use std::sync::Arc;

use crate::rules::rulebook::catalogue::Index;

/// `a` is the user of a skill or the holder of a status, and `b` is the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Who {
    A,
    B,
}

/// Something about a character. Each number is a place in one of the rulebook's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attribute {
    Stat(usize),
    Pool(usize),
    /// Its stacks of a status.
    Has(usize),
    /// Whether it is of a type.
    Is(usize),
    /// What `type` would be for a skill of this type on it.
    Takes(usize),
    Allies,
    Fallen,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Variable {
    Of(Who, Attribute),
    SkillStat(usize),
    /// One of the rulebook's `[variables]`.
    Shared(usize),
    Level,
    /// The highest on the other side.
    EnemyLevel,
    Rounds,
    Power,
    Type,
    SameType,
    Stacks,
    Hurt,
    /// How far a strike went past the health that was left.
    Overkill,
    /// One of the strike's steps, read by an effect. Which step that is depends on the skill's formula.
    StrikeStep(Arc<str>),
}

/// What there is to read at one place in a rulebook.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope {
    /// There is luck, `rounds` and `a`.
    pub battle: bool,
    pub level: bool,
    pub target: bool,
    pub skill: bool,
    /// There is `type` and `same_type`.
    pub types: bool,
    pub power: bool,
    pub strike_steps: bool,
    pub stacks: bool,
    pub hurt: bool,
}

impl Scope {
    const NONE: Self = Self {
        battle: false,
        level: false,
        target: false,
        skill: false,
        types: false,
        power: false,
        strike_steps: false,
        stacks: false,
        hurt: false,
    };
    pub const LEVEL: Self = Self { level: true, ..Self::NONE };
    pub const STACKS: Self = Self { stacks: true, ..Self::NONE };
    pub const CHARACTER: Self = Self { battle: true, ..Self::LEVEL };
    pub const HOLDER: Self = Self { stacks: true, ..Self::CHARACTER };
    pub const WHEN_HURT: Self = Self { hurt: true, ..Self::CHARACTER };
    pub const EVENT: Self = Self { target: true, ..Self::CHARACTER };
    pub const ORDER: Self = Self { skill: true, ..Self::CHARACTER };
    pub const AIMED: Self = Self { target: true, types: true, ..Self::ORDER };
    pub const STRIKE: Self = Self { power: true, ..Self::AIMED };
    pub const EFFECT: Self = Self { strike_steps: true, ..Self::STRIKE };

    /// The single words, each with whether it can be read here.
    pub(super) fn words(self) -> [(&'static str, Variable, bool); 9] {
        [
            ("level", Variable::Level, self.level),
            ("rounds", Variable::Rounds, self.battle),
            ("enemy_level", Variable::EnemyLevel, self.battle),
            ("power", Variable::Power, self.power),
            ("type", Variable::Type, self.types),
            ("same_type", Variable::SameType, self.types),
            ("stacks", Variable::Stacks, self.stacks),
            ("hurt", Variable::Hurt, self.hurt),
            ("overkill", Variable::Overkill, self.hurt),
        ]
    }

    /// "a, rounds and level".
    pub(super) fn in_words(self) -> String {
        let objects = [("a", self.battle), ("b", self.target), ("skill", self.skill)];
        let words = self.words().map(|(word, _, is_here)| (word, is_here));
        let all: Vec<_> = objects.into_iter().chain(words).filter(|it| it.1).map(|it| it.0).collect();
        all.join(", ")
    }
}

/// The names that a rulebook declares.
#[derive(Clone, Debug, Default)]
pub struct Names {
    pub stats: Index,
    pub skill_stats: Index,
    pub variables: Index,
    pub pools: Index,
    pub types: Index,
    pub statuses: Index,
    /// The steps of all of its strikes.
    pub strike_steps: Index,
}
