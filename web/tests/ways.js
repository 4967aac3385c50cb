// The two ways to run the board, and the browser that visits them.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

export const ROOT = resolve(import.meta.dirname, "../..");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");
export const YUKMOK = process.env.YUKMOK ?? join(TARGET, "debug/yukmok");
export const SITE = join(TARGET, "site");

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startNative(...flags) {
  const port = flags.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(YUKMOK, ["board", "--no-open", ...port, ...flags], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const closed = once(child, "close");
  const { value: address } = await createInterface(child.stdout)[Symbol.asyncIterator]().next();
  if (!address) throw new Error("yukmok board printed no address");
  return { address, pid: child.pid, stop: () => (child.kill(), closed) };
}

// As GitHub Pages serves a project: under a folder, and with no headers of our choice.
export async function startStatic() {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(path.replace("/yukmok", SITE)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/wasm" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.closeAllConnections(), server.close());
  return { address: `http://127.0.0.1:${server.address().port}/yukmok/`, stop };
}

export const WAYS = { native: () => startNative("--memory", "64"), static: startStatic };

export function launchBrowser() {
  const executablePath = execFileSync("which", [process.env.CHROMIUM ?? "chromium"], {
    encoding: "utf8",
  }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
