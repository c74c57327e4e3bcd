//! A person picking orders, by mouse or keyboard.

use bevy_egui::egui::Modal;

use super::cards;
use super::condition::Conditions;
use super::pointer::Pointed;
use super::view::BattleView;
use crate::game::battle::party::Player;
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::entered;
use crate::report::gauntlet::coach::consequences;
use crate::rules::rulebook::PackedSlot;

const ACTOR_WIDTH: f32 = 124.0;
const TOOLS_WIDTH: f32 = 156.0;

/// Shows whose order it is, its cards and the tools. Returns whether the orders were locked in.
pub fn show(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry, conditions: &Conditions, pointed: Pointed) -> bool {
    if entry.awaits_hand_over {
        entry.awaits_hand_over = !hand_over(ui, entry.side);
        return false;
    }
    let width = ui.available_width() - 2.0 * gap::WIDE;
    let shares = [ACTOR_WIDTH, width - ACTOR_WIDTH - TOOLS_WIDTH, TOOLS_WIDTH].map(|part| part / width);
    let [mut left, mut middle, mut right] = columns(ui, shares, gap::WIDE);
    let is_locked_in = tools(&mut right, view, entry);
    Density::Table.apply(&mut left);
    let Some(actor) = entry.actor() else {
        let who = if view.record.matchup.has_intentions() {
            format!("Round {}", entry.state.rounds + 1)
        } else {
            format!("Player {}", entry.side.number())
        };
        one_line(&mut left, strong(who, Size::Heading, palette::side(entry.side)));
        note(&mut left, "Ready?");
        review(&mut middle, view, entry);
        return is_locked_in;
    };

    let name = one_line(&mut left, strong(&view.record.names[actor], Size::Heading, palette::side(entry.side)));
    named(name, &format!("Player {}: what will {} do?", entry.side.number(), view.record.names[actor]));
    let [number, all] = entry.action_number(actor);
    if all > 1 {
        left.label(small(format!("Action {number} of {all}"), palette::ACCENT));
    }
    conditions.pools(&mut left, view.entity, view.record, actor);
    cards::show(&mut middle, view, entry, actor);
    if entry.actor() == Some(actor) {
        cards::bottles(&mut left, view, entry, actor);
    }
    if entry.actor() == Some(actor) {
        aim(ui, entry, actor, pointed);
    }
    false
}

/// Takes the target from the pointer or the arrow keys, and gives the order on a click or Enter.
fn aim(ui: &Ui, entry: &mut OrderEntry, actor: PackedSlot, pointed: Pointed) {
    let step = i32::from(pressed(ui, Key::ArrowDown)) - i32::from(pressed(ui, Key::ArrowUp));
    if let Some((_, order)) = entry.pick().filter(|(_, order)| step != 0 && order.target.is_some()) {
        let targets: Vec<_> = entry.candidates(actor, order.skill).collect();
        let place = targets.iter().position(|&it| Some(it) == order.target).unwrap_or(0);
        entry.aim(targets[(place as i32 + step).rem_euclid(targets.len() as i32) as usize]);
    }
    pointed.hovered.map(|target| entry.aim(target));
    if pointed.clicked.is_some_and(|target| entry.aim(target)) || pressed(ui, Key::Enter) {
        entry.confirm_and_finish();
    }
}

