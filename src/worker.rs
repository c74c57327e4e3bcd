//! The program as one of a page's workers: it has no window, and answers questions. `web/worker.js` starts it.

use wasm_bindgen::prelude::*;

use crate::analysis::lockstep::Lockstep;
use crate::analysis::worker::{self, Reply, Request, Role};

#[wasm_bindgen(raw_module = "./worker-port.js")]
extern "C" {
    type Message;
    #[wasm_bindgen(js_name = latestMessage)]
    fn latest_message() -> Message;
    #[wasm_bindgen(method, getter)]
    fn kind(this: &Message) -> String;
    #[wasm_bindgen(method, getter)]
    fn question(this: &Message) -> Vec<u8>;
    #[wasm_bindgen(method, getter)]
    fn place(this: &Message) -> usize;
    #[wasm_bindgen(method, getter)]
    fn workers(this: &Message) -> usize;
    #[wasm_bindgen(method, getter)]
    fn results(this: &Message) -> Option<Vec<u8>>;
    #[wasm_bindgen(method, getter)]
    fn peers(this: &Message) -> js_sys::Array;

    fn reply(name: &str, value: JsValue);
    #[wasm_bindgen(js_name = tellPeers)]
    fn tell_peers(message: &[u8]);
    #[wasm_bindgen(js_name = waitForPeers)]
    fn wait_for_peers();
    #[wasm_bindgen(js_name = heardFromPeers)]
    fn heard_from_peers() -> Vec<u8>;
}

pub fn run() {
    std::panic::set_hook(Box::new(|panic| send(Reply::Failure(panic.to_string()))));
}

/// Answers the latest message.
///
/// This and [`wait_for_peers`] have no arguments, so that nothing of `wasm-bindgen`'s comes between them and the browser,
/// which can then suspend them. Its own `jspi` attribute would keep the module from loading in a browser that cannot.
#[wasm_bindgen]
pub fn serve() {
    let message = latest_message();
    let (place, peers) = (message.place(), message.peers().length() as usize);
    let role = match message.results() {
        Some(results) => Role::Gathers(results),
        None if peers > 0 => Role::InLockstep(Lockstep::new(place, peers + 1, exchange).into()),
        None => Role::Helps { place, workers: message.workers() },
    };
    worker::serve(Request { kind: message.kind(), question: message.question(), role }, send);
}

fn exchange(message: Vec<u8>) -> Vec<u8> {
    tell_peers(&message);
    wait_for_peers();
    heard_from_peers()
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
