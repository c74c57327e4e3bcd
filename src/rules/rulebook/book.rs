//! A checked rulebook. Each `usize` in it is a place in one of its lists, whose names are in its [`Names`].

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::catalogue::Index;
use super::formula::{Block, Formula, Names, Scope, Source};
use super::look::Look;
use super::origin::Origin;
use crate::rules::{Figure, Name};

/// The pool that always exists.
pub const HEALTH: usize = 0;
/// The stats that always exist, with their defaults.
pub const BUILT_IN_STATS: [(&str, f64); 3] = [("max_health", 1.0), ("speed", 0.0), ("level", 1.0)];
pub const MAX_HEALTH: usize = 0;
pub const SPEED: usize = 1;
pub const LEVEL: usize = 2;

pub const MOST_ACTIONS: usize = 4;
/// Besides health.
pub const MOST_POOLS: usize = 8;
pub const MOST_LEVEL: u32 = 9_999;
pub const MOST_SKILLS: usize = 64;
pub const MOST_STACKS: u32 = 999;
pub const MOST_STRIKES: u32 = 100;
pub const MOST_IN_A_POOL: f64 = 999_999_999.0;

#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    pub name: String,
    /// The TOML that it was read from.
    pub text: String,
    pub names: Names,
    pub stats: Vec<StatRule>,
    /// The defaults.
    pub skill_stats: Vec<f64>,
    /// As a battle begins.
    pub variables: Vec<f64>,
    /// What people see in place of some of the names of stats and pools.
    pub labels: HashMap<String, String>,
    pub pools: Vec<Pool>,
    /// For each attacking type.
    pub chart: Vec<Factors>,
    pub statuses: Vec<Status>,
    pub battle: BattleRules,
    pub skill_names: Index,
    pub skills: Vec<Arc<Skill>>,
    pub character_names: Index,
    pub characters: Vec<Character>,
    pub team_names: Index,
    pub teams: Vec<LineUp>,
    /// For each of the teams.
    pub team_rules: Vec<TeamRules>,
    /// The game that it was converted from.
    pub origin: Option<Origin>,
    /// What is allowed, but perhaps not meant.
    pub notes: Vec<String>,
    /// Of every formula in it.
    pub sources: Vec<Arc<Source>>,
}

impl Rulebook {
    /// Every value that has had to be replaced or held to a limit, in any of its battles so far.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.sources.iter().filter_map(|source| source.warning())
    }

    /// The same, each with the place of its formula in [`Self::sources`].
    pub fn warnings_by_formula(&self) -> Vec<(usize, String)> {
        let sources = self.sources.iter().enumerate();
        sources.filter_map(|(place, source)| Some((place, source.warning()?.to_owned()))).collect()
    }

    /// Takes on the [`Self::warnings_by_formula`] of another reading of the same text.
    pub fn take_warnings(&self, warnings: Vec<(usize, String)>) {
        for (place, warning) in warnings {
            self.sources.get(place).inspect(|source| source.take_warning(warning));
        }
    }
}

/// All the rest follows from the text.
impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

impl Eq for Rulebook {}

/// A factor for some of the types. For the others it is 1.
pub type Factors = Vec<(usize, f64)>;

pub(super) fn factor(factors: &Factors, element: usize) -> f64 {
    factors.iter().find(|&&(listed, _)| listed == element).map_or(1.0, |&(_, factor)| factor)
}

#[derive(Clone, Copy, Debug)]
pub struct StatRule {
    pub default: f64,
    pub is_whole: bool,
    pub min: f64,
    pub max: f64,
}

impl StatRule {
    pub fn with_default(default: f64) -> Self {
        Self { default, is_whole: false, min: f64::MIN, max: f64::MAX }
    }

    /// What a stat is in battle, given its base with all that statuses add and multiply.
    pub fn settle(self, value: f64) -> f64 {
        let held = value.max(self.min).min(self.max);
        if self.is_whole { super::formula::round(held) } else { held }
    }

