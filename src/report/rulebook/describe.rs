//! Skills and statuses in plain sentences, made from their data.

use super::number;
use crate::report::party_lab::capitalised;
use crate::report::{count, listed};
use crate::rules::rulebook::formula::{Expr, Formula, Mention, Variable, Who, mentions};
use crate::rules::rulebook::{
    Control, Does, Effect, EffectKind, HEALTH, Occasion, Recipient, Rulebook, Skill, Status, Target, Trigger,
};

/// A stat or a pool as prose has it: "ATK", "max MP", "max health".
pub fn stat_name(name: &str) -> String {
    let is_abbreviation = |word: &str| word.len() <= 3 && !["max", "min", "to", "hit", "of"].contains(&word);
    let word = |word: &str| if is_abbreviation(word) { word.to_uppercase() } else { word.to_owned() };
    name.split('_').map(word).collect::<Vec<_>>().join(" ")
}

/// A stat or a pool by its label, or else as prose has its name.
pub fn label(book: &Rulebook, name: &str) -> String {
    book.labels.get(name).cloned().unwrap_or_else(|| stat_name(name))
}

fn constant(formula: &Formula) -> Option<f64> {
    if let [only] = &formula.steps[..] { only.as_number() } else { None }
}

fn written(formula: &Formula) -> String {
    match (constant(formula), &formula.source.steps[..]) {
        (Some(value), _) => number(value).replace('−', "-"),
        (None, steps) => steps.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "),
    }
}

/// "ATK × 1.5", or "25% of the target's max health".
fn in_words(text: &str) -> String {
    let share = match text.split(' ').collect::<Vec<_>>()[..] {
        [whole, "*", factor] if whole.contains(".max_") => factor.parse::<f64>().ok().map(|it| (whole, it)),
        [whole, "/", parts] if whole.contains(".max_") => parts.parse::<f64>().ok().map(|it| (whole, 1.0 / it)),
        _ => None,
    };
    if let Some((whole, share)) = share.filter(|(whole, _)| whole.starts_with("a.") || whole.starts_with("b.")) {
        return format!("{}% of {}", number((share * 1000.0).round() / 10.0), in_words(whole));
    }
    let mut words = text.to_owned();
    for (mention, span) in mentions(text).into_iter().rev() {
        if let Mention::Status = mention
            && let Some(before) = text.get(..span.start - 1).and_then(|it| it.strip_suffix("!a.has("))
            && text[span.end + 1..].starts_with(')')
        {
            words.replace_range(before.len()..span.end + 2, &format!("free of {}", &text[span]));
            continue;
        }
        let name = stat_name(&text[span.clone()]);
        let (prefix, name) = match mention {
            Mention::StatOrPool(Who::A) => ("a.", name),
            Mention::StatOrPool(Who::B) => ("b.", format!("the target's {name}")),
            Mention::SkillStat => ("skill.", name),
            Mention::Variable => ("v.", name),
            Mention::Status | Mention::Type | Mention::Word => continue,
        };
        if let Some(before) = text[..span.start].strip_suffix(prefix) {
            words.replace_range(before.len()..span.end, &name);
        }
    }
    let signs = [(" * ", " × "), (" / ", " ÷ "), (" - ", " − "), (" && ", " and "), (" || ", " or "), (" == ", " = ")];
    signs.into_iter().fold(words, |words, (typed, read)| words.replace(typed, read))
}

fn value(formula: &Formula) -> String {
    in_words(&written(formula))
}

/// "50 health", "25% of max health", or "health equal to MAG × 2".
fn quantity(text: &str, unit: &str) -> String {
    match in_words(text) {
        amount if text.parse::<f64>().is_ok() => format!("{amount} {unit}"),
        share if share.contains("% of") && share.ends_with(unit) => share,
        amount => format!("{unit} equal to {amount}"),
    }
}

