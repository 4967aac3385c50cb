// Puts a game on the page, from wherever it comes. One that is refused changes nothing.
import { leaveBattle, loadBattle } from "./battleship/battle.js";
import { byId } from "./dom.js";
import { ask } from "./engine/ask.js";
import { fromLink, toLink } from "./game/link.js";
import { Study } from "./game/study.js";
import { load, table } from "./game/table.js";
import { find, forget, watchGames } from "./library.js";
import { leaveModes } from "./modes/modes.js";
import { startReview } from "./modes/review.js";
import { notify, sentence } from "./notices.js";
import { attempt, enqueue } from "./queue.js";

let shownId = null;
export const isShown = (id) => id === shownId;

// The tab's history remembers the game, so that a reload finds it, and the address holds the position.
const setAddress = (hash) =>
  history.replaceState({ id: shownId }, "", `${location.pathname}${location.search}${hash}`);

function showView(kind, id) {
  if (shownId !== id && find(shownId)?.isBlank) forget(shownId);
  shownId = id;
  byId("stones").hidden = kind !== "stones";
  byId("battleship").hidden = kind !== "battle";
  byId("save").disabled = byId("copy-link").disabled = kind !== "stones";
}

table.addEventListener("position", () => {
  leaveBattle();
  showView("stones", table.study.id);
  setAddress(toLink(table.position.line));
});

async function show(game, source) {
  if (game.kind !== "battle") return load(game instanceof Study ? game : new Study(game), source);
  await loadBattle(game, source);
  leaveModes();
  table.study = table.position = null;
  showView("battle", game.id);
  setAddress("");
}

// `game` is a study or a battle.
export const openGame = (game) => attempt(() => show(game, "new"));

// It is read only now, as another tab may have changed it.
async function showKept(id, source) {
  const game = find(id);
  if (!game) throw new Error("this game is no longer kept");
  await show(game, source);
}

export const openKept = (id) => attempt(() => showKept(id, "kept"));

export async function openLink(hash) {
  const { line } = await ask("position", fromLink(hash)).catch((error) => {
    throw new Error(`this link cannot be opened: ${error.message}`);
  });
  await openGame(Study.ofLine(line));
}

// A game that nobody has annotated yet is reviewed at once.
export async function openRecord(bytes, options = {}) {
  const { record, caveat } = await ask("open", { bytes, ...options });
  const isPlain = record.nodes.every((node, place) => !node.comment && (node.parent ?? -1) === place - 1);
  const isReviewed = record.nodes.some((node) => node.chance !== null);
  const mode = record.nodes.length > 1 && (isPlain || isReviewed) ? "review" : "study";
  await openGame(new Study({ ...record, mode }));
  if (mode === "review" && !isReviewed) startReview();
  if (caveat) notify(sentence(caveat));
}

// Two tabs that show one game keep in step, so that neither overwrites the other's work.
watchGames(({ id }) => enqueue(() => isShown(id) && showKept(id, "mirror")));

export function restoreAddress() {
  setAddress(table.position ? toLink(table.position.line) : "");
}
