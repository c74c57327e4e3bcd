// One worker. It is sent the compiled solver, and then one question at a time.

import { initSync } from "./solver.js";
import { port } from "./worker-port.js";

onmessage = ({ data: { module, kind, question, place, workers, results } }) => {
  if (module) port.memory = initSync({ module }).memory;
  else port.serve(kind, question, place, workers, results);
};
