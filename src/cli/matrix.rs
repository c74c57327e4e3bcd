//! `ironroll matrix`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::encounter::Rules;
use super::output::{merged, method_json};
use super::party_options::{RULEBOOK, SETTINGS, SettingsOptions, classic_levels, levels};
use super::rulebook::{RulebookOptions, leagues};
use super::{Failure, Output, progress, sources, spreadsheet, tell};
use crate::analysis::computer::Level;
use crate::analysis::party::{Entrant, Fixtures, League};
use crate::analysis::{Chance, MOST_FIGHTERS, Matrix};
use crate::files::sheet::{Choices, Export, ExportFormat};
use crate::report::chance::percent;
use crate::report::rulebook::fidelity;
use crate::report::{self, odds as words};
use crate::rules::grouped;

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")), mut_group(RULEBOOK, |group| group.requires("party")))]
pub struct Arguments {
    /// A spreadsheet of fighters, or with --party of teams or single characters [default: a rulebook's own teams]
    #[arg(required_unless_present = "rulebook")]
    file: Option<PathBuf>,

    #[command(flatten)]
    house: Rules,

    /// Print the chances as CSV, from 0 to 1
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    choices: Choices,

    /// Play the file's teams, or its single characters, against one another
    #[arg(long, conflicts_with = "rules", help_heading = "Teams")]
    party: bool,

    /// The computer's level for a row's team and for a column's [default: tactical, or script for a team that says so]
    #[arg(long, value_name = "LEVEL,LEVEL", value_parser = levels, requires = "party", help_heading = "Teams")]
    ai: Option<[Level; 2]>,

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,

    #[command(flatten)]
    rulebook: RulebookOptions,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    const SIZES: std::ops::RangeInclusive<usize> = 2..=Fixtures::MOST_TEAMS;
    if arguments.rulebook.is_given() {
        let file = arguments.file.as_deref().map(Path::to_string_lossy);
        let loaded = arguments.rulebook.load(file.as_deref(), &arguments.choices)?;
        let fixtures = leagues::fixtures(&loaded, file.as_deref(), arguments.ai, SIZES)?;
        let league = progress::with_bar(|progress| fixtures.play(progress))?;
        let rules = leagues::rules(&loaded, &fixtures, arguments.ai);
        // A table for a spreadsheet holds nothing else.
        let teams = if arguments.csv { &[][..] } else { &fixtures.teams };
        fidelity::of_each(&loaded.book, &fixtures.teams).filter(|_| arguments.csv).into_iter().for_each(super::tell);
        return loaded.print(
            output,
            teams,
            || league_json(&fixtures, &league),
            |out| write_league(out, &fixtures, &league, &rules, arguments.csv),
        );
    }
    let file = arguments.file.clone().unwrap_or_default();
    if !arguments.party {
        return run_fighters(&arguments, &file, output);
    }
    let levels = classic_levels(arguments.ai, Level::Tactical)?;
    let read = sources::league(&file, &arguments.choices, SIZES)?;
    // A sentence would spoil the CSV. The note on stderr names those columns too.
    let output = if arguments.csv { output } else { output.naming(&read.unused_stats) };
    let fixtures = Fixtures::new(read.teams, arguments.settings.get(), levels);
    let league = progress::with_bar(|progress| fixtures.play(progress))?;
    let rules = report::party::settings(fixtures.settings);
    output.print(|| league_json(&fixtures, &league), |out| write_league(out, &fixtures, &league, &rules, arguments.csv))
}

fn league_json<T: Entrant>(fixtures: &Fixtures<T>, league: &League) -> Value {
    let ranges = league.ranges().map(|([row, column], range)| json!({"row": row, "column": column, "range": range}));
    let stalls = league
        .stalls()
        .map(|([row, column], it)| json!({"row": row, "column": column, "stalled": report::party::stall(it)}));
    json!({
        "names": fixtures.teams.iter().map(T::name).collect::<Vec<_>>(),
        "wins": league.scores(),
        "totals": Chance::shares(&league.totals()),
        "margin": league.margin(),
        "ranges": ranges.collect::<Value>(),
        "stalls": stalls.collect::<Value>(),
        "battles": league.fewest_battles(),
        "seed": fixtures.sampling.seed,
        "ai": fixtures.sampling.levels,
    })
}

