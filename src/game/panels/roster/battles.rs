//! The list of the latest battles.

use web_time::SystemTime;

use super::toolbar::Toolbar;
use crate::files::archive::{Archived, KEPT};
use crate::files::replay::{Kind, NamedSide, Summary};
use crate::game::panels::prelude::*;
use crate::game::storage::{FileRequest, RecentBattles};
use crate::report::{count, rounds, side_names};
use crate::rules::Outcome;

pub fn show(
    mut ui: ResMut<WindowUi>,
    mut toolbar: Toolbar,
    recent: Res<RecentBattles>,
    mut files: MessageWriter<FileRequest>,
    mut search: Local<String>,
) {
    toolbar.for_battles(&mut ui, &mut search);
    central_panel(&mut ui, |ui| match recent.list() {
        Some(battles) => _ = files.write_batch(list(ui, battles, &search)),
        None => _ = ui.spinner(),
    });
}

/// Lists the battles whose title has `search` in it. Returns a request to watch one.
fn list(ui: &mut Ui, battles: &[Archived], search: &str) -> Option<FileRequest> {
    note(
        ui,
        format!(
            "The latest {KEPT} finished battles are kept here. To keep one for good, watch it and save its replay."
        ),
    );
    let mut request = None;
    scrolling(ui, "battles", |ui| {
        for battle in battles {
            match &battle.summary {
                Ok(summary) if !title(summary).to_lowercase().contains(&search.trim().to_lowercase()) => {}
                Ok(summary) => {
                    if card(ui, |ui| row_from_right(ui, |ui| row(ui, summary, battle.when))).inner {
                        request = Some(FileRequest::Open(battle.path.clone()));
                    }
                }
                Err(reason) => problem(ui, format_args!("{}: {reason}", battle.path.display())),
            }
        }
    });
    request
}

fn names(summary: &Summary) -> [String; 2] {
    let [first, second] = summary.sides.each_ref().map(NamedSide::title);
    let more = if summary.then.is_empty() { String::new() } else { format!(" ({} fights)", summary.then.len() + 1) };
    side_names([&first, &(second + &more)])
}

fn title(summary: &Summary) -> String {
    names(summary).join(" against ")
}

fn row(ui: &mut Ui, summary: &Summary, when: SystemTime) -> bool {
    let watch = button(ui, icon::PLAY, "Watch").clicked();
    note(ui, ago(when));
    let result = match (summary.outcome.winner(), summary.outcome) {
        (Some(Side::Second), _) if summary.kind == Kind::Melee => "The enemy won".to_owned(),
        (Some(side), _) => format!("{} won", names(summary)[side]),
        (None, Outcome::Draw) => "A draw".to_owned(),
        (None, Outcome::Stalemate) => "Stalemate".to_owned(),
        (None, _) => "Undecided".to_owned(),
    };
    from_left(ui, |ui| {
        let (symbol, kind) = match summary.kind {
            Kind::Duel => (icon::DICE_FIVE, "Duel"),
            Kind::Melee => (icon::SWORD, "Melee"),
            Kind::Party | Kind::Rulebook => (icon::USERS_THREE, "Party"),
        };
        ui.label(strong(symbol, Size::Heading, palette::ACCENT));
        one_line(ui, strong(title(summary), Size::Body, palette::TEXT));
        one_line(ui, small(format!("{kind} · {result} after {}", rounds(summary.rounds.len())), palette::MUTED));
    });
    watch
}

fn ago(when: SystemTime) -> String {
    match (when.elapsed().unwrap_or_default().as_secs() / 60) as usize {
        0 => "just now".to_owned(),
        minutes @ ..60 => count(minutes, "minute ago", "minutes ago"),
        minutes @ ..1_440 => count(minutes / 60, "hour ago", "hours ago"),
        minutes => count(minutes / 1_440, "day ago", "days ago"),
    }
}
