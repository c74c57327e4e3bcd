//! A person picking orders, by mouse or keyboard.

use bevy_egui::egui::Modal;

use super::pointer::Pointed;
use super::view::BattleView;
use crate::game::art::Prop;
use crate::game::forms::orders::OrderEntry;
use crate::game::panels::portrait::paint_icon;
use crate::game::panels::prelude::*;
use crate::game::panels::shortcuts::entered;
use crate::game::panels::tile::Tile;
use crate::rules::party::{ActionKind, Slot};

const NUMBER_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
/// More tiles in a row would leave no room for their names.
const TILES_ACROSS: usize = 3;

/// Shows the picker. Returns whether the orders were locked in.
pub fn show(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry, pointed: Pointed) -> bool {
    if entry.awaits_hand_over {
        entry.awaits_hand_over = !hand_over(ui, entry.side);
        return false;
    }
    heading(ui, view, entry);
    let Some(actor) = entry.actor() else { return review(ui, view, entry) };

    Density::Table.apply(ui);
    Density::Packed.apply(ui);
    let action_kinds: Vec<_> = entry.matchup.action_kinds(&entry.state, actor).collect();
    let most_targets = Side::BOTH.map(|side| entry.state.living(side).count()).into_iter().max().unwrap_or(1);
    let heights = Heights::new(action_kinds.len().div_ceil(TILES_ACROSS), most_targets.div_ceil(TILES_ACROSS));
    action_tiles(ui, view, entry, actor, &action_kinds, heights.action_kind);
    if heights.has_hint {
        note(ui, "Then click a target, or use ↑ ↓ and Enter");
    } else {
        ui.add_space(gap::TIGHT);
    }
    target_tiles(ui, view, entry, actor, pointed, heights.target);
    false
}

/// How the panel's height is shared between the rows of actions and of targets.
struct Heights {
    action_kind: f32,
    target: f32,
    has_hint: bool,
}

impl Heights {
    fn new(action_rows: usize, target_rows: usize) -> Self {
        match (action_rows, target_rows) {
            (1, 1) => Self { action_kind: 48.0, target: ROW, has_hint: true },
            (1, _) => Self { action_kind: 42.0, target: ROW, has_hint: true },
            (2, 1) => Self { action_kind: ROW, target: ROW, has_hint: true },
            (2, _) | (_, 1) => Self { action_kind: 22.0, target: 22.0, has_hint: true },
            _ => Self { action_kind: 21.0, target: 21.0, has_hint: false },
        }
    }
}

fn tile_width(ui: &Ui) -> f32 {
    ((ui.available_width() + gap::TIGHT) / TILES_ACROSS as f32 - gap::TIGHT).floor()
}

fn heading(ui: &mut Ui, view: &BattleView, entry: &mut OrderEntry) {
    let actor = entry.actor();
    let question = actor.map_or("ready?".to_owned(), |actor| format!("what will {} do?", view.names[actor]));
    ui.horizontal(|ui| {
        let title =
            strong(format!("Player {}: {question}", entry.side.number()), Size::Large, palette::side(entry.side));
        let width = ui.available_width();
        from_right(ui, |ui| {
            let tool = |ui: &mut Ui, is_enabled: bool, icon, name, key: Key, width_for_words: f32| {
                let add = |ui: &mut Ui| {
                    if width > width_for_words { button(ui, icon, name) } else { icon_button(ui, icon, name) }
                };
                let response = enabled(ui, is_enabled, add).on_hover_text(format!("Key: {}", key.name()));
                response.clicked() || is_enabled && pressed(ui, key)
            };
            if tool(ui, actor.is_some() && !entry.wants_help(), icon::MAGIC_WAND, "Choose for me", Key::A, 400.0) {
                entry.ask_for_help();
            }
            if tool(ui, !entry.is_empty(), icon::ARROW_U_UP_LEFT, "Undo", Key::Backspace, 470.0) {
                entry.go_back();
            }
            lead(ui, title);
        });
    });
}

fn action_tiles(
    ui: &mut Ui,
    view: &BattleView,
    entry: &mut OrderEntry,
    actor: Slot,
    action_kinds: &[ActionKind],
    height: f32,
) {
    let character = view.record.character(actor);
    let size = vec2(tile_width(ui), height);
    for (row, keys) in action_kinds.chunks(TILES_ACROSS).zip(NUMBER_KEYS.chunks(TILES_ACROSS)) {
        ui.horizontal(|ui| {
            for (&action_kind, &key) in row.iter().zip(keys) {
                let (name, prop, kind, amount) = match action_kind {
                    ActionKind::Attack(index) => {
                        let attack = &character.attacks[index];
                        (attack.name.as_str(), attack.element.into(), attack.element.label(), attack.damage.to_string())
                    }
                    ActionKind::Heal => ("Heal", Prop::Plus, "Ally", format!("+{}", character.healing)),
                };
                let in_full = format!("{kind} · {amount}");
                let tile = Tile {
                    title: &format!("{} {name}", key.name()),
                    detail: if action_kinds.len() > TILES_ACROSS { &amount } else { &in_full },
                    chosen: action_kind == entry.action.action_kind,
                };
                let response = tile.show(ui, size, |ui, rect| paint_icon(ui, rect, prop));
                if response.on_hover_text(in_full).clicked() || pressed(ui, key) {
                    entry.choose(action_kind);
                }
            }
        });
    }
}

fn target_tiles(
    ui: &mut Ui,
    view: &BattleView,
    entry: &mut OrderEntry,
    actor: Slot,
    mut pointed: Pointed,
    height: f32,
) {
    let targets = entry.targets();
    let size = vec2(tile_width(ui), height);
    for row in targets.chunks(TILES_ACROSS) {
        ui.horizontal(|ui| {
            for &target in row {
                let health = entry.state.health[target].to_string();
                let tile =
                    Tile { title: &view.names[target], detail: &health, chosen: target.index == entry.action.target };
                let element = view.record.character(target).element;
                pointed.note(target, &tile.show(ui, size, |ui, rect| paint_icon(ui, rect, element.into())));
            }
        });
    }

    let shift = usize::from(pressed(ui, Key::ArrowDown)) + usize::from(pressed(ui, Key::ArrowUp)) * (targets.len() - 1);
    let place = targets.iter().position(|target| target.index == entry.action.target).unwrap_or(0);
    let clicked = pointed.clicked.filter(|slot| targets.contains(slot));
    let hovered = pointed.hovered.filter(|slot| targets.contains(slot));
    entry.action.target = clicked.or(hovered).unwrap_or(targets[(place + shift) % targets.len()]).index;
    if clicked.is_some() || pressed(ui, Key::Enter) {
        entry.confirm(actor);
    }
}

/// Lists the orders. Returns whether they were locked in.
fn review(ui: &mut Ui, view: &BattleView, entry: &OrderEntry) -> bool {
    let lock = ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(ui.available_width() - 126.0);
            Density::Table.apply(ui);
            scrolling(ui, "review", |ui| {
                for (actor, action) in
                    entry.state.living(entry.side).filter_map(|actor| Some((actor, entry.orders[actor.index]?)))
                {
                    let order = format!("{}: {}", view.names[actor], view.describe(actor, action));
                    one_line(ui, small(order, palette::TEXT));
                }
            });
        });
        primary(ui, "Lock in", vec2(120.0, 44.0), true).on_hover_text("Key: Enter").clicked()
    });
    lock.inner || pressed(ui, Key::Enter)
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
