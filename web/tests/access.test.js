import assert from "node:assert/strict";
import axe from "axe-core";
import { LOST_BY_A_BLUNDER, OPENING } from "./games.js";
import { check, checkNative, checkStatic } from "./visit.js";

checkStatic(
  "a finger plays at 360 px, and nothing is wider than the screen",
  async (visit) => {
    const { page } = visit;
    const fits = async () =>
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    await visit.open(OPENING);
    for (const cell of ["a19", "s1"]) await page.touchscreen.tap(...(await visit.pointOf(cell)));
    await visit.sees("[aria-current=true]", "a19 s1");
    await page.getByRole("button", { name: "Show line 1" }).tap();
    await page.locator(".preview .stone").first().waitFor();
    await page.evaluate(() => scrollTo(0, 0));
    await visit.picture("phone");
    for (const name of ["Play", "Solve", "Review", "Study"]) await visit.tab(name).then(fits);
    await visit.newGame("Battleship");
    await visit.press("Begin the battle");
    await visit.sees("#battle-news", "Your shot");
    await page.touchscreen.tap(...(await visit.pointOf("c3", "#enemy-sea")));
    await visit.counts(".shot", 2).then(fits);
  },
  { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 },
);

checkNative("the keyboard alone plays and studies, and a screen reader is told", async (visit) => {
  const { page } = visit;
  const keys = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  async function tabTo(selector) {
    for (let presses = 0; !(await page.locator(`${selector}:focus`).count()); presses++) {
      assert.ok(presses < 60, `Tab does not reach ${selector}`);
      await keys("Tab");
    }
  }
  await visit.open();
  await tabTo("#board");
  await visit.sees("#spoken", "j10, empty");
  await keys("Enter");
  await visit.sees("#spoken", /Turn 2: White played \w+ \w+\. Black to play 2 stones/);
  await keys("Shift+ArrowLeft", "Shift+ArrowLeft", "ArrowUp", " ", "ArrowDown", "ArrowUp");
  await visit.sees("#spoken", /a9/);
  await keys("2");
  await visit.sees("#verdict", "Black has");
  await tabTo("#typed input");
  await page.keyboard.type("b9\n");
  await visit.sees("[aria-current=true]", "a9 b9");
  await visit.sees("#verdict", "White has");
  await tabTo(".turn-row");
  await page.locator(".preview .stone").first().waitFor();
  await keys("Enter");
  await visit.stones(7);
  await keys("Home", "ArrowRight");
  await visit.stones(1);
});

for (const colorScheme of ["light", "dark"]) {
  check(
    `the ${colorScheme} page passes axe's checks of labels and contrast`,
    async (visit) => {
      async function audit() {
        const { violations } = await visit.page.evaluate(() => axe.run());
        assert.deepEqual(
          violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)),
          [],
        );
      }
      await visit.open(OPENING);
      await visit.page.evaluate(axe.source);
      await visit.counts(".pair", 4);
      await visit.picture(colorScheme);
      await audit();
      await visit.paste(LOST_BY_A_BLUNDER);
      await visit.sees("#mistakes", "blunder").then(audit);
      await visit.tab("Play").then(audit);
      for (const dialog of ["New game", "Open", "Settings"]) {
        await visit.press(dialog).then(audit);
        await visit.page.keyboard.press("Escape");
      }
    },
    { colorScheme, ways: [colorScheme === "light" ? "native" : "static"] },
  );
}
