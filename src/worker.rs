//! The program as one of a page's workers: it has no window, and answers questions. `web/worker.js` starts it.

use wasm_bindgen::prelude::*;

use crate::analysis::worker::{Reply, Request, Role, serve};

/// Takes a kind of question, the question, a place among so many workers, and any results to gather.
type Server = dyn Fn(String, Vec<u8>, usize, usize, Option<Vec<u8>>);

#[wasm_bindgen(raw_module = "./worker-port.js")]
extern "C" {
    fn listen(server: &Closure<Server>);
    fn reply(name: &str, value: JsValue);
}

pub fn run() {
    std::panic::set_hook(Box::new(|panic| send(Reply::Failure(panic.to_string()))));
    let server = Closure::<Server>::new(|kind, question, place, workers, results: Option<Vec<u8>>| {
        serve(Request { kind, question, role: results.map_or(Role::Helps { place, workers }, Role::Gathers) }, send);
    });
    listen(&server);
    server.forget();
}

fn send(message: Reply) {
    let bytes = |bytes: Vec<u8>| js_sys::Uint8Array::from(&bytes[..]).into();
    match message {
        Reply::Progress(share) => reply("progress", share.into()),
        Reply::Draft(draft) => reply("draft", bytes(draft)),
        Reply::Needs(workers) => reply("needs", workers.into()),
        Reply::Part(part) => reply("part", bytes(part)),
        Reply::Answer(answer) => reply("answer", bytes(answer)),
        Reply::Failure(reason) => reply("failure", reason.into()),
    }
}
