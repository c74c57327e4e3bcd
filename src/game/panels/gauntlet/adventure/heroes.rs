//! Picking the three heroes of a run.

use bevy_egui::egui::CursorIcon;

use super::strip::sign_of;
use crate::game::art::rig::figure_in;
use crate::game::panels::portrait::{paint_icon, paint_standing_in};
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::NUMBER_KEYS;
use crate::report::gauntlet::adventure as words;
use crate::rules::gauntlet::adventure::{Content, HEROES, Record};
use crate::rules::rulebook::MAX_HEALTH;

pub struct Picked {
    /// Places among the content's heroes, the oldest pick first.
    heroes: Vec<usize>,
    /// The one who is described.
    shown: usize,
}

impl Default for Picked {
    fn default() -> Self {
        Self { heroes: (0..HEROES).collect(), shown: 0 }
    }
}

impl Picked {
    pub fn company(&self) -> Result<[usize; HEROES], String> {
        let mut heroes = self.heroes.clone();
        heroes.sort_unstable();
        heroes
            .try_into()
            .map_err(|_| format!("A company has {HEROES} heroes. Pick {} more", HEROES - self.heroes.len()))
    }

    /// One hero too many takes the place of the oldest pick.
    fn toggle(&mut self, hero: usize) {
        match self.heroes.iter().position(|&it| it == hero) {
            Some(place) => _ = self.heroes.remove(place),
            None => self.heroes.push(hero),
        }
        self.heroes.drain(..self.heroes.len().saturating_sub(HEROES));
    }

    /// Fills `room` with all the heroes, and under them what one of them can do.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, content: &Content, record: &Record) {
        const ABOUT_HEIGHT: f32 = 88.0;
        let (row, about) = room.split_top_bottom_at_y(room.bottom() - ABOUT_HEIGHT);
        let pitch = (row.width() + gap::NORMAL) / content.heroes.len() as f32;
        for ((hero, rule), key) in content.heroes.iter().enumerate().zip(NUMBER_KEYS) {
            let rect =
                Rect::from_min_size(row.min + vec2(pitch * hero as f32, 0.0), vec2(pitch - gap::NORMAL, row.height()));
            let response = tile(ui, rect, content, hero, record.has_hero(rule), self.heroes.contains(&hero));
            let is_used = response.clicked() || pressed(ui, key);
            if is_used || response.hovered() || response.gained_focus() {
                self.shown = hero;
            }
            if is_used && record.has_hero(rule) {
                self.toggle(hero);
            }
        }
        describe(&mut part(ui, "hero", about.shrink2(vec2(0.0, gap::NORMAL)), Align::Min), content, self.shown, record);
    }
}

fn tile(ui: &mut Ui, rect: Rect, content: &Content, hero: usize, is_unlocked: bool, is_picked: bool) -> Response {
    let (member, rule) = (content.book.member(content.hero(hero), None), &content.heroes[hero]);
    let response = ui.interact(rect, ui.id().with(("hero", hero)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, is_unlocked, is_picked, &rule.name));
    let fill = match is_picked {
        true => palette::ACCENT.lerp_to_gamma(palette::CARD, 0.72),
        false if is_unlocked && response.hovered() => palette::HOVER,
        false => palette::CONTROL,
    };
    let painter = ui.painter().clone();
    painter.rect(rect, corner::CARD, fill, (if is_picked { 2.5 } else { 0.0 }, palette::ACCENT), StrokeKind::Inside);
    let light = if is_unlocked { Color32::from_gray(if is_picked { 255 } else { 185 }) } else { Color32::BLACK };
    let mut inside = part(ui, &rule.name, rect, Align::Min);
    inside.set_clip_rect(rect.shrink(2.5));
    let height = (rect.height() - 50.0).min(1.05 * rect.width());
    paint_standing_in(
        &inside,
        rect.center_bottom() - vec2(6.0, 32.0),
        height,
        (figure_in(&content.book, &member), Side::First),
        light,
    );
    painter.text(rect.min + vec2(9.0, 7.0), Align2::LEFT_TOP, hero + 1, bold(Size::Tiny), palette::MUTED);
    let corner = Rect::from_center_size(rect.right_top() + vec2(-16.0, 16.0), Vec2::splat(20.0));
    sign_of(&content.book, &member).filter(|_| is_unlocked).inspect(|&sign| paint_icon(ui, corner, sign));
    let (name, font, color) = match is_unlocked {
        true => (rule.name.clone(), bold(Size::Large), if is_picked { palette::ACCENT } else { palette::TEXT }),
        false => (format!("{} Win {} fights", icon::LOCK_SIMPLE, rule.wins), regular(Size::Small), palette::MUTED),
    };
    painter.text(rect.center_bottom() - vec2(0.0, 15.0), Align2::CENTER_CENTER, name, font, color);
    if is_unlocked { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
}

fn describe(ui: &mut Ui, content: &Content, hero: usize, record: &Record) {
    let (book, rule) = (&content.book, &content.heroes[hero]);
    let member = book.member(content.hero(hero), None);
    let [mut own, first, second, third] = columns(ui, [0.37, 0.21, 0.21, 0.21], gap::WIDE);
    Density::Flush.apply(&mut own);
    own.horizontal(|ui| {
        let [health, speed] = [MAX_HEALTH, content.stat("speed")].map(|stat| member.stat(book, stat));
        let types = member.types.iter().map(|&it| format!("{} · ", &book.names.types[it])).collect::<String>();
        ui.label(strong(&rule.name, Size::Large, palette::ACCENT));
        ui.add_space(gap::NORMAL);
        ui.label(small(format!("{types}{health} health · speed {speed}"), palette::RULE));
    });
    own.label(small(book.text_of(member.character).unwrap_or_default(), palette::TEXT));
    if !record.has_hero(rule) {
        note(&mut own, format!("Joins you once you have won {} fights in one run.", rule.wins));
        return;
    }
    words::traits(book, &member).for_each(|text| _ = note(&mut own, text));
    for (mut ui, known) in [first, second, third].into_iter().zip(&member.skills) {
        Density::Flush.apply(&mut ui);
        ui.label(strong(&book.skill_names[known.skill.id], Size::Label, palette::TEXT));
        ui.label(small(words::skill_facts(book, &known.skill), palette::RULE));
        note(&mut ui, known.skill.text.as_deref().unwrap_or_default());
    }
}
