// The browser's storage, as JSON under the project's name.

const PREFIX = "yukmok:";

// A browser that forbids storage has nothing in it.
function entries() {
  try {
    return localStorage;
  } catch {
    return {};
  }
}

export function read(name) {
  try {
    return JSON.parse(entries()[PREFIX + name]);
  } catch {
    return null;
  }
}

export function write(name, value) {
  try {
    localStorage.setItem(PREFIX + name, JSON.stringify(value));
  } catch {
    throw new Error("this browser's storage is full or turned off, so your work is not kept: save it as SGF");
  }
}

export const remove = (name) => delete entries()[PREFIX + name];

export const names = () =>
  Object.keys(entries()).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));

// Calls `listener` with the name of whatever another tab writes.
export function watch(listener) {
  addEventListener("storage", ({ key }) => key?.startsWith(PREFIX) && listener(key.slice(PREFIX.length)));
}
