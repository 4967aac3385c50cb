// Takes a cell of a board from the mouse, a finger or the keyboard.
import { announce } from "../notices.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP = 5;

// `board` has the `drawing` of the moment, and is told to `aim(cell or null, by)` and to
// `choose(cell)`. Its `describe(cell)` is read out as the keyboard's cursor moves.
export function takeInput(svg, board) {
  let [cursor, isPressed] = [null, false];

  function cellUnder({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    return board.drawing?.cellAt(x, y) ?? null;
  }

  function moveCursor([across, down], distance) {
    const { drawing } = board;
    const [x, y] = cursor ? drawing.centreOf(cursor) : [drawing.width >> 1, drawing.height >> 1];
    const within = (value, count) => Math.max(0, Math.min(value, count - 1));
    cursor = drawing.cellAt(
      within(x + across * distance, drawing.width),
      within(y + down * distance, drawing.height),
    );
    board.aim(cursor, "keyboard");
    announce(board.describe(cursor));
  }

  // A finger hides the cell under it, so it may slide, and chooses only as it lifts.
  svg.onpointermove = (event) => board.aim(cellUnder(event), event.pointerType);
  svg.onpointerdown = (event) => {
    isPressed = event.button === 0 && event.isPrimary;
    svg.onpointermove(event);
  };
  svg.onpointerup = (event) => {
    const cell = cellUnder(event);
    if (isPressed && cell) board.choose(cell);
    isPressed = false;
  };
  svg.onpointerleave = svg.onpointercancel = () => {
    isPressed = false;
    board.aim(null);
  };
  // A click leaves the arrow keys to the list of turns.
  svg.onmousedown = (event) => {
    event.preventDefault();
    document.activeElement.blur();
  };

  svg.addEventListener("focusin", () => board.drawing && moveCursor([0, 0], 0));
  svg.addEventListener("focusout", () => board.aim(null));
  svg.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (STEPS[event.key]) moveCursor(STEPS[event.key], event.shiftKey ? LONG_STEP : 1);
    else if (event.key === "Enter" || event.key === " ") board.choose(cursor);
    else return;
    event.preventDefault();
  };
}

// Shows where a stone or shot would go. Guides lead from under a finger to the coordinates.
export function drawAim(drawing, cell, by) {
  const layer = drawing.layer("aim");
  if (!cell || by === "mouse") return layer;
  const [x, y] = cell.split(",");
  drawing.line(layer, [`0,${y}`, `${drawing.width - 1},${y}`], "guide");
  drawing.line(layer, [`${x},0`, `${x},${drawing.height - 1}`], "guide");
  drawing.disc(layer, cell, "cursor", "", 0.5);
  return layer;
}
