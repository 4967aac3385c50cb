import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { LOST_BY_A_BLUNDER, OPENING } from "./games.js";
import { check, checkNative, checkStatic } from "./visit.js";
import { ROOT, TARGET, YUKMOK, startNative } from "./ways.js";

const COMMENT = "A side line: 육목 ] \\ and\na second line";

// Leaves a variation with a comment, and a turn's first stone after it.
async function annotate(visit) {
  await visit.open(OPENING);
  await visit.press("Analysis", "switch");
  await visit.press("One turn back");
  await visit.click("h8 h9");
  await visit.sees(".variation", "h8 h9");
  await visit.page.fill("#comment", COMMENT);
  await visit.click("c3");
  await visit.stones(6);
}

async function isAnnotated(visit) {
  await visit.stones(6);
  await visit.sees(".variation", "h8 h9");
  assert.equal(await visit.page.inputValue("#comment"), COMMENT);
}

check("a reload, a closed tab and a new game lose nothing", async (visit) => {
  await annotate(visit);
  await visit.reload();
  await isAnnotated(visit);
  const other = await visit.newTab();
  await isAnnotated(other);
  await other.click("c4");
  await visit.stones(7);
  await other.page.close();

  await visit.newGame("Connect6");
  await visit.stones(0);
  await visit.press("Open");
  await visit.page.locator("#kept-list .plain").click();
  await visit.stones(7);
});

check("a saved study opens whole, here and in analyze", async (visit) => {
  await annotate(visit);
  const sgf = await visit.save();
  await visit.newGame("Connect6");
  await visit.stones(0);
  await visit.paste(sgf);
  await visit.page.locator(".variation .turn").first().click();
  await visit.sees("[aria-current=true]", "h8 h9");
  assert.equal(await visit.page.inputValue("#comment"), COMMENT);
  assert.equal(await visit.save(), sgf);
  assert.equal(execFileSync(YUKMOK, ["analyze", "-", "--sgf", "-"], { input: sgf, encoding: "utf8" }), sgf);
});

checkStatic(
  "a link holds the position",
  async (visit) => {
    await annotate(visit);
    await visit.press("Link");
    await visit.sees("#notice", "Copied");
    const [link, stones] = [
      await visit.page.evaluate(() => navigator.clipboard.readText()),
      await visit.cells(".stones .stone"),
    ];
    await visit.page.evaluate(() => localStorage.clear());
    await visit.open("", link);
    await visit.counts(".variation", 0);
    assert.deepEqual(await visit.cells(".stones .stone"), stones);
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

checkStatic("what version 1 kept in the browser opens", async (visit) => {
  const kept = JSON.parse(readFileSync(join(ROOT, "tests/fixtures/board-storage-v1.json")));
  const store = (kept) =>
    Object.entries(kept).forEach(([name, value]) => (localStorage[name] = JSON.stringify(value)));
  await visit.page.goto(new URL("icon.svg", visit.server.address).href);
  await visit.page.evaluate(store, kept);
  await visit.open();
  await isAnnotated(visit);
  await visit.press("Open");
  await visit.page.locator("#kept-list .plain").click();
  await visit.counts(".shot", 2);
});

checkNative("a stopped engine loses nothing", async (visit) => {
  await annotate(visit);
  await visit.server.stop();
  await visit.click("c4");
  await visit.sees("#trouble", "The engine has stopped");
  visit.server = await startNative("--port", new URL(visit.server.address).port);
  await visit.sees("#trouble", "lacks the key");
  await visit.newTab();
  await visit.page.locator("#trouble").waitFor({ state: "hidden" });
  await visit.sees(".variation", "c3 c4");
});

checkNative("the command line's file is opened", async (visit) => {
  await visit.server.stop();
  visit.server = await startNative(join(ROOT, "tests/fixtures/saved-game-v1.sgf"));
  await visit.open();
  await visit.page.locator(".block").first().waitFor();
  await visit.page.getByRole("tab", { name: "Review", selected: true }).waitFor();
});

checkNative("a review's page leads to its position on the board", async (visit) => {
  const path = join(TARGET, "review-for-board.html");
  execFileSync(YUKMOK, ["analyze", "-", "--playouts", "20", "--html", path], { input: LOST_BY_A_BLUNDER });
  await visit.page.goto(pathToFileURL(path).href);
  await visit.page.keyboard.press("ArrowLeft");
  const stones = await visit.cells(".stone");
  await visit.open(new URL(await visit.page.getAttribute("#study", "href")).hash);
  await visit.stones(stones.length);
  assert.ok(stones.length > 3);
  assert.deepEqual(await visit.cells(".stones .stone"), stones);
});
