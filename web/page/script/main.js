// Starts the page, with the game that this tab had, or that its address or the command line names.
import { changeBattle } from "./battleship/battle.js";
import { offerGames, startGame } from "./dialogs/new-game.js";
import { openBytes } from "./dialogs/open.js";
import "./dialogs/saving.js";
import { byId, setText } from "./dom.js";
import { ask } from "./engine/ask.js";
import { toLink } from "./game/link.js";
import { Study } from "./game/study.js";
import { change } from "./game/table.js";
import "./keys.js";
import { find, keptGames } from "./library.js";
import { choose, switchTo } from "./modes/modes.js";
import { startReview } from "./modes/review.js";
import { report } from "./notices.js";
import { openKept, openLink, restoreAddress } from "./opening.js";
import "./panels/players.js";
import { preferences } from "./preferences.js";

async function openFirstGame({ file, namesGame }) {
  const { hash } = location;
  const [own, latest] = [find(history.state?.id), keptGames()[0]];
  const isLinked = latest?.kind === "stones" && toLink(new Study(latest).line) === hash;
  const game = own ?? latest;
  const resume = () =>
    game ? openKept(game.id).catch((error) => startGame().then(() => report(error))) : startGame();
  if (own || isLinked) return resume();
  if (hash) return openLink(hash).catch((error) => resume().then(() => report(error)));
  await (namesGame ? startGame() : resume());
  if (file) await openBytes(file.bytes, file.name);
}

preferences.addEventListener("change", () => {
  change();
  changeBattle();
});
// Going back in the tab's history finds the game that was there.
onhashchange = () => {
  const own = find(history.state?.id);
  (own ? openKept(own.id) : openLink(location.hash)).catch((error) => {
    restoreAddress();
    report(error);
  });
};
byId("typed").onsubmit = (event) => {
  event.preventDefault();
  choose(event.target.elements.stones.value.trim());
  event.target.reset();
};
byId("review-game").onclick = () => switchTo("review").then(startReview);
byId("settings").onclick = () => byId("settings-dialog").showModal();
byId("help").onclick = () => byId("help-dialog").showModal();
for (const closer of document.querySelectorAll("[data-closes]"))
  closer.onclick = () => closer.closest("dialog").close();

try {
  const about = await ask("about");
  setText("engine-name", about.engine);
  offerGames(about);
  await openFirstGame(about);
  byId("loading").hidden = true;
} catch (error) {
  setText("loading", `The engine did not start: ${error.message}`);
}
