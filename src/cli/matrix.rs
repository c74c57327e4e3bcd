//! `ironroll matrix`.

use std::io::{self, Write};
use std::path::PathBuf;

use serde_json::json;

use super::encounter::Rules;
use super::output::{merged, method_json};
use super::party_options::{SETTINGS, SettingsOptions, levels};
use super::{Failure, Output, progress, sources, spreadsheet, tell};
use crate::analysis::computer::Level;
use crate::analysis::party::Fixtures;
use crate::analysis::{MOST_FIGHTERS, Matrix};
use crate::files::sheet::{Choices, Export, ExportFormat};
use crate::report::chance::percent;
use crate::report::{self, odds as words};
use crate::rules::grouped;

#[derive(clap::Args)]
#[command(mut_group(SETTINGS, |group| group.requires("party")))]
pub struct Arguments {
    /// A spreadsheet of fighters, or with --party of teams or single characters
    file: PathBuf,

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

    /// The computer's level for a row's team and for a column's
    #[arg(long, value_name = "LEVEL,LEVEL", default_value = "tactical,tactical", value_parser = levels, requires = "party", help_heading = "Teams")]
    ai: [Level; 2],

    #[command(flatten, next_help_heading = "Teams")]
    settings: SettingsOptions,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    if arguments.party { run_teams(&arguments, output) } else { run_fighters(&arguments, output) }
}

fn run_teams(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let teams = sources::league(&arguments.file, &arguments.choices, 2..=Fixtures::MOST_TEAMS)?;
    let fixtures = Fixtures::new(teams, arguments.settings.get(), arguments.ai);
    let league = progress::with_bar(|progress| fixtures.play(progress))?;
    let names: Vec<_> = fixtures.teams.iter().map(|team| team.name.to_string()).collect();
    let (wins, totals, sampling) = (league.scores(), league.totals(), fixtures.sampling);
    output.print(
        || json!({"names": names, "wins": wins, "totals": totals, "margin": league.margin(), "battles": sampling.battles, "seed": sampling.seed, "ai": sampling.levels}),
        |out| {
            if arguments.csv {
                return write_csv(out, &names, &wins);
            }
            writeln!(out, "{}", report::party::settings(fixtures.settings))?;
            write_grid(out, &names, &totals, |row, column| percent(wins[row][column]))?;
            writeln!(out, "{}\n", report::party_lab::league_method(&fixtures, &league))?;
            report::party_lab::careers_table(&fixtures, &league).write(out)
        },
    )
}

fn run_fighters(arguments: &Arguments, output: Output) -> Result<(), Failure> {
    let fighters = spreadsheet::read(&arguments.file, &arguments.choices)?.roster.fighters;
    if !(1..=MOST_FIGHTERS).contains(&fighters.len()) {
        let (found, most) = (grouped(fighters.len() as u64), grouped(MOST_FIGHTERS as u64));
        return Err(Failure::at(
            arguments.file.display(),
            format_args!(
                "a matrix takes 1 to {most} fighters, and the file holds {found}. For teams or characters, add --party"
            ),
        ));
    }
    let stats: Vec<_> = fighters.iter().map(|fighter| fighter.stats).collect();
    let matrix = progress::with_bar(|progress| Matrix::of(&stats, arguments.house.get(), progress))?;
    let names: Vec<_> = fighters.iter().map(|fighter| fighter.name.to_string()).collect();
    let totals: Vec<_> = (0..matrix.len()).map(|row| matrix.total(row)).collect();
    for (row, column, odds) in matrix.simulated().filter(|_| !output.json) {
        tell(format_args!("note: {} against {}. {}", names[row], names[column], words::method_in_full(odds)));
    }

    let to_json = || {
        let simulated: Vec<_> = matrix
            .simulated()
            .map(|(row, column, odds)| merged(json!({"row": row, "column": column}), method_json(odds)))
            .collect();
        json!({"names": names, "wins": matrix.wins(), "totals": totals, "simulated": simulated})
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
    totals: &[f64],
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
