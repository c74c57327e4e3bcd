//! The playback controls: a bar under the stage, which in the presentation view floats and hides.

use bevy_egui::egui::{Area, Slider};

use super::file_dialog::ChooseFile;
use super::prelude::*;
use super::shortcuts::presses;
use super::theme::accent_sliders;
use crate::game::battle::{Control, Hosted, PlainControls, Playback, PlaybackCommand, Records};
use crate::game::forms::orders::OrderEntry;
use crate::game::notices::Notices;
use crate::game::screen::View;
use crate::game::settings::{Pace, Settings};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(StepsByBeat { with_panels: false, presenting: true });
}

/// The top right corner of a party battle's stage has this much room for its Details button.
pub const CORNER_ROOM: f32 = 96.0;

/// Whether Step and Back go by beats rather than by rounds, in each view.
#[derive(Resource)]
pub struct StepsByBeat {
    with_panels: bool,
    presenting: bool,
}

impl StepsByBeat {
    pub fn in_view(&self, view: View) -> bool {
        if view == View::Presentation { self.presenting } else { self.with_panels }
    }
}

/// What the controls act on.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Battle(Entity, &'a Playback),
    /// There is no battle yet. Play and Step start one, if the form allows.
    LineUp {
        can_start: bool,
    },
}

/// What the controls can ask of a screen, beyond playing its battle.
#[derive(Clone, Copy, PartialEq)]
pub enum Asked {
    Rematch,
    /// Start the battle in the form, and give it this command.
    Start(Option<PlaybackCommand>),
}

/// The playback controls.
#[derive(SystemParam)]
pub struct Transport<'w, 's> {
    view: Res<'w, State<View>>,
    next_view: ResMut<'w, NextState<View>>,
    settings: ResMut<'w, Settings>,
    by_beat: ResMut<'w, StepsByBeat>,
    records: Records<'w, 's>,
    hosted: Query<'w, 's, (), With<Hosted>>,
    plain: Query<'w, 's, (), With<PlainControls>>,
    awaiting_orders: Query<'w, 's, (), With<OrderEntry>>,
    controls: MessageWriter<'w, Control>,
    files: MessageWriter<'w, ChooseFile>,
    notices: ResMut<'w, Notices>,
}

impl Transport<'_, '_> {
    pub fn is_presenting(&self) -> bool {
        *self.view == View::Presentation
    }