    /// The same, for a stat that is a pool's ceiling.
    pub fn as_ceiling(self, least: f64) -> Self {
        let [min, max] = [self.min, self.max].map(|bound| bound.clamp(least, MOST_IN_A_POOL));
        Self { is_whole: true, min, max, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Pool {
    /// A stat.
    pub ceiling: usize,
    /// `None` for full.
    pub start: Option<Formula>,
    pub each_round: Option<Formula>,
    pub when_hurt: Option<Formula>,
    pub absorbs: bool,
}

/// A formula that says whether a skill hits, and for how much. Each number is one of its steps.
#[derive(Clone, Debug)]
pub struct StrikeFormula {
    pub name: Arc<str>,
    pub formula: Formula,
    pub amount: usize,
    pub hit: Option<usize>,
    pub crit: Option<usize>,
}

impl StrikeFormula {
    /// Without a step called `amount`, the last is the amount.
    pub fn new(name: &str, formula: Formula) -> Self {
        let [amount, hit, crit] = ["amount", "hit", "crit"].map(|step| formula.source.step(step));
        Self { name: name.into(), amount: amount.unwrap_or(formula.steps.len() - 1), hit, crit, formula }
    }
}

/// Whom a skill is used on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Enemy,
    Enemies,
    RandomEnemy,
    Ally,
    Allies,
    User,
    FallenAlly,
    FallenAllies,
    /// One ally, standing or fallen.
    AnyAlly,
    /// All allies, standing or fallen.
    WholeSide,
    /// All who stand, the enemies first.
    Everyone,
}

impl Target {
    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Enemy | Self::Enemies | Self::RandomEnemy | Self::Everyone)
    }

    pub fn is_fallen(self) -> bool {
        matches!(self, Self::FallenAlly | Self::FallenAllies)
    }

    /// Whether it can be on the fallen, among others or not.
    pub fn reaches_fallen(self) -> bool {
        self.is_fallen() || matches!(self, Self::AnyAlly | Self::WholeSide)
    }

    /// Whether an order names one target.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Enemy | Self::Ally | Self::FallenAlly | Self::AnyAlly)
    }
}

/// What a strike does with its amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Does {
    Damage,
    Drain,
    Heal,
    Nothing,
}

/// Who takes the place of a target who has fallen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Retarget {
    #[default]
    Next,
    First,
    /// The one with the lowest share of health.
    Weakest,
}

#[derive(Clone, Debug)]
pub struct Skill {
    /// Its place among the rulebook's skills. A character's own version of a skill has the same.
    pub id: usize,
    pub target: Target,
    pub picks: Option<Formula>,
    pub retarget: Option<Retarget>,
    pub power: Option<Formula>,
    pub element: Option<usize>,
    pub times: Option<Formula>,
    pub does: Option<Does>,
    pub pool: usize,
    /// A place among the rulebook's formulas, if it does not have the usual one for its target.
    pub named_formula: Option<usize>,
    pub strike: StrikeFormula,
    /// By pool.
    pub cost: Vec<(usize, Formula)>,
    pub uses: Option<u32>,
    pub cooldown: u32,
    pub usable: Option<Formula>,
    pub effects: Arc<Effects>,
    pub look: Option<Look>,
    /// What players are told that it does.
    pub text: Option<Arc<str>>,
    /// Those of its `[skill_stats]` that are not the default. Later lists prevail.
    pub stats: Vec<Arc<[(usize, f64)]>>,
}

impl Skill {
    /// One with nothing but defaults.
    pub fn new(id: usize, strike: StrikeFormula) -> Self {
        Self {
            id,
            target: Target::Enemy,
            picks: None,
            retarget: None,
            power: None,
            element: None,
            times: None,
            does: None,
            pool: HEALTH,
            named_formula: None,
            strike,
            cost: Vec::new(),
            uses: None,
            cooldown: 0,
            usable: None,
            effects: Arc::default(),
            look: None,
            text: None,
            stats: Vec::new(),
        }
    }

    pub fn does(&self) -> Does {
        self.does.unwrap_or(match self.power {
            None => Does::Nothing,
            Some(_) if self.target.is_hostile() => Does::Damage,
            Some(_) => Does::Heal,
        })
    }
}

#[derive(Debug, Default)]
pub struct Effects {
    pub list: Vec<Effect>,
    /// The strike's steps that they read.
    pub steps_read: BTreeSet<Arc<str>>,
}

/// Something that a strike does besides its amount. `F` is a formula, as written or compiled.
#[derive(Clone, Debug)]
pub struct Effect<F = Formula> {
    pub kind: EffectKind<F>,
    pub chance: Option<F>,
    pub on: Recipient,
}

