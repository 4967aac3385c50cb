// The live analysis of whatever position is on the board.
import { board } from "../board/board.js";
import { words } from "../board/drawing.js";
import { byId, setText } from "../dom.js";
import { SLICE, startJob, stopJob } from "../engine/ask.js";
import { table } from "../game/table.js";
import { showLead } from "../panels/lead.js";
import { TurnRows } from "../panels/turn-rows.js";
import { preferences } from "../preferences.js";
import { capitalised, counted, nameCells, percent } from "../wording.js";

// After a click, the new position's analysis waits for the slice under way and for its own first
// one, so both are short.
const FIRST_SLICE = { milliseconds: 20 };
const LATER_SLICE = { milliseconds: 50 };
const REDRAW_MS = 350;

const rows = new TurnRows(byId("candidates"));
const bookRows = new TurnRows(byId("book-turns"));
let candidates = [];

// Tabs may share one engine, so a hidden tab rests once another begins to analyse.
const tabs = new BroadcastChannel("yukmok-analysis");
let isResting = false;
tabs.onmessage = () => (isResting = document.hidden);
const untilShown = () =>
  new Promise((resume) => addEventListener("visibilitychange", resume, { once: true }));

function score({ chance, proof }) {
  if (!proof) return percent(chance);
  return proof.result === "draw" ? "Draw" : `${capitalised(proof.result)} ${proof.turns}`;
}

function row(candidate) {
  const { line, draw, visits, proof, outlook } = candidate;
  const draws = draw >= 0.005 ? `draw ${percent(draw)}` : "";
  const detail = proof ? "proved" : [draws, visits && counted(visits, "visit")].filter(Boolean).join(" · ");
  return { line, score: score(candidate), detail, spoken: [outlook, draws].filter(Boolean).join(", ") };
}

function showCandidates(found) {
  rows.show((candidates = found).map(row));
  const label = (candidate) => score(candidate).replace(/%|(?<=[A-Z])[a-z]+ ?/, "");
  board.suggest(found.map((it, rank) => ({ turn: it.line[0], label: label(it), kind: `rank-${rank}` })));
  if (!found.length) return;
  const [{ chance, draw, outlook }, { position }] = [found[0], table];
  showLead(position, position.mover ? 1 - chance : chance, draw);
  setText("verdict", `${position.sides[position.mover]} has ${outlook}.`);
}

async function analyze(search) {
  const { line } = table.position;
  const started = performance.now();
  let [playouts, drawn] = [0, -Infinity];
  if (!document.hidden) tabs.postMessage("");
  for (let effort = FIRST_SLICE; ; effort = LATER_SLICE) {
    if (isResting && document.hidden) await untilShown();
    isResting = false;
    const reply = await search("analyze", { line, effort, top: Number(preferences.top) });
    const now = performance.now();
    playouts += reply.playouts;
    if (reply.isFinal || now - drawn >= REDRAW_MS) {
      drawn = now;
      showCandidates(reply.candidates);
      const speed = `${Math.round((1000 * playouts) / (now - started)).toLocaleString("en")} a second`;
      setText("effort", reply.isFinal ? "Finished" : `${counted(playouts, "playout")}, ${speed}`);
    }
    if (effort === FIRST_SLICE && preferences.threats) await findThreat(search);
    if (reply.isFinal) return;
  }
}

// What the other side could do if the mover passed.
async function findThreat(search) {
  const { line, sides, mover, threats } = table.position;
  const { threat } = await search("threat", { line, effort: SLICE });
  const other = sides[1 - mover];
  if (!threat) return setText("threat", `No forced win was found for ${other}, even after a pass.`);
  setText("threat", `${other} threatens ${nameCells(threat.line[0])}, with ${threat.outlook}.`);
  board.markThreats(threats.with(1 - mover, threats[1 - mover] || threat.line[0]));
}

export const analysis = {
  update() {
    const { position } = table;
    const { ending, book } = position;
    showCandidates([]);
    bookRows.show(book.map((turn) => ({ ...row(turn), detail: turn.proof ? "proved" : "" })));
    byId("book").hidden = !book.length;
    setText("verdict", ending?.text ?? (preferences.live ? "Thinking…" : "The analysis is off."));
    setText("effort", "");
    setText("threat", "");
    if (ending)
      showLead(position, ending.winner === null ? 0.5 : 1 - ending.winner, +(ending.winner === null));
    else if (!preferences.live) showLead(position, 0.5);
    if (preferences.threats && !ending) board.markThreats(position.threats);
    startJob(async (search) => {
      if (ending) return;
      if (preferences.live) await analyze(search);
      else if (preferences.threats) await findThreat(search);
    });
  },

  // The old position gets no further slice, since the new one would have to wait for it.
  beforeStone: stopJob,

  hover(cell) {
    const index = candidates.findIndex(({ line }) => words(line[0]).includes(cell));
    rows.point(index < 0 ? null : index);
  },
};