    /// Shows the controls, with `more` at their right end.
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, more: impl FnOnce(&mut Ui)) -> Option<Asked> {
        if let Subject::Battle(battle, playback) = subject
            && playback.is_caught_up()
            && self.awaiting_orders.contains(battle)
        {
            self.while_orders_are_given(ui, battle, playback, more);
            return (!self.hosted.contains(battle) && pressed(ui, Key::R)).then_some(Asked::Rematch);
        }
        let is_presenting = self.is_presenting();
        let contents = |ui: &mut Ui| self.contents(ui, subject, more);
        if is_presenting {
            floating(ui, |ui| ui.horizontal_centered(contents).inner)
        } else {
            bar(ui, Panel::bottom("transport"), contents)
        }
    }

    /// There is nothing to play, so only the way back and `more` are left, in a corner of the stage.
    fn while_orders_are_given(&mut self, ui: &Ui, battle: Entity, playback: &Playback, more: impl FnOnce(&mut Ui)) {
        let room = if self.is_presenting() { gap::NORMAL } else { CORNER_ROOM + gap::NORMAL };
        let corner = ui.available_rect_before_wrap().right_top() + vec2(-room, 4.0);
        let contents = |ui: &mut Ui| {
            if self.is_presenting() && icon_button(ui, icon::X, "Leave").on_hover_text("Key: Esc").clicked() {
                self.next_view.set(View::Panels);
            }
            let back = Tool { icon: icon::SKIP_BACK, name: "Back", key: Key::ArrowLeft };
            if playback.position().is_some() && back.show(ui, true, false) > 0 {
                self.controls.write(Control { battle, command: PlaybackCommand::PreviousClip });
            }
            more(ui);
        };
        let area = Area::new(Id::new("corner transport")).pivot(Align2::RIGHT_TOP).fixed_pos(corner);
        let frame = Frame::new().fill(palette::INK).corner_radius(corner::CONTROL);
        area.show(ui.ctx(), |ui| frame.show(ui, |ui| ui.horizontal(contents)));
    }

    fn contents(&mut self, ui: &mut Ui, subject: Subject, more: impl FnOnce(&mut Ui)) -> Option<Asked> {
        /// A narrower bar has only icons.
        const WIDTH_FOR_WORDS: f32 = 700.0;
        Density::Bar.apply(ui);
        let (is_presenting, has_words) = (self.is_presenting(), ui.available_width() > WIDTH_FOR_WORDS);
        let battle = if let Subject::Battle(battle, playback) = subject { Some((battle, playback)) } else { None };

        let by_beat = if is_presenting { &mut self.by_beat.presenting } else { &mut self.by_beat.with_panels };
        let mut commands = playback_buttons(ui, subject, *by_beat, has_words, is_presenting);
        let is_plain = battle.is_some_and(|(battle, _)| self.plain.contains(battle)) && !*by_beat;
        if !is_plain {
            switch(ui, by_beat, "By beat").on_hover_text("Step and Back show one number at a time. Key: B");
        }
        *by_beat ^= pressed(ui, Key::B);

        let wants_rematch = from_right(ui, |ui| {
            if is_presenting && button(ui, icon::X, "Leave").on_hover_text("Key: Esc").clicked() {
                self.next_view.set(View::Panels);
            }
            more(ui);
            let rematch = Tool { icon: icon::ARROWS_CLOCKWISE, name: "Rematch", key: Key::R };
            let is_hosted = battle.is_some_and(|(battle, _)| self.hosted.contains(battle));
            let wants_rematch = !is_hosted && rematch.show(ui, battle.is_some(), has_words) > 0;
            let finished = battle.filter(|(_, playback)| playback.is_over());
            let save = Tool { icon: icon::FLOPPY_DISK, name: "Save the replay", key: Key::S };
            if save.show(ui, finished.is_some(), false) > 0
                && let Some(replay) = finished.and_then(|(battle, _)| self.records.replay(battle))
            {
                match replay.check_size() {
                    Ok(()) => _ = self.files.write(ChooseFile::to_save_replay(&replay)),
                    Err(reason) => self.notices.problem(reason + "."),
                }
            }
            speed_menu(ui, &mut self.settings.speed);
            if is_presenting && matches!(subject, Subject::LineUp { can_start: false }) {
                problem(ui, "The form has a bad value");
            } else if !is_plain {
                commands.extend(scrubber(ui, battle.map(|(_, playback)| playback)));
            }
            wants_rematch
        });

        match battle {
            Some((battle, _)) => {
                self.controls.write_batch(commands.into_iter().map(|command| Control { battle, command }));
                wants_rematch.then_some(Asked::Rematch)
            }
            None => commands
                .first()
                .map(|&command| Asked::Start(Some(command).filter(|&it| it != PlaybackCommand::TogglePause))),
        }
    }
}

/// The way on from a battle that belongs to a run or a tournament. Returns whether it, or its key, was used.
pub fn continue_button(ui: &mut Ui) -> bool {
    primary(ui, "Continue", vec2(104.0, TALL_ROW), true).on_hover_text("Key: Enter").clicked()
        || pressed(ui, Key::Enter)
}

/// A bar over the foot of the stage, which shows only for a while after the pointer moves. Its keys always work.
fn floating<R>(ui: &Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    const SHOWN_SECONDS: f64 = 2.5;
    const WIDTH: f32 = 900.0;
    let id = Id::new("floating transport");
    let is_new = ui.memory(|memory| !memory.areas().visible_last_frame(&Area::new(id).layer()));
    let is_in_use =
        ui.input(|input| input.pointer.is_moving() || input.pointer.any_down()) || Popup::is_any_open(ui.ctx());
    let now = ui.input(|input| input.time);
    let last_used = ui.data_mut(|data| {
        let last_used = data.get_temp_mut_or(id, now);
        *last_used = if is_new || is_in_use { now } else { *last_used };
        *last_used
    });
    let above_panels = ui.available_rect_before_wrap().bottom() - ui.viewport_rect().bottom();
    let bar = |ui: &mut Ui| {
        // A pointer resting on the bar keeps it, so that Step can be clicked again and again.
        let is_under_pointer = ui.pointer_hover_pos().is_some_and(|at| ui.max_rect().contains(at));
        if now - last_used > SHOWN_SECONDS && !is_under_pointer {
            ui.set_invisible();
        }
        let frame = Frame::new().fill(palette::INK).corner_radius(corner::CARD).inner_margin(Margin::symmetric(8, 0));
        frame.show(ui, |ui| ui.allocate_ui(vec2(WIDTH, BAR_HEIGHT - 4.0), contents).inner).inner
    };
    Area::new(id).anchor(Align2::CENTER_BOTTOM, vec2(0.0, above_panels - 4.0)).show(ui.ctx(), bar).inner
}

/// A button with a shortcut.
struct Tool {
    icon: &'static str,
    name: &'static str,
    key: Key,
}

