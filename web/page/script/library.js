// The games that this browser keeps. Each has an entry of its own, so a new one replaces nothing.
import { report } from "./notices.js";
import { names, read, remove, watch, write } from "./storage.js";

const VERSION = 1;
const entryName = (id) => `game:${id}`;

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

// `game` has an `id`, a `kind` and a `title`. One that `isBlank` gives way to the next.
export function keep(game) {
  try {
    write(entryName(game.id), { ...game, version: VERSION, savedAt: Date.now() });
  } catch (error) {
    report(error);
  }
}

export const forget = (id) => remove(entryName(id));

export function find(id) {
  const game = read(entryName(id));
  return game?.version === VERSION ? game : null;
}

// The latest first.
export function keptGames() {
  const games = names().map((name) => find(name.split(":")[1]));
  return games.filter(Boolean).sort((one, other) => other.savedAt - one.savedAt);
}

// Calls `listener` with each game that another tab changes.
export function watchGames(listener) {
  watch((name) => {
    const game = find(name.split(":")[1]);
    if (game) listener(game);
  });
}
