// What src/worker.rs calls.

export const port = { serve: undefined, memory: undefined };

export function listen(serve) {
  port.serve = serve;
}

export function reply(name, value) {
  postMessage({ name, value, bytes: port.memory.buffer.byteLength });
}
