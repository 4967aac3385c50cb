// Chooses a game and steps through it. What programs wrote is only ever set as text.
"use strict";

// For each kind of play, a function of the plan and a game's record that gives:
//   steps           how many steps the game has
//   draw(svg, step) fills the drawing; an element with `data-step` jumps there when clicked
//   describe(step)  a line on the last step taken
//   commands(step)  the position as protocol commands
const boards = {};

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

function startViewer() {
  const byId = (id) => document.getElementById(id);
  const matches = JSON.parse(byId("matches").textContent);
  const [list, slider, drawing] = ["games", "step", "board"].map(byId);
  const filters = {
    all: () => true,
    won: (record) => record.winner === "A",
    lost: (record) => record.winner === "B",
    drawn: (record) => !record.winner,
    forfeited: (record) => record.fault,
  };
  let board;

  function showStep(wanted) {
    slider.value = wanted; // The slider keeps it within the game.
    const step = slider.valueAsNumber;
    drawing.replaceChildren();
    board.draw(drawing, step);
    byId("status").textContent = board.describe(step);
    byId("position").textContent = board.commands(step);
  }

  function showFacts(facts) {
    byId("facts").replaceChildren();
    for (const [heading, text] of facts) {
      byId("facts").appendChild(document.createElement("dt")).textContent = heading;
      byId("facts").appendChild(document.createElement("dd")).textContent = text;
    }
  }

  function showGame() {
    if (!list.value) return;
    const [matchNumber, gameNumber] = list.value.split("-").map(Number);
    const { plan, names, roles, games } = matches[matchNumber - 1];
    const { record, result } = games.find((game) => game.record.number === gameNumber);
    const sides = record.first === "A" ? ["A", "B"] : ["B", "A"];
    showFacts([
      ...sides.map((side, place) => [roles[place], `${side}: ${names[side]}`]),
      ["Result", record.fault ? `${result}: ${record.fault.cause}` : result],
    ]);
    byId("fault").textContent = record.fault?.["last-lines"].join("\n") ?? "";
    board = boards[record.play.kind](plan, record);
    slider.max = board.steps;
    showStep(board.steps);
    history.replaceState(null, "", `#game-${list.value}`);
  }

  function showList(wanted) {
    list.replaceChildren();
    matches.forEach(({ roles, games }, index) => {
      const group = list.appendChild(document.createElement("optgroup"));
      group.label = `Match ${index + 1}`;
      for (const { record, result } of games) {
        if (!filters[byId("filter").value](record)) continue;
        const text = `Game ${record.number}: ${result}; A as ${roles[record.first === "A" ? 0 : 1]}`;
        group.append(new Option(text, `${index + 1}-${record.number}`));
      }
    });
    list.value = wanted;
    moveInList(0);
  }

  function moveInList(offset) {
    list.selectedIndex = Math.max(0, Math.min(list.selectedIndex + offset, list.length - 1));
    showGame();
  }

  const keys = {
    Home: () => showStep(0),
    End: () => showStep(board.steps),
    ArrowLeft: () => showStep(slider.valueAsNumber - 1),
    ArrowRight: () => showStep(slider.valueAsNumber + 1),
    ArrowUp: () => moveInList(-1),
    ArrowDown: () => moveInList(1),
  };
  document.onkeydown = (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (isModified || event.target.id === "filter" || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
    drawing.scrollIntoView({ block: "nearest" });
  };
  byId("first").onclick = keys.Home;
  byId("back").onclick = keys.ArrowLeft;
  byId("forward").onclick = keys.ArrowRight;
  byId("last").onclick = keys.End;
  byId("filter").onchange = () => showList(list.value);
  byId("numbers").onchange = ({ target }) => drawing.classList.toggle("plain", !target.checked);
  list.onchange = showGame;
  slider.oninput = () => showStep(slider.valueAsNumber);
  drawing.onclick = ({ target }) => {
    const step = target.closest("[data-step]")?.dataset.step;
    if (step) showStep(step);
  };
  window.onhashchange = () => showList(location.hash.replace("#game-", ""));
  window.onhashchange();
}
