//! The options that choose a rulebook, and turning them and `TEAM` arguments into teams.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::project::{ProjectOptions, left_out_json};
use crate::analysis::computer::Level;
use crate::analysis::party::{Sampling, Trial};
use crate::analysis::rulebook::{Contest, usual_levels};
use crate::cli::output::merged;
use crate::cli::party_options::RULEBOOK;
use crate::cli::sources::{is_file, warn};
use crate::cli::{Failure, Output, tell};
use crate::files::rulebook::{self, BUILT_IN, Faults, SheetTeams, rpg_maker, saved};
use crate::files::sheet::{Choices, Players, SheetNames, Spreadsheet, StatSheet};
use crate::files::store::Store;
use crate::report::rulebook::fidelity::{self, Fidelity};
use crate::report::some_of;
use crate::rules::rulebook::catalogue::nearest;
use crate::rules::rulebook::{LineUp, MOST_LEVEL, Matchup, Rulebook, Team, TooLarge};
use crate::rules::{InputError, Side, grouped};

const HEADING: &str = "Your own rules";

#[derive(clap::Args)]
#[group(skip)]
#[command(group = clap::ArgGroup::new(RULEBOOK))]
pub struct RulebookOptions {
    /// Fight by a rulebook: a TOML file, an RPG Maker project, the name of a saved one, or one of classic, console-rpg, monsters, d20 and adventure
    #[arg(long, value_name = "BOOK", group = RULEBOOK, help_heading = HEADING)]
    pub rulebook: Option<String>,

    /// Fight sheets by one formula, such as "a.atk * 2 - b.def", in which each column of numbers is a stat
    #[arg(long, value_name = "TEXT", group = RULEBOOK, allow_hyphen_values = true, help_heading = HEADING)]
    formula: Option<String>,

    /// The first side's level, and the second's [default: each team's own]
    #[arg(long, value_name = "N[,N]", requires = RULEBOOK, allow_negative_numbers = true, value_parser = levels, help_heading = HEADING)]
    pub level: Option<Levels>,

    #[command(flatten)]
    project: ProjectOptions,
}

/// Each side's level, where one is asked for.
pub type Levels = [Option<u32>; 2];

pub fn level(text: &str) -> Result<u32, InputError> {
    let level = text.trim().parse().ok().filter(|&level| level <= MOST_LEVEL);
    level.ok_or_else(|| InputError::new("A level", format!("a whole number from 0 to {}", grouped(MOST_LEVEL)), text))
}

fn levels(text: &str) -> Result<Levels, InputError> {
    let (first, second) = text.split_once(',').map_or((text, None), |(first, second)| (first, Some(second)));
    Ok([Some(level(first)?), second.map(level).transpose()?])
}

impl From<Faults> for Failure {
    fn from(faults: Faults) -> Self {
        Self::Input(faults.to_string())
    }
}

impl From<TooLarge> for Failure {
    fn from(error: TooLarge) -> Self {
        Self::Input(error.to_string())
    }
}

/// A `BOOK` argument. A file wins over a name, and a name over a folder.
pub fn open(book: &str, options: &ProjectOptions) -> Result<Rulebook, Failure> {
    // The Adventure is newer than people's own projects and rulebooks of that name, so theirs come first.
    let is_adventure = rulebook::built_in(book).is_ok_and(|it| it.name.eq_ignore_ascii_case(rulebook::ADVENTURE));
    let is_saved = || saved::find(&Store::usual(), book).is_some();
    let is_name = || !is_adventure && rulebook::built_in(book).is_ok() || is_saved();
    if rpg_maker::is_project(Path::new(book)) && (is_file(book) || !is_name()) {
        return options.convert(Path::new(book));
    }
    options.refuse_any()?;
    if is_file(book) {
        return Ok(rulebook::open(Path::new(book))?);
    }
    if let Some(built_in) = rulebook::built_in(book).ok().filter(|_| !(is_adventure && is_saved())) {
        return Ok(built_in);
    }
    let store = Store::usual();
    let file = saved::find(&store, book).ok_or_else(|| {
        let titles = saved::titles(&store);
        let names: Vec<_> = BUILT_IN.iter().map(|(name, _)| *name).chain(titles.iter().map(String::as_str)).collect();
        let hint =
            nearest(book, names.iter().copied()).map(|name| format!(". Did you mean {name:?}?")).unwrap_or_default();
        Failure::at(
            format_args!("{book:?}"),
            format_args!(
                "there is no such file. A rulebook is a TOML file, an RPG Maker project, or one of {}{hint}",
                some_of(names.iter())
            ),
        )
    })?;
    Ok(rulebook::open(&file)?)
}

