// The tabs beside the board. The one in front decides what a click does and what the engine works on.
import { board, contentOf } from "../board/board.js";
import { byId } from "../dom.js";
import { stopJob } from "../engine/ask.js";
import { change, place, table } from "../game/table.js";
import { enqueue } from "../queue.js";
import { analysis } from "./analysis.js";
import { play } from "./play.js";
import { review } from "./review.js";
import { setup } from "./setup.js";
import { solve } from "./solve.js";

// Each has `update(cause)` for a new position, and may have:
//   enter()       as it comes to the front, or another study is loaded
//   isLocked()    whether the user may not place a stone now
//   beforeStone() as one is sent to the engine
//   hover(cell)   as the pointer moves over the board
//   choose(cell)  to take clicks for something else than turns
const MODES = { play, study: analysis, solve, review, setup };
const tabs = [...byId("tabs").children];
let active = null;

export const switchTo = (mode) => change((study) => (study.mode = mode));

export function leaveModes() {
  active = null;
}

const canPlace = () => active && !table.position.ending && !active.isLocked?.();

const painted = () => new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));

// Stones that were clicked or typed. The first of a turn comes off when it is chosen again.
export const choose = (cells) =>
  enqueue(async () => {
    if (active?.choose) return active.choose(cells);
    if (!canPlace()) return;
    if (cells === table.study.pending) return void change((study) => study.back());
    if (contentOf(cells)) return;
    board.anticipate(cells);
    active.beforeStone?.();
    // The engine's answer redraws and stores the whole study, which would hold up the stone's frame.
    await painted();
    await place(cells).catch((error) => {
      change();
      throw error;
    });
  });

function showTab(mode) {
  byId("stones").dataset.mode = mode;
  for (const name of Object.keys(MODES)) byId(`${name}-panel`).hidden = name !== mode;
  for (const tab of tabs) {
    tab.ariaSelected = tab.value === (mode === "setup" ? "study" : mode);
    tab.tabIndex = tab.ariaSelected === "true" ? 0 : -1;
  }
}

table.addEventListener("position", ({ detail: cause }) => {
  const mode = MODES[table.study.mode];
  board.show(table.position);
  if (mode !== active || cause === "load" || cause === "mirror") {
    stopJob();
    active = mode;
    showTab(table.study.mode);
    mode.enter?.();
  }
  mode.update(cause);
});

board.choose = choose;
board.hover = (cell) => active?.hover?.(cell);
board.sideToPlace = () => (canPlace() && !active.choose ? table.position.mover : null);

tabs.forEach((tab, index) => {
  tab.onclick = () => switchTo(tab.value);
  tab.onkeydown = (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    const next = tabs.at((index + step) % tabs.length);
    next.focus();
    next.click();
  };
});
