//! The map of an act, on which the next stop is chosen.

use bevy_egui::egui::epaint::CubicBezierShape;
use bevy_egui::egui::{CursorIcon, Pos2, Shape, Stroke};

use super::strip::Beside;
use super::{odds, strip};
use crate::analysis::gauntlet::adventure::Prospects;
use crate::game::art::rig::figure_in;
use crate::game::modes::gauntlet::{Coach, Gauntlet, GauntletRequest};
use crate::game::panels::gauntlet::hand::Highlight;
use crate::game::panels::gauntlet::overlay::{self, HEADING_HEIGHT, Opened};
use crate::game::panels::portrait::{paint_standing, paint_standing_in};
use crate::game::panels::prelude::*;
use crate::game::settings::Settings;
use crate::report::gauntlet::adventure as words;
use crate::rules::Figure;
use crate::rules::gauntlet::adventure::{Phase, Place, Run, StopKind};
use crate::rules::rulebook::{MAX_HEALTH, Member};

#[derive(Default)]
pub struct Looking {
    /// Among the ways.
    way: Highlight,
    /// Any stop under the pointer.
    pointed: Option<Place>,
}

/// Where everything is on the screen.
struct Chart<'a> {
    run: &'a Run,
    act: usize,
    room: Rect,
    /// Of an ordinary stop.
    radius: f32,
    /// The stops that can still be reached.
    ahead: Vec<Place>,
}

pub fn show(
    mut ui: ResMut<WindowUi>,
    (gauntlet, coach, settings): (Res<Gauntlet>, Res<Coach>, Res<Settings>),
    mut prospects: ResMut<Calculation<Prospects>>,
    mut looking: Local<Looking>,
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some(run) = gauntlet.adventure.as_ref().filter(|run| matches!(run.phase(), Phase::Travelling)) else {
        return *looking = Looking::default();
    };
    let (ways, act) = (run.ways(), run.act());
    let considered = looking.way.0.and_then(|way| ways.get(way).copied());
    strip::show(
        &mut ui,
        run,
        &run.company,
        looking.pointed.take().or(considered).map_or(Beside::Usual, Beside::Stop),
        &coach,
        &mut opened,
    );
    // Twice, or the torches would pass for stops.
    overlay::dimmed(&ui);
    let room = overlay::dimmed(&ui);
    strip::corners(&mut ui, room, run, &mut opened);
    let line = format!("Act {} of {}. Click a lit stop, or press its number and Enter.", act + 1, run.map.len());
    overlay::heading(&mut ui, room.with_min_y(room.top() + 8.0), &run.content.acts[act].name, &line);

    let chart = Chart::new(run, room.with_min_y(room.top() + HEADING_HEIGHT).shrink2(vec2(16.0, 6.0)));
    let seconds = overlay::seconds_shown(&ui, ("map", run.path.len()), &settings);
    chart.paint_ways(&ui, considered);
    let mut taken = looking.way.take_keys(&ui, ways.len(), [Key::ArrowUp, Key::ArrowDown]);
    for place in chart.places() {
        let way = ways.iter().position(|&it| it == place);
        let response = chart.stop(&ui, place, way, considered == Some(place), seconds);
        taken = taken.or(way.and_then(|way| looking.way.follow(&response, way)));
        looking.pointed = looking.pointed.or(Some(place).filter(|_| way.is_none() && response.hovered()));
    }
    chart.paint_company(&ui);
    if opened.odds {
        let boss = Some(run.boss_of(act)).filter(|boss| !ways.contains(boss));
        let bands =
            ways.iter().copied().chain(boss).filter_map(|place| Some((place, (&run.company, run.stop(place).band?))));
        let (places, fights): (Vec<_>, Vec<_>) = bands.unzip();
        places
            .into_iter()
            .zip(odds::of(&mut prospects, run, &fights))
            .for_each(|(place, text)| chart.odds(&mut ui, place, &text));
    }
    requests.write_batch(taken.map(|way| GauntletRequest::Go(ways[way].lane)));
}

