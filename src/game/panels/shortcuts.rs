//! Keyboard shortcuts. None acts behind a dialog or a menu, and plain keys wait while something is being typed.

use bevy_egui::egui::{Event, Id, InputState, Key, KeyboardShortcut, Modifiers, Popup, Ui};

pub const NUMBER_KEYS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];
const HELD: &str = "shortcuts are held";

/// Holds the shortcuts for a dialog that egui does not know to be modal.
pub fn hold(ui: &Ui, is_held: bool) {
    ui.data_mut(|data| data.insert_temp(Id::new(HELD), is_held));
}

/// Whether a dialog or a menu is open.
pub fn is_covered(ui: &Ui) -> bool {
    Popup::is_any_open(ui.ctx())
        || ui.data(|data| data.get_temp(Id::new(HELD))) == Some(true)
        || ui.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether `key` was just pressed as a shortcut.
pub fn pressed(ui: &Ui, key: Key) -> bool {
    presses(ui, key) > 0
}

/// How many times `key` was pressed as a shortcut in this frame.
pub fn presses(ui: &Ui, key: Key) -> usize {
    // A focused widget has its own use for these.
    let is_widget_key =
        matches!(key, Key::Space | Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
    let is_taken =
        ui.text_edit_focused() || is_covered(ui) || is_widget_key && ui.memory(|memory| memory.focused().is_some());
    let is_press = |event: &&Event| match **event {
        // A held Enter must not run through a whole side's orders.
        Event::Key { key: Key::Enter, repeat: true, .. } => false,
        Event::Key { key: pressed, pressed: true, modifiers, .. } => {
            pressed == key && (modifiers.is_none() || modifiers.shift_only())
        }
        _ => false,
    };
    if is_taken { 0 } else { ui.input(|input| input.events.iter().filter(is_press).count()) }
}

/// Takes a press of a shortcut that works even from inside a field.
pub fn consume(ui: &Ui, modifiers: Modifiers, key: Key) -> bool {
    !is_covered(ui) && ui.input_mut(|input| input.consume_key(modifiers, key))
}

/// Whether Ctrl+Enter was just pressed, which starts a battle even from inside a field.
pub fn submitted(ui: &Ui) -> bool {
    consume(ui, Modifiers::COMMAND, Key::Enter)
}

/// Whether Enter was just pressed afresh, whatever has the focus.
pub fn entered(input: &InputState) -> bool {
    input.events.iter().any(|event| matches!(event, Event::Key { key: Key::Enter, pressed: true, repeat: false, .. }))
}

/// "Ctrl+Z", or the same with Cmd on macOS.
pub fn command_name(ui: &Ui, key: Key) -> String {
    ui.format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key))
}
