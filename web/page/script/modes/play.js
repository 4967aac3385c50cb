// A game against the engine or a friend.
import { board } from "../board/board.js";
import { byId, setText } from "../dom.js";
import { SLICE, startJob, stopJob } from "../engine/ask.js";
import { change, changeWithUndo, playFrom, table } from "../game/table.js";
import { preferences } from "../preferences.js";
import { nameCells, sideOf } from "../wording.js";

const HINT_MS = 1000;

const hasEngine = () => table.study.opponent !== "friend";
const isEnginesTurn = () => hasEngine() && table.position.mover !== table.study.side;
const isOver = () => Boolean(table.position.ending || table.study.shown.result);

// Searches in slices until the reply `isFinal` or the time is up.
async function think(search, name, fields, milliseconds) {
  const end = performance.now() + milliseconds;
  for (;;) {
    const reply = await search(name, { line: table.position.line, effort: SLICE, ...fields });
    if (reply.isFinal || performance.now() >= end) return reply;
  }
}

async function answer(search) {
  const { position, study } = table;
  const { turn } = await think(search, "choose", { level: study.opponent }, 1000 * preferences.seconds);
  playFrom(position, turn);
}

async function hint(search) {
  setText("play-note", "Looking for a hint…");
  const [{ line, outlook }] = (await think(search, "analyze", { top: 1 }, HINT_MS)).candidates;
  board.suggest([{ turn: line[0], kind: "rank-0" }]);
  setText("play-note", `Hint: ${nameCells(line[0])}, with ${outlook}.`);
}

// Against the engine, its answer goes too. Turns that carry a note or a variation stay in the list.
function takeBack(study) {
  if (study.pending) return study.back();
  if (study.node.result) return (study.node.result = null);
  while (study.node.parent) {
    const { node } = study;
    study.back();
    if (!node.children.length && !node.comment) node.detach();
    if (!hasEngine() || sideOf(node, table.position) === study.side) return;
  }
}

function resign(study) {
  const loser = hasEngine() ? study.side : table.position.mover;
  study.goTo(study.node);
  study.node.makeMainLine();
  study.node.result = { winner: 1 - loser, text: `${table.position.sides[loser]} resigned` };
}

// The names that the page gave follow the seats. Those that a record or the user gave stay.
export function nameSeats(study) {
  if (!study.names.every((name) => /^(|You|yukmok \w+)$/.test(name))) return;
  const name = (side) => (side === study.side ? "You" : `yukmok ${study.opponent}`);
  study.names = study.opponent === "friend" ? ["", ""] : [0, 1].map(name);
}

export const play = {
  isLocked: () => isOver() || isEnginesTurn(),

  update(cause) {
    const { study, position } = table;
    // The engine does not play again where the user steps back, or where another tab has asked it.
    const isNew = cause === "turn" || (cause !== "mirror" && !study.node.next);
    const isDue = !isOver() && isEnginesTurn() && isNew;
    if (isDue) startJob(answer);
    else stopJob();
    byId("opponent").value = study.opponent;
    position.sides.forEach((name, side) => (byId("side").options[side].text = name));
    Object.assign(byId("side"), { value: study.side, disabled: !hasEngine() });
    byId("take-back").disabled = !(study.pending || study.node.result || study.node.parent);
    byId("hint").disabled = this.isLocked();
    byId("resign").disabled = isOver();
    byId("after-game").hidden = !isOver();
    byId("play-on").hidden = isOver() || isDue || !isEnginesTurn();
    setText("play-note", isDue ? "yukmok is thinking…" : "");
    setText("rules", position.rules);
  },
};

byId("opponent").onchange = byId("side").onchange = () => {
  const seats = { opponent: byId("opponent").value, side: Number(byId("side").value) };
  change((study) => nameSeats(Object.assign(study, seats)));
};
byId("take-back").onclick = () => changeWithUndo("Taken back.", takeBack);
byId("hint").onclick = () => startJob(hint);
byId("resign").onclick = () => change(resign);
byId("play-on").onclick = () => play.update("turn");