pub fn tell_notes(book: &Rulebook) {
    const MOST: usize = 20;
    book.notes.iter().take(MOST).for_each(|note| tell(format_args!("note: {note}.")));
    if let more @ 1.. = book.notes.len().saturating_sub(MOST) {
        tell(format_args!("note: `ironroll rulebook check` lists {more} more."));
    }
}

impl RulebookOptions {
    pub fn is_given(&self) -> bool {
        self.rulebook.is_some() || self.formula.is_some()
    }

    /// The rulebook, with the characters of whichever `arguments` are sheets.
    pub fn load<'a>(&self, arguments: impl IntoIterator<Item = &'a str>, choices: &Choices) -> Result<Loaded, Failure> {
        let written = self.rulebook.as_deref().map(|book| open(book, &self.project)).transpose()?;
        let mut files: Vec<_> = arguments.into_iter().filter(|argument| is_file(argument)).collect();
        files.dedup();
        if !choices.types.is_empty() || choices.percent_as.is_some() {
            return Err(Failure::Input("--type and --percent-as are for Classic. Under a rulebook, types and numbers are read as they are written".into()));
        }
        let opened =
            files.iter().map(|file| Spreadsheet::open(Path::new(file)).map_err(|error| Failure::at(file, error)));
        let opened = opened.collect::<Result<Vec<_>, _>>()?;
        let tables = opened
            .iter()
            .zip(&files)
            .map(|(sheet, file)| sheet.stat_tables(choices).map_err(|error| Failure::at(file, error)));
        let tables = tables.collect::<Result<Vec<_>, _>>()?;
        let is_unknown =
            |heading: &&String| !files.is_empty() && tables.iter().flatten().all(|table| !table.has_column(heading));
        if let Some(heading) = choices.columns.iter().map(|it| &it.heading).find(is_unknown) {
            return Err(Failure::at(
                files[0],
                format_args!("--column names {heading:?}, but there is no such heading"),
            ));
        }

        let book = match (written, &self.formula) {
            (Some(book), _) => book,
            (None, _) if files.is_empty() => {
                return Err(Failure::at("--formula", "it needs spreadsheets, whose columns are the stats"));
            }
            (None, formula) => {
                self.project.refuse_any()?;
                let (formula, mut names) = (formula.as_deref().unwrap_or_default(), SheetNames::default());
                tables.iter().flatten().for_each(|table| table.declare(formula, &mut names));
                rulebook::of_formula(formula, &names)?
            }
        };
        let mut sheets = Vec::new();
        for (tables, file) in tables.iter().zip(&files) {
            let sheet = sheets.push_mut(StatSheet::default());
            tables
                .iter()
                .try_for_each(|table| table.read(&book, self.formula.is_some(), sheet))
                .map_err(|error| Failure::at(file, error))?;
            sheet.notes.iter().for_each(|note| tell(format_args!("note: {file}: {note}.")));
        }
        tell_notes(&book);
        let (book, held) = if sheets.is_empty() { (book, Vec::new()) } else { rulebook::with_sheets(&book, &sheets)? };
        let sheets = files.iter().zip(sheets).zip(held).map(|((&file, read), held)| LoadedSheet {
            file: file.to_owned(),
            read,
            held,
        });
        Ok(Loaded { book: Arc::new(book), sheets: sheets.collect(), levels: self.level.unwrap_or_default() })
    }
}

/// A rulebook, with the sheets that a command names.
pub struct Loaded {
    pub book: Arc<Rulebook>,
    pub sheets: Vec<LoadedSheet>,
    pub levels: Levels,
}

pub struct LoadedSheet {
    file: String,
    pub read: StatSheet,
    pub held: SheetTeams,
}

impl Loaded {
    pub fn sheet(&self, argument: &str) -> Option<&SheetTeams> {
        self.sheets.iter().find(|sheet| sheet.file == argument).map(|sheet| &sheet.held)
    }

    /// A `TEAM` argument. `place` is what a message calls it.
    pub fn line_up(&self, argument: &str, place: &str) -> Result<LineUp, Failure> {
        let line_up = match self.sheet(argument).map(|sheet| [&sheet.teams[..], &sheet.characters[..]].concat()) {
            Some(mut all) if all.len() == 1 => Ok(all.remove(0)),
            Some(all) if all.is_empty() => Err("the file must hold one team, and holds no characters".to_owned()),
            Some(all) => Err(format!(
                "the file must hold one team of up to 8, and holds {}",
                some_of(all.iter().map(|it| &it.name))
            )),
            None if argument
                .rsplit_once('.')
                .is_some_and(|(_, ending)| ["csv", "tsv", "xlsx", "ods", "json", "yaml", "yml"].contains(&ending)) =>
            {
                self.book.line_up(argument).map_err(|_| "there is no such file".to_owned())
            }
            None => self.book.line_up(argument),
        };
        line_up.map_err(|reason| Failure::at(format_args!("{place} ({argument:?})"), reason))
    }

