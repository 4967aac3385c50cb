// A position as the part of an address after the #, such as `game=connect6&size=19&turns=j10.i11k11`.
import { cellName, words } from "../board/drawing.js";

const CELL_LISTS = ["blocks", "black", "white", "pending"];

export function toLink({ start, turns, pending }) {
  const spell = (cells) => words(cells).map((cell) => cellName(cell, true));
  const fields = Object.entries({ ...start, pending })
    .map(([name, value]) => [name, CELL_LISTS.includes(name) ? spell(value).join(" ") : value])
    .concat([["turns", turns.map((turn) => spell(turn).join("") || "pass").join(".")]]);
  return `#${new URLSearchParams(fields.filter(([, value]) => value))}`;
}

// The engine checks what this gives.
export function fromLink(hash) {
  const { turns, pending = "", ...start } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return {
    start,
    turns: turns ? turns.split(".").map((turn) => (turn === "pass" ? "" : turn)) : [],
    pending,
  };
}
