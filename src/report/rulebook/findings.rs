//! The analysis of a rulebook's teams, in words and tables.

use super::{names, number, team_names};
use crate::analysis::Chance;
use crate::analysis::party::{Adjustment, Details};
use crate::analysis::rulebook::{Contest, Number, NumberChange, NumberWorth, StrikeOdds, Tuner, hits_to_knock_out};
use crate::report::chance::{self, percent};
use crate::report::party_lab::Findings;
use crate::report::{Table, count};
use crate::rules::rulebook::{ByLevel, LEVEL, Matchup, Member, Move, PackedSlot, Rulebook, Team};
use crate::rules::{Side, grouped};

/// "atk", or "Fire's cost in mp".
pub fn number_name(book: &Rulebook, number: Number) -> String {
    match number {
        Number::Stat(stat) => book.names.stats[stat].to_owned(),
        Number::Cost { skill, pool } => format!("{}'s cost in {}", &book.skill_names[skill], &book.names.pools[pool]),
    }
}

/// Each of a character's skills and items, with the share of its turns that went on it.
fn uses(matchup: &Matchup, details: &Details, slot: PackedSlot) -> Vec<(String, Option<f64>)> {
    let mut uses: Vec<(String, Option<f64>)> = Vec::new();
    for skill in 0..matchup.moves(slot).len() {
        let (name, share) = (matchup.move_name(slot, skill as u8), details.usage_of(slot, skill));
        // A script may list one skill several times.
        match uses.iter_mut().find(|(listed, _)| listed == name) {
            Some((_, total)) => *total = total.iter().copied().chain(share).reduce(|one, other| one + other),
            None => uses.push((name.to_owned(), share)),
        }
    }
    uses
}

/// What the battles showed, in the form that is the same under any rules.
pub fn findings<'a>(contest: &Contest, details: &'a Details) -> Findings<'a> {
    findings_with(contest, details, hits_to_knock_out(&contest.0))
}

/// The same, where the hits to knock out are already known.
pub fn findings_with<'a>(contest: &Contest, details: &'a Details, hits: [Vec<Vec<Option<u32>>>; 2]) -> Findings<'a> {
    let matchup = &contest.0;
    Findings {
        details,
        teams: team_names(matchup),
        own_names: matchup.teams.each_ref().map(|team| team.members.iter().map(|it| it.name.to_string()).collect()),
        plans: Side::BOTH.map(|side| contest.plan(details, side)),
        kind_of_hits: "Average uses of its best attack",
        hits,
        uses: Side::BOTH.map(|side| matchup.everyone.on(side).map(|slot| uses(matchup, details, slot)).collect()),
    }
}

/// What each stat is worth, and then each cost.
pub fn worth_tables(matchup: &Matchup, worth: &[NumberWorth], levels: &str) -> Vec<Table> {
    let names = names(matchup);
    let (mut stats, costs): (Vec<&NumberWorth>, Vec<_>) =
        worth.iter().partition(|it| matches!(it.number, Number::Stat(_)));
    stats.sort_by_key(|it| it.number);
    stats.dedup_by_key(|it| it.number);
    let headings: Vec<_> = ["Character".to_owned()]
        .into_iter()
        .chain(stats.iter().map(|it| number_name(&matchup.book, it.number)))
        .collect();
    let weighed = matchup.everyone.filter(|&slot| worth.iter().any(|it| it.slot == slot));
    let row = |slot: PackedSlot| {
        let gain =
            |number| worth.iter().find(|it| it.slot == slot && it.number == number).map(|it| chance::points(it.gain));
        [names[slot].clone()].into_iter().chain(stats.iter().map(|it| gain(it.number).unwrap_or_default())).collect()
    };
    let of_cost = |it: &&NumberWorth| {
        let change = format!("{}: {} {} to {}", names[it.slot], number_name(&matchup.book, it.number), it.from, it.to);
        vec![change, chance::points(it.gain)]
    };
    let of_stats = Table::new(
        format!("Points that a side gains from 10% more, and at least one step more ({levels})"),
        &headings.iter().map(String::as_str).collect::<Vec<_>>(),
        weighed.map(row),
    );
    let of_costs = (!costs.is_empty())
        .then(|| Table::new("Cheaper skills", &["Change", "Points gained"], costs.iter().map(of_cost)));
    [of_stats].into_iter().chain(of_costs).collect()
}

