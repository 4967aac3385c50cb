import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { LOST_BY_A_BLUNDER, MARKUP, OPENING } from "./games.js";
import { check, checkNative, checkStatic } from "./visit.js";
import { ROOT } from "./ways.js";

const fixture = (name) => join(ROOT, "tests/fixtures", name);

check("a pasted game is reviewed, and its blunder is retried as a puzzle", async (visit) => {
  await visit.open();
  await visit.paste(LOST_BY_A_BLUNDER);
  // White even has a long win there, which the search may or may not prove in its time.
  await visit.sees("#mistakes", /6\. a1 c1\s*(blunder|missed win)/);
  await visit.page.locator("#review-progress").waitFor({ state: "hidden" });
  await visit.page.getByRole("button", { name: "6. a1 c1" }).click();
  await visit.counts(".suggestion.better", 2);
  const better = await visit.cells(".suggestion.better");
  await visit.picture("review");

  await visit.press("Retry turn 6");
  await visit.stones(9);
  await visit.counts(".suggestion.better", 0);
  await visit.click("s1 s2");
  await visit.sees("#puzzle-note", "Wrong.");
  await visit.press("Try again");
  await visit.click(better.join(" "));
  await visit.sees("#puzzle-note", "Right!");
  await visit.press("Back to the review");

  const [sgf, labels] = [await visit.save(), await visit.page.textContent("#mistakes")];
  await visit.newGame("Connect6");
  await visit.dialogCloses();
  await visit.paste(sgf);
  await visit.page.locator("#graph .blunder").first().waitFor();
  assert.equal(await visit.page.textContent("#mistakes"), labels);
  assert.equal(await visit.save(), sgf);
});

checkStatic("a file is chosen or dropped, and one of several games is picked", async (visit) => {
  const { page } = visit;
  await visit.open();
  await page.setInputFiles("#file", fixture("records/list-two-games.txt"));
  await visit.counts("#game-list li", 2);
  await page.locator("#game-list button").last().click();
  await visit.dialogCloses();
  await page.getByRole("tab", { name: "Review", selected: true }).waitFor();

  const latin1 = [...Buffer.from("(;GM[511]CA[ISO-8859-1]PB[Zoë];B[JJ];W[IK];W[KK])", "latin1")];
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "game.sgf"));
    return data;
  }, latin1);
  await page.dispatchEvent("#board", "drop", { dataTransfer });
  await page.waitForFunction(() => document.title.startsWith("Zoë – White"));
  await visit.stones(3);

  await visit.paste(readFileSync(fixture("saved-game-v1.sgf"), "utf8"));
  await visit.page.locator(".block").first().waitFor();
});

check("a bad record or link gets its cause, and changes nothing", async (visit) => {
  const { page } = visit;
  await visit.open(OPENING);
  const address = page.url();
  await visit.paste("1.j10 2.j10k11");
  await visit.sees("#open-error", "is taken");
  await visit.paste("#game=connect6&rules=chess");
  await visit.sees("#open-error", "unknown rules");
  await visit.press("Cancel");
  await page.evaluate(() => (location.hash = "game=connect6&turns=j10.z1a1"));
  await visit.sees("#notice", /turn 2: .* is off the 19x19 board/);
  await visit.stones(5);
  assert.equal(page.url(), address);
  await visit.open("#turns=j10&colour=red");
  await visit.sees("#notice", "colour");
  await visit.stones(5);
});

checkNative("names and comments stay text", async (visit) => {
  await visit.open();
  await visit.paste(`(;GM[511]PB[${MARKUP}];B[JJ]C[${MARKUP}])`);
  await visit.stones(1);
  assert.equal(await visit.page.inputValue("#comment"), MARKUP);
  await visit.newGame("Connect6");
  await visit.dialogCloses();
  await visit.press("Open");
  await visit.sees("#kept-list", MARKUP);
  assert.deepEqual(await visit.page.evaluate(() => [document.images.length, "ran" in window]), [1, false]);
});
