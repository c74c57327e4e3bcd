//! A person picking orders, by mouse or keyboard.

use bevy_egui::egui::{Frame, Id, Key, Label, Modal, Ui, vec2};
use egui_phosphor::regular as icon;

use super::{Pointed, View};
use crate::analysis::computer::{Level, Question};
use crate::game::art::Prop;
use crate::game::palette;
use crate::game::panels::portrait::paint_icon;
use crate::game::panels::shortcuts::{entered, pressed};
use crate::game::panels::theme::ROW;
use crate::game::panels::widgets::{
    Tile, button, icon_button, leftwards, primary, rightwards, scrolling, small, strong,
};
use crate::rules::party::{Action, Deed, Orders, Slot};
use crate::rules::{Seed, Side};

const NUMBER_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

/// One side's orders for one round, as far as they have been picked.
pub struct Draft {
    pub side: Side,
    orders: Orders,
    /// The action that Enter would give to the next character.
    action: Action,
    /// Until the second of two people has the keyboard, nothing can be picked.
    pub awaits_hand_over: bool,
}

impl Draft {
    pub fn new(view: &View, side: Side, awaits_hand_over: bool) -> Self {
        let mut draft = Self { side, orders: Orders::default(), action: Action::attack(0, 0), awaits_hand_over };
        draft.choose(view, Deed::Attack(0));
        draft
    }

    /// The character to be given an order now; `None` when all have one.
    pub fn actor(&self, view: &View) -> Option<Slot> {
        view.state.living(self.side).find(|slot| self.orders[slot.index].is_none())
    }

    /// The order being considered.
    pub fn pick(&self, view: &View) -> Option<(Slot, Action)> {
        self.actor(view).filter(|_| !self.awaits_hand_over).map(|actor| (actor, self.action))
    }

    fn targets(&self, view: &View) -> Vec<Slot> {
        view.state.living(self.action.deed.aimed_at(self.side)).collect()
    }

    /// Switches to `deed`, keeping the target if it still makes sense.
    fn choose(&mut self, view: &View, deed: Deed) {
        let was_heal = self.action.deed == Deed::Heal;
        self.action.deed = deed;
        let targets = self.targets(view);
        let fallback =
            if deed == Deed::Heal { view.matchup.weakest(&view.state, self.side) } else { targets.first().copied() };
        if was_heal != (deed == Deed::Heal) || targets.iter().all(|target| target.index != self.action.target) {
            self.action.target = fallback.map_or(0, |target| target.index);
        }
    }

    fn confirm(&mut self, view: &View, actor: Slot) {
        self.orders[actor.index] = Some(self.action);
        self.choose(view, Deed::Attack(0));
    }

    fn go_back(&mut self) {
        if let Some(last) = self.orders.iter_mut().rev().find_map(Option::take) {
            self.action = last;
        }
    }

    /// Gives everyone still without an order the one that the `normal` computer would.
    fn fill(&mut self, view: &View) {
        let suggested = Question::new(&view.matchup, view.state, self.side, Seed(0)).answer(Level::Normal);
        for (order, suggestion) in self.orders.iter_mut().zip(suggested) {
            *order = order.or(suggestion);
        }
    }

    /// Shows the picker. Returns the orders when they are locked in.
    pub fn show(&mut self, ui: &mut Ui, view: &View, pointed: Pointed) -> Option<Orders> {
        if self.awaits_hand_over {
            self.awaits_hand_over = !hand_over(ui, self.side);
            return None;
        }
        self.heading(ui, view);
        match self.actor(view) {
            Some(actor) => {
                self.deed_tiles(ui, view, actor);
                self.target_tiles(ui, view, actor, pointed);
                None
            }
            None => self.review(ui, view).then_some(self.orders),
        }
    }

    fn heading(&mut self, ui: &mut Ui, view: &View) {
        let actor = self.actor(view);
        let question = actor.map_or("ready?".to_owned(), |actor| format!("what will {} do?", view.names[actor]));
        ui.horizontal(|ui| {
            let title = strong(format!("Player {}: {question}", self.side.number()), 15.0, palette::side(self.side));
            let is_wide = ui.available_width() > 470.0;
            rightwards(ui, |ui| {
                let tool = |ui: &mut Ui, enabled: bool, icon, name, key: Key| {
                    let add = |ui: &mut Ui| if is_wide { button(ui, icon, name) } else { icon_button(ui, icon, name) };
                    let response = ui.add_enabled_ui(enabled, add).inner.on_hover_text(format!("Key: {}", key.name()));
                    response.clicked() || enabled && pressed(ui, key)
                };
                if tool(ui, actor.is_some(), icon::MAGIC_WAND, "Choose for me", Key::A) {
                    self.fill(view);
                }
                if tool(ui, self.orders != Orders::default(), icon::ARROW_U_UP_LEFT, "Undo", Key::Backspace) {
                    self.go_back();
                }
                leftwards(ui, |ui| ui.add(Label::new(title).truncate()));
            });
        });
    }

