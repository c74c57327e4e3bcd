//! `ironroll roster`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::output::{check_export, merged, write_export};
use super::rulebook::{self, RulebookOptions};
use super::sources::{saved_roster, warn};
use super::{Failure, Output, spreadsheet};
use crate::files::built_in;
use crate::files::roster::{Edit, OnConflict, Roster};
use crate::files::sheet::{Choices, Export, Kind};
use crate::files::store::Store;
use crate::report::{self, count, some_names};
use crate::rules::party::Character;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print what a spreadsheet or a rulebook holds, saving nothing
    Show {
        /// CSV, TSV, Markdown, XLSX or ODS
        #[arg(required_unless_present = "rulebook")]
        file: Option<PathBuf>,
        #[command(flatten)]
        rules: RulebookOptions,
        #[command(flatten)]
        choices: Choices,
    },
    /// Add a spreadsheet's fighters, teams or characters to the saved roster
    Import {
        /// CSV, TSV, Markdown, XLSX or ODS
        file: PathBuf,
        /// What to do with a name that is taken [default: refuse the import]
        #[arg(long, value_name = "keep|replace")]
        on_conflict: Option<OnConflict>,
        #[command(flatten)]
        choices: Choices,
    },
    /// Write the saved fighters, teams or characters as CSV or XLSX
    Export {
        /// The file to write, replacing any that is there; XLSX if its name ends in .xlsx
        file: PathBuf,
        /// Which entries to write
        #[arg(long, value_name = "fighters|teams|characters", default_value = "fighters")]
        kind: Kind,
    },
    /// List the saved roster, and the built-in names
    List,
}

pub fn run(command: Command, output: Output) -> Result<(), Failure> {
    match command {
        Command::Show { file, rules, choices } if rules.is_given() => {
            let file = file.as_deref().map(Path::to_string_lossy);
            rulebook::show::run(&rules.load(file.as_deref(), &choices)?, file.as_deref(), output)
        }
        Command::Show { file, choices, .. } => {
            let sheet = spreadsheet::read(&file.unwrap_or_default(), &choices)?;
            output.print(|| &sheet, |out| write_roster(out, &sheet.roster))
        }
        Command::Import { file, on_conflict, choices } => import(&file, on_conflict, &choices, output),
        Command::Export { file, kind } => export(&file, kind, output),
        Command::List => {
            let saved = saved_roster()?;
            let built_in = &Roster {
                fighters: built_in::fighters().to_vec(),
                teams: built_in::teams().to_vec(),
                characters: built_in::characters().to_vec(),
                encounters: built_in::encounters().to_vec(),
            };
            output.print(
                || merged(json!(saved), json!({"built_in": built_in})),
                |out| {
                    write_roster(out, &saved)?;
                    writeln!(out, "\nBuilt-in fighters: {}", some_names(built_in.fighters.iter().map(|it| &it.name)))?;
                    writeln!(out, "Built-in teams: {}", some_names(built_in.teams.iter().map(|it| &it.name)))?;
                    writeln!(
                        out,
                        "Built-in characters: {}",
                        some_names(built_in.characters.iter().map(|it| &it.name))
                    )?;
                    writeln!(out, "Built-in encounters: {}", some_names(built_in.encounters.iter().map(|it| &it.name)))
                },
            )
        }
    }
}

fn import(file: &Path, on_conflict: Option<OnConflict>, choices: &Choices, output: Output) -> Result<(), Failure> {
    let sheet = spreadsheet::read(file, choices)?;
    let incoming = &sheet.roster;
    let conflicts = Store::usual().update(&mut warn, |roster: &mut Roster| {
        let conflicts = roster.conflicts(incoming);
        let on_conflict = on_conflict.or(conflicts.is_empty().then_some(OnConflict::Keep)).ok_or_else(|| {
            Failure::at(
                file.display(),
                format_args!(
                    "nothing was imported, because these names are already saved or appear twice: {}. \
                 Choose --on-conflict keep or --on-conflict replace",
                    some_names(conflicts.iter())
                ),
            )
        })?;
        roster.apply(&Edit { remove: Roster::default(), put: incoming.clone(), on_conflict });
        Ok::<_, Failure>(conflicts.len())
    })?;
    let added = incoming.len() - conflicts;
    let (kept, replaced) = if on_conflict == Some(OnConflict::Replace) { (0, conflicts) } else { (conflicts, 0) };
    output.print(
        || merged(json!(sheet), json!({"added": added, "replaced": replaced, "kept": kept})),
        |out| {
            writeln!(
                out,
                "Read {}: {added} added, {replaced} replaced, {kept} kept as they were.",
                incoming.size_in_words()
            )
        },
    )
}

fn export(file: &Path, kind: Kind, output: Output) -> Result<(), Failure> {
    check_export(file, None::<&Path>)?;
    let Roster { fighters, teams, characters, .. } = saved_roster()?;
    let (export, roster) = match kind {
        Kind::Fighters => (Export::fighters(&fighters), Roster { fighters, ..Roster::default() }),
        Kind::Teams => (Export::teams(&teams), Roster { teams, ..Roster::default() }),
        Kind::Characters => (Export::characters(&characters), Roster { characters, ..Roster::default() }),
    };
    if roster.len() == 0 && file.metadata().is_ok_and(|existing| existing.len() > 0) {
        return Err(Failure::at(
            file.display(),
            "nothing of that kind is saved, so the file was left as it is. See --kind",
        ));
    }
    write_export(file, &export)?;
    output.print(|| &roster, |out| writeln!(out, "Wrote {} to {}.", roster.size_in_words(), file.display()))
}

fn write_roster(out: &mut dyn Write, roster: &Roster) -> io::Result<()> {
    let heading = |names: &[&str]| names.iter().map(|&name| name.to_owned()).collect::<Vec<_>>();
    writeln!(out, "{}", roster.size_in_words())?;
    if !roster.fighters.is_empty() {
        let mut rows = vec![heading(&["Name", "CR", "Armor", "Dice"])];
        rows.extend(roster.fighters.iter().map(|it| {
            vec![
                it.name.to_string(),
                it.stats.cr.to_string(),
                it.stats.armor.to_string(),
                it.stats.attack().to_string(),
            ]
        }));
        report::write_table(out, &rows)?;
    }
    for saved in &roster.encounters {
        writeln!(out, "\n{}: {}", saved.name, report::melee::arguments::line(&saved.encounter))?;
    }
    for team in &roster.teams {
        writeln!(out, "\n{}: {}", team.name, count(team.characters.len(), "character", "characters"))?;
        team.characters.iter().try_for_each(|character| write_character(out, character))?;
    }
    if !roster.characters.is_empty() {
        writeln!(out, "\nSingle characters")?;
    }
    roster.characters.iter().try_for_each(|character| write_character(out, character))
}

fn write_character(out: &mut dyn Write, it: &Character) -> io::Result<()> {
    let attacks: Vec<_> = it
        .attacks
        .iter()
        .map(|attack| format!("{} ({} {})", attack.name, attack.element.label(), attack.damage))
        .collect();
    writeln!(
        out,
        "  {} ({}): health {}, dodge {}, crit {}, mitigation {}, healing {}, speed {}{}\n    {}",
        it.name,
        it.element.label(),
        it.max_health,
        it.dodge,
        it.crit,
        it.mitigation,
        it.healing,
        it.speed,
        report::party::extras(it),
        attacks.join(", ")
    )
}
