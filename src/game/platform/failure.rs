//! Turns a failure to open the window into advice.
//!
//! Bevy reports a missing display, library or graphics driver by panicking, and offers no way to ask first.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;

/// Why the window could not open.
#[derive(Debug, thiserror::Error)]
#[error(
    "cannot open a window: {cause}\n{advice}\nThe terminal needs neither a display nor a driver: ironroll duel Conan:10:1:5 Trogdar:10:1:5"
)]
pub struct WindowError {
    cause: String,
    advice: &'static str,
}

impl WindowError {
    fn explain(message: &str) -> Self {
        let (cause, advice) = if message.contains("GPU") || message.contains("surface") {
            (
                "no graphics driver was found.",
                "Install a Vulkan driver. On Debian, mesa-vulkan-drivers and libvulkan1 work even without a GPU.",
            )
        } else if message.contains("event loop") && !message.contains(".so") {
            (
                "no display could be reached.",
                "Start Ironroll from a desktop, or set DISPLAY or WAYLAND_DISPLAY (over SSH, use ssh -X).",
            )
        } else {
            (message, "A system library may be missing: the README lists them, and scripts/run installs them.")
        };
        Self { cause: cause.to_owned(), advice }
    }
}

/// Builds and runs the app. A panic before its first frame becomes a [`WindowError`]; later ones are bugs, and stay panics.
pub fn guard(build: impl FnOnce() -> App) -> Result<(), WindowError> {
    let running = Arc::new(AtomicBool::new(false));
    let first_panic = Arc::new(OnceLock::new());
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new({
        let (running, first_panic) = (running.clone(), first_panic.clone());
        move |info| {
            if running.load(Ordering::Relaxed) {
                usual_hook(info);
            } else {
                first_panic.get_or_init(|| info.payload_as_str().unwrap_or("unknown error").to_owned());
            }
        }
    }));

    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        build().add_systems(Startup, move || running.store(true, Ordering::Relaxed)).run()
    }));
    match (result, first_panic.get()) {
        (Ok(AppExit::Success), _) => Ok(()),
        (_, Some(message)) => Err(WindowError::explain(message)),
        (Ok(AppExit::Error(_)), None) => Err(WindowError::explain("the GPU stopped responding")),
        (Err(bug), None) => panic::resume_unwind(bug),
    }
}
