//! The bar under the bracket: the next match, and the ways to go on.

use crate::analysis::tournament::MatchOdds;
use crate::files::sheet::Export;
use crate::files::tournament::Event;
use crate::game::modes::tournament::{Extent, FieldOdds, LatestTournament, Pace, TournamentRequest};
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::prelude::*;
use crate::game::screen::View;
use crate::report::chance::bare_percent;
use crate::report::tournament as words;
use crate::rules::tournament::Fixture;

pub fn show(
    mut ui: ResMut<WindowUi>,
    latest: Res<LatestTournament>,
    odds: Res<FieldOdds>,
    pace: Res<Pace>,
    view: Res<State<View>>,
    mut requests: MessageWriter<TournamentRequest>,
    mut files: MessageWriter<ChooseFile>,
) {
    let Some(event) = &latest.0 else { return };
    let (tournament, next) = (&event.tournament, event.tournament.next_fixture());
    let contents = |ui: &mut Ui| {
        Density::Bar.apply(ui);
        let has_words = next.is_none();
        if *view == View::Presentation {
            note(ui, "Esc leaves");
        } else {
            if tool(ui, icon::PLUS, "New tournament", Key::N, has_words) {
                requests.write(TournamentRequest::ShowEntries);
            }
            let export = |ui: &mut Ui| tool(ui, icon::EXPORT, "Export the results", Key::S, has_words);
            // The chances are part of it.
            if enabled(ui, odds.progress().is_none(), export) {
                let table =
                    Export::tables(&words::tables(&event.named(), odds.get(), words::marks(tournament.field())));
                files.write(ChooseFile::Export { name: "Tournament".to_owned(), table });
            }
        }
        match next {
            Some(next) => {
                requests.write_batch(ways_on(ui, event, next, &pace));
                from_left(ui, |ui| next_match(ui, event, next, odds.get()));
            }
            None => from_left(ui, |ui| {
                let place = tournament.matches().last().map(|last| tournament.first_bout_of(last));
                if tool(ui, icon::PLAY, "Watch the final again", Key::F, true) {
                    requests.write_batch(place.map(TournamentRequest::WatchAgain));
                }
                note(ui, "Click any winner to watch that match again.");
            }),
        }
    };
    bar(&mut ui, Panel::bottom("tournament controls"), |ui| from_right(ui, contents));
}

fn tool(ui: &mut Ui, symbol: &str, name: &str, key: Key, has_words: bool) -> bool {
    let response = if has_words { button(ui, symbol, name) } else { icon_button(ui, symbol, name) };
    response.on_hover_text(format!("Key: {}", key.name())).clicked() || ui.is_enabled() && pressed(ui, key)
}

/// Laid out from the right.
fn ways_on(ui: &mut Ui, event: &Event, next: Fixture, pace: &Pace) -> Option<TournamentRequest> {
    use TournamentRequest::*;
    if !matches!(pace, Pace::Asked) {
        return tool(ui, icon::STOP, "Stop", Key::Space, true).then_some(Stop);
    }
    let (has_person, has_room) = (event.has_person(next), !is_narrow(ui));
    // Keys that are pressed again and again, here or on stage, must not decide more than was meant.
    let (skip, skip_key) = if has_person { ("Let the computer play", Key::L) } else { ("Skip", Key::K) };
    let ways = [
        (icon::PRESENTATION, "Play through", Key::T, true, PlayThrough),
        (icon::FAST_FORWARD, "Skip to the end", Key::Z, has_room, Skip(Extent::All)),
        (icon::CARET_DOUBLE_RIGHT, "Skip the round", Key::J, has_room, Skip(Extent::Round)),
        (icon::SKIP_FORWARD, skip, skip_key, true, Skip(Extent::Match)),
    ];
    let mut request = None;
    for (symbol, name, key, has_words, meaning) in ways {
        // A longer skip stops at a person's match, so here it would do nothing.
        let is_offered = !has_person || !matches!(meaning, Skip(Extent::All | Extent::Round));
        request = request.or((is_offered && tool(ui, symbol, name, key, has_words)).then_some(meaning));
    }
    let watch = match (has_person, event.orders_so_far.is_empty()) {
        (false, _) => "Watch",
        (true, true) => "Play",
        (true, false) => "Resume",
    };
    let is_clicked = primary(ui, watch, vec2(96.0, 32.0), true).on_hover_text("Key: F, or Enter").clicked();
    request.or((is_clicked || pressed(ui, Key::F) || pressed(ui, Key::Enter)).then_some(WatchNext))
}

fn next_match(ui: &mut Ui, event: &Event, next: Fixture, odds: Option<&MatchOdds>) {
    let again = if next.earlier_draws > 0 { ", after a draw" } else { "" };
    note(ui, format!("{}{again}:", words::round_name(next.spot.depth())));
    let widest = (ui.available_width() - 130.0).max(0.0) / 2.0;
    for side in Side::BOTH {
        let name = strong(event.name(next.pair[side]).as_str(), Size::Large, palette::side(side));
        ui.scope(|ui| {
            ui.set_max_width(widest);
            one_line(ui, name);
        });
        if let Some(odds) = odds {
            ui.label(small(bare_percent(odds.of_fixture(next)[side]) + "%", palette::TEXT));
        }
        if side == Side::First {
            note(ui, "vs");
        }
    }
}
