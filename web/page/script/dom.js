// Helpers for the document. What people and programs wrote is only ever set as text.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick, properties = {}) =>
  element("button", { type: "button", onclick, ...properties }, text);

// A live region speaks whenever it is written, so the same text is not written twice.
export function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

// Shows the parts of `parent` whose `data-when` lists `state`, and hides its others.
export function showParts(parent, state) {
  const hadFocus = parent.contains(document.activeElement);
  for (const part of parent.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
  if (hadFocus && document.activeElement.closest("[hidden]")) {
    [...parent.querySelectorAll("button:enabled")].find((shown) => !shown.closest("[hidden]"))?.focus();
  }
}