/// "gains 5 MP", or "loses 5 MP".
fn gain(by: &Formula, unit: &str) -> String {
    let text = written(by);
    // The sign belongs to the whole only if nothing is added or compared outside brackets.
    let mut depth = 0;
    let is_sum = text.chars().skip(1).any(|it| {
        depth += i32::from(it == '(') - i32::from(it == ')');
        depth == 0 && "+-?<>=&|;".contains(it)
    });
    match text.strip_prefix('-').filter(|_| !is_sum) {
        Some(loss) => format!("loses {}", quantity(loss.trim(), unit)),
        None => format!("gains {}", quantity(&text, unit)),
    }
}

fn lasting(rounds: &Formula) -> String {
    format!("{} {}", value(rounds), if constant(rounds) == Some(1.0) { "round" } else { "rounds" })
}

fn sentences(parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().map(|part| capitalised(&part) + ".").collect::<Vec<_>>().join(" ")
}

/// "Deals Fire damage to all enemies, with power MAG × 1.3. Costs 5 MP."
pub fn skill(book: &Rulebook, skill: &Skill) -> String {
    skill.text.as_deref().map_or_else(|| skill_by_its_fields(book, skill), str::to_owned)
}

/// "5 MP", for each pool that a skill costs.
pub fn costs(book: &Rulebook, skill: &Skill) -> Vec<String> {
    skill.cost.iter().map(|(pool, cost)| quantity(&written(cost), &label(book, &book.names.pools[*pool]))).collect()
}

fn skill_by_its_fields(book: &Rulebook, skill: &Skill) -> String {
    let whom = match (skill.target, &skill.picks) {
        (Target::Enemy, _) => "one enemy".to_owned(),
        (Target::Enemies, _) => "all enemies".to_owned(),
        (Target::RandomEnemy, Some(picks)) if constant(picks) != Some(1.0) => {
            format!("{} random enemies", value(picks))
        }
        (Target::RandomEnemy, _) => "a random enemy".to_owned(),
        (Target::Ally, _) => "one ally".to_owned(),
        (Target::Allies, _) => "all allies".to_owned(),
        (Target::User, _) => "the user".to_owned(),
        (Target::FallenAlly, _) => "a fallen ally".to_owned(),
        (Target::FallenAllies, _) => "all fallen allies".to_owned(),
        (Target::AnyAlly, _) => "one ally, standing or fallen".to_owned(),
        (Target::WholeSide, _) => "all allies, standing or fallen".to_owned(),
        (Target::Everyone, _) => "everyone".to_owned(),
    };
    let mut parts: Vec<_> = strike(book, skill, &whom).into_iter().collect();
    for it in &skill.effects.list {
        let is_named = parts.is_empty() && it.on == Recipient::Target;
        parts.push(effect(book, it, if is_named { &whom } else { recipient(it.on, ["the user", "the target"]) }));
    }
    if parts.is_empty() {
        parts.push(format!("does nothing to {whom}"));
    }
    let own_stats: std::collections::BTreeMap<_, _> =
        skill.stats.iter().flat_map(|list| list.iter().copied()).collect();
    let stat = |(stat, value): (usize, f64)| format!("{} {}", stat_name(&book.names.skill_stats[stat]), number(value));
    parts.extend(own_stats.into_iter().filter(|&(stat, value)| value != book.skill_stats[stat]).map(stat));
    let costs = costs(book, skill);
    parts.extend((!costs.is_empty()).then(|| format!("costs {}", listed(&costs))));
    parts.extend(skill.uses.map(|uses| format!("{} a battle", count(uses as usize, "use", "uses"))));
    parts.extend(
        (skill.cooldown > 0).then(|| format!("waits {} between uses", crate::report::rounds(skill.cooldown as usize))),
    );
    parts.extend(skill.usable.as_ref().map(|usable| format!("only if {}", value(usable))));
    sentences(parts)
}

