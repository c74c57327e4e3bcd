//! A spreadsheet that is being previewed. Nothing changes until the person accepts it.

use std::sync::Arc;
use std::task::Poll;

use bevy::prelude::*;

use crate::files::roster::OnConflict;
use crate::files::sheet::{Choices, Reading, SheetError, Spreadsheet};
use crate::game::forms::roster::OpenRoster;
use crate::game::order::GameSystems;
use crate::game::tasks::{Task, Tasks};
use crate::rules::Name;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_sheet.run_if(resource_exists::<Import>).in_set(GameSystems::Results));
}

const DOING: &str = "reading a spreadsheet";

/// A file that could be opened, and what it says under some choices.
pub struct Opened {
    pub sheet: Arc<Spreadsheet>,
    pub reading: Result<Reading, SheetError>,
}

/// Exists while the preview is open.
#[derive(Resource)]
pub struct Import {
    pub title: String,
    /// Changing these has the sheet read again.
    pub choices: Choices,
    pub on_conflict: Option<OnConflict>,
    /// `None` while it is being read.
    pub opened: Option<Result<Opened, SheetError>>,
    /// Remembered, because the doubt goes once it has been answered.
    pub doubtful_percentage: Option<String>,
    /// The incoming names that are taken.
    pub conflicts: Vec<Name>,
    read_with: Choices,
    task: Task<Result<Opened, SheetError>>,
}

impl Import {
    pub(super) fn start(
        title: String,
        tasks: &Tasks,
        open: impl FnOnce() -> Result<Spreadsheet, SheetError> + Send + 'static,
    ) -> Self {
        Self {
            title,
            choices: default(),
            on_conflict: None,
            opened: None,
            doubtful_percentage: None,
            conflicts: Vec::new(),
            read_with: default(),
            task: tasks.start(DOING, |_| Ok(read(Arc::new(open()?), &default()))),
        }
    }

    fn reading(&self) -> Option<&Reading> {
        self.opened.as_ref()?.as_ref().ok()?.reading.as_ref().ok()
    }
}

fn read(sheet: Arc<Spreadsheet>, choices: &Choices) -> Opened {
    Opened { reading: sheet.read(choices), sheet }
}

fn read_sheet(mut commands: Commands, mut import: ResMut<Import>, roster: Res<OpenRoster>, tasks: Res<Tasks>) {
    if import.choices != import.read_with
        && let Some(Ok(opened)) = &import.opened
    {
        let (sheet, choices) = (opened.sheet.clone(), import.choices.clone());
        (import.read_with, import.opened) = (choices.clone(), None);
        import.task = tasks.start(DOING, move |_| Ok(read(sheet, &choices)));
    }
    if import.opened.is_none() {
        match import.task.poll() {
            Poll::Pending => return,
            Poll::Ready(None) => return commands.remove_resource::<Import>(),
            Poll::Ready(opened) => import.opened = opened,
        }
    } else if !roster.is_changed() {
        return;
    }
    let Some(reading) = import.reading() else { return };
    let conflicts = reading.roster().map(|incoming| roster.conflicts(incoming)).unwrap_or_default();
    let doubt = reading.doubtful_percentage.clone();
    import.conflicts = conflicts;
    import.doubtful_percentage = doubt.or(import.doubtful_percentage.take());
}
