// Chooses a game and steps through it.
const BOARD_ADDRESS = "http://127.0.0.1:6619/"; // Where `yukmok board` is, if that port was free.

const viewer = {
  play: null,
  board: null,
  // For a script that shows more of a game and of a step.
  onGame: () => {},
  onStep: () => {},

  get step() {
    return byId("step").valueAsNumber;
  },

  // In a variation, the steps begin after the game's first `from` turns.
  showBoard(play, step, from = 0) {
    [this.play, this.board] = [play, boards[play.kind](play, from)];
    byId("step").max = this.board.steps;
    this.showStep(step);
  },

  revealBoard() {
    byId("board").scrollIntoView({ block: "nearest" });
  },

  showStep(wanted) {
    byId("step").value = wanted; // The slider keeps it within the game.
    byId("board").replaceChildren();
    this.board.draw(byId("board"), this.step);
    const overline = this.step === this.board.steps && this.play.overline;
    byId("board").classList.toggle("overline", Boolean(overline));
    byId("status").textContent = this.board.describe(this.step) + (overline ? `. ${overline}.` : "");
    byId("position").textContent = this.board.commands(this.step);
    byId("study").parentElement.hidden = !this.board.line;
    if (this.board.line) byId("study").href = BOARD_ADDRESS + toLink(this.board.line(this.step));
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
    else this.showBoard(play, Number.MAX_SAFE_INTEGER);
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

// Marks an entry of the history. After Back, the browser itself restores the place on the page.
const SEEN = "seen";

function startList() {
  const { filters, groups, games } = readGames();
  const [list, group, filter] = ["games", "group", "filter"].map(byId);
  groups.forEach((name, index) => group.add(new Option(name, index + 1)));
  filters.forEach((name, index) => filter.add(new Option(name, index)));
  group.hidden = groups.length < 2;
  for (const part of document.querySelectorAll("[data-for=many-games]")) part.hidden = games.size < 2;

  function move(offset, keepsAddress = false) {
    list.selectedIndex = Math.max(0, Math.min(list.selectedIndex + offset, list.length - 1));
    byId("viewer").classList.toggle("empty", !list.value);
    if (!list.value) return;
    viewer.showGame(games.get(list.value));
    history.replaceState(SEEN, "", keepsAddress || games.size < 2 ? undefined : `#game-${list.value}`);
  }

  function fill(wanted, keepsAddress = false) {
    list.replaceChildren();
    for (const [id, game] of games) {
      const isShown = !filter.value || game.filters.includes(Number(filter.value));
      if (isShown && game.group === Number(group.value)) list.add(new Option(game.title, id));
    }
    list.value = wanted;
    move(0, keepsAddress);
  }

  function followLink() {
    const wanted = location.hash.replace("#game-", "");
    group.value = wanted.split("-")[0];
    const [isGame, isNew] = [Boolean(group.value), history.state !== SEEN];
    if (!isGame) group.selectedIndex = 0;
    filter.value = "";
    fill(wanted, !isGame);
    if (isGame && isNew) byId("viewer").scrollIntoView();
  }

  if (games.size > 1) Object.assign(keys, { ArrowUp: () => move(-1), ArrowDown: () => move(1) });
  list.onchange = () => move(0);
  group.onchange = filter.onchange = () => fill(list.value);
  window.onhashchange = followLink;
  followLink();
}

// The keys that scroll a page are the viewer's only while the middle of the board is in sight.
function isOurs(key) {
  const { top, bottom } = byId("board").getBoundingClientRect();
  const isInSight = top + bottom > 0 && top + bottom < 2 * innerHeight;
  const scrolls = ["ArrowUp", "ArrowDown", "Home", "End"].includes(key);
  return Object.hasOwn(keys, key) && byId("games").value && (isInSight || !scrolls);
}

function startViewer() {
  document.onkeydown = (event) => {
    const isModified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
    if (isModified || event.target.matches(".controls select") || !isOurs(event.key)) return;
    event.preventDefault();
    keys[event.key]();
    viewer.revealBoard();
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
