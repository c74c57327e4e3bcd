// One worker. It is sent the compiled solver, and then one question at a time.

import { initSync } from "./solver.js";
import { port, takeMessage } from "./worker-port.js";

let solver;

onmessage = ({ data }) => {
  if (data.module) {
    solver = initSync({ module: data.module });
    port.memory = solver.memory;
  } else {
    takeMessage(data);
    // The page hears of an error that is thrown or reported, but not of a promise that is rejected.
    if (data.peers.length > 0) WebAssembly.promising(solver.serve)().catch(reportError);
    else solver.serve();
  }
};
