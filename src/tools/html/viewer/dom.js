// What the viewer's scripts share. What people and programs wrote is only ever set as text.

// For each kind of play, a function of a game's `play` that gives:
//   steps           how many steps the game has
//   draw(svg, step) fills the drawing; an element with `data-step` jumps there when clicked
//   describe(step)  a line on the last step taken
//   commands(step)  the position as protocol commands
//   line(step)      the position for a link to `yukmok board`, if that can show it
const boards = {};

const byId = (id) => document.getElementById(id);

function addElement(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}
