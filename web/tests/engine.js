// Asks the engine behind an open page directly, as the page's own scripts do.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./ways.js";

// The positions of `yukmok bench`.
export const BENCH_LINES = readFileSync(join(ROOT, "src/bot/bench/positions.txt"), "utf8")
  .trim()
  .split("\n")
  .map((text) => text.split(";").map((field) => field.trim()))
  .map(([rules, blocks, pending]) => ({ start: { rules, blocks }, turns: [], pending }));

// The turn that the full level plays in each position, after so many playouts.
export function chooseTurns(page, playouts) {
  return page.evaluate(
    async ([lines, playouts]) => {
      const { send } = await import("./script/engine/transport.js");
      const replies = [];
      for (const line of lines) {
        const search = { choose: { line, level: "full", effort: { playouts }, seed: 1 } };
        replies.push(JSON.parse(await send(JSON.stringify({ notation: "numbers", search }), true, () => {})));
      }
      return replies;
    },
    [BENCH_LINES, playouts],
  );
}
