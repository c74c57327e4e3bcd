//! A battle log that lays out only the entries in view, so that its length does not matter.

use std::io::Write;

use super::file_dialog::ChooseFile;
use super::prelude::*;
use super::shortcuts::presses;
use crate::files::disk::MEGABYTE;
use crate::game::notices::Notices;
use crate::report::{Line, Tone, Verdict};

/// The remembered heights of a log's entries.
#[derive(Default)]
pub struct LogView {
    heights: Vec<f32>,
}

impl LogView {
    const GAP: f32 = 7.0;
    const FIRST_GUESS: f32 = 120.0;

    /// Shows `count` cards, keeping to the newest unless the reader has scrolled away.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        id: impl std::hash::Hash + std::fmt::Debug,
        count: usize,
        mut entry: impl FnMut(&mut Ui, usize),
    ) {
        self.heights.resize(count, self.heights.first().copied().unwrap_or(Self::FIRST_GUESS));
        let area =
            ScrollArea::vertical().id_salt(id).auto_shrink(false).stick_to_bottom(true).min_scrolled_height(30.0);
        area.show_viewport(ui, |ui, view| {
            let page = presses(ui, Key::PageUp) as f32 - presses(ui, Key::PageDown) as f32;
            if page != 0.0 {
                ui.scroll_with_delta(vec2(0.0, page * view.height() * 0.8));
            }
            let origin = ui.max_rect().min;
            let mut top = 0.0;
            for (index, height) in self.heights.iter_mut().enumerate() {
                if top < view.max.y && top + *height > view.min.y {
                    let room = Rect::from_min_size(origin + vec2(0.0, top), vec2(ui.max_rect().width(), f32::INFINITY));
                    let mut row = ui.new_child(UiBuilder::new().max_rect(room).id_salt(index));
                    Density::Table.apply(&mut row);
                    let measured = card(&mut row, |ui| entry(ui, index)).response.rect.height().round() + Self::GAP;
                    if std::mem::replace(height, measured) != measured {
                        ui.request_repaint();
                    }
                }
                top += *height;
            }
            ui.allocate_space(vec2(ui.available_width(), (top - Self::GAP).max(0.0)));
        });
    }
}

/// The Copy button of a log.
#[derive(SystemParam)]
pub struct LogCopier<'w, 's> {
    notices: ResMut<'w, Notices>,
    files: MessageWriter<'w, ChooseFile>,
    copied_at: Local<'s, Option<f64>>,
}

impl LogCopier<'_, '_> {
    /// X11 carries the clipboard in one request, and drops one that is too large without a word.
    const MOST_MEGABYTES: u64 = 4;
    const CONFIRMED_SECONDS: f64 = 1.5;

    /// Shows the button. `write` is called only when it is used.
    pub fn show(&mut self, ui: &mut Ui, write: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) {
        let now = ui.input(|input| input.time);
        let response = if self.copied_at.is_some_and(|then| now - then < Self::CONFIRMED_SECONDS) {
            button(ui, icon::CHECK, "Copied")
        } else {
            button(ui, icon::COPY, "Copy")
        };
        let is_wanted = response.on_hover_text("Copy the log so far as text. Key: C").clicked() || pressed(ui, Key::C);
        if !is_wanted {
            return;
        }
        let mut limited = LimitedText(Vec::new());
        if write(&mut limited).is_err() {
            let most = LimitedText::MOST_MEGABYTES;
            return self
                .notices
                .problem(format!("the log is over {most} MB. The terminal can print it, given the seed."));
        }
        let text = limited.0;
        if text.len() as u64 > Self::MOST_MEGABYTES * MEGABYTE {
            self.notices.problem(format!(
                "the log is {:.1} MB, and at most {} MB can be copied. Save it as a file instead.",
                text.len() as f64 / MEGABYTE as f64,
                Self::MOST_MEGABYTES
            ));
            self.files.write(ChooseFile::Save { name: "log.txt".to_owned(), bytes: text });
        } else {
            ui.copy_text(String::from_utf8_lossy(&text).into_owned());
            *self.copied_at = Some(now);
        }
    }
}

/// Refuses to grow past what the window can afford. The longest melee's log is 500 MB.
struct LimitedText(Vec<u8>);

impl LimitedText {
    const MOST_MEGABYTES: u64 = 48;
}

impl Write for LimitedText {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        let has_room = self.0.len() as u64 <= Self::MOST_MEGABYTES * MEGABYTE;
        if has_room { self.0.write(bytes) } else { Err(std::io::ErrorKind::FileTooLarge.into()) }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A sentence of the log, coloured by its tone.
pub fn line(ui: &mut Ui, line: &Line) {
    let color: Color32 = match line.tone {
        Tone::Plain => palette::TEXT,
        Tone::Detail => palette::MUTED,
        Tone::Rule => palette::RULE,
        Tone::Side(side) => palette::side(side),
    };
    ui.label(small(&line.text, color));
}

/// How the battle ended.
pub fn verdict(ui: &mut Ui, verdict: &Verdict, winner: Option<Side>) {
    ui.label(strong(&verdict.headline, Size::Large, winner.map_or(palette::TEXT, palette::side)));
    ui.label(small(&verdict.detail, palette::TEXT));
}