fn strike(book: &Rulebook, skill: &Skill, whom: &str) -> Option<String> {
    let pool = label(book, &book.names.pools[skill.pool]);
    let element = skill.element.map(|it| format!("{} ", &book.names.types[it])).unwrap_or_default();
    // Only under the simplest formula is the power what the target gains or loses.
    let is_amount = matches!(skill.strike.formula.steps[..], [Expr::Read(Variable::Power)]);
    let amount = |unit: &str| match skill.power.as_ref().filter(|_| is_amount) {
        Some(power) => quantity(&written(power), unit),
        None => unit.to_owned(),
    };
    let mut words = match skill.does() {
        Does::Nothing => return None,
        Does::Damage if skill.pool == HEALTH => format!("deals {} to {whom}", amount(&format!("{element}damage"))),
        Does::Damage => format!("takes {} from {whom}", amount(&pool)),
        Does::Drain => format!("drains {} from {whom}", amount(&pool)),
        Does::Heal if skill.target.is_fallen() && skill.pool == HEALTH => {
            format!("raises {whom} with {}", amount(&pool))
        }
        Does::Heal => format!("restores {} to {whom}", amount(&pool)),
    };
    if let Some(times) = skill.times.as_ref().filter(|times| constant(times) != Some(1.0)) {
        words += &format!(", {} times", value(times));
    }
    if let Some(power) = skill.power.as_ref().filter(|_| !is_amount) {
        words += &format!(", with power {}", value(power));
    }
    Some(words)
}

