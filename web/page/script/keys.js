// The keys that work anywhere. Most press the control whose `data-keys` names them.
import { toSibling } from "./panels/turns.js";
import { preferences } from "./preferences.js";

const SIBLINGS = { ArrowUp: -1, ArrowDown: 1 };
const controls = [...document.querySelectorAll("[data-keys]")];
const isInView = (control) => control.checkVisibility({ visibilityProperty: true });

document.onkeydown = (event) => {
  const { key, target } = event;
  const isTaken =
    event.defaultPrevented || target.closest("input:not([type=checkbox]), textarea, select, dialog");
  if (isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
  if (key.length === 1 && !preferences.shortcuts) return;
  const control = controls.find((it) => it.dataset.keys.split(" ").includes(key) && isInView(it));
  if (control) control.click();
  else if (SIBLINGS[key]) toSibling(SIBLINGS[key]);
  else return;
  event.preventDefault();
};
