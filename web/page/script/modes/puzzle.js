// A turn that a review has labelled, set again as a puzzle.
import { board } from "../board/board.js";
import { byId, setText, showParts } from "../dom.js";
import { startJob, stopJob } from "../engine/ask.js";
import { change, table } from "../game/table.js";
import { preferences } from "../preferences.js";
import { nameCells, nameTurn } from "../wording.js";

// The labelled nodes that are left, the one on the board first.
let mistakes = [];

function show(state, text) {
  puzzle.state = state;
  byId("stones").dataset.puzzle = state;
  showParts(byId("review-panel"), state);
  setText("puzzle-note", text);
  setText("puzzle-next", mistakes.length > 1 ? `Next (${mistakes.length - 1} left)` : "Back to the review");
}

function pose() {
  const { sides, mover } = table.position;
  const [{ turn, depth }] = mistakes;
  show("asking", `Turn ${depth}: ${sides[mover]} played ${nameTurn(turn)}. Find something better.`);
  board.suggest([{ turn, kind: "played", label: "?" }]);
}

function judge(search, tried) {
  const [{ parent, turn: played, better }] = mistakes;
  const effort = { milliseconds: Number(preferences.reviewMs) };
  return search("retry", { line: table.study.lineTo(parent), effort, attempt: { tried, played, better } });
}

async function check(search) {
  show("checking", "Checking…");
  const { isRight, remark } = await judge(search, table.study.node.turn);
  show(isRight ? "right" : "wrong", `${isRight ? "Right!" : "Wrong."} ${remark}`);
}

async function reveal(search) {
  const better = mistakes[0].better ?? (await judge(search, mistakes[0].turn)).best;
  show("asking", `The better turn is ${nameCells(better)}. Play it to see.`);
  board.suggest([{ turn: better, kind: "better" }]);
}

export const puzzle = {
  // "asking", "checking", "right", "wrong", or null while there is no puzzle.
  state: null,

  get isLocked() {
    return this.state !== null && this.state !== "asking";
  },

  begin: (nodes) =>
    change((study) => {
      mistakes = nodes;
      study.goTo(nodes[0].parent);
    }),

  end() {
    [this.state, mistakes] = [null, []];
    delete byId("stones").dataset.puzzle;
  },

  update(cause) {
    if (!mistakes.length) return;
    const [{ node }, { parent }] = [table.study, mistakes[0]];
    stopJob();
    if (node === parent) pose();
    else if (cause === "turn" && node.parent === parent) startJob(check);
    else this.end();
  },
};

function leave() {
  change((study) => {
    study.goTo(mistakes[0]);
    stopJob();
    puzzle.end();
  });
}

byId("puzzle-again").onclick = () => puzzle.begin(mistakes);
byId("puzzle-answer").onclick = () => puzzle.begin(mistakes).then(() => startJob(reveal));
byId("puzzle-next").onclick = () => (mistakes.length > 1 ? puzzle.begin(mistakes.slice(1)) : leave());
