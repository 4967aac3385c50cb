// A person's visit to the page, in words that the tests can share.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { ROOT, TARGET, WAYS, launchBrowser } from "./ways.js";

// Only a failure waits this long.
const PATIENCE_MS = 90_000;

const browser = await launchBrowser();
after(() => browser.close());

export class Visit {
  constructor(page, way, server) {
    Object.assign(this, { page, way, server });
  }

  async open(hash = "", address = this.server.address) {
    if (this.page.url() !== "about:blank") await this.page.goto("about:blank");
    await this.page.goto(address + hash);
    await this.loaded();
  }

  loaded = () => this.page.locator("#loading").waitFor({ state: "hidden" });

  async reload() {
    await this.page.reload();
    await this.loaded();
  }

  async newTab(address = this.server.address) {
    const other = new Visit(await this.page.context().newPage(), this.way, this.server);
    await other.open("", address);
    return other;
  }

  press = (name, role = "button") => this.page.getByRole(role, { name, exact: true }).click();

  async tab(name) {
    await this.press(name, "tab");
    await this.page.getByRole("tab", { name, selected: true }).waitFor();
  }

  sees = (selector, text) => this.page.locator(selector, { hasText: text }).first().waitFor();

  counts(selector, count) {
    const holds = ([selector, count]) => document.querySelectorAll(selector).length === count;
    return this.page.waitForFunction(holds, [selector, count], { polling: 50 }).catch((cause) => {
      throw new Error(`there are not ${count} of ${selector}`, { cause });
    });
  }

  stones = (count) => this.counts("#board .stones .stone", count);

  cells = (selector) => this.page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.cell));

  // Where a cell such as "j10" or "9,9" is on the screen.
  async pointOf(name, svg = "#board") {
    const [x, y] = name.includes(",")
      ? name.split(",").map(Number)
      : [name.charCodeAt(0) - 97, name.slice(1) - 1];
    await this.page.locator(svg).scrollIntoViewIfNeeded();
    const onScreen = (svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON();
    const point = await this.page.locator(svg).evaluate(onScreen, [x, y]);
    return [point.x, point.y];
  }

  async click(cells, svg) {
    for (const cell of cells.split(" ")) await this.page.mouse.click(...(await this.pointOf(cell, svg)));
  }

  async newGame(game, fields = {}) {
    await this.press("New game");
    await this.press(game, "radio");
    for (const [name, value] of Object.entries(fields)) {
      const field = this.page.locator(`#new-dialog [name="${name}"]`);
      if (name === "rules") await field.and(this.page.locator(`[value="${value}"]`)).check();
      else if (["opponent", "side"].includes(name)) await field.selectOption(value);
      else await field.fill(value);
    }
    await this.press("Start");
  }

  dialogCloses = () => this.counts("dialog[open]", 0);

  async paste(text) {
    if (!(await this.page.locator("#open-dialog").isVisible())) await this.press("Open");
    await this.page.fill("#record-text", text);
    await this.page.locator("#open-dialog .primary").click();
  }

  async save() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Save")]);
    return readFile(await download.path(), "utf8");
  }

  // Leaves a picture in target/screenshots, for people to look at.
  picture = (name) => this.page.screenshot({ path: join(TARGET, "screenshots", `${name}-${this.way}.png`) });
}

// With FROM_DISK set, the page's files come from web/page, so that no build is needed to try them.
function serveFromDisk(context) {
  return context.route(/(\/|\.js|\.css)(\?key=\w+)?$/, (route) => {
    const path = new URL(route.request().url()).pathname
      .replace(/^\/yukmok/, "")
      .replace(/\/$/, "/index.html");
    if (/(transport|worker|wasm)\.js/.test(path)) return route.continue();
    return route.fulfill({ path: join(ROOT, "web/page", path) });
  });
}

// Runs `job` in each way, in a browser that has never seen the page. No script may fail meanwhile,
// and nothing may be fetched from elsewhere.
export function check(name, job, { ways = Object.keys(WAYS), ...device } = {}) {
  for (const way of ways.filter((way) => (process.env.WAY ?? way) === way)) {
    test(`${name} (${way})`, async () => {
      const server = await WAYS[way]();
      const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...device });
      const faults = [];
      context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? PATIENCE_MS));
      context.on("weberror", (fault) => faults.push(fault.error().stack));
      context.on(
        "request",
        (request) => /^https?:(?!\/\/127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
      );
      if (process.env.FROM_DISK) await serveFromDisk(context);
      const visit = new Visit(await context.newPage(), way, server);
      try {
        await job(visit);
      } catch (error) {
        await visit.picture(`failed-${name.replace(/\W+/g, "-")}`).catch(() => {});
        faults.push(error.stack);
      }
      await context.close();
      await visit.server.stop();
      if (faults.length) throw new Error(faults.join("\n"));
    });
  }
}

// For what only one way has, or what lies in the page alone and so needs no second run.
export const checkNative = (name, job, device) => check(name, job, { ...device, ways: ["native"] });
export const checkStatic = (name, job, device) => check(name, job, { ...device, ways: ["static"] });
