// Passing messages: on the screen, or for a screen reader alone.
import { button, byId, element } from "./dom.js";

const SHOWN_MS = 9000;
let timer;

// `action` is a button's text and what it does.
export function notify(text, { action, isError = false } = {}) {
  const notice = byId("notice");
  const clear = () => notice.replaceChildren();
  notice.classList.toggle("error", isError);
  notice.replaceChildren(element("span", {}, text));
  if (action) notice.append(button(action[0], () => (clear(), action[1]())));
  notice.append(button("×", clear, { ariaLabel: "Dismiss" }));
  clearTimeout(timer);
  timer = setTimeout(clear, SHOWN_MS);
}

export const sentence = (text) => text[0].toUpperCase() + text.slice(1).replace(/(?<![.?])$/, ".");

export const report = (error) => notify(sentence(error.message), { isError: true });

export function announce(text) {
  byId("spoken").textContent = text;
}
