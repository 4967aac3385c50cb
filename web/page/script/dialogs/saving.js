// The ways to take a game out: as an SGF file, and as a link.
import { byId, element } from "../dom.js";
import { ask } from "../engine/ask.js";
import { table } from "../game/table.js";
import { notify } from "../notices.js";
import { enqueue } from "../queue.js";

async function save() {
  const { start, names, nodes, at, pending } = table.study.toJSON();
  if (pending && !table.study.shown.isOpen) nodes.push({ parent: at, turn: pending, isOpen: true });
  const { sgf } = await ask("save", { start, names, nodes });
  const nameParts = names.join(" ").match(/[\p{L}\p{N}]+/gu) ?? [start.game];
  const href = URL.createObjectURL(new Blob([sgf], { type: "application/x-go-sgf" }));
  element("a", { href, download: `${nameParts.join("-")}.sgf` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function copyLink() {
  try {
    await navigator.clipboard.writeText(location.href);
    notify("Copied a link to this position.");
  } catch {
    notify("The browser would not copy. The link to this position is in its address bar.");
  }
}

byId("save").onclick = () => enqueue(save);
byId("copy-link").onclick = copyLink;
