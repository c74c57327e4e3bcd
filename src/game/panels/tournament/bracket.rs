//! The bracket, with everyone's chance of the title.

use bevy_egui::egui::CursorIcon;

use super::centre;
use super::layout::Layout;
use crate::analysis::Chance;
use crate::analysis::tournament::MatchOdds;
use crate::files::tournament::Event;
use crate::game::modes::tournament::{FieldOdds, LatestTournament, TournamentRequest};
use crate::game::panels::file_dialog::ChooseFile;
use crate::game::panels::picture::{self, PictureOffer};
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::report::tournament as words;
use crate::rules::Name;
use crate::rules::tournament::{Match, Spot, Tournament};

pub fn show(
    mut ui: ResMut<WindowUi>,
    latest: Res<LatestTournament>,
    odds: Res<FieldOdds>,
    mut requests: MessageWriter<TournamentRequest>,
    (mut picture, mut files): (ResMut<PictureOffer>, MessageWriter<ChooseFile>),
) {
    let Some(event) = &latest.0 else { return };
    let least_height = Layout::least_height(event.tournament.bracket().rounds());
    central_panel(&mut ui, |ui| {
        let height = ui.available_height().max(least_height);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| requests.write_batch(whole(ui, event, &odds, height)));
    });
    if picture.offer("bracket") {
        let size = vec2(
            if event.tournament.bracket().rounds() > 4 { 1600.0 } else { 1280.0 },
            (least_height + 60.0).max(720.0),
        );
        let draw = |ui: &mut Ui| _ = whole(ui, event, &odds, ui.available_height());
        files.write_batch(picture::of_panel(&ui, "bracket", size, draw));
    }
}

fn whole(ui: &mut Ui, event: &Event, odds: &FieldOdds, height: f32) -> Option<TournamentRequest> {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), height));
    let view = BracketView {
        event,
        named: event.named(),
        odds: odds.get(),
        chances: odds.get().map(|odds| odds.title_chances(&event.tournament)),
        matches: event.tournament.matches().collect(),
        layout: Layout::new(room, event.tournament.bracket().rounds()),
    };
    let request = view.show(ui);
    centre::show(ui, view.layout.centre(), event, odds);
    request
}

struct BracketView<'a> {
    event: &'a Event,
    named: Tournament<Vec<Name>>,
    odds: Option<&'a MatchOdds>,
    /// Of the title, by entrant.
    chances: Option<Vec<Chance>>,
    matches: Vec<Match<'a>>,
    layout: Layout,
}