impl Tool {
    /// Returns how many times it was used: on a slow machine, a key can be pressed twice in one frame.
    fn show(self, ui: &mut Ui, is_enabled: bool, has_word: bool) -> usize {
        /// So that the buttons stay put when Pause becomes Replay.
        const STEADY_WIDTH: f32 = 80.0;
        let Self { icon, name, key } = self;
        let button = |ui: &mut Ui| {
            let worded = Button::new(format!("{icon} {name}")).min_size(vec2(STEADY_WIDTH, 0.0));
            if has_word { named(ui.add(worded), name) } else { icon_button(ui, icon, name) }
        };
        let response = enabled(ui, is_enabled, button).on_hover_text(format!("Key: {}", key.name()));
        usize::from(response.clicked()) + if is_enabled { presses(ui, key) } else { 0 }
    }
}

fn playback_buttons(
    ui: &mut Ui,
    subject: Subject,
    by_beat: bool,
    has_words: bool,
    is_presenting: bool,
) -> Vec<PlaybackCommand> {
    use PlaybackCommand::*;
    let (has_begun, can_go_back, can_go_on, can_play) = match subject {
        Subject::Battle(_, playback) => (true, playback.position().is_some(), !playback.is_over(), true),
        Subject::LineUp { can_start } => (false, false, can_start, can_start),
    };
    let (play_icon, play) = match subject {
        Subject::Battle(_, playback) if playback.is_over() => (icon::PLAY, "Replay"),
        Subject::Battle(_, playback) if !playback.is_paused() => (icon::PAUSE, "Pause"),
        _ => (icon::PLAY, "Play"),
    };
    let (back, step) = if by_beat { (PreviousBeat, NextBeat) } else { (PreviousClip, NextClip) };
    let buttons = [
        (Tool { icon: icon::SKIP_BACK, name: "Back", key: Key::ArrowLeft }, can_go_back, back),
        (Tool { icon: play_icon, name: play, key: Key::Space }, can_play, TogglePause),
        (Tool { icon: icon::SKIP_FORWARD, name: "Step", key: Key::ArrowRight }, can_go_on, step),
        (Tool { icon: icon::FAST_FORWARD, name: "Skip", key: Key::End }, has_begun && can_go_on, Skip),
    ];
    let mut commands = Vec::new();
    for (tool, enabled, command) in buttons {
        commands.extend(std::iter::repeat_n(command, tool.show(ui, enabled, has_words)));
    }
    // A presenter's remote sends the page keys, and there is no log for them to scroll.
    let keys = [
        (Key::Home, has_begun, Seek(0)),
        (Key::PageUp, is_presenting && can_go_back, back),
        (Key::PageDown, is_presenting && can_go_on, step),
    ];
    commands
        .extend(keys.into_iter().filter(|&(key, enabled, _)| enabled && pressed(ui, key)).map(|(.., command)| command));
    commands
}

fn speed_menu(ui: &mut Ui, pace: &mut Pace) {
    let button = named(ui.add_sized(vec2(44.0, TALL_ROW), Button::new(pace.to_string())), "Speed");
    Popup::menu(&button.on_hover_text("Speed (+ and −)")).show(|ui| {
        ui.horizontal(|ui| {
            for option in Pace::CHOICES {
                if choice(ui, pace, option, &option.to_string()).clicked() {
                    ui.close();
                }
            }
        });
    });
    let mut choices = Pace::CHOICES.into_iter();
    if pressed(ui, Key::Plus) || pressed(ui, Key::Equals) {
        *pace = choices.find(|faster| faster.0 > pace.0).unwrap_or(*pace);
    } else if pressed(ui, Key::Minus) {
        *pace = choices.rfind(|slower| slower.0 < pace.0).unwrap_or(*pace);
    }
}

fn scrubber(ui: &mut Ui, playback: Option<&Playback>) -> Option<PlaybackCommand> {
    let (mut position, furthest) = playback.map_or((0, 0), |playback| (playback.shown(), playback.furthest()));
    let track = ui.available_rect_before_wrap().shrink2(vec2(6.0, 0.0));
    let mut ui = ui.new_child(
        UiBuilder::new().max_rect(Rect::from_center_size(track.center(), vec2(track.width().max(LINE), LINE))),
    );
    ui.spacing_mut().slider_width = ui.max_rect().width();
    Density::Table.apply(&mut ui);
    accent_sliders(&mut ui, furthest > 0);
    let slider =
        Slider::new(&mut position, 0..=furthest.max(1)).show_value(false).trailing_fill(furthest > 0).smart_aim(false);
    let response = named(ui.add_enabled(furthest > 0, slider), "Scrub").on_hover_text("Drag through the battle so far");
    response.changed().then_some(PlaybackCommand::Seek(position))
}
