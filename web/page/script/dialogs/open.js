// The ways to bring a game in: the dialog, a dropped file, pasted text, and the games that are kept.
import { button, byId, element, setText } from "../dom.js";
import { ask } from "../engine/ask.js";
import { forget, keep, keptGames } from "../library.js";
import { sentence } from "../notices.js";
import { isShown, openKept, openLink, openRecord } from "../opening.js";

const LARGEST_FILE_MB = 32;
const MOST_LISTED = 200;
const dialog = byId("open-dialog");

// The games of a file that holds several, and what opens one of them.
let choice = null;

function showDialog(error = "") {
  setText("open-error", error);
  listKeptGames();
  listChoice();
  if (!dialog.open) dialog.showModal();
}

// Closes the dialog if `opening` succeeds, and else shows the cause there.
async function follow(opening, source = "") {
  try {
    if ((await opening) === "choose") showDialog();
    else dialog.close();
  } catch (error) {
    showDialog(source ? `${source}: ${error.message}` : sentence(error.message));
  }
}

async function readBytes(bytes) {
  choice = null;
  const options = { assumed: Object.fromEntries(new URLSearchParams(byId("assumed").value)) };
  const { games } = await ask("list", { bytes, ...options });
  if (games.length < 2) return openRecord(bytes, options);
  choice = { games, open: (number) => openRecord(bytes, { number, ...options }) };
  byId("game-filter").value = "";
  return "choose";
}

async function readBlob(blob) {
  if (blob.size > LARGEST_FILE_MB << 20)
    throw new Error(`the file is over the limit of ${LARGEST_FILE_MB} MB`);
  return readBytes([...new Uint8Array(await blob.arrayBuffer())]);
}

export const openBytes = (bytes, name) => follow(readBytes(bytes), name);
const openFile = (file) => follow(readBlob(file), file.name);

// The mark says that the text is Unicode now, whatever encoding a record names for itself.
function openText(text) {
  const link = text.trim().match(/^(?:https?:\/\/\S*)?(#game=\S*)$/)?.[1];
  follow(link ? openLink(link) : readBlob(new Blob(["\ufeff", text])));
}

function listChoice() {
  byId("file-games").hidden = !choice;
  const wanted = byId("game-filter").value.toLowerCase();
  const games = (choice?.games ?? []).map(({ number, title }) => [number, `${number}. ${title}`]);
  const matching = games.filter(([, text]) => text.toLowerCase().includes(wanted));
  const item = ([number, text]) =>
    element(
      "li",
      {},
      button(text, () => follow(choice.open(number)), { className: "plain" }),
    );
  byId("game-list").replaceChildren(...matching.slice(0, MOST_LISTED).map(item));
  setText("game-count", `${Math.min(matching.length, MOST_LISTED)} of the file's ${games.length} games`);
}

function listKeptGames() {
  const games = keptGames().filter((game) => !game.isBlank && !isShown(game.id));
  const item = (game) => {
    const when = new Date(game.savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const open = button(game.title, () => follow(openKept(game.id)), { className: "plain" });
    open.append(element("small", {}, when));
    const toggle = button("Forget", () => {
      open.disabled = !open.disabled;
      if (open.disabled) forget(game.id);
      else keep(game);
      toggle.textContent = open.disabled ? "Undo" : "Forget";
    });
    return element("li", {}, open, toggle);
  };
  byId("kept-games").hidden = !games.length;
  byId("kept-list").replaceChildren(...games.map(item));
}

byId("open").onclick = () => showDialog();
byId("game-filter").oninput = listChoice;
byId("choose-file").onclick = () => byId("file").click();
byId("file").onchange = ({ target }) =>
  target.files[0] && openFile(target.files[0]).then(() => (target.value = ""));
dialog.querySelector("form").onsubmit = (event) => {
  event.preventDefault();
  openText(byId("record-text").value);
};

// Text that goes into a field is no record.
function receive(event, data) {
  if (!data.files.length && event.target.closest?.("input, textarea")) return;
  event.preventDefault();
  if (data.files.length) openFile(data.files[0]);
  else if (data.getData("text/plain").trim()) openText(data.getData("text/plain"));
}
document.onpaste = (event) => receive(event, event.clipboardData);
document.ondrop = (event) => receive(event, event.dataTransfer);
document.ondragover = (event) => event.preventDefault();
