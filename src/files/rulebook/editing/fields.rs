//! Every field of a rulebook, as tables. The editor's forms follow them, and so do renaming and deleting.

use super::place::is_same;
use super::section::Section::{
    self, Characters, Formulas, Pools, SkillStats, Skills, Stats, Statuses, Teams, Types, Variables,
};
use crate::rules::Figure;
use crate::rules::rulebook::Look;
use crate::rules::rulebook::formula::Scope;
use Shape::{ByLevel, Choice, Flag, Formula, List, Map, Name, Number, Text, Words};

/// What a field holds.
#[derive(Clone, Copy)]
pub enum Shape {
    Number,
    Flag,
    Text,
    /// A list of single words.
    Words,
    Formula(Scope),
    /// A formula, or a list from level 1.
    ByLevel(Scope),
    /// One of some words. Each has what it is called in a menu.
    Choice(fn() -> Vec<(&'static str, &'static str)>),
    Name(Section),
    List(&'static Shape),
    /// A value for each of some names.
    Map(Section, &'static Shape),
    Record(Record),
}

/// A table with fields of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Record {
    Stat,
    Pool,
    Status,
    Skill,
    Effect,
    Character,
    /// A skill in a character's list.
    KnownSkill,
    Team,
    Event,
    EventEffect,
    Trigger,
    TriggerEffect,
    Battle,
    /// These two have no form. They are here so that renaming and deleting reach them.
    Source,
    LeftOut,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub key: &'static str,
    pub label: &'static str,
    pub shape: Shape,
    /// What holds if it is left out. For a map, it is what a new entry starts as.
    pub usual: &'static str,
    pub help: &'static str,
    /// Whether it stays folded away until it is used.
    pub is_rare: bool,
    /// A field that must be beside it, and the word that that must hold, if any.
    pub only_with: Option<(&'static str, Option<&'static str>)>,
}

impl Field {
    /// Whether it names what the table that it is in is about, so that the table means nothing without it.
    pub fn is_head(&self) -> bool {
        ["skill", "give", "cure", "change", "set", "move"].contains(&self.key)
    }

    const fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    const fn only_with(self, key: &'static str, word: Option<&'static str>) -> Self {
        Self { only_with: Some((key, word)), ..self }
    }
}

impl Record {
    pub fn fields(self) -> impl Iterator<Item = Field> {
        let (own, folded): (&[_], &[_]) = match self {
            Self::Stat => (STAT, &[]),
            Self::Pool => (POOL, &[]),
            Self::Status => (STATUS, &[]),
            Self::Skill => (SKILL, &[]),
            Self::Effect | Self::TriggerEffect => (EFFECT, &[]),
            Self::Trigger => (TRIGGER, &[]),
            Self::Character => (CHARACTER, &[]),
            Self::KnownSkill => (KNOWN_SKILL, SKILL),
            Self::Team => (TEAM, &[]),
            Self::Event => (EVENT, &[]),
            Self::EventEffect => (EVENT_EFFECT, &[]),
            Self::Battle => (BATTLE, &[]),
            Self::Source => (SOURCE, &[]),
            Self::LeftOut => (LEFT_OUT, &[]),
        };
        let shared =
            if matches!(self, Self::Effect | Self::EventEffect | Self::TriggerEffect) { ANY_EFFECT } else { &[] };
        let in_scope = move |field: &Field| match (field.shape, self) {
            (Formula(_), Self::EventEffect) => Field { shape: Formula(Scope::EVENT), ..*field },
            (Formula(_), Self::TriggerEffect) => Field { shape: IN_TRIGGER, ..*field },
            _ => *field,
        };
        shared.iter().map(in_scope).chain(own.iter().copied()).chain(folded.iter().map(|field| match field.shape {
            Map(..) => field.rare(),
            _ => Field { usual: "the skill's own", ..field.rare() },
        }))
    }

    pub fn field(self, key: &str) -> Option<Field> {
        self.fields().find(|field| field.key == key).or_else(|| self.fields().find(|field| is_same(field.key, key)))
    }

