//! Keyboard shortcuts, which never fire while something is being typed.

use bevy_egui::egui::{Event, Id, InputState, Key, Modifiers, Popup, Ui};

const HELD: &str = "shortcuts are held";

/// Holds the shortcuts for a dialog that egui does not know to be modal.
pub fn hold(ui: &Ui, is_held: bool) {
    ui.data_mut(|data| data.insert_temp(Id::new(HELD), is_held));
}

/// Whether `key` was just pressed as a shortcut.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    // A focused widget has its own use for these.
    let is_widget_key =
        matches!(key, Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
    let is_taken = ui.text_edit_focused()
        || Popup::is_any_open(ui.ctx())
        || ui.data(|data| data.get_temp(Id::new(HELD))) == Some(true)
        || ui.memory(|memory| memory.top_modal_layer().is_some() || is_widget_key && memory.focused().is_some());
    let is_press = |event: &Event| match *event {
        // A held Enter must not run through a whole side's orders.
        Event::Key { key: Key::Enter, repeat: true, .. } => false,
        Event::Key { key: pressed, pressed: true, modifiers, .. } => {
            pressed == key && (modifiers.is_none() || modifiers.shift_only())
        }
        _ => false,
    };
    !is_taken && ui.input(|input| input.events.iter().any(is_press))
}

/// Whether Ctrl+Enter was just pressed, which starts a battle even from inside a field.
pub fn submitted(ui: &Ui) -> bool {
    ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Enter))
}

/// Whether Enter was just pressed afresh, whatever has the focus.
pub fn entered(input: &InputState) -> bool {
    input.events.iter().any(|event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. }))
}