fn write_league<T: Entrant>(
    out: &mut dyn Write,
    fixtures: &Fixtures<T>,
    league: &League,
    rules: &str,
    is_csv: bool,
) -> io::Result<()> {
    let (names, wins): (Vec<_>, _) =
        (fixtures.teams.iter().map(|team| team.name().to_string()).collect(), league.scores());
    if is_csv {
        return write_csv(out, &names, &wins);
    }
    writeln!(out, "{rules}")?;
    write_grid(out, &names, &league.totals(), |row, column| percent(league.score(row, column)))?;
    writeln!(out, "{}\n", report::party_lab::league_method(fixtures, league))?;
    report::party_lab::careers_table(fixtures, league).write(out)
}

fn run_fighters(arguments: &Arguments, file: &Path, output: Output) -> Result<(), Failure> {
    let fighters = spreadsheet::read(file, &arguments.choices)?.roster.fighters;
    if !(1..=MOST_FIGHTERS).contains(&fighters.len()) {
        let (found, most) = (grouped(fighters.len() as u64), grouped(MOST_FIGHTERS as u64));
        return Err(Failure::at(
            file.display(),
            format_args!(
                "a matrix takes 1 to {most} fighters, and the file holds {found}. For teams or characters, add --party"
            ),
        ));
    }
    let stats: Vec<_> = fighters.iter().map(|fighter| fighter.stats).collect();
    let matrix = progress::with_bar(|progress| Matrix::of(&stats, arguments.house.get(), progress))?;
    let names: Vec<_> = fighters.iter().map(|fighter| fighter.name.to_string()).collect();
    let totals = matrix.totals();
    for (row, column, odds) in matrix.simulated().filter(|_| !output.json) {
        tell(format_args!("note: {} against {}. {}", names[row], names[column], words::method_in_full(odds)));
    }

    let to_json = || {
        let simulated: Vec<_> = matrix
            .simulated()
            .map(|(row, column, odds)| merged(json!({"row": row, "column": column}), method_json(odds)))
            .collect();
        json!({"names": names, "wins": matrix.wins(), "totals": Chance::shares(&totals), "simulated": simulated})
    };
    output.print(to_json, |out| {
        if arguments.csv {
            return write_csv(out, &names, &matrix.wins());
        }
        writeln!(out, "House rules: {}", arguments.house.get())?;
        write_grid(out, &names, &totals, |row, column| {
            let (odds, side) = matrix.odds(row, column);
            words::win(odds, side)
        })
    })
}

fn write_csv(out: &mut dyn Write, names: &[String], wins: &[Vec<f64>]) -> io::Result<()> {
    // The byte order mark is for files that a spreadsheet opens, and would trip a script.
    let csv = Export::matrix(names, wins).bytes(ExportFormat::Csv)?;
    out.write_all(csv.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&csv))
}

fn write_grid(
    out: &mut dyn Write,
    names: &[String],
    totals: &[Chance],
    cell: impl Fn(usize, usize) -> String,
) -> io::Result<()> {
    let numbers = (1..=names.len()).map(|number| number.to_string());
    let heading = ["Row's chance against".to_owned()].into_iter().chain(numbers).chain(["Mean".to_owned()]);
    let mut rows = vec![heading.collect::<Vec<_>>()];
    for (row, name) in names.iter().enumerate() {
        let cells = (0..names.len()).map(|column| cell(row, column));
        rows.push([format!("{:>3} {name}", row + 1)].into_iter().chain(cells).chain([percent(totals[row])]).collect());
    }
    report::write_table(out, &rows)?;
    writeln!(out, "\n{}", words::outliers(names, totals).join("\n"))
}