fn recipient(on: Recipient, [user, target]: [&'static str; 2]) -> &'static str {
    match on {
        Recipient::User => user,
        Recipient::Target => target,
        Recipient::Allies => "all allies",
        Recipient::Enemies => "all enemies",
        Recipient::WeakestAlly => "the weakest ally",
        Recipient::WeakestEnemy => "the weakest enemy",
    }
}

/// "When its holder hits, if crit: gives the target Poison".
fn trigger(book: &Rulebook, trigger: &Trigger) -> String {
    let (moment, other) = match trigger.at {
        Occasion::Start => ("at the start", "its holder"),
        Occasion::RoundEnd => ("at each round's end", "its holder"),
        Occasion::Use => ("after its holder's order", "its holder"),
        Occasion::Hit => ("when its holder hits", "the target"),
        Occasion::Struck => ("when its holder is struck", "the attacker"),
        Occasion::Help => ("when its holder helps an ally", "that ally"),
        Occasion::Fall => ("when its holder falls", "its holder"),
        Occasion::AllyFalls => ("when an ally falls", "that ally"),
        Occasion::EnemyFalls => ("when an enemy falls", "that enemy"),
    };
    let condition = trigger.when.as_ref().map(|when| format!(", if {}", value(when))).unwrap_or_default();
    let effects: Vec<_> =
        trigger.effects.iter().map(|it| effect(book, it, recipient(it.on, ["its holder", other]))).collect();
    format!("{moment}{condition}: {}", if effects.is_empty() { "nothing".to_owned() } else { listed(&effects) })
}

fn effect(book: &Rulebook, effect: &Effect, whom: &str) -> String {
    let statuses = &book.names.statuses;
    let words = match &effect.kind {
        EffectKind::Give { status, stacks, rounds } => {
            let stacks = stacks.as_ref().filter(|it| constant(it) != Some(1.0));
            let stacks = stacks.map(|it| format!("{} stacks of ", value(it))).unwrap_or_default();
            let rounds = rounds.as_ref().or(book.statuses[*status].rounds.as_ref());
            let rounds = rounds.map(|it| format!(" for {}", lasting(it))).unwrap_or_default();
            format!("gives {whom} {stacks}{}{rounds}", &statuses[*status])
        }
        EffectKind::Cure { status } => format!("cures {whom} of {}", &statuses[*status]),
        EffectKind::Set { variable, to } => format!("sets {} to {}", &book.names.variables[*variable], value(to)),
        EffectKind::Move { is_in: true } => format!("brings {whom} into the battle"),
        EffectKind::Move { is_in: false } => format!("takes {whom} out of the battle"),
        EffectKind::Change { pool, by } => {
            let whom = whom.replace("all enemies", "every enemy").replace("all allies", "every ally");
            format!("{whom} {}", gain(by, &label(book, &book.names.pools[*pool])))
        }
    };
    match &effect.chance {
        Some(chance) if constant(chance).is_some() => format!("{words}, {}% of the time", value(chance)),
        Some(chance) => format!("{words}, with a chance of {}", value(chance)),
        None => words,
    }
}

/// "Loses 6 health each round. Lasts 3 rounds."
pub fn status(book: &Rulebook, status: &Status) -> String {
    status.text.as_deref().map_or_else(|| status_by_its_fields(book, status), str::to_owned)
}

/// "Weak: Does 40% less.", for each status with a text of its own that `text` mentions.
pub fn terms(book: &Rulebook, text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let is_mentioned =
        |name: &str| text.split(|it: char| !it.is_alphabetic()).any(|word| word.starts_with(&name.to_lowercase()));
    let shown = book.statuses.iter().enumerate().filter(|(_, status)| !status.is_hidden);
    let described = shown.filter_map(|(status, it)| Some((&book.names.statuses[status], it.text.as_deref()?)));
    described.filter(|(name, _)| is_mentioned(name)).map(|(name, meaning)| format!("{name}: {meaning}")).collect()
}

fn status_by_its_fields(book: &Rulebook, status: &Status) -> String {
    let stat = |stat: usize| label(book, &book.names.stats[stat]);
    let control = status.control.map(|control| match control {
        Control::AttackEnemy => "attacks a random enemy, whatever its orders",
        Control::AttackAnyone => "attacks anyone at random",
        Control::AttackAlly => "attacks its own side",
        Control::Skip => "cannot act",
    });
    let mut parts: Vec<_> = control.into_iter().map(str::to_owned).collect();
    parts.extend(status.add.iter().map(|(id, by)| gain(by, &stat(*id))));
    parts.extend(status.multiply.iter().map(|(id, by)| match constant(by) {
        Some(factor) => format!("{} × {}", stat(*id), number(factor)),
        None => format!("{} × ({})", stat(*id), value(by)),
    }));
    parts.extend(status.takes.iter().map(|&(it, by)| format!("takes × {} from {}", number(by), &book.names.types[it])));
    let each_round = |(pool, by): &(usize, Formula)| gain(by, &label(book, &book.names.pools[*pool])) + " each round";
    parts.extend(status.each_round.iter().map(each_round));
    let barred: Vec<_> = status.immune.iter().map(|&it| &book.names.statuses[it]).collect();
    parts.extend((!barred.is_empty()).then(|| format!("keeps off {}", listed(&barred))));
    let reactions = &status.reactions;
    for (condition, words) in [
        (&reactions.counter, "strikes back in place of being struck"),
        (&reactions.reflect, "sends strikes back at their user"),
        (&reactions.cover, "takes strikes that are meant for its allies"),
    ] {
        parts.extend(condition.iter().filter(|it| constant(it) != Some(0.0)).map(|it| match constant(it) {
            Some(_) => words.to_owned(),
            None => format!("{words}, if {}", value(it)),
        }));
    }
    parts.extend(status.triggers.iter().map(|it| trigger(book, it)));
    if parts.is_empty() {
        parts.push("does nothing by itself, but formulas can ask who has it".to_owned());
    }
    parts.push(match &status.rounds {
        Some(rounds) if status.ends_after_turn => format!("lasts {}, and through its next turn", lasting(rounds)),
        Some(rounds) => format!("lasts {}", lasting(rounds)),
        None => "lasts until it is cured".to_owned(),
    });
    parts.extend(status.breaks.as_ref().map(|chance| match constant(chance) {
        Some(100.0..) => "being hurt ends it".to_owned(),
        Some(_) => format!("being hurt ends it {}% of the time", value(chance)),
        None => format!("being hurt ends it, with a chance of {}", value(chance)),
    }));
    parts.extend((status.most_stacks > 1).then(|| format!("stacks up to {} times", status.most_stacks)));
    parts.extend(status.opposite.map(|other| format!("cancels {}", &book.names.statuses[other])));
    sentences(parts)
}