fn emblem(kind: StopKind) -> (&'static str, Color32) {
    match kind {
        StopKind::Fight => (icon::SWORD, palette::STEEL),
        StopKind::Elite => (icon::SKULL, palette::DANGER),
        StopKind::Boss => (icon::CROWN, palette::DANGER),
        StopKind::Camp => (icon::CAMPFIRE, palette::GOOD),
        StopKind::Shop => (icon::STOREFRONT, palette::FIRE),
        StopKind::Event => (icon::QUESTION_MARK, palette::RULE),
    }
}

/// The figure of the largest of a stop's enemies.
pub fn leader(run: &Run, place: Place) -> Option<Figure> {
    let book = &run.content.book;
    let members = book.teams[run.stop(place).band?.team].members.iter().map(|&it| book.member(it, None));
    let health = |member: &Member| member.stat(book, MAX_HEALTH) as u32;
    members.max_by_key(health).map(|member| figure_in(book, &member))
}

impl<'a> Chart<'a> {
    fn new(run: &'a Run, room: Rect) -> Self {
        let (act, mut ahead, mut row) = (run.act(), Vec::new(), run.ways());
        while row.first().is_some_and(|place| place.act == act) {
            ahead.extend(&row);
            row = row.into_iter().flat_map(|place| run.ways_from(Some(place))).collect();
        }
        let room = Align2::CENTER_CENTER.align_size_within_rect(room.size().min(vec2(1_280.0, 440.0)), room);
        Self { run, act, room, radius: (room.height() / 12.5).floor().min(32.0), ahead }
    }

    fn places(&self) -> impl Iterator<Item = Place> {
        let rows = self.run.map[self.act].iter().enumerate();
        rows.flat_map(move |(row, stops)| (0..stops.len()).map(move |lane| Place { act: self.act, row, lane }))
    }

    /// `None` is where the act begins.
    fn centre(&self, place: Option<Place>) -> Pos2 {
        let rows = &self.run.map[self.act];
        let Some(Place { row, lane, .. }) = place else { return self.room.lerp_inside([0.035, 0.46]) };
        let is_boss = row + 1 == rows.len();
        // A little out of line, so that it reads as a country and not a table.
        let wobble = if is_boss { 0.0 } else { ((row * 5 + lane * 3 + self.act) % 4) as f32 / 3.0 - 0.5 };
        let across = (row as f32 + if is_boss { 1.5 } else { 1.25 } + 0.16 * wobble) / (rows.len() as f32 + 1.3);
        self.room.lerp_inside([
            across,
            (lane as f32 + 0.38 + 0.14 * wobble) / rows[row].len() as f32 + if is_boss { 0.08 } else { 0.0 },
        ])
    }

    /// The stops that the company has made in this act.
    fn travelled(&self) -> impl Iterator<Item = Place> {
        self.run.path.iter().copied().filter(|place| place.act == self.act)
    }

    fn paint_ways(&self, ui: &Ui, considered: Option<Place>) {
        let here = self.travelled().last();
        let entrances = self.places().filter(|place| place.row == 0).map(|to| (None, to));
        let onwards =
            self.places().flat_map(|from| self.run.ways_from(Some(from)).into_iter().map(move |to| (Some(from), to)));
        for (from, to) in entrances.chain(onwards).filter(|(_, to)| to.act == self.act) {
            let [start, end] = [self.centre(from), self.centre(Some(to))];
            let bend = vec2(0.45 * (end.x - start.x), 0.0);
            let curve = CubicBezierShape::from_points_stroke(
                [start, start + bend, end - bend, end],
                false,
                Color32::TRANSPARENT,
                Stroke::NONE,
            );
            let points = curve.flatten(Some(0.2));
            let is_travelled = from.into_iter().chain([to]).all(|place| self.run.path.contains(&place));
            let (color, radius) = match from {
                _ if is_travelled || from == here && considered == Some(to) => {
                    ui.painter().line(points, (3.5, palette::ACCENT));
                    continue;
                }
                _ if from == here => (palette::ACCENT, 2.4),
                Some(from) if self.ahead.contains(&from) => (palette::MUTED, 1.8),
                _ => (palette::MUTED.gamma_multiply(0.25), 1.5),
            };
            ui.painter().extend(Shape::dotted_line(&points, color, 10.0, radius));
        }
    }

