//! The game as a program with a window of its own.

mod device;
mod failure;
mod window;

pub use device::choose_device;
pub use failure::{WindowError, run};
pub use window::{plugin, window};

/// Outside a desktop session, Mesa prints errors about a Wayland display that nobody asked for.
pub fn open_graphics(open: impl FnOnce()) {
    let _hush = (cfg!(target_os = "linux") && std::env::var_os("XDG_RUNTIME_DIR").is_none()).then(gag::Gag::stderr);
    open();
}

/// Only a page has an address of its own.
pub fn own_address() -> Option<String> {
    None
}

/// Here each save that fails says so itself.
pub fn storage_problem() -> Option<String> {
    None
}

/// Tells of a failure where there may be no terminal to print it in.
#[cfg(feature = "windowed")]
pub fn alert(error: &WindowError) {
    use std::io::Write;
    _ = writeln!(std::io::stderr(), "error: {error}");
    #[cfg(any(windows, target_os = "macos"))]
    rfd::MessageDialog::new()
        .set_level(rfd::MessageLevel::Error)
        .set_title("Ironroll")
        .set_description(crate::report::party_lab::capitalised(&error.to_string()))
        .show();
}
