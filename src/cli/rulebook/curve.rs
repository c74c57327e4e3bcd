//! `ironroll curve`.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::time::Instant;

use serde_json::{Value, json};

use super::options::{Loaded, RulebookOptions, level, trial};
use super::tune::{is_called, side_of};
use crate::analysis::computer::Level;
use crate::analysis::party::{PartyOdds, Sampling};
use crate::analysis::rulebook::{Curve, Number, Points, steps_between, survey};
use crate::cli::output::merged;
use crate::cli::party_options::{RULEBOOK, levels, number_json};
use crate::cli::{Failure, Output, progress};
use crate::files::sheet::Choices;
use crate::report::chance::{margin, percent};
use crate::report::rulebook::fidelity::Fidelity;
use crate::report::{Table, party, party_lab, rulebook as words};
use crate::rules::rulebook::{LEVEL, LineUp, Matchup};
use crate::rules::{InputError, Seed, Side, grouped};

const MOST_LEVELS: u32 = 100;
const MOST_POINTS: usize = 10_000;

#[derive(clap::Args)]
#[command(mut_group(RULEBOOK, |group| group.required(true)))]
pub struct Arguments {
    /// The party: one of the rulebook's teams, its characters as in Knight+3xWolf, or a spreadsheet
    #[arg(value_name = "TEAM")]
    party: String,

    /// An enemy; repeatable [default: every team that plays by script]
    #[arg(long, value_name = "TEAM")]
    against: Vec<String>,

    /// The party's levels, with both ends included
    #[arg(long, value_name = "LOW..HIGH", value_parser = level_range, required_unless_present = "vary")]
    levels: Option<[u32; 2]>,

    /// Go along one character's stat instead, in about ten steps
    #[arg(long, value_name = "NAME.STAT=LOW..HIGH", value_parser = variation, conflicts_with = "levels")]
    vary: Option<Variation>,

    /// The computer's level on each side: easy, normal, hard, tactical or script [default: as the teams say, else tactical]
    #[arg(long, value_name = "LEVEL,LEVEL", value_parser = levels)]
    ai: Option<[Level; 2]>,

    /// Count this many battles for each point [default: 10,000, or 50 with hard]
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = crate::cli::battle_count)]
    simulate: Option<u32>,

    /// Give a first estimate, from a short practice and fewer battles
    #[arg(long, conflicts_with = "simulate")]
    quick: bool,

    /// Work it out as the window does, and add to the JSON when it had a first picture. It is for the benchmark.
    #[arg(long, hide = true, conflicts_with_all = ["simulate", "quick"])]
    as_window: bool,

    /// The seed of the battles
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    seed: Seed,

    #[command(flatten)]
    rules: RulebookOptions,

    #[command(flatten)]
    choices: Choices,
}

#[derive(Clone)]
struct Variation {
    character: String,
    stat: String,
    values: Vec<f64>,
}

/// The ends of `3..8`. One number alone is both.
fn ends(text: &str) -> [&str; 2] {
    text.split_once("..").map_or([text; 2], |(low, high)| [low, high.trim_start_matches('=')]).map(str::trim)
}

fn level_range(text: &str) -> Result<[u32; 2], InputError> {
    let range = if let [Ok(low), Ok(high)] = ends(text).map(level) { Some([low, high]) } else { None };
    let allowed = format!("LOW..HIGH, as in 3..8, with the lower first and at most {MOST_LEVELS} levels");
    range
        .filter(|&[low, high]| low <= high && high - low < MOST_LEVELS)
        .ok_or_else(|| InputError::new("The levels", allowed, text))
}

fn variation(text: &str) -> Result<Variation, InputError> {
    let read = || {
        let (subject, range) =
            text.replacen("..=", "..", 1).rsplit_once('=').map(|(left, right)| (left.to_owned(), right.to_owned()))?;
        let (character, stat) = subject.rsplit_once('.')?;
        let [low, high] = ends(&range).map(|end| end.parse().ok().filter(|it: &f64| it.abs() < 1e15));
        let values = low.zip(high).filter(|(low, high)| low <= high).map(|(low, high)| steps_between(low, high))?;
        Some(Variation { character: character.trim().to_owned(), stat: stat.trim().to_owned(), values })
    };
    read().ok_or_else(|| {
        InputError::new(
            "It",
            "NAME.STAT=LOW..HIGH with the lower first, as in \"Frost Troll.max_health=400..1200\"",
            text,
        )
    })
}

