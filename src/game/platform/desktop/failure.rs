//! Turns a window that cannot open, or whose graphics fail, into advice.
//!
//! Bevy reports a missing display, library or graphics driver by panicking, and offers no way to ask first.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use bevy::prelude::*;
use bevy::render::error_handler::{RenderError, RenderErrorHandler, RenderErrorPolicy};

/// Why the window could not open, or could not stay open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    #[error(
        "cannot open a window: {cause}\n{advice}\nThe terminal needs neither a display nor a driver: ironroll duel Conan:10:1:5 Trogdar:10:1:5"
    )]
    CannotOpen { cause: String, advice: &'static str },
    #[error(
        "the window had to close, because {0}.\nYour work is kept as on any closing: start Ironroll again. If it happens often, update the graphics driver."
    )]
    Stopped(String),
}

impl WindowError {
    fn from_startup_panic(message: &str) -> Self {
        let on_linux_or = |linux, elsewhere| if cfg!(target_os = "linux") { linux } else { elsewhere };
        let (cause, advice) = if message.contains("GPU") || message.contains("surface") {
            let linux = "Install a Vulkan or OpenGL driver. On Debian, mesa-vulkan-drivers and libvulkan1 work even without a GPU.";
            ("no graphics driver was found.", on_linux_or(linux, "Install or update the graphics driver."))
        } else if message.contains("event loop") && !message.contains(".so") {
            let linux = "Start Ironroll from a desktop, or set DISPLAY or WAYLAND_DISPLAY (over SSH, use ssh -X).";
            ("no display could be reached.", on_linux_or(linux, "Start Ironroll from a desktop."))
        } else {
            let linux = "A system library may be missing: the README lists them, and scripts/run installs them.";
            (message, on_linux_or(linux, "Updating the graphics driver may help."))
        };
        Self::CannotOpen { cause: cause.to_owned(), advice }
    }
}

/// What the renderer reported, kept where it outlives the app.
#[derive(Resource, Clone, Default)]
struct GraphicsFailure(Arc<OnceLock<String>>);

/// Bevy could make a new device, but the stage's images live only on the old one.
fn close_on_render_error(error: &RenderError, main_world: &mut World, _: &mut World) -> RenderErrorPolicy {
    let failure = &main_world.resource::<GraphicsFailure>().0;
    failure.get_or_init(|| {
        format!("the graphics device failed ({})", format!("{:?} {}", error.ty, error.description).trim())
    });
    main_world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

/// Builds and runs the app. A panic before its first frame becomes advice; later ones are bugs, and stay panics.
pub fn run(build: impl FnOnce() -> App) -> Result<(), WindowError> {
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

    let graphics = GraphicsFailure::default();
    let result = panic::catch_unwind(AssertUnwindSafe(|| {
        build()
            .insert_resource(graphics.clone())
            .insert_resource(RenderErrorHandler(close_on_render_error))
            .add_systems(Startup, move || running.store(true, Ordering::Relaxed))
            .run()
    }));
    match (result, graphics.0.get(), first_panic.get()) {
        (_, Some(failure), _) => Err(WindowError::Stopped(failure.clone())),
        (Ok(AppExit::Success), ..) => Ok(()),
        (_, _, Some(message)) => Err(WindowError::from_startup_panic(message)),
        (Ok(AppExit::Error(_)), ..) => Err(WindowError::Stopped("the display stopped answering".to_owned())),
        (Err(bug), ..) => panic::resume_unwind(bug),
    }
}

#[cfg(test)]
mod tests {
    use bevy::render::error_handler::ErrorType;

    use super::*;

    #[test]
    fn a_lost_device_closes_the_game_with_its_own_advice() {
        let lose_device = |world: &mut World| {
            let error = RenderError { ty: ErrorType::DeviceLost, description: "reset".to_owned(), source: None };
            world.resource::<RenderErrorHandler>().0(&error, world, &mut World::new());
        };
        let game = || {
            let mut app = App::new();
            app.add_systems(Update, lose_device);
            app
        };
        let advice = run(game).unwrap_err().to_string();
        assert!(advice.contains("graphics device failed (DeviceLost reset)") && !advice.contains("Debian"), "{advice}");
    }
}
