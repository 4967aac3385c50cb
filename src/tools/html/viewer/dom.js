// What the viewer's scripts share. What people and programs wrote is only ever set as text.
"use strict";

// For each kind of play, a function of a game's `play` that gives:
//   steps           how many steps the game has
//   draw(svg, step) fills the drawing; an element with `data-step` jumps there when clicked
//   describe(step)  a line on the last step taken
//   commands(step)  the position as protocol commands
const boards = {};

const byId = (id) => document.getElementById(id);
const words = (text) => (text ? text.split(" ") : []);
const parseCell = (text) => text.split(",").map(Number);

function addElement(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

function addShape(parent, tag, attributes, text = "") {
  const shape = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, value);
  shape.textContent = text;
  return parent.appendChild(shape);
}

// Text centred on x,y. It is scaled down, as browsers enlarge and misplace a tiny font.
function addLabel(parent, x, y, size, text) {
  const transform = `translate(${x} ${y}) scale(${size / 20})`;
  addShape(parent, "text", { transform, y: 7, "font-size": 20, "text-anchor": "middle" }, text);
}
