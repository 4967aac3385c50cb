// Runs the engine off the page's thread. The first message brings the compiled module.
import { startEngine } from "./wasm.js";

let [compiled, answer] = [null, null];

onmessage = ({ data: { module, message } }) => {
  compiled ??= module;
  try {
    answer ??= startEngine(compiled).answer;
    postMessage(answer(message));
  } catch (error) {
    // After a trap the module's memory cannot be trusted, so the next request starts it afresh.
    answer = null;
    postMessage(JSON.stringify({ error: `the engine failed: ${error.message}` }));
  }
};
