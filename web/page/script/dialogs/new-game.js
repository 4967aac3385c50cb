// The dialog that begins a game.
import { byId, element, setText, showParts } from "../dom.js";
import { ask } from "../engine/ask.js";
import { Study } from "../game/study.js";
import { newId } from "../library.js";
import { nameSeats } from "../modes/play.js";
import { sentence } from "../notices.js";
import { openGame } from "../opening.js";
import { capitalised } from "../wording.js";

const dialog = byId("new-dialog");
const form = dialog.querySelector("form");

// Fills in the choices that the engine offers, with its settings as the defaults.
export function offerGames({ levels, ruleSets, defaults, assumed }) {
  for (const select of [form.elements.opponent, byId("opponent")]) {
    select.prepend(
      ...levels.map((level, index) => new Option(`${index + 1} · ${capitalised(level)}`, level)),
    );
  }
  for (const { name, description } of ruleSets) {
    const input = element("input", { type: "radio", name: "rules", value: name });
    const text = element("span", {}, element("b", {}, capitalised(name)), `: ${description}`);
    byId("rule-sets").append(element("label", { className: "choice" }, input, text));
    byId("assumed").add(new Option(`Connect6, ${name} rules`, `rules=${name}`));
  }
  byId("assumed").add(new Option("Tic-tac-toe", "game=tictactoe"));
  const named = Object.entries(assumed).filter(([, value]) => value);
  const text = `${named.map(([, value]) => value).join(", ")}, as the settings say`;
  if (named.length) byId("assumed").add(new Option(text, new URLSearchParams(named), true, true));
  const { size, ...others } = defaults;
  for (const [name, value] of Object.entries(others)) form.elements[name].value = value;
  if (size) form.elements[`${defaults.game}-size`].value = size;
  showFields();
}

function showFields() {
  const { game, opponent } = form.elements;
  showParts(form, game.value);
  const friend = opponent.querySelector("[value=friend]");
  friend.disabled = game.value === "battleship";
  if (friend.disabled && friend.selected) opponent.selectedIndex = 2;
  form.elements.side.disabled = friend.selected;
  // A hidden field must not hold up the form.
  for (const input of form.querySelectorAll("[data-when] input"))
    input.disabled = Boolean(input.closest("[hidden]"));
}

// Begins the game that the dialog describes.
export async function startGame() {
  const fields = Object.fromEntries(new FormData(form));
  const { game, opponent, rules, k, fleet, blocks = 0 } = fields;
  const size = fields[`${game}-size`].replaceAll(" ", "");
  const side = fields.side === "random" ? Math.round(Math.random()) : Number(fields.side ?? 0);
  if (game === "battleship") {
    const rules = { size, fleet: fleet.match(/[^\s,]+/g)?.join() ?? "", touch: fields.touch ? "yes" : "no" };
    const empty = { fleets: ["", ""], shots: [[], []], hasBegun: false, hasResigned: false };
    return openGame({ kind: "battle", id: newId(), rules, level: opponent, first: side, ...empty });
  }
  const { start } = await ask("begin", { start: { game, size, rules, k }, blocks: Number(blocks) });
  const study = new Study({ start, mode: "play", opponent, side });
  nameSeats(study);
  await openGame(study);
}

for (const opener of document.querySelectorAll("[data-opens=new-game]")) {
  opener.onclick = () => {
    setText("new-error", "");
    dialog.showModal();
  };
}
form.onchange = showFields;
form.onsubmit = (event) => {
  event.preventDefault();
  startGame().then(
    () => dialog.close(),
    (error) => setText("new-error", sentence(error.message)),
  );
};