    fn radius_of(&self, place: Place) -> f32 {
        match self.run.stop(place).kind {
            StopKind::Boss => 2.7 * self.radius,
            StopKind::Elite => 1.15 * self.radius,
            StopKind::Fight => self.radius,
            _ => 0.8 * self.radius,
        }
    }

    /// `way` is its place among the ways, if it can be gone to now.
    fn stop(&self, ui: &Ui, place: Place, way: Option<usize>, is_considered: bool, seconds: f32) -> Response {
        let (stop, centre, radius) = (self.run.stop(place), self.centre(Some(place)), self.radius_of(place));
        let (symbol, color) = emblem(stop.kind);
        let sense = if way.is_some() { Sense::click() } else { Sense::hover() };
        let response =
            ui.interact(Rect::from_center_size(centre, Vec2::splat(2.0 * radius + 12.0)), ui.id().with(place), sense);
        let name = way.map_or_else(|| words::stop(self.run.content, stop), |way| format!("Way {}", way + 1));
        response.widget_info(|| {
            WidgetInfo::labeled(if way.is_some() { WidgetType::Button } else { WidgetType::Label }, true, &name)
        });

        let (painter, is_ahead) = (ui.painter(), self.ahead.contains(&place));
        let faded = |color: Color32| if is_ahead { color } else { color.lerp_to_gamma(palette::INK, 0.68) };
        if way.is_some() {
            let glow = if is_considered { 11.0 } else { 6.0 + 2.0 * (4.0 * seconds).sin() };
            painter.circle_filled(
                centre,
                radius + glow,
                palette::ACCENT.gamma_multiply(if is_considered { 0.5 } else { 0.25 }),
            );
        }
        let is_lit = way.is_some() || self.run.path.contains(&place);
        let fill = color.lerp_to_gamma(palette::INK, if is_ahead { 0.8 } else { 0.95 });
        painter.circle(centre, radius, fill, if is_lit { (3.0, palette::ACCENT) } else { (2.0, faded(color)) });
        match leader(self.run, place) {
            _ if self.run.path.contains(&place) => {}
            Some(figure) => {
                let height = radius * if stop.kind == StopKind::Boss { 1.9 } else { 1.8 };
                paint_standing_in(
                    ui,
                    centre + vec2(0.04, 0.7) * radius,
                    height,
                    (figure, Side::Second),
                    faded(Color32::WHITE),
                );
            }
            None => _ = painter.text(centre, Align2::CENTER_CENTER, symbol, regular(Size::Title), faded(color)),
        }
        if self.run.path.contains(&place) && self.travelled().last() != Some(place) {
            painter.text(centre, Align2::CENTER_CENTER, icon::CHECK, regular(Size::Title), palette::ACCENT);
        }
        let label = match stop.band.filter(|_| stop.kind == StopKind::Boss) {
            Some(band) => self.run.content.book.teams[band.team].name.to_string(),
            None => words::kind(stop.kind).to_owned(),
        };
        let label = way.map(|way| format!("{} · ", way + 1)).unwrap_or_default() + &label.to_uppercase();
        let ink = if way.is_some() { palette::ACCENT } else { faded(color) };
        painter.text(centre + vec2(0.0, radius + 6.0), Align2::CENTER_TOP, label, bold(Size::Tiny), ink);
        if way.is_some() { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
    }

    fn paint_company(&self, ui: &Ui) {
        let (book, here) = (&self.run.content.book, self.centre(self.travelled().last()));
        for (place, hero) in self.run.company.heroes.iter().enumerate().rev() {
            let feet = here + vec2(0.62 - 0.68 * place as f32, 0.6) * self.radius;
            paint_standing(
                ui,
                feet,
                1.7 * self.radius,
                figure_in(book, &book.member(hero.character, None)),
                Side::First,
            );
        }
    }

    fn odds(&self, ui: &mut Ui, place: Place, text: &str) {
        let top = self.centre(Some(place)) + vec2(0.0, self.radius_of(place) + 21.0);
        let room = Rect::from_center_size(top + vec2(0.0, LINE / 2.0), vec2(200.0, LINE));
        part(ui, &format!("odds {place:?}"), room, Align::Center)
            .label(small(text, palette::GOOD).background_color(palette::INK));
    }
}
