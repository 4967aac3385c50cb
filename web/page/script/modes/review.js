// Scores every turn of the game, and lists those that gave something away.
import { board } from "../board/board.js";
import { button, byId, element, setText, showParts } from "../dom.js";
import { startJob, stopJob } from "../engine/ask.js";
import { change, edited, table } from "../game/table.js";
import { drawGraph } from "../panels/graph.js";
import { showLead } from "../panels/lead.js";
import { preferences } from "../preferences.js";
import { counted, nameTurn, sideOf } from "../wording.js";
import { puzzle } from "./puzzle.js";

const LABELS = ["mistake", "blunder", "missed-win"];
const labelName = (label) => label.replace("-", " ");
const unscored = () => table.study.mainLine.filter((node) => !node.isScored);
const labelled = () => table.study.mainLine.filter((node) => node.label);
let isRunning = false;

// From the end, where proofs are short, so that each turn is judged with all that came after it.
async function scoreTurns(search) {
  const { study } = table;
  const line = study.lineTo(unscored().at(-1) ?? study.root);
  const effort = { milliseconds: Number(preferences.reviewMs) };
  for (let isFinal = !line.turns.length; !isFinal;) {
    const reply = await search("review", { line, effort });
    study.addNotes(reply.nodes);
    isFinal = reply.isFinal;
    edited();
  }
  isRunning = false;
  showReview();
}

export function startReview() {
  isRunning = true;
  startJob(scoreTurns);
  showReview();
}

function stopReview() {
  isRunning = false;
  stopJob();
  showReview();
}

function retry(nodes) {
  stopReview();
  puzzle.begin(nodes);
}

function listMistakes() {
  const { study, position } = table;
  const summary = (name, side) => {
    const own = labelled().filter((node) => sideOf(node, position) === side);
    const counts = LABELS.map((label) => [
      own.filter((node) => node.label === label).length,
      labelName(label),
    ]);
    const text = counts.flatMap(([count, label]) => (count ? [counted(count, label)] : [])).join(", ");
    const all = button("Retry all", () => retry(own), {
      hidden: !own.length,
      ariaLabel: `Retry all of ${name}'s mistakes`,
    });
    const heading = element(
      "span",
      {},
      element("b", {}, study.names[side] || name),
      `: ${text || "no mistakes"}`,
    );
    return [element("li", { className: "tally" }, heading, all), ...own.map(item)];
  };
  const item = (node) => {
    const go = button(`${node.depth}. ${nameTurn(node.turn)}`, () => change((study) => study.goTo(node)));
    go.append(element("span", { className: `badge ${node.label}` }, labelName(node.label)));
    go.className = "plain";
    return element(
      "li",
      {},
      go,
      button("Retry", () => retry([node]), { ariaLabel: `Retry turn ${node.depth}` }),
    );
  };
  const items = unscored().length === study.mainLine.length ? [] : position.sides.flatMap(summary);
  // The list stays while it says the same, so that the focus does too.
  const isSame = items.map((it) => it.textContent).join("") === byId("mistakes").textContent;
  if (!isSame || listed !== study) byId("mistakes").replaceChildren(...items);
  listed = study;
}
let listed = null;

function showReview() {
  const { study, position } = table;
  const [all, left] = [study.mainLine.length, unscored().length];
  const state = isRunning ? "running" : !all ? "empty" : left ? "idle" : "done";
  showParts(byId("review-panel"), puzzle.state ?? state);
  if (puzzle.state) return;
  Object.assign(byId("review-progress"), { max: all, value: all - left });
  setText("review-start", left < all ? `Review the other ${counted(left, "turn")}` : "Review this game");
  drawGraph();
  listMistakes();
  const { chance, label, better } = study.node;
  showLead(position, chance ?? 0.5);
  board.suggest(label && better && !study.pending ? [{ turn: better, kind: "better" }] : []);
}

export const review = {
  enter() {
    isRunning = false;
    puzzle.end();
  },
  isLocked: () => puzzle.isLocked,
  update: (cause) => puzzle.update(cause),
};

table.addEventListener("edit", () => table.study.mode === "review" && showReview());
byId("review-start").onclick = startReview;
byId("review-stop").onclick = stopReview;
