//! `ironroll matrix`.

use std::path::PathBuf;

use serde_json::json;

use super::duel::Rules;
use super::odds::{merged, method_json};
use super::{Failure, Output, progress, sources, tell};
use crate::analysis::{MOST_FIGHTERS, Matrix};
use crate::files::sheet::{self, Choices};
use crate::report::{self, odds as words};
use crate::rules::grouped;

#[derive(clap::Args)]
pub struct Arguments {
    /// A spreadsheet of fighters
    file: PathBuf,

    #[command(flatten)]
    house: Rules,

    /// Print the chances as CSV, from 0 to 1
    #[arg(long, conflicts_with = "json")]
    csv: bool,

    #[command(flatten)]
    choices: Choices,
}

pub fn run(arguments: Arguments, output: Output) -> Result<(), Failure> {
    let fighters = sources::spreadsheet(&arguments.file, &arguments.choices)?.fighters;
    if !(1..=MOST_FIGHTERS).contains(&fighters.len()) {
        let (found, most) = (grouped(fighters.len() as u64), grouped(MOST_FIGHTERS as u64));
        return Err(Failure::at(
            arguments.file.display(),
            format_args!("a matrix takes 1 to {most} fighters, and the file holds {found}"),
        ));
    }
    let stats: Vec<_> = fighters.iter().map(|fighter| fighter.stats).collect();
    let matrix = progress::with_bar(|progress| Matrix::of(&stats, arguments.house.rules, progress))?;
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
            // The byte order mark is for files that a spreadsheet opens, and would trip a script.
            let csv = sheet::matrix_csv(&names, &matrix.wins());
            return out.write_all(csv.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&csv));
        }
        let heading = ["Row's chance against".to_owned()]
            .into_iter()
            .chain((1..=names.len()).map(|number| number.to_string()))
            .chain(["Mean".to_owned()]);
        let mut rows = vec![heading.collect::<Vec<_>>()];
        for (row, name) in names.iter().enumerate() {
            let cells =
                (0..names.len()).map(|column| matrix.odds(row, column)).map(|(odds, side)| words::win(odds, side));
            rows.push(
                [format!("{:>3} {name}", row + 1)]
                    .into_iter()
                    .chain(cells)
                    .chain([words::percent(totals[row])])
                    .collect(),
            );
        }
        writeln!(out, "House rules: {}", arguments.house.rules)?;
        report::write_table(out, &rows)?;
        writeln!(out, "\n{}", words::outliers(&names, &totals).join("\n"))
    })
}