    /// The names that may be keys beside its fields, and what they hold.
    pub fn open_keys(self) -> Option<(Section, Shape)> {
        match self {
            Self::Character => Some((Stats, ByLevel(Scope::LEVEL))),
            Self::Skill | Self::KnownSkill => Some((SkillStats, Number)),
            _ => None,
        }
    }
}

const fn field(key: &'static str, label: &'static str, shape: Shape, usual: &'static str, help: &'static str) -> Field {
    Field { key, label, shape, usual, help, is_rare: false, only_with: None }
}

const TARGETS: Shape = Choice(|| {
    vec![
        ("enemy", "One enemy"),
        ("enemies", "All enemies"),
        ("random enemy", "Random enemies"),
        ("ally", "One ally"),
        ("allies", "All allies"),
        ("self", "The user"),
        ("fallen ally", "A fallen ally"),
        ("fallen allies", "All fallen allies"),
        ("any ally", "One ally, standing or fallen"),
        ("whole side", "All allies, standing or fallen"),
        ("everyone", "Everyone"),
    ]
});
const DOINGS: Shape =
    Choice(|| vec![("damage", "Damage"), ("drain", "Drain"), ("heal", "Heal"), ("nothing", "Nothing")]);
const RETARGETS: Shape =
    Choice(|| vec![("next", "The next standing"), ("first", "The first standing"), ("weakest", "The weakest")]);
const CONTROLS: Shape = Choice(|| {
    vec![
        ("skip", "Cannot act"),
        ("attack enemy", "Attacks a random enemy"),
        ("attack anyone", "Attacks anyone"),
        ("attack ally", "Attacks its own side"),
    ]
});
const ENDINGS: Shape = Choice(|| vec![("round", "With the round"), ("turn", "After its next turn")]);
const RECEIVERS: Shape = Choice(|| {
    vec![
        ("target", "The target"),
        ("user", "The user"),
        ("allies", "All allies"),
        ("enemies", "All enemies"),
        ("weakest ally", "The weakest ally"),
        ("weakest enemy", "The weakest enemy"),
    ]
});
const OCCASIONS: Shape = Choice(|| {
    vec![
        ("start", "At the start"),
        ("round end", "At a round's end"),
        ("use", "After its holder's order"),
        ("hit", "When its holder hits"),
        ("struck", "When its holder is struck"),
        ("help", "When its holder helps an ally"),
        ("fall", "When its holder falls"),
        ("ally falls", "When an ally falls"),
        ("enemy falls", "When an enemy falls"),
    ]
});
/// The most that any trigger can read.
const IN_TRIGGER: Shape = Formula(Scope { stacks: true, ..Scope::EFFECT });
const SIDES: Shape = Choice(|| vec![("allies", "Its own side"), ("enemies", "The other side")]);
const WAYS: Shape = Choice(|| vec![("in", "Into the battle"), ("out", "Out of the battle")]);
const TIMINGS: Shape =
    Choice(|| vec![("start", "At the start"), ("any time", "At any time"), ("round end", "At a round's end")]);
const PLAYS: Shape = Choice(|| vec![("tactical", "As well as it can"), ("script", "By its script")]);
const TIES: Shape = Choice(|| vec![("shuffle", "At random"), ("line-up", "By side, then by place")]);
const FIGURES: Shape = Choice(|| Figure::ALL.iter().map(|it| (it.label(), it.label())).collect());
const LOOKS: Shape = Choice(|| Look::WORDS.iter().map(|&(word, _)| (word, word)).collect());
const FACTORS: Shape = Map(Types, &Number);
const REACTION: Shape = Formula(Scope { stacks: true, ..Scope::AIMED });

#[rustfmt::skip]
const STAT: &[Field] = &[
    field("default", "Default", Number, "0", "What a character has unless it is given another value."),
    field("min", "At least", Number, "no limit", "Statuses cannot take it below this."),
    field("max", "At most", Number, "no limit", "Statuses cannot take it above this."),
    field("whole", "Whole number", Flag, "", "It is rounded, after statuses have changed it."),
    field("also", "Other names", Words, "none", "Other words for it in formulas, between commas."),
    field("label", "Shown as", Text, "its name", "What the panels call it.").rare(),
];

#[rustfmt::skip]
const POOL: &[Field] = &[
    field("start", "Starts at", Formula(Scope::CHARACTER), "full", "How much there is when a battle begins."),
    field("each_round", "Each round", Formula(Scope::CHARACTER), "0", "What it gains at the end of each round."),
    field("when_hurt", "When hurt", Formula(Scope::WHEN_HURT), "0", "What it gains when health is lost. That loss is called hurt."),
    field("absorbs", "Is a shield", Flag, "", "Damage is taken from it before health."),
    field("label", "Shown as", Text, "its name", "What the panels call it.").rare(),
];

#[rustfmt::skip]
const STATUS: &[Field] = &[
    field("rounds", "Rounds", Formula(Scope::CHARACTER), "until cured", "How long it lasts."),
    field("each_round", "Each round", Map(Pools, &Formula(Scope::HOLDER)), "-5", "What its holder gains at the end of each round. A loss is negative."),
    field("multiply", "Multiplies", Map(Stats, &Formula(Scope::STACKS)), "1.5", "Stats that it multiplies."),
    field("add", "Adds to", Map(Stats, &Formula(Scope::STACKS)), "5", "Stats that it adds to, before any are multiplied."),
    field("control", "Its holder", CONTROLS, "Acts freely", "What it makes its holder do."),
    field("takes", "Damage taken", FACTORS, "0.5", "Factors for the types that attack its holder.").rare(),
    field("breaks", "Breaks, %", Formula(Scope::HOLDER), "0", "Its chance of ending when a strike takes health.").rare(),
    field("ends", "Ends", ENDINGS, "With the round", "When it ends, once its rounds are over.").rare(),
    field("stacks", "Most stacks", Number, "1", "How many times over it can be held, up to 999.").rare(),
    field("opposite", "Opposite", Name(Statuses), "None", "A status that it cancels, stack for stack.").rare(),
    field("keeps_longer", "Keeps longer", Flag, "", "Giving it again never shortens it.").rare(),
    field("immune", "Keeps off", List(&Name(Statuses)), "", "Statuses that its holder loses, and cannot be given.").rare(),
    field("voluntary", "Is a stance", Flag, "", "A character who is controlled cannot gain it, and loses it.").rare(),
    field("counter", "Counters if", REACTION, "never", "Its holder strikes back with its first skill, in place of being struck.").rare(),
    field("reflect", "Reflects if", REACTION, "never", "A strike on its holder goes to the user instead.").rare(),
    field("cover", "Covers if", REACTION, "never", "Its holder, a, takes a strike that is meant for an ally, b.").rare(),
    field("triggers", "Triggers", List(&Shape::Record(Record::Trigger)), "", "Effects that it has by itself, at some moments.").rare(),
    field("text", "Described as", Text, "its fields, in words", "What players are told that it does.").rare(),
    field("hidden", "Hidden", Flag, "", "It is not shown under its holder, as suits a trait.").rare(),
];

#[rustfmt::skip]
const TRIGGER: &[Field] = &[
    field("at", "Happens", OCCASIONS, "", "When its condition is looked at. Its holder is a, and the other one is b."),
    field("when", "If", IN_TRIGGER, "always", "Its condition."),
    field("effects", "Effects", List(&Shape::Record(Record::TriggerEffect)), "", "What happens, in order. The holder is the user, and the other one is the target."),
    field("once_a_side", "Once a side", Flag, "", "Of a side's holders, only the first who stands has it.").rare(),
];

#[rustfmt::skip]
const SKILL: &[Field] = &[
    field("target", "Target", TARGETS, "One enemy", "Whom it is used on."),
    field("picks", "How many", Formula(Scope::ORDER), "1", "How many enemies are drawn. One may be drawn twice.").only_with("target", Some("random enemy")),
    field("power", "Power", Formula(Scope::AIMED), "none", "What the formula reads as power. It damages enemies and heals allies."),
    field("type", "Type", Name(Types), "None", "Its row in the type chart."),
    field("cost", "Costs", Map(Pools, &Formula(Scope::ORDER)), "5", "What the user pays. A cost in health must leave at least 1."),
    field("effects", "Effects", List(&Shape::Record(Record::Effect)), "", "What each hit does besides its amount, in order."),
    field("does", "Does", DOINGS, "What its target suggests", "What becomes of the amount.").rare(),
    field("pool", "To the pool", Name(Pools), "health", "The pool that it damages, drains or heals.").rare(),
    field("formula", "Formula", Name(Formulas), "attack, or heal for allies", "How its amount is worked out.").rare(),
    field("times", "Strikes", Formula(Scope::AIMED), "1", "How many times it strikes each target.").rare(),
    field("uses", "Uses a battle", Number, "no limit", "How often each character can use it.").rare(),
    field("cooldown", "Cooldown", Number, "0", "How many whole rounds must pass between uses.").rare(),
    field("usable", "Usable if", Formula(Scope::ORDER), "always", "A condition for using it at all.").rare(),
    field("retarget", "If it has fallen", RETARGETS, "As the turn order says", "Who takes the place of a target who has fallen.").rare(),
    field("look", "Looks like", LOOKS, "From its name", "How it looks and sounds. That never affects a battle.").rare(),
    field("text", "Described as", Text, "its fields, in words", "What its card says that it does.").rare(),
];

#[rustfmt::skip]
const ANY_EFFECT: &[Field] = &[
    field("give", "Gives", Name(Statuses), "", ""),
    field("cure", "Cures", Name(Statuses), "", ""),
    field("change", "Changes", Name(Pools), "", ""),
    field("set", "Sets", Name(Variables), "", ""),
    field("move", "Moves", WAYS, "", ""),
    field("to", "To", Formula(Scope::EFFECT), "", "Its new value.").only_with("set", None),
    field("by", "By", Formula(Scope::EFFECT), "", "A loss is negative. It can read the strike's amount.").only_with("change", None),
    field("chance", "Chance, %", Formula(Scope::EFFECT), "100", "Its chance on each hit."),
    field("rounds", "Rounds", Formula(Scope::EFFECT), "the status's own", "How long the status lasts.").only_with("give", None),
    field("stacks", "Stacks", Formula(Scope::EFFECT), "1", "How many stacks it gives.").only_with("give", None),
];

const EFFECT: &[Field] = &[field("on", "On", RECEIVERS, "The target", "Whom it happens to.")];

#[rustfmt::skip]
const EVENT_EFFECT: &[Field] = &[
    field("on", "On", SIDES, "Its own side", "Whom it happens to. Each of them is b in its formulas."),
    field("member", "Only member", Number, "all", "A place in that side's line-up, from 1."),
    field("only", "Only", Name(Characters), "Anyone", "It happens only to this character."),
];

#[rustfmt::skip]
const EVENT: &[Field] = &[
    field("name", "Called", Text, "its number", "What the battle calls it."),
    field("at", "Happens", TIMINGS, "At any time", "When its condition is looked at."),
    field("when", "If", Formula(Scope::EVENT), "always", "Its condition."),
    field("repeats", "In every round", Flag, "", "It can happen once in each round, and not just once in the battle."),
    field("effects", "Effects", List(&Shape::Record(Record::EventEffect)), "", "What happens, in order."),
    field("member", "Member for a", Number, "1", "The place in the team of the one whom its formulas read as a.").rare(),
    field("against", "Enemy for b", Name(Characters), "The first", "The one whom its condition reads as b. Without that character, it does not happen.").rare(),
];

const SOURCE: &[Field] = &[
    field("stats", "", Map(Stats, &Text), "", ""),
    field("costs", "", Map(Pools, &Text), "", ""),
    field("characters", "", Map(Characters, &Text), "", ""),
    field("skills", "", Map(Skills, &Text), "", ""),
    field("teams", "", Map(Teams, &Words), "", ""),
    field("left_out", "", List(&Shape::Record(Record::LeftOut)), "", ""),
];

const LEFT_OUT: &[Field] = &[
    field("teams", "", List(&Name(Teams)), "", ""),
    field("characters", "", List(&Name(Characters)), "", ""),
    field("skills", "", List(&Name(Skills)), "", ""),
];

#[rustfmt::skip]
const CHARACTER: &[Field] = &[
    field("skills", "Skills", List(&Shape::Record(Record::KnownSkill)), "", "Its first is the one that it counters with, or uses when it is controlled."),
    field("actions", "Acts", Formula(Scope::CHARACTER), "once a round", "How many orders it gets in a round, up to 4."),
    field("types", "Types", List(&Name(Types)), "", "Its columns in the type chart."),
    field("figure", "Figure", FIGURES, "From its name", "How it looks. That never affects a battle."),
    field("takes", "Damage taken", FACTORS, "0.5", "Its own factors for attacking types, besides the chart's.").rare(),
    field("own-add", "Gear adds", Map(Stats, &Number), "5", "What is added to its stats at every level.").rare(),
    field("own-multiply", "Multiplies", Map(Stats, &Number), "1.5", "Stats that are multiplied, after all that is added.").rare(),
    field("own-max", "At most", Map(Stats, &Number), "999", "Its own limits, below those of the stats.").rare(),
    field("immune", "Immune to", List(&Name(Statuses)), "", "Statuses that it cannot be given.").rare(),
    field("statuses", "Starts with", List(&Name(Statuses)), "", "Statuses that it has from the start.").rare(),
    field("start_health", "Start health", ByLevel(Scope::CHARACTER), "full", "Its health when a battle begins.").rare(),
    field("like", "Is like", Name(Characters), "Nobody", "It has every field from this one that it does not give itself.").rare(),
    field("name", "Called", Text, "its name", "What the battle calls it.").rare(),
    field("own-text", "Described as", Text, "nothing", "What players are told when they point at it.").rare(),
];

#[rustfmt::skip]
const KNOWN_SKILL: &[Field] = &[
    field("skill", "", Name(Skills), "", ""),
    field("level", "From level", Number, "any", "The level at which it is learnt."),
    field("when", "Script: when", Formula(Scope::ORDER), "always", "A script picks it only while this holds."),
    field("weight", "Script: weight", Formula(Scope::ORDER), "1", "A script picks among its skills in proportion to their weights."),
    field("aim", "Script: aims at", Formula(Scope::AIMED), "anyone", "A script picks the target, b, for whom this is highest."),
];

#[rustfmt::skip]
const TEAM: &[Field] = &[
    field("members", "Members", List(&Name(Characters)), "", "From 1 to 8. A character may be in it several times."),
    field("level", "Level", Number, "each one's own", "The level of all its members, unless another is asked for."),
    field("items", "Items", Map(Skills, &Number), "3", "Skills that any member can use while the stock lasts."),
    field("plays", "Plays", PLAYS, "As well as it can", "A script draws each member's skills by their weights and conditions."),
    field("name", "Called", Text, "its name", "What the battle calls it.").rare(),
    field("reserves", "Reserves", List(&Name(Characters)), "", "More members, who are out of the battle until an event moves them in.").rare(),
    field("events", "Events", List(&Shape::Record(Record::Event)), "", "Effects that happen by themselves, when a condition holds.").rare(),
];

#[rustfmt::skip]
const BATTLE: &[Field] = &[
    field("order", "Acts first", Formula(Scope::ORDER), "the fastest", "Worked out for each order. The highest acts first."),
    field("ties", "Ties", TIES, "At random", "Who goes first when two are equal."),
    field("retarget", "If a target falls", RETARGETS, "The next standing", "Who takes the place of a target who has fallen."),
    field("aggro", "Drawn as target", Formula(Scope::CHARACTER), "evenly", "A random target is drawn in proportion to this."),
    field("round_limit", "Round limit", Number, "100", "After this many rounds a battle is undecided."),
    field("intentions", "Intentions", Flag, "", "Teams that play by script choose first, and the other side sees their orders."),
    field("weight_window", "Weight window", Number, "none", "A script's weights move so that the highest is this, and those at or below 0 drop out.").rare(),
    field("counter", "Counters if", Formula(Scope::AIMED), "never", "The target strikes back with its first skill, in place of being struck.").rare(),
    field("reflect", "Reflects if", Formula(Scope::AIMED), "never", "A strike goes to its user instead.").rare(),
    field("cover", "Covers if", Formula(Scope::AIMED), "never", "An ally, a, takes a strike that is meant for b.").rare(),
    field("survives", "Survives if", Formula(Scope::CHARACTER), "never", "While this holds, a character stays standing at 0 health.").rare(),
    field("no_regiving", "No regiving", Flag, "", "A strike cannot give a status that it has just ended.").rare(),
    field("reflector_drains", "Reflector drains", Flag, "", "A drain that is reflected feeds the one who reflected it.").rare(),
];

impl Section {
    /// That of each of its entries.
    pub fn shape(self) -> Shape {
        match self {
            Self::Stats => Shape::Record(Record::Stat),
            Self::Pools => Shape::Record(Record::Pool),
            Self::SkillStats | Self::Variables => Shape::Number,
            Self::Types => Shape::Map(Self::Types, &Shape::Number),
            Self::Formulas => Shape::Formula(Scope::STRIKE),
            Self::Statuses => Shape::Record(Record::Status),
            Self::Skills => Shape::Record(Record::Skill),
            Self::Characters => Shape::Record(Record::Character),
            Self::Teams => Shape::Record(Record::Team),
        }
    }
}
