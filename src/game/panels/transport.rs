//! The playback controls under the stage.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{Entity, MessageWriter, ResMut};
use bevy_egui::egui::{Button, Key, Margin, Panel, Popup, Rect, Slider, Ui, UiBuilder, vec2};
use egui_phosphor::regular as icon;

use super::keeping::FileRequest;
use super::shortcuts::pressed;
use super::theme::accent_sliders;
use super::widgets::{self, choice, named, panel, rightwards};
use crate::files::replay::Replay;
use crate::game::battle::{Command, Control, Pace, Playback};
use crate::game::palette;

/// The playback controls, and what they act on.
#[derive(SystemParam)]
pub struct Transport<'w> {
    pace: ResMut<'w, Pace>,
    controls: MessageWriter<'w, Control>,
    files: MessageWriter<'w, FileRequest>,
}

impl Transport<'_> {
    /// Shows the bar, disabled if there is no battle, with `more` at its right end.
    /// `replay` gives the battle when it is to be saved. Returns whether a rematch was asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        battle: Option<(Entity, &Playback)>,
        can_rematch: bool,
        more: impl FnOnce(&mut Ui),
        replay: impl FnOnce() -> Option<Replay>,
    ) -> bool {
        let bar = panel(Panel::bottom("transport"), 44.0, palette::INK, Margin::symmetric(12, 0));
        let contents = |ui: &mut Ui| {
            ui.spacing_mut().interact_size.y = 30.0;
            let playback = battle.map(|(_, playback)| playback);
            let has_words = ui.available_width() > 700.0;
            let mut command = buttons(ui, playback, has_words);
            let rematch = rightwards(ui, |ui| {
                more(ui);
                let rematch = control(ui, icon::ARROWS_CLOCKWISE, "Rematch", Key::R, can_rematch, has_words);
                let can_save = playback.is_some_and(Playback::is_over);
                if control(ui, icon::FLOPPY_DISK, "Save the replay", Key::S, can_save, false) {
                    self.files.write_batch(replay().as_ref().map(FileRequest::save_replay));
                }
                self.speed(ui);
                command = command.or(scrubber(ui, playback));
                rematch
            });
            if let (Some((battle, _)), Some(command)) = (battle, command) {
                self.controls.write(Control { battle, command });
            }
            rematch
        };
        bar.show(ui, |ui| ui.horizontal_centered(contents).inner).inner
    }

    fn speed(&mut self, ui: &mut Ui) {
        let button = named(ui.add_sized(vec2(50.0, 30.0), Button::new(self.pace.to_string())), "Speed");
        let mut pace = *self.pace;
        Popup::menu(&button.on_hover_text("Speed (+ and −)")).show(|ui| {
            ui.horizontal(|ui| {
                for option in Pace::CHOICES {
                    if choice(ui, &mut pace, option, &option.to_string()).clicked() {
                        ui.close();
                    }
                }
            });
        });
        let mut choices = Pace::CHOICES.into_iter();
        if pressed(ui, Key::Plus) || pressed(ui, Key::Equals) {
            pace = choices.find(|faster| faster.0 > pace.0).unwrap_or(pace);
        } else if pressed(ui, Key::Minus) {
            pace = choices.rfind(|slower| slower.0 < pace.0).unwrap_or(pace);
        }
        if pace != *self.pace {
            *self.pace = pace;
        }
    }
}

/// A button with a shortcut. Returns whether either was used.
fn control(ui: &mut Ui, icon: &str, name: &str, key: Key, enabled: bool, has_word: bool) -> bool {
    let button = |ui: &mut Ui| {
        // A steady width, so that the buttons stay put when Pause becomes Replay.
        let worded = Button::new(format!("{icon} {name}")).min_size(vec2(82.0, 0.0));
        if has_word { named(ui.add(worded), name) } else { widgets::icon_button(ui, icon, name) }
    };
    let response = ui.add_enabled_ui(enabled, button).inner.on_hover_text(format!("Key: {}", key.name()));
    response.clicked() || enabled && pressed(ui, key)
}

fn buttons(ui: &mut Ui, playback: Option<&Playback>, has_words: bool) -> Option<Command> {
    let can_go_on = playback.is_some_and(|playback| !playback.is_over());
    let can_go_back = playback.is_some_and(|playback| playback.on_stage().is_some());
    let (play_icon, play) = match playback {
        Some(playback) if playback.is_over() => (icon::PLAY, "Replay"),
        Some(playback) if playback.is_paused() => (icon::PLAY, "Play"),
        _ => (icon::PAUSE, "Pause"),
    };
    let buttons = [
        (icon::SKIP_BACK, "Back", Key::ArrowLeft, can_go_back, Command::StepBack),
        (play_icon, play, Key::Space, playback.is_some(), Command::TogglePause),
        (icon::SKIP_FORWARD, "Step", Key::ArrowRight, can_go_on, Command::Step),
        (icon::FAST_FORWARD, "Skip", Key::End, can_go_on, Command::Skip),
    ];
    let mut chosen = pressed(ui, Key::Home).then_some(Command::Seek(0));
    for (icon, name, key, enabled, command) in buttons {
        if control(ui, icon, name, key, enabled, has_words) {
            chosen = Some(command);
        }
    }
    chosen
}

fn scrubber(ui: &mut Ui, playback: Option<&Playback>) -> Option<Command> {
    let (mut position, furthest) = playback.map_or((0, 0), |playback| (playback.shown(), playback.furthest()));
    let track = ui.available_rect_before_wrap().shrink2(vec2(8.0, 0.0));
    let mut ui = ui.new_child(
        UiBuilder::new().max_rect(Rect::from_center_size(track.center(), vec2(track.width().max(20.0), 20.0))),
    );
    ui.spacing_mut().slider_width = ui.max_rect().width();
    ui.spacing_mut().interact_size.y = 20.0;
    accent_sliders(&mut ui, furthest > 0);
    let slider =
        Slider::new(&mut position, 0..=furthest.max(1)).show_value(false).trailing_fill(furthest > 0).smart_aim(false);
    let response = named(ui.add_enabled(furthest > 0, slider), "Scrub").on_hover_text("Drag through the battle so far");
    response.changed().then_some(Command::Seek(position))
}
