//! `ironroll roster show` under a rulebook.

use serde_json::{Map, Value, json};

use super::options::Loaded;
use crate::cli::output::merged;
use crate::cli::party_options::number_json;
use crate::cli::{Failure, Output};
use crate::report::{self, count, rulebook as words};
use crate::rules::Side;
use crate::rules::rulebook::{LineUp, Member, Rulebook, Team};

/// What a sheet holds, or without one the rulebook's own teams and characters.
pub fn run(loaded: &Loaded, file: Option<&str>, output: Output) -> Result<(), Failure> {
    /// Each has every stat, so a rulebook at its limits would take gigabytes.
    const MOST_NUMBERS: usize = 5_000_000;
    let (book, sheet) = (&*loaded.book, loaded.sheets.first());
    let (teams, alone): (Vec<LineUp>, Vec<LineUp>) = match (file, sheet) {
        (_, Some(sheet)) => (sheet.held.teams.clone(), sheet.held.characters.clone()),
        (Some(file), None) => return Err(Failure::at(file, "there is no such file")),
        (None, None) => (book.teams.clone(), (0..book.characters.len()).map(|it| book.alone(it)).collect()),
    };
    if teams.iter().chain(&alone).map(|it| it.members.len()).sum::<usize>() * book.stats.len() > MOST_NUMBERS {
        return Err(Failure::at(
            &book.name,
            "it has more than the limit of 5 million stats to show. `rulebook check` lists its names",
        ));
    }
    let at_level =
        |all: Vec<LineUp>| all.iter().map(|it| book.team(it, loaded.levels[Side::First])).collect::<Vec<Team>>();
    let (teams, characters): (_, Vec<_>) =
        (at_level(teams), at_level(alone).into_iter().flat_map(|it| it.members).collect());

    let to_json = || {
        let all = |members: &[Member]| members.iter().map(|member| member_json(book, member)).collect::<Value>();
        let teams: Value =
            teams.iter().map(|team| json!({"name": team.name(), "characters": all(&team.members)})).collect();
        let read =
            sheet.map(|it| json!({"notes": it.read.notes, "unread": it.read.unread, "skipped": it.read.skipped}));
        merged(
            json!({"fighters": [], "teams": teams, "characters": all(&characters), "notes": [], "unread": [], "skipped": []}),
            read.into(),
        )
    };
    loaded.print(output, &[], to_json, |out| {
        writeln!(
            out,
            "{}: {} and {}",
            book.name,
            count(teams.len(), "team", "teams"),
            count(characters.len(), "single character", "single characters")
        )?;
        let singles = (!characters.is_empty()).then(|| ("Characters".to_owned(), &characters));
        for (title, members) in
            teams.iter().map(|team| (words::team_at_level(team.name().as_str(), team), &team.members)).chain(singles)
        {
            writeln!(out, "\n{title}")?;
            let heading = ["  Name"].into_iter().chain(book.names.stats.iter()).map(str::to_owned).collect();
            let row = |it: &Member| {
                [format!("  {}", it.name)].into_iter().chain(stats(book, it).map(|(_, it)| words::number(it))).collect()
            };
            report::write_table(out, &[heading].into_iter().chain(members.iter().map(row)).collect::<Vec<_>>())?;
            for member in members {
                let types = if member.types.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", types(book, member).join(", "))
                };
                writeln!(out, "  {}{types}: {}", member.name, skills(book, member).join(", "))?;
            }
        }
        Ok(())
    })
}

fn stats<'a>(book: &'a Rulebook, member: &'a Member) -> impl Iterator<Item = (&'a str, f64)> {
    book.names.stats.iter().enumerate().map(|(stat, name)| (name, member.stat(book, stat)))
}

fn types<'a>(book: &'a Rulebook, member: &Member) -> Vec<&'a str> {
    member.types.iter().map(|&it| &book.names.types[it]).collect()
}

fn skills<'a>(book: &'a Rulebook, member: &Member) -> Vec<&'a str> {
    member.skills.iter().map(|known| &book.skill_names[known.skill.id]).collect()
}

/// Shaped as in a rulebook: each stat is a field of its own.
fn member_json(book: &Rulebook, member: &Member) -> Value {
    let stats: Map<_, _> = stats(book, member).map(|(name, value)| (name.to_owned(), number_json(value))).collect();
    merged(stats.into(), json!({"name": member.name, "types": types(book, member), "skills": skills(book, member)}))
}
