// How this person likes the page. Each is the control of that name, in whichever part of the page.
import { report } from "./notices.js";
import { read, write } from "./storage.js";

const controls = [...document.querySelectorAll("[data-preference]")];
const property = (control) => (control.type === "checkbox" ? "checked" : "value");
const stored = read("preferences") ?? {};

export const preferences = new EventTarget();

function apply() {
  for (const control of controls) preferences[control.name] = control[property(control)];
  document.documentElement.dataset.theme = preferences.theme;
}

for (const control of controls) {
  control[property(control)] = stored[control.name] ?? control[property(control)];
  control.addEventListener("change", () => {
    apply();
    preferences.dispatchEvent(new Event("change"));
    try {
      write("preferences", Object.assign(stored, { [control.name]: preferences[control.name] }));
    } catch (error) {
      report(error);
    }
  });
}
apply();
