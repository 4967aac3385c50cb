import assert from "node:assert/strict";
import { check, checkNative, checkStatic } from "./visit.js";

check("Connect6 against the engine", async (visit) => {
  await visit.open();
  await visit.click("j10");
  await visit.stones(3);
  await visit.click("a1");
  await visit.sees("#status", "Black to play 1 stone");
  await visit.click("a1");
  await visit.stones(3);

  await visit.press("Hint");
  await visit.counts(".suggestion", 2);
  await visit.picture("play");
  await visit.click((await visit.cells(".suggestion")).join(" "));
  await visit.stones(7);
  await visit.press("Take back");
  await visit.stones(3);
  await visit.counts(".turn", 2);

  await visit.press("Resign");
  await visit.sees("#status", "Black resigned");
  await visit.click("a1");
  assert.match(await visit.save(), /RE\[W\+R/);
  await visit.stones(3);
});

checkStatic("a new game has the size, blocks, rules and side that were chosen", async (visit) => {
  await visit.open();
  await visit.newGame("Connect6", { "connect6-size": "4" });
  await visit.sees("#new-error", "must be 6 to 19, not 4");
  await visit.press("Cancel");
  await visit.newGame("Connect6", {
    "connect6-size": "13",
    blocks: "5",
    rules: "2018",
    side: "1",
    opponent: "full",
  });
  await visit.counts(".block", 5);
  await visit.stones(1);
  await visit.counts("#board .coordinates text", 4 * 13);
  await visit.sees("#status", "White to play 2 stones");
  await visit.sees("#rules", "seven or more loses");
});

checkNative("two friends play to a win, and an overline loses where the rules say so", async (visit) => {
  await visit.open();
  for (const [rules, result] of [
    ["standard", "Black wins"],
    ["2018", "White wins"],
  ]) {
    await visit.newGame("Connect6", { opponent: "friend", rules });
    await visit.dialogCloses();
    await visit.click("a5 a1 c1 b5 c5 e1 g1 f5 g5 i1 k1 d5 e5");
    await visit.sees("#status", result);
    await visit.counts(".deciding", 1);
  }
});

checkStatic("tic-tac-toe is lost to the engine by a careless player", async (visit) => {
  await visit.open();
  await visit.newGame("Tic-tac-toe", { opponent: "full", side: "1" });
  const turnOrEnd = /O to play|X wins|Draw/;
  for (let stones = 1; ; stones += 2) {
    await visit.stones(stones);
    await visit.sees("#status", turnOrEnd);
    if ((await visit.page.textContent("#status")) !== "O to play") break;
    const taken = await visit.cells("#board .stones .stone");
    await visit.click(
      ["1,0", "0,1", "2,1", "1,2", "0,0", "2,0", "0,2", "2,2"].find((cell) => !taken.includes(cell)),
    );
  }
  await visit.sees("#status", "X wins");
  await visit.picture("tictactoe");
});

check("Battleship is set out, played with its heat map, reloaded and finished", async (visit) => {
  const { page } = visit;
  await visit.open();
  await visit.newGame("Battleship", { "battleship-size": "5", fleet: "3", opponent: "full" });
  await visit.dialogCloses();
  const hull = page.locator("#own-sea .hull");
  const corner = async () =>
    (await hull.evaluate(({ x, y }) => [x, y].map((it) => Math.round(it.baseVal.value)))).join();
  const target = (await corner()) === "0,0" ? "2,2" : "0,0";
  await visit.click(`${await corner()} ${target} ${target}`, "#own-sea");
  await visit.counts(`.hull.picked[x="${target[0] - 0.42}"][y="${target[2] - 0.42}"]`, 1);
  await visit.press("Begin the battle");

  await visit.press("Heat map", "switch");
  await visit.counts(".chance", 25);
  await visit.counts("#enemy-sea .hull", 0);
  for (let shots = 1; !/win/.test(await page.textContent("#battle-news")); shots++) {
    await visit.counts(".chance", 26 - shots);
    if (shots === 2) {
      await visit.picture("battleship");
      await visit.reload();
      await visit.counts(".chance", 24);
    }
    await visit.click((await visit.cells(".chance.best"))[0], "#enemy-sea");
    await visit.counts("#enemy-sea .shot", shots);
    await visit.sees("#battle-news", /Your shot|win/);
  }
  await visit.counts("#enemy-sea .hull", 1);
  await visit.counts(".shot.sunk", 1);
});