/// How a number is named: [`number_name`] in the terminal, where it is typed, and [`super::number_label`] in the window.
pub type Naming = fn(&Rulebook, Number) -> String;

/// "Everyone's atk +20%", or "Frost Troll: max_health 900 to 1020".
pub fn adjustments(tuner: &Tuner, adjustments: &[Adjustment<Number>], name: Naming) -> String {
    let (book, team) = (&tuner.matchup.book, &tuner.matchup.teams[tuner.side]);
    let changes = NumberChange::between(team, &tuner.changed(adjustments));
    if let Some(words) = in_editor(book, team, &changes) {
        return words;
    }
    let words = |&Adjustment { tunable, amount }: &Adjustment<Number>| {
        let change = changes
            .iter()
            .find(|it| it.number == tunable.stat && tunable.character.is_none_or(|only| only == it.member))?;
        let (what, span) = (name(book, tunable.stat), format!("{} to {}", number(change.from), number(change.to)));
        let is_everyone = team.members.iter().all(|it| tuner.characters.contains(&it.character));
        Some(match tunable.character {
            Some(member) => format!("{}: {what} {span}", team.members[member].name),
            None if !Tuner::is_proportional(tunable) => format!("{what} {span}"),
            None if is_everyone => format!("Everyone's {}", proportion(&what, amount)),
            None => format!("All but the locked: {}", proportion(&what, amount)),
        })
    };
    let all: Vec<_> = adjustments.iter().filter_map(words).collect();
    if all.is_empty() { "No change".to_owned() } else { all.join(". ") }
}

/// "Enemies › 0007 Ogre" and "Max HP", if the rulebook was converted and says where that number is.
pub fn place_in_editor(book: &Rulebook, team: &Team, change: &NumberChange) -> Option<[String; 2]> {
    let (origin, member) = (book.origin.as_ref()?, &team.members[change.member]);
    Some(match change.number {
        Number::Cost { skill, pool } => [origin.skills.get(&skill)?.clone(), origin.costs.get(&pool)?.clone()],
        Number::Stat(stat) => {
            let (entry, field) = (origin.characters.get(&member.character)?, origin.stats.get(&stat)?);
            let mut written = book.lineage(member.character).flat_map(|it| &it.stats);
            let is_by_level = matches!(written.find(|(it, _)| *it == stat), Some((_, ByLevel::List(_))));
            let level = if is_by_level { format!(" at level {}", number(member.stats[LEVEL])) } else { String::new() };
            [entry.clone(), format!("{field}{level}")]
        }
    })
}

/// The changes as the editor that the rulebook came from has them, in a sentence for each of its entries.
pub fn in_editor(book: &Rulebook, team: &Team, changes: &[NumberChange]) -> Option<String> {
    let mut entries: Vec<(String, Vec<String>)> = Vec::new();
    for change in changes {
        let home = |member: &Member| book.origin.as_ref()?.characters.get(&member.character);
        let is_changed = |place| changes.iter().any(|it| it.member == place && it.number == change.number);
        let shares_it = |&(place, other): &(usize, &Member)| {
            matches!(change.number, Number::Stat(_))
                && home(other) == home(&team.members[change.member])
                && !is_changed(place)
        };
        let unchanged = team.members.iter().enumerate().find(shares_it);
        let caveat =
            unchanged.map_or(String::new(), |(_, it)| format!(" (checked without the same change to {})", it.name));
        let [entry, field] = place_in_editor(book, team, change)?;
        let words = format!("{field}: {} to {}{caveat}", number(change.from), number(change.to));
        match entries.iter_mut().find(|(known, _)| *known == entry) {
            Some((_, fields)) => fields.extend((!fields.contains(&words)).then_some(words)),
            None => entries.push((entry, vec![words])),
        }
    }
    let sentences = entries.iter().map(|(entry, fields)| format!("{entry} › {}", fields.join(", ")));
    sentences.reduce(|all, next| format!("{all}. {next}"))
}