/// Whom an effect is on. Allies and enemies are the user's, and only those who stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Recipient {
    #[default]
    Target,
    User,
    Allies,
    Enemies,
    /// The one with the lowest share of health.
    WeakestAlly,
    WeakestEnemy,
}

#[derive(Clone, Debug)]
pub enum EffectKind<F> {
    Give {
        status: usize,
        stacks: Option<F>,
        rounds: Option<F>,
    },
    Cure {
        status: usize,
    },
    Change {
        pool: usize,
        by: F,
    },
    Set {
        variable: usize,
        to: F,
    },
    /// Into the battle, or out of it.
    Move {
        is_in: bool,
    },
}

/// What a status makes its holder do. Of several, the greatest prevails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub enum Control {
    AttackEnemy,
    AttackAnyone,
    AttackAlly,
    Skip,
}

/// The conditions on which a strike goes to someone else.
#[derive(Clone, Debug, Default)]
pub struct Reactions {
    pub counter: Option<Formula>,
    pub reflect: Option<Formula>,
    pub cover: Option<Formula>,
}

#[derive(Clone, Debug, Default)]
pub struct Status {
    /// `None` if it lasts.
    pub rounds: Option<Formula>,
    pub ends_after_turn: bool,
    pub most_stacks: u32,
    pub opposite: Option<usize>,
    /// Whether giving it again leaves a count that is higher than the new one.
    pub keeps_longer_count: bool,
    /// The statuses that its holder loses, and cannot be given.
    pub immune: Vec<usize>,
    /// By stat.
    pub add: Vec<(usize, Formula)>,
    pub multiply: Vec<(usize, Formula)>,
    pub takes: Factors,
    /// By pool.
    pub each_round: Vec<(usize, Formula)>,
    pub control: Option<Control>,
    pub breaks: Option<Formula>,
    pub is_voluntary: bool,
    pub reactions: Reactions,
    pub triggers: Vec<Trigger>,
    /// What players are told that it does.
    pub text: Option<Arc<str>>,
    /// Whether it is left off its holder's plate.
    pub is_hidden: bool,
}

/// Effects that a status has by itself, at some moments. Its holder is their user.
#[derive(Clone, Debug, Default)]
pub struct Trigger {
    pub at: Occasion,
    pub when: Option<Formula>,
    /// Whether only the first of a side's standing holders has it.
    pub is_once_a_side: bool,
    pub effects: Vec<Effect>,
}

/// When a trigger's condition is looked at. Each is about its holder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Occasion {
    #[default]
    Start,
    RoundEnd,
    /// It has carried out an order.
    Use,
    /// Its strike has damaged or drained an enemy.
    Hit,
    /// An enemy's strike has damaged or drained it.
    Struck,
    /// Its strike has landed on one of its own side.
    Help,
    Fall,
    AllyFalls,
    EnemyFalls,
}

impl Occasion {
    /// Each, with the word for it in a rulebook.
    pub const WORDS: [(&str, Self); 9] = [
        ("start", Self::Start),
        ("round end", Self::RoundEnd),
        ("use", Self::Use),
        ("hit", Self::Hit),
        ("struck", Self::Struck),
        ("help", Self::Help),
        ("fall", Self::Fall),
        ("ally falls", Self::AllyFalls),
        ("enemy falls", Self::EnemyFalls),
    ];

    /// What a trigger's formulas can read.
    pub fn scope(self) -> Scope {
        let scope = match self {
            Self::Start | Self::RoundEnd | Self::Fall => Scope::CHARACTER,
            Self::AllyFalls | Self::EnemyFalls => Scope::EVENT,
            Self::Use => Scope::ORDER,
            Self::Struck => Scope { skill: true, strike_steps: true, ..Scope::EVENT },
            Self::Hit | Self::Help => Scope::EFFECT,
        };
        Scope { stacks: true, ..scope }
    }
}

#[derive(Clone, Debug)]
pub struct BattleRules {
    /// `None` for speed.
    pub order: Option<Formula>,
    pub shuffles_ties: bool,
    pub retarget: Retarget,
    pub aggro: Formula,
    pub weight_window: Option<f64>,
    pub reactions: Reactions,
    /// While it holds, a character stays standing at 0 health.
    pub survives: Option<Formula>,
    /// Whether a strike cannot give a status that it has just ended.
    pub no_regiving: bool,
    /// Whether a drain that is reflected feeds the one who reflected it.
    pub reflector_drains: bool,
    /// Whether teams that play by script choose first, and in the open.
    pub has_intentions: bool,
    pub round_limit: u32,
}

