// The board of stones on the page, with what is marked on it.
import { byId } from "../dom.js";
import { preferences } from "../preferences.js";
import { nameCells } from "../wording.js";
import { Drawing, addShape, words } from "./drawing.js";
import { drawAim, takeInput } from "./input.js";

const LAYERS = ["stones", "threats", "suggestions", "preview", "placed", "aim"];
let [shown, geometry] = [null, ""];

export const board = {
  drawing: null,
  // Set by whoever takes the clicks. `sideToPlace` gives null while no stone would be taken.
  choose: () => {},
  hover: () => {},
  sideToPlace: () => null,

  // Wipes all marks.
  show(position) {
    const { width, height, surface, blocks, stones, deciding } = (shown = position);
    const [letters, flipped] = [preferences.notation === "letters", preferences.flipped];
    const wanted = { width, height, surface, letters, flipped };
    if (JSON.stringify(wanted) !== geometry) this.drawing = new Drawing(byId("board"), wanted);
    geometry = JSON.stringify(wanted);
    const [layer] = LAYERS.map((name) => this.drawing.layer(name));
    byId("board").classList.remove("previewing");
    byId("board").classList.toggle("overline", Boolean(position.ending?.isOverline));
    if (deciding) this.drawing.line(layer, words(deciding), "deciding");
    for (const cell of words(blocks)) this.drawing.block(layer, cell);
    for (const { cell, side, turn } of stones) {
      const stone = this.drawing.stone(layer, cell, side, preferences.numbers ? turn : "");
      stone.classList.toggle("latest", turn > 0 && turn === stones.at(-1).turn);
    }
  },

  // Turns as joined pairs, each `{ turn, label, kind }`. Where they share a cell, the first shows.
  suggest(suggestions) {
    const layer = this.drawing.layer("suggestions");
    const lastFirst = suggestions.toReversed();
    for (const { turn, kind } of lastFirst) join(layer, words(turn), kind);
    for (const { turn, kind, label } of lastFirst) {
      for (const cell of words(turn)) this.drawing.disc(layer, cell, `suggestion ${kind}`, label);
    }
  },

  // Shows `turns` as numbered stones, the side to move's first.
  preview(turns = []) {
    const layer = this.drawing.layer("preview");
    byId("board").classList.toggle("previewing", turns.length > 0);
    turns.forEach((turn, index) => {
      for (const cell of words(turn)) this.drawing.stone(layer, cell, (shown.mover + index) % 2, index + 1);
    });
  },

  // Shows a stone that was clicked, until the engine has answered.
  anticipate(cell) {
    if (/^\d+,\d+$/.test(cell)) this.drawing.stone(this.drawing.layer("placed"), cell, shown.mover);
  },

  markThreats(cellsBySide) {
    const layer = this.drawing.layer("threats");
    cellsBySide.forEach((cells, side) => {
      for (const cell of words(cells)) this.drawing.disc(layer, cell, `threat side-${side}`, "", 0.5);
    });
  },

  aim(cell, by) {
    if (!this.drawing) return;
    const [layer, side] = [drawAim(this.drawing, cell, by), this.sideToPlace()];
    if (cell && side !== null && !contentOf(cell)) this.drawing.stone(layer, cell, side);
    this.hover(cell);
  },

  describe: (cell) => `${nameCells(cell)}, ${contentOf(cell) ?? "empty"}`,
};

// By an arc, since a straight line would often run along a row of stones.
function join(layer, cells, kind) {
  const [[x, y], [u, v] = [x, y]] = cells.map((cell) => board.drawing.centreOf(cell));
  const bulge = Math.min(0.3, 1.3 / Math.hypot(u - x, v - y));
  const bend = [(x + u) / 2 + bulge * (v - y), (y + v) / 2 + bulge * (x - u)];
  addShape(layer, "path", { class: `pair ${kind}`, d: `M${x} ${y}Q${bend} ${u} ${v}` });
}

export function contentOf(cell) {
  if (words(shown.blocks).includes(cell)) return "block";
  return shown.sides[shown.stones.find((stone) => stone.cell === cell)?.side];
}

takeInput(byId("board"), board);