    fn deed_tiles(&mut self, ui: &mut Ui, view: &View, actor: Slot) {
        let character = view.record.character(actor);
        let deeds: Vec<_> = view.matchup.deeds(&view.state, actor).zip(NUMBER_KEYS).collect();
        let height = [48.0, 26.0, 22.0][(deeds.len() - 1) / 3];
        let size = vec2(third(ui), height);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().interact_size.y = 20.0;
        for row in deeds.chunks(3) {
            ui.horizontal(|ui| {
                for &(deed, key) in row {
                    let (name, prop, kind, amount) = match deed {
                        Deed::Attack(index) => {
                            let attack = &character.attacks[index];
                            (
                                attack.name.as_str(),
                                attack.element.into(),
                                attack.element.label(),
                                attack.damage.to_string(),
                            )
                        }
                        Deed::Heal => ("Heal", Prop::Plus, "Ally", format!("+{}", character.healing)),
                    };
                    let long = format!("{kind} · {amount}");
                    let tile = Tile {
                        title: &format!("{} {name}", key.name()),
                        detail: if deeds.len() > 3 { &amount } else { &long },
                        chosen: deed == self.action.deed,
                    };
                    let response = tile.show(ui, size, |ui, rect| paint_icon(ui, rect, prop));
                    if response.on_hover_text(format!("{name}: {long}")).clicked() || pressed(ui, key) {
                        self.choose(view, deed);
                    }
                }
            });
        }
    }

    fn target_tiles(&mut self, ui: &mut Ui, view: &View, actor: Slot, mut pointed: Pointed) {
        let targets = self.targets(view);
        ui.label(small("Then click a target, or use ↑ ↓ and Enter", palette::MUTED));
        let columns = targets.len().max(3) as f32;
        let size = vec2(((ui.available_width() + 3.0) / columns - 3.0).floor(), ROW);
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for &target in &targets {
                let health = if targets.len() > 3 { String::new() } else { view.state.health[target].to_string() };
                let tile =
                    Tile { title: &view.names[target], detail: &health, chosen: target.index == self.action.target };
                let element = view.record.character(target).element;
                pointed.note(target, &tile.show(ui, size, |ui, rect| paint_icon(ui, rect, element.into())));
            }
        });

        let shift =
            usize::from(pressed(ui, Key::ArrowDown)) + usize::from(pressed(ui, Key::ArrowUp)) * (targets.len() - 1);
        let place = targets.iter().position(|target| target.index == self.action.target).unwrap_or(0);
        let clicked = pointed.clicked.filter(|slot| targets.contains(slot));
        let hovered = pointed.hovered.filter(|slot| targets.contains(slot));
        self.action.target = clicked.or(hovered).unwrap_or(targets[(place + shift) % targets.len()]).index;
        if clicked.is_some() || pressed(ui, Key::Enter) {
            self.confirm(view, actor);
        }
    }

    /// Lists the orders. Returns whether they were locked in.
    fn review(&self, ui: &mut Ui, view: &View) -> bool {
        let lock = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(ui.available_width() - 126.0);
                ui.spacing_mut().item_spacing.y = 1.0;
                scrolling(ui, "review", |ui| {
                    for (actor, action) in
                        view.state.living(self.side).filter_map(|actor| Some((actor, self.orders[actor.index]?)))
                    {
                        ui.add(
                            Label::new(small(
                                format!("{}: {}", view.names[actor], view.describe(actor, action)),
                                palette::TEXT,
                            ))
                            .truncate(),
                        );
                    }
                });
            });
            primary(ui, "Lock in", vec2(120.0, 44.0), true).on_hover_text("Key: Enter").clicked()
        });
        lock.inner || pressed(ui, Key::Enter)
    }
}

fn third(ui: &Ui) -> f32 {
    ((ui.available_width() - 2.0 * ui.spacing().item_spacing.x) / 3.0).floor()
}

/// Hides the whole game while the keyboard changes hands. Returns whether the next player is ready.
fn hand_over(ui: &Ui, side: Side) -> bool {
    let screen = |ui: &mut Ui| {
        ui.set_width(420.0);
        ui.vertical_centered(|ui| {
            ui.spacing_mut().item_spacing.y = 14.0;
            ui.label(strong(icon::EYE_SLASH, 56.0, palette::MUTED));
            ui.label(strong(format!("Pass to Player {}", side.number()), 30.0, palette::side(side)));
            ui.label(format!("Player {}'s orders are locked and hidden. No peeking!", side.other().number()));
            let ready = primary(ui, &format!("I am Player {}", side.number()), vec2(220.0, 44.0), true).clicked();
            ui.label(small("or press Enter", palette::MUTED));
            ready || ui.input(entered)
        })
        .inner
    };
    Modal::new(Id::new("hand-over")).backdrop_color(palette::INK).frame(Frame::new()).show(ui.ctx(), screen).inner
}