impl Default for BattleRules {
    fn default() -> Self {
        Self {
            order: None,
            shuffles_ties: true,
            retarget: Retarget::Next,
            aggro: Block::constant(1.0),
            weight_window: None,
            reactions: Reactions::default(),
            survives: None,
            no_regiving: false,
            reflector_drains: false,
            has_intentions: false,
            round_limit: 100,
        }
    }
}

/// A number that may depend on a character's level.
#[derive(Clone, Debug)]
pub enum ByLevel {
    Formula(Formula),
    /// From level 1. The last goes on.
    List(Vec<f64>),
}

/// A skill in a character's list, and how its script uses it.
#[derive(Clone, Debug)]
pub struct KnownSkill {
    pub skill: Arc<Skill>,
    pub level: f64,
    pub weight: Option<Formula>,
    pub when: Option<Formula>,
    pub aim: Option<Formula>,
}

impl From<Arc<Skill>> for KnownSkill {
    fn from(skill: Arc<Skill>) -> Self {
        Self { skill, level: f64::MIN, weight: None, when: None, aim: None }
    }
}

/// A character as it is written. Whatever is `None` or not listed comes from the one that it is `like`.
#[derive(Clone, Debug, Default)]
pub struct Character {
    /// What it is called in battle, if that is not its key.
    pub name: Option<Name>,
    pub like: Option<usize>,
    pub stats: Vec<(usize, ByLevel)>,
    /// Each by stat. They apply to its base, as gear does.
    pub add: Option<Vec<(usize, f64)>>,
    pub multiply: Option<Vec<(usize, f64)>>,
    pub at_most: Option<Vec<(usize, f64)>>,
    pub types: Option<Vec<usize>>,
    pub takes: Option<Factors>,
    pub immune: Option<Vec<usize>>,
    pub skills: Option<Vec<KnownSkill>>,
    pub actions: Option<Formula>,
    pub statuses: Option<Vec<usize>>,
    pub start_health: Option<ByLevel>,
    pub figure: Option<Figure>,
    /// What players are told about it.
    pub text: Option<Arc<str>>,
}

/// A team as it is written.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LineUp {
    pub name: Name,
    pub members: Vec<usize>,
    pub level: Option<u32>,
    /// A skill, and its stock.
    pub items: Vec<(usize, u32)>,
    pub plays_by_script: bool,
    /// Its place among the rulebook's teams, if it is one of them.
    pub team: Option<usize>,
    /// For each of its first members.
    pub loadouts: Vec<Loadout>,
}

/// What a member of a line-up has besides what is written for its character.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Loadout {
    pub skills: Vec<usize>,
    pub statuses: Vec<usize>,
    /// Each by stat: what is added to its base, and the percentage that that is then scaled to.
    pub add: Vec<(usize, i32)>,
    pub percent: Vec<(usize, u32)>,
    pub start_health: Option<u32>,
}

impl LineUp {
    /// One with no level, items or script.
    pub fn of(name: Name, members: Vec<usize>) -> Self {
        Self { name, members, level: None, items: Vec::new(), plays_by_script: false, team: None, loadouts: Vec::new() }
    }
}

/// What only one of the rulebook's own teams can have.
#[derive(Clone, Debug, Default)]
pub struct TeamRules {
    /// How many of its last members are out of the battle at the start.
    pub reserves: usize,
    pub events: Vec<TeamEvent>,
}

/// Effects that happen by themselves, when a condition holds.
#[derive(Clone, Debug, Default)]
pub struct TeamEvent {
    pub name: String,
    pub at: Timing,
    pub repeats: bool,
    /// A place in the line-up. It is `a`.
    pub member: usize,
    /// A character of the other side. It is `b`, and without it the event does not happen.
    pub against: Option<usize>,
    pub when: Option<Formula>,
    pub effects: Vec<(Recipients, Effect)>,
}

/// When an event's condition is looked at.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    Start,
    /// Before a round's first turn, after each order, and after the end of the round.
    #[default]
    AnyTime,
    RoundEnd,
}

/// Whom an event's effect is on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recipients {
    pub are_enemies: bool,
    /// Only the one at this place in the line-up.
    pub member: Option<usize>,
    /// Only this character.
    pub character: Option<usize>,
}
