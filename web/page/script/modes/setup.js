// Puts stones and blocks anywhere. The position that comes of it begins a new study.
import { board } from "../board/board.js";
import { words } from "../board/drawing.js";
import { byId, setText } from "../dom.js";
import { ask } from "../engine/ask.js";
import { Study } from "../game/study.js";
import { change, load, table } from "../game/table.js";
import { announce, sentence } from "../notices.js";
import { attempt } from "../queue.js";

const SIDES = ["black", "white"];
const form = byId("setup-panel");

// The draft holds "black", "white" or "blocks" for each cell, and is kept with the study.
const cellsOf = (content) =>
  Object.keys(table.study.draft).filter((cell) => table.study.draft[cell] === content);

function begin(study) {
  const { blocks, stones, mover, left } = table.position;
  const contents = [
    ...words(blocks).map((cell) => [cell, "blocks"]),
    ...stones.map((it) => [it.cell, SIDES[it.side]]),
  ];
  Object.assign(study, { mode: "setup", draft: Object.fromEntries(contents) });
  form.elements.next.value = SIDES[mover];
  form.elements.left.value = stones.length && left ? left : table.position.stonesATurn;
}

function leave(study) {
  study.mode = "study";
  delete study.draft;
}

async function finish() {
  const { study } = table;
  const { next, left } = Object.fromEntries(new FormData(form));
  const lists = [...SIDES, "blocks"].map((content) => [content, cellsOf(content).join(" ")]);
  const start = { ...study.start, ...Object.fromEntries(lists), next, left };
  const { line } = await ask("position", { start, turns: [], pending: "" });
  leave(study);
  await load(study);
  await load(Study.ofLine(line));
}

export const setup = {
  update() {
    const { position } = table;
    const stones = SIDES.flatMap((content, side) =>
      cellsOf(content).map((cell) => ({ cell, side, turn: 0 })),
    );
    board.show({ ...position, stones, blocks: cellsOf("blocks").join(" "), deciding: "" });
    for (const name of form.querySelectorAll("[data-side]"))
      name.textContent = position.sides[name.dataset.side];
    form.elements.left.options[1].disabled = position.stonesATurn < 2;
    setText("setup-error", "");
  },

  choose(cell) {
    const content = form.elements.content.value;
    change(({ draft }) => {
      if (content === "nothing" || draft[cell] === content) delete draft[cell];
      else draft[cell] = content;
    }).then(() => announce(board.describe(cell)));
  },
};

byId("set-up").onclick = () => change(begin).then(() => form.querySelector(":checked").focus());
byId("setup-clear").onclick = () => change((study) => (study.draft = {}));
byId("setup-cancel").onclick = () => change(leave).then(() => byId("set-up").focus());
form.onsubmit = (event) => {
  event.preventDefault();
  attempt(finish).catch((error) => setText("setup-error", sentence(error.message)));
};