/// What changes from step to step.
enum Axis<'a> {
    Level,
    Stat { character: &'a str, stat: usize },
}

fn enemies(loaded: &Loaded, arguments: &Arguments, party: &LineUp) -> Result<Vec<LineUp>, Failure> {
    if !arguments.against.is_empty() {
        return arguments.against.iter().map(|enemy| loaded.line_up(enemy, "--against")).collect();
    }
    let scripted: Vec<_> =
        loaded.book.teams.iter().filter(|team| team.plays_by_script && *team != party).cloned().collect();
    if scripted.is_empty() {
        return Err(Failure::at(
            &loaded.book.name,
            "no other team says plays = \"script\", so name the enemies with --against",
        ));
    }
    Ok(scripted)
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let teams = [&arguments.party].into_iter().chain(&arguments.against).map(String::as_str);
    let loaded = arguments.rules.load(teams, &arguments.choices)?;
    let (book, party) = (&loaded.book, loaded.line_up(&arguments.party, "the party")?);
    let enemies = enemies(&loaded, &arguments, &party)?;
    let (axis, values): (_, Vec<f64>) = match (&arguments.vary, arguments.levels) {
        (Some(Variation { character, stat, values }), _) => {
            let ceiling = book.names.pools.find(stat).map(|pool| book.pools[pool].ceiling);
            let stat = ceiling
                .map_or_else(|| book.names.stats.require("stat", stat), Ok)
                .map_err(|it| Failure::at("--vary", it))?;
            let mut values: Vec<_> = values
                .iter()
                .map(|&it| if stat == LEVEL { it.round().max(0.0) } else { book.stats[stat].settle(it) })
                .collect();
            values.dedup();
            (Axis::Stat { character, stat }, values)
        }
        (None, _) if loaded.levels[Side::First].is_some() && loaded.levels[Side::Second].is_none() => {
            return Err(Failure::at(
                "--level",
                "--levels gives the party's. For the enemy's, give two, as in --level 1,5: the first is then unused",
            ));
        }
        (None, levels) => (Axis::Level, levels.into_iter().flat_map(|[low, high]| low..=high).map(f64::from).collect()),
    };
    if enemies.len() * values.len() > MOST_POINTS {
        return Err(Failure::Input(format!(
            "a curve has at most {} points. Name fewer enemies with --against",
            grouped(MOST_POINTS as u64)
        )));
    }

    let matchup = |enemy: usize, value: f64| {
        let own_level = if let Axis::Level = axis { Some(value as u32) } else { loaded.levels[Side::First] };
        let mut teams = [book.team(&party, own_level), book.team(&enemies[enemy], loaded.levels[Side::Second])];
        if let Axis::Stat { character, stat } = axis {
            let side = usize::from(!teams[0].members.iter().any(|it| is_called(book, it, character)));
            for member in teams[side].members.iter_mut().filter(|it| is_called(book, it, character)) {
                match stat {
                    LEVEL => *member = book.member(member.character, Some(value as u32)),
                    _ => Number::Stat(stat).set(book, member, value),
                }
            }
        }
        teams
    };
    // The last step has the most skills, so it is the one that could be too large.
    let last = values.last().copied().unwrap_or_default();
    let mut sides = Vec::new();
    for enemy in 0..enemies.len() {
        let largest = Matchup::new(book, matchup(enemy, last))?;
        sides.extend(arguments.vary.as_ref().map(|it| side_of(&largest, &it.character, "--vary")));
    }
    if sides.iter().all(Result::is_err) {
        sides.pop().transpose()?;
    }

    let usual = if arguments.ai.is_some_and(|ai| ai.contains(&Level::Hard)) { 50 } else { Sampling::VERDICT.battles };
    let (battles, may_stop_early) = (arguments.simulate.unwrap_or(usual), arguments.simulate.is_none());
    let sampling = Sampling { battles, may_stop_early, seed: arguments.seed, ..Sampling::VERDICT };
    let sampling = if arguments.quick { sampling.quick() } else { sampling };
    let point =
        |enemy, step: usize| trial(Matchup::of_accepted(book, matchup(enemy, values[step])), arguments.ai, sampling);
    let (started, first_picture) = (Instant::now(), OnceLock::new());
    let curve = progress::with_bar(|progress| {
        if !arguments.as_window {
            return Curve::of(enemies.len(), values.len(), point, progress);
        }
        let show = |points: &Points| {
            if points.iter().all(|row| !row.is_empty()) {
                first_picture.get_or_init(|| started.elapsed().as_secs_f64());
            }
        };
        let points = survey(enemies.len(), values.len(), point, show, progress)?;
        Ok(Curve(points.iter().map(|row| row.iter().map(|point| point.odds).collect()).collect()))
    })?;

    let (key, heading) = match axis {
        Axis::Level => ("levels", "Level".to_owned()),
        Axis::Stat { character, stat } => ("values", format!("{character}'s {}", &book.names.stats[stat])),
    };
    let teams: Vec<_> = (0..enemies.len()).map(|enemy| matchup(enemy, last)).collect();
    let rows =
        || teams.iter().zip(&curve.0).map(|(teams, points)| (&teams[1].line_up, Fidelity::of(book, teams), points));
    let to_json = || {
        let row = |(enemy, fidelity, points): (&LineUp, Option<Fidelity>, &Vec<_>)| {
            let converted = fidelity.map(|it| json!({"name": enemy.name, "faithful": it.is_faithful()}));
            merged(row_json(book.key_of(enemy), points), converted.into())
        };
        let rows: Value = rows().map(row).collect();
        let curve = json!({key: values.iter().copied().map(number_json).collect::<Value>(), "rows": rows, "margin": curve.margin(), "seed": sampling.seed});
        merged(curve, first_picture.get().map(|seconds| json!({"first_picture": seconds})).into())
    };
    loaded.print(output, teams.as_flattened(), to_json, |out| {
        let own_level = if let Axis::Level = axis { None } else { loaded.levels[Side::First].or(party.level) };
        writeln!(
            out,
            "{}: {}{}",
            book.name,
            party.name,
            own_level.map(|it| format!(" at level {it}")).unwrap_or_default()
        )?;
        for (enemy, fidelity, points) in rows() {
            let mark = fidelity.map_or(String::new(), |it| format!(", {}", it.word().to_lowercase()));
            write_row(out, &format!("{}{mark}", enemy.name), &heading, &values, points)?;
        }
        writeln!(
            out,
            "\nSimulated with seed {}. Each chance's 95% margin is at most {} points, and covers sampling only.{}",
            sampling.seed,
            margin(curve.margin()),
            if arguments.quick { " A first estimate can be much further than that from the verdict." } else { "" }
        )
    })
}

