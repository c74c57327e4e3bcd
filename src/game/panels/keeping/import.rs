//! The preview of a spreadsheet, shown before anything changes.

use std::path::PathBuf;
use std::sync::Arc;

use bevy_egui::egui::{Label, Rect, ScrollArea, Ui, vec2};
use egui_phosphor::regular as icon;

use super::Library;
use crate::files::roster::{Edit, OnConflict, Roster};
use crate::files::sheet::{Choices, PercentAs, Preview, Reading, SheetError, Spreadsheet};
use crate::game::palette;
use crate::game::panels::job::Job;
use crate::game::panels::theme::{bold, regular};
use crate::game::panels::widgets::{
    choice, dialog, drop_down, fitted, leftwards, menu_item, primary, problem, rightwards, small,
};
use crate::report::{count, roster_size, some_names};
use crate::rules::Name;

type Loaded = Result<(Arc<Spreadsheet>, Result<Reading, SheetError>), SheetError>;

pub struct Import {
    title: String,
    job: Job<Loaded>,
    loaded: Option<Loaded>,
    choices: Choices,
    /// Remembered, because the doubt goes once it has been answered.
    doubtful_percentage: Option<String>,
    /// With the roster's revision that they were found in.
    conflicts: Option<(u64, Vec<Name>)>,
    on_conflict: Option<OnConflict>,
}

impl Import {
    pub fn open(path: PathBuf) -> Self {
        Self::new(path.file_name().unwrap_or_default().to_string_lossy().into_owned(), move || Spreadsheet::open(&path))
    }

    pub fn paste(text: String) -> Self {
        Self::new("pasted cells".to_owned(), move || Spreadsheet::from_bytes(text.as_bytes(), "Pasted team"))
    }

    fn new(title: String, open: impl FnOnce() -> Result<Spreadsheet, SheetError> + Send + 'static) -> Self {
        let job = Job::start(|_| Ok(read(Arc::new(open()?), &Choices::default())));
        Self {
            title,
            job,
            loaded: None,
            choices: Choices::default(),
            doubtful_percentage: None,
            conflicts: None,
            on_conflict: None,
        }
    }

    /// Shows the preview. Returns whether it is finished with.
    pub fn show(&mut self, ui: &Ui, library: &mut Library) -> bool {
        self.loaded = self.job.poll().or(self.loaded.take());
        let title = format!("Import {}", self.title);
        let choices_before = self.choices.clone();
        let is_done = dialog(ui, &title, 880.0, |ui| self.contents(ui, library));
        if self.choices != choices_before
            && let Some(Ok((sheet, _))) = &self.loaded
        {
            let (sheet, choices) = (sheet.clone(), self.choices.clone());
            self.job = Job::start(move |_| Ok(read(sheet, &choices)));
            (self.loaded, self.conflicts) = (None, None);
        }
        is_done
    }

    fn contents(&mut self, ui: &mut Ui, library: &mut Library) -> bool {
        if let Some(Ok((sheet, _))) = &self.loaded
            && sheet.sheets().count() > 1
        {
            sheet_chooser(ui, sheet, &mut self.choices.sheet);
        }
        let reading = match &self.loaded {
            Some(Ok((_, Ok(reading)))) => reading,
            Some(Err(error) | Ok((_, Err(error)))) => {
                problem(ui, format_args!("This cannot be imported: {error}"));
                return false;
            }
            None => {
                ui.horizontal(|ui| (ui.spinner(), ui.label("Reading…")));
                return false;
            }
        };

        table(ui, &reading.previews, ui.viewport_rect().height() - 380.0);
        if !reading.problems.is_empty() {
            problem(
                ui,
                format_args!(
                    "Nothing can be imported until you fix {}",
                    count(reading.problems.len(), "bad cell", "bad cells")
                ),
            );
            ui.scope(|ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                ScrollArea::vertical().id_salt("problems").max_height(92.0).auto_shrink([false, true]).show_rows(
                    ui,
                    17.0,
                    reading.problems.len(),
                    |ui, rows| {
                        for problem in &reading.problems[rows] {
                            ui.add(Label::new(small(problem.to_string(), palette::TEXT)).truncate());
                        }
                    },
                );
            });
        }
        ScrollArea::vertical().id_salt("notes").max_height(72.0).min_scrolled_height(0.0).show(ui, |ui| {
            for note in &reading.notes {
                ui.label(small(format!("{} {note}.", icon::INFO), palette::MUTED));
            }
        });
        self.doubtful_percentage = reading.doubtful_percentage.clone().or(self.doubtful_percentage.take());
        if let Some(example) = &self.doubtful_percentage {
            ui.horizontal(|ui| {
                ui.label(format!("The percentages are all at most 1. What does {example} mean?"));
                choice(ui, &mut self.choices.percent_as, Some(PercentAs::Fraction), "A fraction: 0.25 is 25%");
                choice(ui, &mut self.choices.percent_as, Some(PercentAs::Percent), "A percentage: 0.25 is 0.25%");
            });
        }

