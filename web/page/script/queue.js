// What the user does happens in order, even if the next click comes before the engine's answer.
import { report } from "./notices.js";

let last = Promise.resolve();

// Gives the step's own result or failure, for a caller who shows that itself.
export function attempt(step) {
  const result = last.then(step);
  last = result.catch(() => {});
  return result;
}

export const enqueue = (step) => attempt(step).catch(report);