fn row_json(enemy: &str, points: &[PartyOdds]) -> Value {
    let each = |value: fn(&PartyOdds) -> Value| points.iter().map(value).collect::<Value>();
    json!({
        "team": enemy,
        "first": each(|odds| odds.win(Side::First).share().into()),
        "second": each(|odds| odds.win(Side::Second).share().into()),
        "mean_rounds": each(|odds| odds.series.mean_rounds().into()),
        "health_left": each(|odds| odds.series.mean_health_left().into()),
        "range": each(|odds| json!(odds.range)),
        "ai": points.first().map(|odds| odds.sampling.levels),
    })
}

fn write_row(out: &mut dyn Write, enemy: &str, heading: &str, values: &[f64], points: &[PartyOdds]) -> io::Result<()> {
    const BAR: f64 = 20.0;
    let row = |(&value, odds): (&f64, &PartyOdds)| {
        let (series, filled) = (odds.series, (BAR * odds.win(Side::First).share()).round() as usize);
        let bar = format!("{}{}", "█".repeat(filled), "·".repeat(BAR as usize - filled));
        let doubt = odds.range.map(party_lab::between).or(series.stall().map(|it| party::stall(it).to_owned()));
        let cells = [
            words::number(value),
            percent(odds.win(Side::First)),
            bar,
            format!("{:.1}", series.mean_rounds()),
            format!("{:.0}", series.mean_health_left()),
        ];
        cells.into_iter().chain(doubt).collect()
    };
    let levels = points.first().map(|odds| party_lab::levels(odds.sampling)).unwrap_or_default();
    writeln!(out)?;
    Table::new(
        format!("Against {enemy} ({levels})"),
        &[heading, "Wins", "", "Rounds", "Health left"],
        values.iter().zip(points).map(row),
    )
    .write(out)
}
