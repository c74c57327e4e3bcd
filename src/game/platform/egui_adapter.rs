//! `bevy_egui`, and its workarounds.

use bevy::asset::AssetEventSystems;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::egui::{self, LayerId, Ui, UiBuilder};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{
    EguiContext, EguiInput, EguiInputSet, EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass,
};

use crate::game::settings::Settings;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None })
        .add_systems(EguiPrimaryContextPass, (open_window_ui.before(EguiLayout), close_window_ui.after(EguiLayout)))
        // Otherwise glyphs that egui has just drawn for the first time reach the GPU a frame late.
        .configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems))
        .init_resource::<TrueModifiers>()
        .add_systems(
            PreUpdate,
            fit_to_window.after(EguiPreUpdateSet::InitContexts).before(EguiPreUpdateSet::ProcessInput),
        )
        .add_systems(PreUpdate, hold_modifiers.after(EguiInputSet::InitReading).before(EguiInputSet::ReadBevyMessages))
        .add_systems(
            PreUpdate,
            (release_modifiers, drop_unchanged_modifiers, mark_pastes, split_frames)
                .chain()
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

/// The systems that lay out panels, within egui's pass.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct EguiLayout;

/// The whole window, from which each panel takes its room. It exists only during [`EguiLayout`].
#[derive(Resource, Deref, DerefMut)]
pub struct WindowUi(pub Ui);

/// egui measures in points down from the top. The camera's world measures in logical pixels up from the bottom.
impl WindowUi {
    pub fn to_world(&self, rect: egui::Rect) -> Rect {
        let corner = |at: egui::Pos2| vec2(at.x, self.viewport_rect().height() - at.y) * self.zoom_factor();
        Rect::from_corners(corner(rect.min), corner(rect.max))
    }

    pub fn to_points(&self, rect: Rect) -> egui::Rect {
        let corner = |at: Vec2| egui::pos2(at.x, self.viewport_rect().height() - at.y);
        egui::Rect::from_two_pos(corner(rect.min / self.zoom_factor()), corner(rect.max / self.zoom_factor()))
    }
}

fn open_window_ui(mut commands: Commands, mut context: Single<&mut EguiContext>) {
    let context = context.get_mut().clone();
    let whole_window = UiBuilder::new().layer_id(LayerId::background()).max_rect(context.viewport_rect());
    commands.insert_resource(WindowUi(Ui::new(context, "window".into(), whole_window)));
}

fn close_window_ui(mut commands: Commands) {
    commands.remove_resource::<WindowUi>();
}

/// `bevy_egui` takes the size from the camera, which learns of a resize a frame after the window does.
fn fit_to_window(
    window: Single<&Window>,
    egui: Single<(&mut EguiContext, &mut EguiInput)>,
    settings: Res<Settings>,
    mut last_size: Local<Vec2>,
) {
    let (mut context, mut input) = egui.into_inner();
    // Windows gives a minimised window no size, and the stage should still be there when it comes back.
    if window.size().min_element() > 1.0 {
        *last_size = window.size();
    }
    let zoom = settings.zoom((*last_size).into());
    context.get_mut().options_mut(|options| options.zoom_factor = zoom);
    let size = (*last_size / zoom).max(Vec2::ONE);
    input.screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, size.to_array().into()));
}

/// `bevy_egui` reports the modifier keys every frame, and egui takes any event as a reason to repaint.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut last: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        input.events.retain(|event| match event {
            egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *last, *now) != *now,
            _ => true,
        });
    }
}

#[derive(Resource, Default)]
struct TrueModifiers(ModifierKeysState);

/// `bevy_egui` gives every key the modifiers held at the end of its frame, which loses a Ctrl+V that
/// begins and ends within one. So a modifier counts as held if a key came before its release.
fn hold_modifiers(
    mut keys: MessageReader<KeyboardInput>,
    mut modifiers: ResMut<ModifierKeysState>,
    mut truth: ResMut<TrueModifiers>,
) {
    truth.0 = *modifiers;
    let mut follows_a_key = false;
    for input in keys.read() {
        match (&input.logical_key, input.state.is_pressed()) {
            (Key::Control, false) => modifiers.ctrl |= follows_a_key,
            (Key::Shift, false) => modifiers.shift |= follows_a_key,
            (Key::Super, false) => modifiers.win |= follows_a_key,
            (Key::Control | Key::Shift | Key::Super, true) => follows_a_key = false,
            (_, pressed) => follows_a_key |= pressed,
        }
    }
}

fn release_modifiers(mut modifiers: ResMut<ModifierKeysState>, truth: Res<TrueModifiers>) {
    *modifiers = truth.0;
}

/// `bevy_egui` delivers a paste as typing, just after the Ctrl+V. Pasted cells must be told from that.
fn mark_pastes(mut inputs: Query<&mut EguiInput>) {
    for mut input in &mut inputs {
        let mut follows_paste_key = false;
        for event in &mut input.events {
            if let egui::Event::Text(text) = event
                && follows_paste_key
            {
                *event = egui::Event::Paste(std::mem::take(text));
            }
            follows_paste_key = matches!(event, egui::Event::Key { key: egui::Key::V, pressed: true, modifiers, .. } if modifiers.command);
        }
    }
}

/// A field drops whatever is typed in the same frame before an Escape, or after an Enter. So that waits for the next.
fn split_frames(
    mut input: Single<&mut EguiInput>,
    mut delayed: Local<Vec<egui::Event>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let events = &mut input.events;
    events.splice(..0, delayed.drain(..));
    let press_of = |wanted| {
        events.iter().position(|event| matches!(event, egui::Event::Key { key, pressed: true, .. } if *key == wanted))
    };
    let is_typing = |event: &egui::Event| {
        matches!(event, egui::Event::Key { pressed: true, .. } | egui::Event::Text(_) | egui::Event::Paste(_))
    };
    let before_escape = press_of(egui::Key::Escape).filter(|&escape| events[..escape].iter().any(is_typing));
    let after_enter =
        press_of(egui::Key::Enter).map(|enter| enter + 1).filter(|&next| events[next..].iter().any(is_typing));
    if let Some(place) = before_escape.into_iter().chain(after_enter).min() {
        *delayed = events.split_off(place);
        redraw.write(RequestRedraw);
    }
}
