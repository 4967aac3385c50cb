// The tree of turns, the buttons that walk it, and the comment on the turn that is shown.
import { button, byId, element, setText } from "../dom.js";
import { change, changeWithUndo, edited, table } from "../game/table.js";
import { nameTurn, sideOf } from "../wording.js";

const SIGNS = { mistake: "?", blunder: "??", "missed-win": "?!" };

function turnButton(node) {
  const { study, position } = table;
  const [side, isShown] = [sideOf(node, position), node === study.shown];
  const spoken = [position.sides[side], node.label, node.comment && "with a comment"];
  const made = button(element("small", {}, node.depth), () => change((study) => study.goTo(node)), {
    className: `turn side-${side} ${node.label ?? ""} ${node.comment ? "commented" : ""}`,
    ariaDescription: spoken.filter(Boolean).join(", "),
    ariaCurrent: isShown,
    tabIndex: isShown ? 0 : -1,
  });
  made.append(` ${nameTurn(node.turn)}`, element("b", { ariaHidden: true }, SIGNS[node.label] ?? ""));
  return made;
}

// The line that follows `start`. The alternatives to a turn come after it.
function lineAfter(start) {
  const parts = [];
  for (let node = start; node; node = node.next) {
    if (node.next) parts.push(turnButton(node.next));
    parts.push(...node.children.filter((child) => child !== node.next).map(variation));
  }
  return parts;
}

// Only the variation that is on the board shows more than its beginning.
function variation(first) {
  const box = element("div", { className: "variation" }, turnButton(first));
  if (table.study.shown.path.includes(first)) box.append(...lineAfter(first));
  else if (first.next) box.append(turnButton(first.next), first.withDescendants().length > 2 ? "…" : "");
  return box;
}

let scrolledTo = null;

function showTurns() {
  const [{ root, shown: node, pending }, list] = [table.study, byId("turns")];
  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...lineAfter(root));
  const current = list.querySelector("[aria-current=true]") ?? list.querySelector(".turn");
  if (current) current.tabIndex = 0;
  if (hadFocus) current?.focus({ preventScroll: true });
  // Only the list scrolls, as on a phone the page would carry the board out of sight.
  if (current && node !== scrolledTo) {
    requestAnimationFrame(() => (list.scrollTop = current.offsetTop - list.clientHeight / 2));
  }
  scrolledTo = node;
  byId("first").ariaDisabled = byId("back").ariaDisabled = node === root && !pending;
  byId("last").ariaDisabled = byId("forward").ariaDisabled = !node.children.length;
  byId("delete").disabled = node === root;
  byId("promote").disabled = node.path.every((step) => step === step.parent.next);
  setText("remark", node.remark ?? "");
  if (byId("comment").value !== (node.comment ?? "")) byId("comment").value = node.comment ?? "";
}

export const toSibling = (offset) =>
  change((study) => {
    const { siblings } = study.shown;
    study.goTo(siblings[siblings.indexOf(study.shown) + offset]);
  });

function deleteTurn(study) {
  const node = study.shown;
  study.goTo(node.parent);
  if (node.parent) node.detach();
}

table.addEventListener("edit", showTurns);
byId("first").onclick = () => change((study) => study.goTo(study.root));
byId("back").onclick = () => change((study) => study.back());
byId("forward").onclick = () => change((study) => study.goTo(study.node.children[0]));
byId("last").onclick = () => change((study) => study.goTo(study.node.end));
byId("promote").onclick = () => change((study) => study.shown.makeMainLine());
byId("delete").onclick = () => changeWithUndo("Deleted the turn, and all after it.", deleteTurn);
byId("comment").oninput = ({ target }) => {
  table.study.shown.comment = target.value;
  edited();
};
