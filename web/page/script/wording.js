// Phrases that several parts of the page share.
import { cellName, words } from "./board/drawing.js";
import { preferences } from "./preferences.js";

export const capitalised = (text) => text[0].toUpperCase() + text.slice(1);
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// From 1% to 99%, since only a proof is certain.
export const percent = (chance) => `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;

export const nameCells = (cells) =>
  words(cells)
    .map((cell) => cellName(cell, preferences.notation === "letters"))
    .join(" ");

export const nameTurn = (turn) => nameCells(turn) || "pass";

// The side that played the turn of a node.
export const sideOf = (node, position) => (position.first + node.depth - 1) % 2;

export const playersTitle = ({ names }, { sides }) =>
  names.some(Boolean) ? sides.map((side, index) => names[index] || side).join(" – ") : "";