    /// Both `TEAM` arguments, at their levels.
    pub fn matchup(&self, arguments: &[String]) -> Result<Matchup, Failure> {
        let [first, second] = arguments else {
            return Err(Failure::at("--party", format_args!("this takes two teams, not {}", arguments.len())));
        };
        let line_ups = [self.line_up(first, "team 1")?, self.line_up(second, "team 2")?];
        Ok(Matchup::new(&self.book, Side::BOTH.map(|side| self.book.team(&line_ups[side], self.levels[side])))?)
    }

    /// A sheet's teams and single characters, or without one the rulebook's teams. All are at any level asked for.
    pub fn league(&self, file: Option<&str>, allowed: std::ops::RangeInclusive<usize>) -> Result<Vec<Team>, Failure> {
        let line_ups = match file
            .map(|file| self.sheet(file).ok_or_else(|| Failure::at(file, "there is no such file")))
            .transpose()?
        {
            // One team is no league, so its members must be meant.
            Some(SheetTeams { teams, characters }) if teams.len() == 1 && characters.is_empty() => {
                teams[0].members.iter().map(|&member| self.book.alone(member)).collect()
            }
            Some(sheet) => [&sheet.teams[..], &sheet.characters[..]].concat(),
            None => self.book.teams.clone(),
        };
        if self.levels[Side::Second].is_some_and(|second| Some(second) != self.levels[Side::First]) {
            return Err(Failure::at("--level", "here every team is on either side, so there is one level for all"));
        } else if !allowed.contains(&line_ups.len()) {
            let (least, most, found) = (allowed.start(), allowed.end(), line_ups.len());
            let place = file.unwrap_or(&self.book.name);
            return Err(Failure::at(
                place,
                format_args!("this takes {least} to {most} teams or single characters, and it holds {found}"),
            ));
        }
        Ok(line_ups.iter().map(|line_up| self.book.team(line_up, self.levels[Side::First])).collect())
    }

    /// Who plays each team of the [`Self::league`], if that came from a sheet.
    pub fn players(&self) -> Vec<Option<String>> {
        let Some(StatSheet { teams, characters, .. }) = self.sheets.first().map(|sheet| &sheet.read) else {
            return Vec::new();
        };
        let (teams, alone) = match &teams[..] {
            [(_, members)] if characters.is_empty() => (&[][..], members),
            teams => (teams, characters),
        };
        let of_teams = teams.iter().map(|(_, members)| Players::of_team(members.iter().map(|it| &it.player)));
        of_teams.chain(alone.iter().map(|it| it.player.clone())).collect()
    }

    /// Prints a result about some teams, with what their battles leave out, and the warnings.
    pub fn print(
        &self,
        output: Output,
        teams: &[Team],
        json: impl FnOnce() -> Value,
        text: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Failure> {
        let found = Fidelity::of(&self.book, teams).filter(|_| !teams.is_empty());
        let more = || {
            let left_out = found
                .as_ref()
                .map(|it| json!({"left_out": left_out_json(&self.book, &it.left_out), "faithful": it.is_faithful()}));
            merged(
                json!({"rulebook": self.book.name, "warnings": self.book.warnings().collect::<Vec<_>>()}),
                left_out.into(),
            )
        };
        let with_fidelity = |out: &mut dyn Write| {
            text(out)?;
            if teams.len() > 2 {
                fidelity::of_each(&self.book, teams).iter().try_for_each(|marks| writeln!(out, "{marks}"))?;
            }
            found.iter().flat_map(Fidelity::lines).try_for_each(|line| writeln!(out, "{line}"))
        };
        output.print(|| merged(json(), more()), with_fidelity)?;
        self.book.warnings().for_each(|warning| warn(warning.to_owned()));
        Ok(())
    }
}

/// The match-up with the levels asked for, or else with those that its teams call for.
pub fn trial(matchup: Matchup, asked: Option<[Level; 2]>, sampling: Sampling) -> Trial<Contest> {
    let mut levels = asked.unwrap_or_else(|| usual_levels(matchup.teams.each_ref()));
    for side in Side::BOTH.into_iter().filter(|&side| !matchup.open.on(side).is_empty()) {
        if std::mem::replace(&mut levels[side], Level::Script) != Level::Script {
            tell(format_args!("note: {} shows its intentions, so it plays by script.", matchup.teams[side].name()));
        }
    }
    Trial { matchup: matchup.into(), sampling: Sampling { levels, ..sampling } }
}
