// Above the board: who plays, and whose turn it is.
import { byId, setText } from "../dom.js";
import { edited, table } from "../game/table.js";
import { announce } from "../notices.js";
import { counted, nameCells, nameTurn, playersTitle } from "../wording.js";

const inputs = [...byId("players").querySelectorAll("input")];

function status() {
  const { sides, mover, left, ending, stonesATurn } = table.position;
  const stones = stonesATurn > 1 ? ` ${counted(left, "stone")}` : "";
  return (ending ?? table.study.shown.result)?.text ?? `${sides[mover]} to play${stones}`;
}

function lastEvent() {
  const [{ node, pending }, { sides, mover }] = [table.study, table.position];
  if (pending) return `${sides[mover]} began with ${nameCells(pending)}`;
  return node.parent ? `Turn ${node.depth}: ${sides[1 - mover]} played ${nameTurn(node.turn)}` : "The start";
}

table.addEventListener("position", () => {
  const { study, position } = table;
  const isOver = Boolean(position.ending ?? study.shown.result);
  byId("stones").dataset.surface = position.surface;
  inputs.forEach((input, side) => {
    const name = position.sides[side];
    Object.assign(input, { value: study.names[side], placeholder: name, ariaLabel: `${name}'s name` });
    input.parentElement.classList.toggle("to-move", !isOver && side === position.mover);
  });
  setText("status", status());
  byId("status").classList.toggle("over", isOver);
  announce(`${lastEvent()}. ${status()}.`);
  document.title = `${playersTitle(study, position) || position.title} · yukmok`;
});

inputs.forEach((input, side) => {
  input.oninput = () => {
    table.study.names[side] = input.value;
    edited();
  };
});
