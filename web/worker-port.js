// What src/worker.rs calls.

import { joined } from "./bytes.js";

export const port = { memory: undefined };
let message;
/** For each peer, its messages that have yet to be read. It may be a step ahead. */
let inboxes;
let heard;

export function takeMessage(latest) {
  message?.peers.forEach((peer) => peer.close());
  message = latest;
  const inbox = (peer) => new ReadableStream({ start: (queue) => (peer.onmessage = ({ data }) => queue.enqueue(data)) });
  inboxes = message.peers.map((peer) => inbox(peer).getReader());
}

export const latestMessage = () => message;

export function reply(name, value) {
  postMessage({ name, value, bytes: port.memory.buffer.byteLength });
}

export function tellPeers(bytes) {
  // They are a view of the whole memory, all of which would be sent.
  const copy = bytes.slice();
  message.peers.forEach((peer) => peer.postMessage(copy));
}

async function hearFromPeers() {
  heard = await Promise.all(inboxes.map(async (inbox) => (await inbox.read()).value));
}

/** A worker has peers only where it can be suspended. */
export const waitForPeers = WebAssembly.Suspending ? new WebAssembly.Suspending(hearFromPeers) : hearFromPeers;
export const heardFromPeers = () => joined(heard);
