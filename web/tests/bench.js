// Measures the figures in docs/board.md, on Linux: `node tests/bench.js [speed] [clicks] [memory]`.
// YUKMOK names a release build, and web/build-site has run. MINUTES is how long memory is watched,
// and MEMORY the native cap.
import { readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { chooseTurns } from "./engine.js";
import { OPENING } from "./games.js";
import { launchBrowser, startNative, startStatic } from "./ways.js";

const [PLAYOUTS, ROUNDS, CLICKS] = [5000, 3, 20];
const MINUTES = Number(process.env.MINUTES ?? 60);
const browser = await launchBrowser();
const ways = {
  native: await startNative("--threads", "1", "--memory", process.env.MEMORY ?? "256"),
  static: await startStatic(),
};

async function open(way, hash = "") {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  await page.goto(ways[way].address + hash);
  await page.locator("#loading").waitFor({ state: "hidden" });
  return page;
}

// The processes in which the engine runs.
async function enginePids(way) {
  if (way === "native") return [ways.native.pid];
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
}

const sum = (numbers) => numbers.reduce((total, number) => total + Number(number), 0);
const cpuSeconds = (pid) =>
  sum(readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1].split(" ").slice(11, 13)) / 100;
const peakMb = (pid) => readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s*(\d+)/)[1] >> 10;
const quantile = (values, share) => values.toSorted((a, b) => a - b)[Math.round(share * (values.length - 1))];

// In CPU time, so that other work on the machine counts for little. The ways take turns.
async function speed() {
  const [pages, rates, turns] = [{}, { native: [], static: [] }, {}];
  for (const way in ways) await chooseTurns((pages[way] = await open(way)), PLAYOUTS / 10);
  for (let round = 0; round < ROUNDS; round++) {
    for (const way in ways) {
      const pids = await enginePids(way);
      const before = sum(pids.map(cpuSeconds));
      turns[way] = await chooseTurns(pages[way], PLAYOUTS);
      rates[way].push(sum(turns[way].map(({ playouts }) => playouts)) / (sum(pids.map(cpuSeconds)) - before));
    }
  }
  const [native, wasm] = Object.values(rates).map((values) => Math.round(quantile(values, 0.5)));
  console.log(
    `playouts a second: native ${native}, WebAssembly ${wasm}, ratio ${(wasm / native).toFixed(2)}`,
  );
  console.log(`the same turns: ${isDeepStrictEqual(turns.native, turns.static)}`);
  for (const page of Object.values(pages)) await page.close();
}

// From the release of the button to the frame that shows the stone, and to the one with an analysis.
function timeNextClick() {
  const until = async (holds) => {
    do await new Promise(requestAnimationFrame);
    while (!holds());
    return performance.now();
  };
  const count = (selector) => document.querySelectorAll(selector).length;
  const stones = count(".stones .stone");
  const isPlayed = () => count(".stones .stone") > stones;
  window.times = new Promise((resolve) => addEventListener("pointerup", resolve, { once: true })).then(
    async ({ timeStamp }) => [
      (await until(() => count(".placed .stone") || isPlayed())) - timeStamp,
      (await until(() => isPlayed() && count(".suggestion"))) - timeStamp,
    ],
  );
}

async function clicks() {
  for (const way in ways) {
    const [page, times] = [await open(way, OPENING), []];
    const { x, y, width } = await page.locator("#board").boundingBox();
    for (let click = 0; click < CLICKS; click++) {
      await page.locator("#effort", { hasText: "a second" }).waitFor();
      await page.waitForTimeout(200 + 37 * (click % 7));
      await page.evaluate(timeNextClick);
      await page.mouse.click(x + width * (0.2 + 0.02 * click), y + width * 0.35);
      times.push(await page.evaluate(() => window.times));
      await page.keyboard.press("ArrowLeft");
      await page.locator("#status", { hasText: "2 stones" }).waitFor();
    }
    ["the stone", "the first analysis"].forEach((what, index) => {
      const [median, most] = [0.5, 1].map((share) =>
        Math.round(
          quantile(
            times.map((it) => it[index]),
            share,
          ),
        ),
      );
      console.log(`${way}, a click during a search to ${what}: median ${median} ms, at most ${most} ms`);
    });
    await page.close();
  }
}

async function watchMemory(way) {
  const page = await open(way, OPENING);
  const pids = await enginePids(way);
  for (let look = 1; look <= 6; look++) {
    await page.waitForTimeout(10_000 * MINUTES);
    const effort = await page.textContent("#effort");
    console.log(`${way}, ${effort}: the process has taken at most ${Math.max(...pids.map(peakMb))} MB`);
  }
}

const memory = () => Promise.all(Object.keys(ways).map(watchMemory));

try {
  for (const [name, measure] of Object.entries({ speed, clicks, memory })) {
    if (process.argv.length < 3 || process.argv.includes(name)) await measure();
  }
} finally {
  await browser.close();
  for (const server of Object.values(ways)) await server.stop();
}
