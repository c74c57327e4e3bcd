//! Keyboard shortcuts, which never fire while something is being typed.

use bevy_egui::egui::{Event, Key, Popup, Ui};

/// Whether `key` was just pressed as a shortcut.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    // A focused widget has its own use for these.
    let is_widget_key =
        matches!(key, Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
    let is_taken = ui.text_edit_focused()
        || Popup::is_any_open(ui.ctx())
        || ui.memory(|memory| memory.top_modal_layer().is_some() || is_widget_key && memory.focused().is_some());
    let is_press = |event: &Event| {
        matches!(event, Event::Key { key: pressed, pressed: true, modifiers, .. }
            if *pressed == key && !modifiers.command && !modifiers.ctrl && !modifiers.alt)
    };
    !is_taken && ui.input(|input| input.events.iter().any(is_press))
}

/// Whether Ctrl+Enter was just pressed, which starts a battle even from inside a field.
pub fn submitted(ui: &Ui) -> bool {
    ui.input_mut(|input| input.consume_key(bevy_egui::egui::Modifiers::COMMAND, Key::Enter))
}
