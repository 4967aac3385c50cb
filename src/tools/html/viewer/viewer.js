// Chooses a game and steps through it.
const viewer = {
  board: null,
  // For a script that shows more of a game and of a step.
  onGame: () => {},
  onStep: () => {},

  get step() {
    return byId("step").valueAsNumber;
  },

  showBoard(board, step) {
    this.board = board;
    byId("step").max = board.steps;
    this.showStep(step);
  },

  showStep(wanted) {
    byId("step").value = wanted; // The slider keeps it within the game.
    byId("board").replaceChildren();
    this.board.draw(byId("board"), this.step);
    byId("status").textContent = this.board.describe(this.step);
    byId("position").textContent = this.board.commands(this.step);
    this.onStep();
  },

  showGame({ facts, transcript, play }) {
    byId("facts").replaceChildren();
    for (const [heading, text] of facts) {
      addElement(byId("facts"), "dt", { textContent: heading });
      addElement(byId("facts"), "dd", { textContent: text });
    }
    byId("fault").textContent = transcript.join("\n");
    if (play.comments) this.onGame(play);
    else this.showBoard(boards[play.kind](play), Number.MAX_SAFE_INTEGER);
  },
};

const keys = {
  Home: () => viewer.showStep(0),
  End: () => viewer.showStep(viewer.board.steps),
  ArrowLeft: () => viewer.showStep(viewer.step - 1),
  ArrowRight: () => viewer.showStep(viewer.step + 1),
};

// The data is JSON Lines: the filters' names, then each group's name and its games.
function readGames() {
  const [filters, ...entries] = byId("replays").textContent.trim().split("\n").map((line) => JSON.parse(line));
  const [groups, games] = [[], new Map()];
  for (const entry of entries) {
    if (typeof entry === "string") groups.push(entry);
    else games.set(`${groups.length}-${entry.number}`, { ...entry, group: groups.length });
  }
  return { filters, groups, games };
}

function startList() {
  const { filters, groups, games } = readGames();
  const [list, group, filter] = ["games", "group", "filter"].map(byId);
  groups.forEach((name, index) => group.add(new Option(name, index + 1)));
  filters.forEach((name, index) => filter.add(new Option(name, index)));
  group.hidden = groups.length < 2;
  for (const part of document.querySelectorAll("[data-for=many-games]")) part.hidden = games.size < 2;

  function move(offset) {
    list.selectedIndex = Math.max(0, Math.min(list.selectedIndex + offset, list.length - 1));
    if (!list.value) return;
    viewer.showGame(games.get(list.value));
    if (games.size > 1) history.replaceState(null, "", `#game-${list.value}`);
  }

  function fill(wanted) {
    list.replaceChildren();
    for (const [id, game] of games) {
      const isShown = !filter.value || game.filters.includes(Number(filter.value));
      if (isShown && game.group === Number(group.value)) list.add(new Option(game.title, id));
    }
    list.value = wanted;
    move(0);
  }

  function followLink() {
    const wanted = location.hash.replace("#game-", "");
    group.value = wanted.split("-")[0];
    if (group.value) byId("viewer").scrollIntoView();
    else group.selectedIndex = 0;
    filter.value = "";
    fill(wanted);
  }

  if (games.size > 1) Object.assign(keys, { ArrowUp: () => move(-1), ArrowDown: () => move(1) });
  list.onchange = () => move(0);
  group.onchange = filter.onchange = () => fill(list.value);
  window.onhashchange = followLink;
  followLink();
}

function startViewer() {
  document.onkeydown = (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (isModified || event.target.matches(".controls select") || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
    byId("board").scrollIntoView({ block: "nearest" });
  };
  byId("first").onclick = keys.Home;
  byId("back").onclick = keys.ArrowLeft;
  byId("forward").onclick = keys.ArrowRight;
  byId("last").onclick = keys.End;
  byId("step").oninput = () => viewer.showStep(viewer.step);
  byId("numbers").onchange = ({ target }) => byId("board").classList.toggle("plain", !target.checked);
  byId("board").onclick = ({ target }) => {
    const step = target.closest("[data-step]")?.dataset.step;
    if (step) viewer.showStep(step);
  };
  startList();
}
