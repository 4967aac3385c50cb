// Looks for a proof of the position, and then plays it against the user's defence.
import { board } from "../board/board.js";
import { byId, setText, showParts } from "../dom.js";
import { SLICE, startJob, stopJob } from "../engine/ask.js";
import { change, playFrom, table } from "../game/table.js";
import { counted, nameCells } from "../wording.js";

// The node whose position was proved, and the side that wins there.
let proved = null;
let isDefending = false;

function show(state, text) {
  showParts(byId("solve-panel"), state);
  setText("solve-note", text);
  setText("solve-effort", "");
}

async function prove(search) {
  const [{ line }, started] = [table.position, performance.now()];
  for (;;) {
    const reply = await search("solve", { line, effort: SLICE });
    if (reply.proof) return reply;
    if (reply.isFinal) {
      const cause = reply.isFull ? "what it has proved fills its memory" : "it has tried all that it can";
      isDefending = false;
      show("idle", `The prover has given up: ${cause}.`);
      return {};
    }
    board.suggest(reply.favourite ? [{ turn: reply.favourite, kind: "better" }] : []);
    const seconds = Math.round((performance.now() - started) / 1000);
    setText("solve-effort", `${counted(seconds, "second")}, ${counted(reply.positions, "position")}`);
  }
}

async function findProof(search) {
  show("searching", "Looking for a proof. It may take a moment, or be out of reach.");
  const { proof, turn } = await prove(search);
  board.suggest(turn ? [{ turn, kind: "rank-0" }] : []);
  if (!proof) return;
  if (proof.result === "draw") return show("drawn", "Proved: with best play the game is a draw.");
  const { sides, mover } = table.position;
  proved = {
    node: table.study.node,
    pending: table.study.pending,
    winner: proof.result === "win" ? mover : 1 - mover,
  };
  const beginning = turn ? `, beginning with ${nameCells(turn)}` : "";
  const length = `in at most ${counted(proof.turns, "turn")}${beginning}`;
  show("proved", `Proved: ${sides[proved.winner]} wins against every defence, ${length}.`);
  setText("defend", `Defend as ${sides[1 - proved.winner]}`);
}

async function attack(search) {
  const { position } = table;
  show("defending", `${position.sides[proved.winner]} follows the proof…`);
  const { proof, turn } = await prove(search);
  if (!turn) return;
  proved.turnsLeft = proof.turns - 1;
  playFrom(position, turn);
}

function defend() {
  const { sides, mover, ending } = table.position;
  const winner = sides[proved.winner];
  if (ending) return show("defending", `${winner} has won, as the proof said. Try another defence?`);
  if (mover === proved.winner) return startJob(attack);
  const left = proved.turnsLeft ? ` ${winner} needs at most ${counted(proved.turnsLeft, "more turn")}.` : "";
  show("defending", `Your turn: play any defence.${left}`);
}

function restart() {
  change((study) => {
    Object.assign(study, { node: proved.node, pending: proved.pending });
    proved.turnsLeft = 0;
  }).then(() => {
    isDefending = true;
    defend();
  });
}

export const solve = {
  enter: () => (isDefending = false),
  isLocked: () => isDefending && table.position.mover === proved.winner,

  update(cause) {
    stopJob();
    const { study, position } = table;
    // Only a step out of the proof, or back to one of the winner's turns, ends the defence.
    isDefending &&=
      [study.root, ...study.node.path].includes(proved.node) && (cause === "turn" || !this.isLocked());
    if (isDefending && cause !== "turn" && !study.pending) proved.turnsLeft = 0;
    if (isDefending) defend();
    else if (position.ending) show("over", "The game is over. Step back to a position to prove it.");
    else show("idle", "A proof holds against every defence, where the analysis only estimates.");
  },
};

byId("prove").onclick = () => startJob(findProof);
byId("defend").onclick = byId("defend-again").onclick = restart;
byId("solve-stop").onclick = () => {
  isDefending = false;
  change();
};
