//! The game as a page. `web/page.js` has its side of this.

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy::render::settings::{RenderCreation, WgpuSettings};
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use wasm_bindgen::prelude::*;

use crate::game::notices::Notices;

#[wasm_bindgen(raw_module = "./page.js")]
extern "C" {
    #[wasm_bindgen(js_name = onWake)]
    fn on_wake(wake: &Closure<dyn Fn()>);
    fn started();
    /// Covers the game with the reason that it cannot go on.
    fn stop(reason: &str);
    #[wasm_bindgen(js_name = ownAddress)]
    pub fn own_address() -> Option<String>;
}

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// Why the browser is not keeping what is saved.
    #[wasm_bindgen(js_name = storageProblem)]
    pub fn storage_problem() -> Option<String>;
}

pub fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    let wake = Closure::new(move || _ = event_loop.send_event(WinitUserEvent::WakeUp));
    on_wake(&wake);
    wake.forget();
    app.add_systems(Update, (tell_of_storage, uncover));
}

pub fn window() -> Window {
    Window { title: "Ironroll".to_owned(), canvas: Some("#game".to_owned()), fit_canvas_to_parent: true, ..default() }
}

pub fn open_graphics(open: impl FnOnce()) {
    open();
    // After Bevy has set its own. A panic cannot be caught here, so it ends the game.
    std::panic::set_hook(Box::new(|panic| stop(&panic.to_string())));
}

/// A browser has only one to offer.
pub fn choose_device(_: &World, _: &WgpuSettings) -> Option<RenderCreation> {
    None
}

/// Returns at once, and the browser calls for each frame.
pub fn run(mut app: App) {
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        stop(&format!("The graphics failed: {}", error.description));
        RenderErrorPolicy::StopRendering
    }))
    .run();
}

/// The page shows that it is loading until there is a whole frame to see.
fn uncover(mut frames: Local<u8>, mut redraw: MessageWriter<RequestRedraw>) {
    /// The panels wait a frame for their fonts, and the stage for the room that they leave.
    const FIRST_WHOLE_FRAME: u8 = 3;
    *frames = frames.saturating_add(1);
    if *frames < FIRST_WHOLE_FRAME {
        redraw.write(RequestRedraw);
    } else if *frames == FIRST_WHOLE_FRAME {
        started();
    }
}

fn tell_of_storage(mut notices: ResMut<Notices>, mut told: Local<Option<String>>) {
    let problem = storage_problem();
    if problem != *told {
        told.iter().for_each(|past| notices.dismiss(past));
        problem.iter().for_each(|problem| notices.problem(problem));
        *told = problem;
    }
}
