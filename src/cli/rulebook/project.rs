//! The options for an RPG Maker project, and what its conversion leaves out as JSON.

use std::path::Path;

use serde_json::{Value, json};

use crate::cli::Failure;
use crate::files::rulebook::rpg_maker::{Project, Setup, Shared};
use crate::report::some_of;
use crate::rules::InputError;
use crate::rules::rulebook::{Bearers, LeftOut, Rulebook};

const HEADING: &str = "An RPG Maker project";

#[derive(clap::Args)]
#[group(skip)]
pub struct ProjectOptions {
    /// Give a variable a value, as in 22=5; repeatable [default: 0]
    #[arg(long, value_name = "ID=N", value_parser = variable, help_heading = HEADING)]
    variable: Vec<(usize, i32)>,

    /// Turn a switch on or off, as in 3=on; repeatable [default: off]
    #[arg(long, value_name = "ID=on", value_parser = switch, help_heading = HEADING)]
    switch: Vec<(usize, bool)>,
}

fn setting<T>(text: &str, value: impl Fn(&str) -> Option<T>) -> Option<(usize, T)> {
    let (id, rest) = text.split_once('=')?;
    id.trim().parse().ok().zip(value(&rest.trim().to_lowercase()))
}

fn variable(text: &str) -> Result<(usize, i32), InputError> {
    setting(text, |value| value.parse().ok())
        .ok_or_else(|| InputError::new("It", "its id and a whole number, as in 22=5", text))
}

fn switch(text: &str) -> Result<(usize, bool), InputError> {
    let state = |value: &str| ["off", "on"].iter().position(|&word| word == value).map(|place| place == 1);
    setting(text, state).ok_or_else(|| InputError::new("It", "its id and on or off, as in 3=on", text))
}

impl ProjectOptions {
    pub fn convert(&self, path: &Path) -> Result<Rulebook, Failure> {
        let (variables, switches) = (self.variable.iter().copied().collect(), self.switch.iter().copied().collect());
        let project = Project::open(path)?;
        let mut converted = project.convert(&Setup { variables, switches, ..Setup::default() })?;
        let given = self
            .variable
            .iter()
            .map(|it| Shared::Variable(it.0))
            .chain(self.switch.iter().map(|it| Shared::Switch(it.0)));
        let unread =
            some_of(given.filter(|it| !converted.variables.contains(it)).map(|it| it.title(&project.database)));
        converted.book.notes.extend((!unread.is_empty()).then(|| format!("No battle reads {unread}")));
        Ok(converted.book)
    }

    /// Refuses these options for anything but a project.
    pub fn refuse_any(&self) -> Result<(), Failure> {
        match self.variable.is_empty() && self.switch.is_empty() {
            true => Ok(()),
            false => Err(Failure::Input(
                "--variable and --switch are for an RPG Maker project. A rulebook has its own [variables]".into(),
            )),
        }
    }
}

/// Each one's `teams` are all that it bears on, at any level.
pub fn left_out_json(book: &Rulebook, left_out: &[&LeftOut]) -> Value {
    let teams: Vec<_> = book.teams.iter().map(|team| (book.key_of(team), Bearers::of(book, [team]))).collect();
    let entry = |it: &&LeftOut| {
        let keys: Value = teams.iter().filter(|(_, present)| it.bears_on(present)).map(|&(key, _)| key).collect();
        json!({"what": it.what, "where": it.place, "teams": keys})
    };
    left_out.iter().map(entry).collect()
}
