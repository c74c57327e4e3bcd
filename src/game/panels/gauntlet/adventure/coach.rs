//! The coach: the round that threw away the most, and what was better.

use std::ops::Range;

use bevy_egui::egui::CursorIcon;

use crate::analysis::rulebook::coach::Advice;
use crate::analysis::rulebook::lookahead::Prospect;
use crate::game::art::rig::figure_of_member;
use crate::game::modes::gauntlet::{Coach, Coaching, Gauntlet, GauntletRequest};
use crate::game::panels::dialog::dialog;
use crate::game::panels::gauntlet::overlay::Opened;
use crate::game::panels::portrait;
use crate::game::panels::prelude::*;
use crate::report::count;
use crate::report::gauntlet::coach as words;
use crate::report::rulebook::names;
use crate::rules::gauntlet::adventure::Run;
use crate::rules::rulebook::{Battle, Orders, PackedSlot, State};

/// One sentence on some fights, and the way to the rest.
pub fn summary(ui: &mut Ui, run: &Run, coach: &Coach, fights: Range<usize>, opened: &mut Opened) {
    Density::List.apply(ui);
    let Coaching { worst, rounds_to_go } = coach.on(run, fights.clone());
    match worst {
        Some((fight, round, advice)) => {
            let of_fight = (fights.len() > 1)
                .then(|| format!("{}: ", run.fights[fight].battle.matchup.teams[Side::Second].name()));
            ui.label(of_fight.unwrap_or_default() + &words::mistake(round, advice));
        }
        None if rounds_to_go == 0 => {
            _ = ui.label(RichText::new("The coach found no clearly better orders.").color(palette::GOOD))
        }
        None => {}
    }
    if button(ui, icon::CHALKBOARD_TEACHER, "Ask the coach").on_hover_text("Key: K").clicked() || pressed(ui, Key::K) {
        opened.coach = Some((worst.map_or(fights.end - 1, |(fight, ..)| fight), None));
    }
    if rounds_to_go > 0 {
        note(ui, format!("Still going over {}…", count(rounds_to_go, "round", "rounds")));
    }
}

pub fn show_dialog(
    ui: Res<WindowUi>,
    (gauntlet, coach): (Res<Gauntlet>, Res<Coach>),
    mut opened: ResMut<Opened>,
    mut requests: MessageWriter<GauntletRequest>,
) {
    let Some((run, (fight, picked))) = gauntlet.adventure.as_ref().zip(opened.coach.as_mut()) else { return };
    let (fight, Some(battle)) = (*fight, run.fights.get(*fight).map(|it| &*it.battle)) else {
        return opened.coach = None;
    };
    let worst = coach.on(run, fight..fight + 1).worst.map_or(0, |(_, round, _)| round);
    let title = format!("The coach on fight {}, {}", fight + 1, battle.matchup.teams[Side::Second].name());
    let is_closed = dialog(&ui, &title, 760.0, |ui| {
        let round = picked.unwrap_or(worst);
        let advice: Vec<_> = (0..battle.rounds.len()).map(|round| coach.advice(fight, round)).collect();
        *picked = rounds(ui, &advice, round).or(*picked);
        match advice.get(round) {
            Some(Some(advice)) => {
                let watched = compare(ui, battle, round, advice);
                requests.write_batch(watched.map(|is_coached| GauntletRequest::Watch { fight, round, is_coached }));
            }
            Some(None) => _ = note(ui, "The coach is going over this round…"),
            None => _ = note(ui, "No round of it was fought."),
        }
        false
    });
    opened.coach.take_if(|_| is_closed);
}