/// "Knight: health 120 to 140, ATK 18 to 20. Mage: …" Copies of a character are listed once.
pub fn every_number(book: &Rulebook, before: &Team, after: &Team) -> String {
    let of_member = |changes: &[NumberChange]| {
        let of_number = |it: &NumberChange| {
            format!("{} {} to {}", super::number_label(book, it.number), number(it.from), number(it.to))
        };
        let numbers: Vec<_> = changes.iter().map(of_number).collect();
        format!("{}: {}.", before.members[changes[0].member].name, numbers.join(", "))
    };
    let mut sentences = Vec::new();
    for sentence in
        NumberChange::between(before, after).chunk_by(|one, other| one.member == other.member).map(of_member)
    {
        if !sentences.contains(&sentence) {
            sentences.push(sentence);
        }
    }
    sentences.join(" ")
}

/// What evening out did to one team, which is given before and after.
pub fn scaling(
    book: &Rulebook,
    [before, after]: [&Team; 2],
    adjustments: &[Adjustment<Number>],
    name: Naming,
) -> String {
    if let Some(words) = in_editor(book, before, &NumberChange::between(before, after)) {
        return words;
    }
    match adjustments {
        [Adjustment { tunable, amount }] => format!("Everyone's {}", proportion(&name(book, tunable.stat), *amount)),
        _ => "No change".to_owned(),
    }
}

/// "atk +20%".
fn proportion(stat: &str, percent: i32) -> String {
    format!("{stat} {}{}%", if percent < 0 { '−' } else { '+' }, percent.abs())
}

/// Each step of a strike with what it comes to, and then each amount with its chance.
pub fn strike_tables(chosen: &Move, odds: &StrikeOdds) -> [Table; 2] {
    const MOST_AMOUNTS: usize = 40;
    let steps = chosen.skill.strike.formula.source.steps.iter().zip(&odds.steps).map(|(step, value)| {
        let value = match [value.least, value.most].map(number) {
            [least, most] if least == most => least,
            [least, most] => format!("{least} to {most}, on average {}", number(value.mean)),
        };
        vec![format!("  {step}"), value]
    });
    let all: Vec<_> = odds.amounts.iter().collect();
    let row = |some: &[(&u32, &f64)]| {
        let (least, most) = (some[0].0, some[some.len() - 1].0);
        let amounts = if least == most { format!("  {least}") } else { format!("  {least} to {most}") };
        let is_certain = all.len() == 1 && odds.samples.is_none();
        let chance = Chance::from_tries(some.iter().map(|it| it.1).sum(), odds.samples);
        vec![amounts, percent(if is_certain { Chance::Certain } else { chance })]
    };
    [
        Table::new(format!("Steps of the formula {:?}", chosen.skill.strike.name), &[], steps),
        Table::new("Amounts, with a miss as 0", &[], all.chunks(all.len().div_ceil(MOST_AMOUNTS).max(1)).map(row)),
    ]
}

/// How the odds of a strike were found.
pub fn strike_method(odds: &StrikeOdds) -> String {
    match odds.samples {
        None => "Exact: every way of rolling it was counted.".to_owned(),
        Some(samples) => format!(
            "Sampled from {}, since there are over {} ways to roll it, or they take too long to count.",
            count(samples as usize, "strike", "strikes"),
            grouped(StrikeOdds::MOST_WAYS as u64)
        ),
    }
}
