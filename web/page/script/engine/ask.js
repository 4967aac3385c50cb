// Questions to the engine. src/tools/board/request.rs lists them.
import { byId, setText } from "../dom.js";
import { report } from "../notices.js";
import { preferences } from "../preferences.js";
import { send } from "./transport.js";

function showTrouble(text) {
  setText("trouble", text);
  byId("app").inert = Boolean(text);
}

async function exchange(kind, name, fields) {
  const message = JSON.stringify({ notation: preferences.notation, [kind]: { [name]: fields } });
  const reply = JSON.parse(await send(message, kind === "search", showTrouble));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

// For the rules and for records. It never waits for a search.
export const ask = (name, fields = {}) => exchange("query", name, fields);

// A search cannot be interrupted, so a long one is asked for in slices of this length.
export const SLICE = { milliseconds: 100 };

const STOPPED = Symbol("stopped");
let currentJob = null;
let lastSearch = Promise.resolve();

// Runs `work` in place of the job before it. `work` gets a function like `ask`, which ends it
// once it has been replaced.
export function startJob(work) {
  const job = (currentJob = Symbol());
  async function search(name, fields) {
    await lastSearch;
    if (job !== currentJob) throw STOPPED;
    const reply = exchange("search", name, fields);
    lastSearch = reply.catch(() => {});
    await lastSearch;
    if (job !== currentJob) throw STOPPED;
    return reply;
  }
  work(search).catch((error) => error === STOPPED || report(error));
}

export function stopJob() {
  currentJob = null;
}
