import assert from "node:assert/strict";
import { FORCED_WIN, OPENING, link } from "./games.js";
import { check, checkNative, checkStatic } from "./visit.js";
import { ROOT, startNative } from "./ways.js";

check("the analysis is live, and turns that are tried become variations", async (visit) => {
  const { page } = visit;
  await visit.open(OPENING);
  await visit.counts("#candidates li:not([hidden])", 4);
  await visit.counts(".pair", 4);
  await visit.sees("#verdict", /White has a win chance of \d+%/);
  assert.match(await page.getAttribute("#lead", "aria-label"), /Black wins \d+%/);
  await visit.picture("study");
  await page.hover("#candidates .turn-row");
  await page.locator(".preview .stone").nth(1).waitFor();

  await page.click("#candidates .turn-row");
  await visit.stones(7);
  await visit.sees("#verdict", "Black has");
  await visit.press("One turn back");
  await visit.click("a1 b2");
  await visit.sees(".variation", "a1 b2");
  await visit.press("Make main line");
  await visit.sees("#turns > .turn", "a1 b2");
  await visit.press("Delete from here");
  await visit.counts(".turn", 4);
  await visit.press("Undo");
  await visit.counts(".turn", 5);
});

checkStatic("threats are shown on request", async (visit) => {
  await visit.open(link("j10.j11k11.k10l10.l11m11"));
  await visit.press("Threats", "switch");
  await visit.sees("#threat", "White threatens");
  assert.deepEqual((await visit.cells(".threat")).sort(), ["13,10", "14,10", "7,10", "8,10"]);
});

checkNative("any position is set up, and one that cannot be is refused", async (visit) => {
  await visit.open(link("j10"));
  await visit.press("Set up");
  await visit.press("Clear");
  await visit.click("c3 d3 e3 f3 g3 h3");
  await visit.stones(6);
  await visit.press("White", "radio");
  await visit.click("c5 d5 e5 f5 g5 h5");
  await visit.stones(12);
  await visit.press("Study it");
  await visit.sees("#setup-error", "Both sides have a line");
  await visit.press("Block", "radio");
  await visit.click("h3 h5");
  await visit.counts(".block", 2);
  await visit.press("Study it");
  await visit.sees("#verdict", "White has a forced win in 1 turn");
  await visit.open(new URL(visit.page.url()).hash);
  await visit.stones(10);
});

check("a proof is found, and beats whatever defence is played", async (visit) => {
  const { page } = visit;
  await visit.open(FORCED_WIN);
  await visit.tab("Solve");
  await visit.press("Find a proof");
  await visit.sees("#solve-note", "Black wins against every defence");
  const promised = Number((await page.textContent("#solve-note")).match(/at most (\d+)/)[1]);
  await visit.picture("solve");
  await visit.press("Defend as White");
  let turns = 1;
  for (; ; turns++) {
    await visit.sees("[aria-current=true] small", `${7 + 2 * turns}`);
    await visit.sees("#solve-note", /Your turn|has won/);
    if ((await page.textContent("#status")) === "Black wins") break;
    // The defence sits down on both ends of Black's latest stones.
    const [taken, latest] = [await visit.cells(".stones .stone"), await visit.cells(".stone.latest")];
    const [[x, y], [u, v]] = latest.map((cell) => cell.split(",").map(Number));
    const [across, down] = [Math.sign(u - x), Math.sign(v - y)];
    const along = [1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 6, -6].map(
      (step) => `${x + step * across},${y + step * down}`,
    );
    await visit.click(
      along
        .filter((cell) => !taken.includes(cell))
        .slice(0, 2)
        .join(" "),
    );
  }
  assert.ok(turns > 1 && turns <= promised, `won in ${turns} turns of the ${promised} promised`);
});

checkNative("the book's turns are listed, and a click plays one", async (visit) => {
  await visit.server.stop();
  visit.server = await startNative("--book", `${ROOT}/tests/fixtures/book-v1.book`);
  await visit.open(link("j10"));
  const turn = await visit.page.locator("#book-turns .stones").first().textContent();
  await visit.page.click("#book-turns .turn-row");
  await visit.sees("[aria-current=true]", turn);
  await visit.stones(3);
});