/// A bar for each round, as high as what it threw away. Returns one that was picked, by a click or an arrow key.
fn rounds(ui: &mut Ui, advice: &[Option<&Advice>], current: usize) -> Option<usize> {
    let (_, room) = ui.allocate_space(vec2(ui.available_width(), 74.0));
    let pitch = (room.width() / advice.len() as f32).min(120.0);
    let key = |key| ui.input(|input| input.key_pressed(key));
    let step = isize::from(key(Key::ArrowRight)) - isize::from(key(Key::ArrowLeft));
    let mut picked = current.checked_add_signed(step).filter(|&round| round != current && round < advice.len());
    for (round, advice) in advice.iter().enumerate() {
        let rect =
            Rect::from_min_size(room.min + vec2(pitch * round as f32, 0.0), vec2(pitch - gap::TIGHT, room.height()));
        let response = ui.interact(rect, ui.id().with(round), Sense::click()).on_hover_cursor(CursorIcon::PointingHand);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, round == current, format!("Round {}", round + 1))
        });
        picked = picked.or(response.clicked().then_some(round));
        let (painter, is_wide) = (ui.painter(), pitch > 76.0);
        let fill = if response.hovered() { palette::HOVER } else { palette::CARD };
        painter.rect(
            rect,
            corner::CONTROL,
            fill,
            (if round == current { 2.0 } else { 0.0 }, palette::ACCENT),
            StrokeKind::Inside,
        );
        let name = format!("{}{}", if is_wide { "Round " } else { "" }, round + 1);
        painter.text(
            rect.center_bottom() - vec2(0.0, 4.0),
            Align2::CENTER_BOTTOM,
            name,
            bold(Size::Tiny),
            palette::MUTED,
        );
        let (text, color, share) = match advice.map(|it| (it.chance_lost(), it.health_lost(), it.cost())) {
            None => ("…".to_owned(), palette::MUTED, 0.0),
            Some((Some(chance), ..)) => {
                (format!("−{:.0}%", (100.0 * chance).min(98.0)), palette::DANGER, 0.5 + chance / 2.0)
            }
            Some((_, Some(health), cost)) => {
                (format!("−{health:.0} {}", icon::HEART), palette::FIRE, (3.0 * cost).min(0.5))
            }
            Some(_) if advice.is_some_and(|it| it.with_best.chance == 0.0) => {
                (if is_wide { "too late" } else { "–" }.to_owned(), palette::MUTED, 0.0)
            }
            Some(_) => (icon::CHECK.to_owned(), palette::GOOD, 0.0),
        };
        let floor = rect.shrink2(vec2(0.25 * rect.width(), 21.0));
        let bar = floor.with_min_y(floor.bottom() - 2.0 - floor.height() * share as f32);
        painter.rect_filled(bar, 2, color);
        painter.text(bar.center_top() - vec2(0.0, 1.0), Align2::CENTER_BOTTOM, text, bold(Size::Small), color);
    }
    picked
}

/// The intentions, the orders that were given and the better ones. Returns whether those are to be watched, if either is.
fn compare(ui: &mut Ui, battle: &Battle, round: usize, advice: &Advice) -> Option<bool> {
    let (state, is_mistake, mut watched) = (&advice.before, advice.cost() > 0.0, None);
    ui.label(strong(words::mistake(round, advice), Size::Large, palette::TEXT));
    cards(ui, "orders", [0.3, 0.35, 0.35], |ui, column| {
        let (title, orders, prospect) = match column {
            0 => {
                section(ui, "They intended");
                return state
                    .standing
                    .on(Side::Second)
                    .for_each(|enemy| order(ui, battle, state, &advice.given, enemy, palette::TEXT));
            }
            1 => ("Your orders", &advice.given, advice.with_given),
            _ => ("The coach's orders", &advice.best, advice.with_best),
        };
        let is_coached = column == 2;
        section(ui, title);
        for hero in state.standing.on(Side::First) {
            let differs = is_mistake && advice.given[hero] != advice.best[hero];
            let color = [palette::DANGER, palette::GOOD][usize::from(is_coached)];
            order(ui, battle, state, orders, hero, if differs { color } else { palette::TEXT });
        }
        outlook(ui, battle, state, orders, prospect);
        let name = if is_coached { "Watch the coach's" } else { "Watch yours" };
        watched = watched.or(button(ui, icon::PLAY, name).clicked().then_some(is_coached));
    });
    note(
        ui,
        "The coach knows what you knew, and nothing of the dice. Its figures come from playing on many times, and are rough.",
    );
    watched
}

/// A face, with its health and its orders.
fn order(ui: &mut Ui, battle: &Battle, state: &State, orders: &Orders, actor: PackedSlot, color: Color32) {
    let (matchup, lines) = (&battle.matchup, words::orders(&battle.matchup, orders, actor));
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 14.0 + LINE * lines.len() as f32));
    portrait::paint(
        ui,
        Rect::from_min_size(rect.min, Vec2::splat(32.0)),
        figure_of_member(matchup, actor),
        actor.side(),
    );
    let mut ui = part(ui, &format!("{actor:?}"), rect.with_min_x(rect.left() + 38.0), Align::Min);
    Density::Flush.apply(&mut ui);
    let who = format!("{} · {} health", names(matchup)[actor], matchup.health(state, actor));
    one_line(&mut ui, RichText::new(who).font(regular(Size::Tiny)).color(palette::MUTED));
    lines.into_iter().for_each(|line| _ = one_line(&mut ui, strong(line, Size::Label, color)));
}

fn outlook(ui: &mut Ui, battle: &Battle, state: &State, orders: &Orders, prospect: Prospect) {
    const HEIGHT: f32 = 74.0;
    let top = ui.cursor().top();
    let (totals, fates) = words::consequences(&battle.matchup, state, orders, Side::First);
    note(ui, format!("{totals} {fates}"));
    ui.add_space((top + HEIGHT - LINE - ui.cursor().top()).max(0.0));
    ui.label(small(words::prospect(prospect), palette::ACCENT));
}
