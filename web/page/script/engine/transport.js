// Carries requests to `yukmok board`. The static site has a file of its own in this one's place.
import { read, write } from "../storage.js";

const RETRY_MS = 1000;
const STOPPED =
  "The engine has stopped. Your work is kept in this browser: run “yukmok board” again to go on.";
const NO_KEY =
  "This address lacks the key of the engine that is running. Open the one that “yukmok board” printed.";

// Each run has a key of its own. A tab that is given it shares it with those of earlier runs.
let key = new URLSearchParams(location.search).get("key") ?? read("key");

function adopt(newKey) {
  key = newKey;
  history.replaceState(history.state, "", `?key=${key}${location.hash}`);
}

// Waits for the engine as long as it takes, and tells `onTrouble` why, or "" once it answers.
export async function send(message, _isSearch, onTrouble) {
  for (;;) {
    const [used, shared] = [key, read("key")];
    const request = { method: "POST", headers: { "Yukmok-Key": used }, body: message };
    const reply = await fetch("ask", request)
      .then(async (response) => ({ status: response.status, text: await response.text() }))
      .catch(() => null);
    if (reply && reply.status !== 403) {
      onTrouble("");
      if (used !== shared) share(used);
      if (reply.status !== 200) throw new Error(reply.text);
      return reply.text;
    }
    if (reply && shared && shared !== used) {
      adopt(shared);
      continue;
    }
    onTrouble(reply ? NO_KEY : STOPPED);
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

function share(workingKey) {
  try {
    write("key", workingKey);
  } catch {
    // Without storage, each tab needs the whole address.
  }
}
