// The study that is open, and what the engine says of its position. It sends "position" whenever
// another is to be shown, and "edit" whenever anything in the study has changed.
import { ask } from "../engine/ask.js";
import { keep } from "../library.js";
import { notify } from "../notices.js";
import { enqueue } from "../queue.js";
import { counted, playersTitle } from "../wording.js";
import { Study } from "./study.js";

export const table = Object.assign(new EventTarget(), { study: null, position: null });

// `cause` is "load", "mirror" for a change made in another tab, "turn" once one was played, or "step".
function show(position, cause) {
  table.position = position;
  table.dispatchEvent(new CustomEvent("position", { detail: cause }));
  table.dispatchEvent(new Event("edit"));
}

function store() {
  const { study, position } = table;
  const turns = counted(study.mainLine.length, "turn");
  const title = [playersTitle(study, position), position.title, turns].filter(Boolean).join(" · ");
  const isBlank = !study.root.children.length && !study.root.comment && !position.stones.length;
  keep({ ...study.toJSON(), title, isBlank });
}

// After a change that leaves the position as it is.
export function edited() {
  table.dispatchEvent(new Event("edit"));
  store();
}

// Changes nothing if the engine refuses the study's position. The caller stands in the queue.
// `source` is "new", "kept", or "mirror" for what another tab has just kept.
export async function load(study, source = "new") {
  const position = await ask("position", study.line);
  table.study = study;
  show(position, source === "mirror" ? "mirror" : "load");
  if (source === "new") store();
}

// `edit` gets the study, and may go anywhere in it.
export const change = (edit = () => {}) =>
  enqueue(async () => {
    if (!table.study) return;
    edit(table.study);
    show(await ask("position", table.study.line), "step");
    store();
  });

// The same, with a notice that offers to undo it.
export const changeWithUndo = (text, edit) =>
  change((study) => {
    const before = new Study(JSON.parse(JSON.stringify(study)));
    const undo = () => enqueue(() => table.study?.id === before.id && load(before));
    edit(study);
    notify(text, { action: ["Undo", undo] });
  });

// Plays stones. The caller stands in the queue.
export async function place(cells) {
  const { study } = table;
  const position = await ask("position", study.lineTo(study.node, `${study.pending} ${cells}`));
  const isTurn = position.line.turns.length > study.node.depth;
  for (const turn of position.line.turns.slice(study.node.depth)) study.goTo(study.node.after(turn));
  study.pending = position.line.pending;
  if (isTurn && study.mode === "play") study.node.makeMainLine();
  show(position, isTurn ? "turn" : "step");
  store();
}

// Plays a turn that was found for `position`, unless another has been put on the board since.
export const playFrom = (position, turn) => enqueue(() => table.position === position && place(turn));
