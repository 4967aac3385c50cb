// Battleship against the engine. The engine is given the whole battle with every request.
import { parseCell } from "../board/drawing.js";
import { byId, setText, showParts } from "../dom.js";
import { ask, startJob } from "../engine/ask.js";
import { keep } from "../library.js";
import { preferences } from "../preferences.js";
import { enqueue } from "../queue.js";
import { counted, nameCells } from "../wording.js";
import { Sea } from "./sea.js";

const AIM_EFFORT = { milliseconds: 250 };

// What is stored: the `rules`, the engine's `level`, who fires `first`, each side's `fleets` and
// `shots`, and whether the battle `hasBegun` and the user `hasResigned`. The user is side 0.
let battle = null;
// What the engine makes of it.
let view = null;
// The ship that is being moved, before the battle.
let picked = null;

const seas = [new Sea(byId("own-sea"), arrange), new Sea(byId("enemy-sea"), fire)];
const isOver = () => battle.hasResigned || view.winner !== null;
const request = ({ rules, first, fleets, shots, hasResigned }) => ({
  rules,
  first,
  fleets,
  shots,
  hasResigned,
});

// Changes nothing if the engine refuses `next`. The caller stands in the queue.
export async function loadBattle(next, source = "new") {
  view = await ask("battle", request(next));
  battle = { ...next, kind: "battle", fleets: view.fleets };
  show(source !== "mirror");
  const title = `Battleship against yukmok ${battle.level} · ${counted(battle.shots[0].length, "shot")}`;
  if (source === "new") keep({ ...battle, title, isBlank: !battle.hasBegun });
}

// `edit` gives the fields that change, or nothing to leave the battle as it is.
export const changeBattle = (edit = () => ({})) =>
  enqueue(async () => {
    const fields = battle && edit();
    if (fields) await loadBattle({ ...battle, ...fields });
  });

export function leaveBattle() {
  battle = picked = null;
}

const withShot = (side, cell) => ({ shots: battle.shots.with(side, [...battle.shots[side], cell]) });

function news() {
  if (!battle.hasBegun) return "Choose a ship, then where its first cell goes. Choose it again to turn it.";
  const last = (name, sea) => {
    const shot = view.seas[sea].shots.at(-1);
    return shot
      ? `${name} fired at ${nameCells(shot.cell)}: ${shot.answer.replace("sunk", "sank a ship of")}. `
      : "";
  };
  const ending = battle.hasResigned ? "You resigned." : ["You win!", "yukmok wins."][view.winner];
  if (!ending && view.mover === 1) return `${last("You", 1)}yukmok is aiming…`;
  return `${last("You", 1)}${last("yukmok", 0)}${ending ?? "Your shot."}`;
}

// The engine does not fire where another tab has asked it to.
function show(mayFire = true) {
  seas.forEach((sea, side) => {
    sea.show(view, view.seas[side], side ? null : picked);
    setText(["own-afloat", "enemy-afloat"][side], `Afloat: ${view.seas[side].afloat.join(", ") || "none"}`);
  });
  showParts(byId("battleship"), !battle.hasBegun ? "placing" : isOver() ? "over" : "firing");
  setText("battle-news", news());
  setText("battle-rules", view.rules);
  byId("battle-take-back").disabled = !battle.hasResigned && !battle.shots[0].length;
  document.title = "Battleship · yukmok";
  startJob(async (search) => {
    const shown = battle;
    if (!shown.hasBegun || isOver() || (view.mover === 1 && !mayFire)) return;
    const fields = { battle: request(shown), effort: AIM_EFFORT };
    if (view.mover === 1) {
      const { cell } = await search("aim", { ...fields, level: shown.level });
      changeBattle(() => battle === shown && withShot(1, cell));
    } else if (preferences.heat) {
      seas[1].showHeat((await search("heat", fields)).shots);
    }
  });
}

function fire(cell) {
  const isOpen = () => battle.hasBegun && !isOver() && view.mover === 0 && !battle.shots[0].includes(cell);
  changeBattle(() => isOpen() && withShot(0, cell));
}

function arrange(cell) {
  changeBattle(() => {
    if (battle.hasBegun) return null;
    const { ships } = view.seas[0];
    const chosen = ships.find(({ cells }) => cells.includes(cell))?.ends;
    if (!picked || (chosen && chosen !== picked)) {
      picked = chosen;
      return {};
    }
    const [[left, top], [right, bottom]] = picked.split("-").map(parseCell);
    const [across, down] = chosen ? [bottom - top, right - left] : [right - left, bottom - top];
    const [column, row] = chosen ? [left, top] : parseCell(cell);
    const [x, y] = [Math.min(column, view.width - 1 - across), Math.min(row, view.height - 1 - down)];
    const fleet = ships.map(({ ends }) => (ends === picked ? `${x},${y}-${x + across},${y + down}` : ends));
    picked = null;
    show();
    return { fleets: battle.fleets.with(0, fleet.join(" ")) };
  });
}

function takeBack() {
  if (battle.hasResigned) return { hasResigned: false };
  const count = battle.shots[0].length - 1;
  return (
    count >= 0 && { shots: [battle.shots[0].slice(0, count), battle.shots[1].slice(0, count + battle.first)] }
  );
}

byId("shuffle").onclick = () => changeBattle(() => ((picked = null), { fleets: battle.fleets.with(0, "") }));
byId("begin-battle").onclick = () => changeBattle(() => ((picked = null), { hasBegun: true }));
byId("battle-take-back").onclick = () => changeBattle(takeBack);
byId("battle-resign").onclick = () => changeBattle(() => ({ hasResigned: true }));
