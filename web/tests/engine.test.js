import assert from "node:assert/strict";
import { chooseTurns } from "./engine.js";
import { checkStatic } from "./visit.js";
import { startNative } from "./ways.js";

checkStatic("WebAssembly plays the native engine's turns at a fixed effort", async (visit) => {
  const native = await startNative("--threads", "1");
  try {
    const turns = [];
    for (const { address } of [native, visit.server]) {
      await visit.open("", address);
      turns.push(await chooseTurns(visit.page, 300));
    }
    assert.ok(turns[0].every(({ turn }) => turn));
    assert.deepEqual(turns[1], turns[0]);
  } finally {
    await native.stop();
  }
});