/// Undo, help, and under them what is to be done next. Returns whether the orders were locked in.
fn tools(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry) -> bool {
    let actor = entry.actor();
    ui.horizontal(|ui| {
        Density::Packed.apply(ui);
        let used = |ui: &Ui, response: Response, key: Key| {
            response.enabled() && pressed(ui, key) || response.on_hover_text(format!("Key: {}", key.name())).clicked()
        };
        let undo = enabled(ui, !entry.is_empty(), |ui| icon_button(ui, icon::ARROW_U_UP_LEFT, "Undo"));
        if used(ui, undo, Key::Backspace) {
            entry.go_back();
        }
        let name = if entry.wants_help() { "Thinking…" } else { "Choose for me" };
        let button = Button::new(format!("{} {name}", icon::MAGIC_WAND));
        let help = enabled(ui, actor.is_some() && !entry.wants_help(), |ui| {
            ui.add_sized(vec2(ui.available_width(), ROW), button)
        });
        if used(ui, named(help, name), Key::A) {
            entry.ask_for_help();
        }
    });

    let Some(actor) = actor else {
        let is_first_of_two = !entry.follows_a_person && view.players.is_some_and(|it| it.sides == [Player::Human; 2]);
        let lock = primary(ui, if is_first_of_two { "Lock in" } else { "Fight the round" }, ui.available_size(), true);
        return lock.on_hover_text("Key: Enter").clicked() || pressed(ui, Key::Enter);
    };
    // Nobody is made to spend something for want of a free skill.
    let has_free_skill = view.record.matchup.moves(actor).iter().any(|it| it.is_free);
    if !has_free_skill && ui.add_sized(vec2(ui.available_width(), ROW), Button::new("Do nothing")).clicked() {
        entry.wait();
    }
    Density::Flush.apply(ui);
    match entry.pick().map(|(_, order)| order.target.is_some()) {
        Some(true) if view.record.matchup.has_intentions() => {
            let for_an_ally =
                entry.pick().filter(|(_, it)| it.target.is_some_and(|target| target.side() == entry.side));
            let usual = "Pick a card and click a target. Or aim with ↑ ↓, and press the card's number.";
            match for_an_ally {
                Some((_, it)) => ui.label(small(
                    format!("Click an ally. Or aim with ↑ ↓, and press {} again.", it.skill + 1),
                    palette::ACCENT,
                )),
                None => note(ui, usual),
            };
        }
        Some(true) if has_free_skill => {
            _ = note(ui, "Pick a card, then click a target. Or use the numbers, ↑ ↓ and Enter.")
        }
        Some(true) => _ = note(ui, "Click a target"),
        Some(false) => _ = note(ui, "Click the card, or press Enter."),
        None => {}
    }
    false
}

/// Lists the orders. Against intentions the stage shows those, so it says what they would come to.
fn review(ui: &mut Ui, view: &BattleView, entry: &OrderEntry) {
    const LINES: usize = 4;
    let describe = |(actor, order)| format!("{}: {}", view.record.names[actor], view.describe(actor, order));
    let orders: Vec<_> = entry.given().map(describe).collect();
    card(ui, |ui| {
        ui.set_min_height(ui.available_height());
        Density::Flush.apply(ui);
        if orders.is_empty() {
            note(ui, "Nobody can be given an order in this round.");
        }
        if view.record.matchup.has_intentions() {
            let (totals, fates) = consequences(&view.record.matchup, &entry.state, &entry.orders(), entry.side);
            ui.label(strong(totals, Size::Heading, palette::TEXT));
            ui.label(RichText::new(fates).color(palette::ACCENT));
            note(ui, "That is with middling luck, and no crits.");
            return;
        }
        scrolling(ui, "review", |ui| {
            ui.columns(2, |columns| {
                for (ui, orders) in columns.iter_mut().zip(orders.chunks(orders.len().div_ceil(2).max(LINES))) {
                    orders.iter().for_each(|order| _ = one_line(ui, small(order, palette::TEXT)));
                }
            });
        });
    });
}

/// Hides the whole game while the keyboard changes hands. Returns whether the next player is ready.
fn hand_over(ui: &Ui, side: Side) -> bool {
    let screen = |ui: &mut Ui| {
        ui.set_width(420.0);
        ui.vertical_centered(|ui| {
            Density::Page.apply(ui);
            ui.label(strong(icon::EYE_SLASH, Size::Display, palette::MUTED));
            ui.label(strong(format!("Pass to Player {}", side.number()), Size::Display, palette::side(side)));
            ui.label(format!("Player {}'s orders are locked and hidden. No peeking!", side.other().number()));
            let ready = primary(ui, &format!("I am Player {}", side.number()), vec2(220.0, 44.0), true).clicked();
            note(ui, "or press Enter");
            ready || ui.input(entered)
        })
        .inner
    };
    Modal::new(Id::new("hand-over")).backdrop_color(palette::INK).frame(Frame::new()).show(ui.ctx(), screen).inner
}