        let incoming = reading.roster().filter(|roster| roster.len() > 0);
        self.conflicts.take_if(|(revision, _)| *revision != library.revision());
        let find_conflicts =
            || (library.revision(), incoming.map(|incoming| library.roster().conflicts(incoming)).unwrap_or_default());
        let (_, conflicts) = self.conflicts.get_or_insert_with(find_conflicts);
        if !conflicts.is_empty() {
            ui.horizontal(|ui| {
                rightwards(ui, |ui| {
                    choice(ui, &mut self.on_conflict, Some(OnConflict::Replace), "Replace them");
                    choice(ui, &mut self.on_conflict, Some(OnConflict::Keep), "Keep what I have");
                    let names = format!(
                        "{} taken: {}",
                        count(conflicts.len(), "name is", "names are"),
                        some_names(conflicts.iter())
                    );
                    leftwards(ui, |ui| ui.add(Label::new(names).truncate()));
                });
            });
        }

        let ready = incoming.zip(self.on_conflict.or(conflicts.is_empty().then_some(OnConflict::Keep)));
        let size = incoming.map(|incoming| roster_size(incoming.fighters.len(), incoming.teams.len()));
        let label = size.as_ref().map_or("Import".to_owned(), |size| format!("Import {size}"));
        let clicked = ui
            .horizontal(|ui| rightwards(ui, |ui| primary(ui, &label, vec2(240.0, 36.0), ready.is_some()).clicked()))
            .inner;
        let Some((incoming, on_conflict)) = ready.filter(|_| clicked) else { return false };
        let kept = if on_conflict == OnConflict::Keep { conflicts.len() } else { 0 };
        let news = format!("Imported {} from {}.", count(incoming.len() - kept, "entry", "entries"), self.title);
        library.change(Edit { remove: Roster::default(), put: incoming.clone(), on_conflict }, news);
        true
    }
}

fn read(sheet: Arc<Spreadsheet>, choices: &Choices) -> (Arc<Spreadsheet>, Result<Reading, SheetError>) {
    let reading = sheet.read(choices);
    (sheet, reading)
}

fn sheet_chooser(ui: &mut Ui, sheet: &Spreadsheet, chosen: &mut Option<String>) {
    const ALL: &str = "All sheets";
    drop_down(ui, "Sheet", &chosen.clone().unwrap_or(ALL.to_owned()), 220.0, |ui| {
        for name in [None].into_iter().chain(sheet.sheets().map(Some)) {
            if menu_item(ui, name.unwrap_or(ALL)) {
                *chosen = name.map(str::to_owned);
            }
        }
    });
}

/// The cells that were read, sheet after sheet, with the bad ones marked.
fn table(ui: &mut Ui, previews: &[Preview], height: f32) {
    const ROW: f32 = 22.0;
    const GUTTER: f32 = 56.0;
    let columns = previews.iter().map(|preview| preview.headings.len()).max().unwrap_or(1) as f32;
    let column = ((ui.available_width() - GUTTER - 12.0) / columns).max(122.0);
    let total = previews.iter().map(|preview| preview.rows.len() + 1).sum();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ScrollArea::both().id_salt("cells").max_height(height.max(110.0)).auto_shrink([false, true]).show_rows(
            ui,
            ROW,
            total,
            |ui, visible| {
                let lines =
                    previews.iter().flat_map(|preview| (0..=preview.rows.len()).map(move |line| (preview, line)));
                for (preview, line) in lines.skip(visible.start).take(visible.len()) {
                    let (_, rect) = ui.allocate_space(vec2(GUTTER + column * columns, ROW));
                    let cell = |index: usize| {
                        Rect::from_min_size(
                            rect.min + vec2(GUTTER + column * index as f32, 0.0),
                            vec2(column - 1.0, ROW),
                        )
                    };
                    let write = |rect: Rect, text: &str, font, color| {
                        ui.painter().galley(
                            rect.min + vec2(6.0, 2.0),
                            fitted(ui, text, font, color, rect.width() - 8.0),
                            color,
                        );
                    };
                    let gutter = rect.with_max_x(rect.left() + GUTTER);
                    let Some((number, cells)) = line.checked_sub(1).map(|row| &preview.rows[row]) else {
                        write(gutter, preview.sheet.as_deref().unwrap_or("Row"), bold(12.5), palette::MUTED);
                        preview
                            .headings
                            .iter()
                            .enumerate()
                            .for_each(|(index, heading)| write(cell(index), heading, bold(12.5), palette::ACCENT));
                        continue;
                    };
                    write(gutter, &number.to_string(), regular(12.5), palette::MUTED);
                    for (index, shown) in cells.iter().enumerate() {
                        let (fill, color, mark) = if shown.is_bad {
                            (palette::DANGER, palette::INK, icon::WARNING)
                        } else {
                            (palette::CARD, palette::TEXT, "")
                        };
                        ui.painter().rect_filled(cell(index), 2, fill);
                        write(cell(index), format!("{mark} {}", shown.text).trim_start(), regular(13.0), color);
                    }
                }
            },
        );
    });
}