impl BracketView<'_> {
    fn show(&self, ui: &Ui) -> Option<TournamentRequest> {
        let (bracket, mut request) = (self.event.tournament.bracket(), None);
        for depth in (1..=bracket.rounds()).rev() {
            self.headings(ui, depth);
            for spot in Spot::all_at(depth) {
                self.line(ui, spot);
                match bracket.holder(spot) {
                    Some(entrant) => request = self.entrant(ui, spot, entrant).or(request),
                    None => self.vacancy(ui, spot),
                }
            }
        }
        request
    }

    fn headings(&self, ui: &Ui, depth: usize) {
        let ends = [Spot::all_at(depth).next(), Spot::all_at(depth).last()];
        let [left, right] = ends.map(|spot| spot.map_or(0.0, |spot| self.layout.place(spot).center().x));
        for x in if depth == 1 { vec![(left + right) / 2.0] } else { vec![left, right] } {
            let is_tight = depth > 1 && self.event.tournament.bracket().rounds() > 4;
            let name =
                if is_tight { format!("LAST {}", 1 << depth) } else { words::round_name(depth - 1).to_uppercase() };
            ui.painter().text(
                pos2(x, self.layout.heading_level()),
                Align2::CENTER_CENTER,
                name,
                bold(Size::Tiny),
                palette::MUTED,
            );
        }
    }

    /// From a spot to the next, lit if its holder went that way.
    fn line(&self, ui: &Ui, spot: Spot) {
        let (bracket, Some(next)) = (self.event.tournament.bracket(), spot.next()) else { return };
        let is_lit = bracket.holder(spot).is_some_and(|holder| bracket.holder(next) == Some(holder));
        let is_champions = is_lit && bracket.holder(spot) == bracket.champion();
        let stroke = match (is_champions, is_lit) {
            (true, _) => (2.5, palette::ACCENT),
            (_, true) => (1.5, palette::MUTED),
            _ => (1.0, palette::HOVER),
        };
        let (own, inwards) = (self.layout.place(spot), if Layout::is_on_the_left(spot) { 1.0 } else { -1.0 });
        let start = own.center() + vec2(inwards * own.width() / 2.0, 0.0);
        let level = if next == Spot::CHAMPION { start.y } else { self.layout.place(next).center().y };
        let across = if next == Spot::CHAMPION { 8.0 } else { self.layout.gap() } * inwards;
        let bend = start.x + across / 2.0;
        ui.painter().line(vec![start, pos2(bend, start.y), pos2(bend, level), pos2(start.x + across, level)], stroke);
    }

    fn vacancy(&self, ui: &Ui, spot: Spot) {
        let rect = self.layout.place(spot);
        if spot.depth() == self.event.tournament.bracket().rounds() {
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, "bye", regular(Size::Tiny), palette::MUTED);
        } else {
            ui.painter().rect_filled(rect, corner::SMALL, palette::INK);
        }
    }

    /// An entrant's box. One that was won in a match plays that match again when it is clicked.
    fn entrant(&self, ui: &Ui, spot: Spot, entrant: usize) -> Option<TournamentRequest> {
        let (tournament, rect) = (&self.event.tournament, self.layout.place(spot));
        let won_in = self.matches.iter().copied().find(|result| result.spot == spot);
        let response =
            ui.interact(rect, ui.id().with(spot), if won_in.is_some() { Sense::click() } else { Sense::hover() });
        let is_upset = won_in.zip(self.odds).is_some_and(|(result, odds)| odds.is_upset(result));
        self.paint_box(ui, &response, spot, entrant, is_upset);

        let chance = self.chances.as_ref().map(|chances| format!(", {} to take the title", percent(chances[entrant])));
        let about = match won_in {
            Some(result) => words::result(&self.named, result, self.odds),
            None => format!("{}: seed {}{}", self.event.name(entrant), entrant + 1, chance.unwrap_or_default()),
        };
        response.widget_info(|| {
            WidgetInfo::labeled(if won_in.is_some() { WidgetType::Button } else { WidgetType::Label }, true, &about)
        });
        if response.gained_focus() {
            ui.scroll_to_rect(rect.expand(20.0), None);
        }
        let Some(result) = won_in else {
            response.on_hover_text(about);
            return None;
        };
        let response =
            response.on_hover_text(about + " Click to watch it again.").on_hover_cursor(CursorIcon::PointingHand);
        response.clicked().then(|| TournamentRequest::WatchAgain(tournament.first_bout_of(result)))
    }

    fn paint_box(&self, ui: &Ui, response: &Response, spot: Spot, entrant: usize, is_upset: bool) {
        const HEIGHT_FOR_A_FACE: f32 = 26.0;
        let (tournament, rect) = (&self.event.tournament, response.rect);
        let is_out = tournament.bracket().is_out(entrant);
        let next = tournament.next_fixture().filter(|next| Some(next.spot) == spot.next());
        let side = next.map(|next| if next.pair[Side::First] == entrant { Side::First } else { Side::Second });
        let fill = match (response.hovered(), is_out) {
            (true, _) => palette::HOVER,
            (_, true) => palette::CARD,
            _ => palette::CONTROL,
        };
        let outline = side.map_or((0.0, fill), |side| (1.5, palette::side(side)));
        ui.painter().rect(rect, corner::SMALL, fill, outline, StrokeKind::Inside);

        let size = if rect.height() < TALL_ROW { Size::Small } else { Size::Body };
        let mut room = rect.shrink2(vec2(5.0, 0.0));
        let is_start = spot.depth() == tournament.bracket().rounds();
        if is_start {
            ui.painter().text(
                room.left_center() + vec2(14.0, 0.0),
                Align2::RIGHT_CENTER,
                entrant + 1,
                regular(Size::Tiny),
                palette::MUTED,
            );
            room.min.x += 19.0;
        }
        let width_for_a_face = if is_start { 156.0 } else { 112.0 };
        if rect.height() >= HEIGHT_FOR_A_FACE && room.width() > width_for_a_face {
            let face = Rect::from_min_size(pos2(room.left(), rect.top() + 3.0), Vec2::splat(rect.height() - 6.0));
            portrait::paint(ui, face, centre::figures(tournament.field(), entrant)[0], Side::First);
            room.min.x = face.right() + 4.0;
        }
        let mut at_the_end = |text: &str, color: Color32| {
            room.max.x =
                ui.painter().text(room.right_center(), Align2::RIGHT_CENTER, text, regular(size), color).left() - 3.0;
        };
        match self.chances.as_ref().filter(|_| is_start) {
            _ if is_start && is_out => at_the_end("out", palette::MUTED),
            Some(chances) => at_the_end(&percent(chances[entrant]), palette::ACCENT),
            None if is_upset => at_the_end(icon::LIGHTNING, palette::DANGER),
            None => {}
        }
        if is_start && self.event.people.contains(&entrant) {
            at_the_end(icon::USER, palette::GOOD);
        }
        let (font, color) = if is_out { (regular(size), palette::MUTED) } else { (bold(size), palette::TEXT) };
        // After the first round there is less room, and the player is the part to leave out.
        let whole = self.event.name(entrant);
        let has_room = ui.painter().layout_no_wrap(whole.to_string(), font.clone(), color).size().x <= room.width();
        let name = if is_start || has_room { &whole } else { tournament.field().name(entrant) };
        let name = abridged(ui, name.as_str(), font, color, room.width());
        ui.painter().galley(room.left_center() - vec2(0.0, name.size().y / 2.0), name, color);
    }
}
