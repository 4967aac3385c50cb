// Carries requests to the engine as WebAssembly. In the static site it stands in for the page's own
// transport.js. The rules have a worker of their own, so that a click never waits for a search.

const compiled = fetch(new URL("yukmok.wasm", import.meta.url)).then(async (response) => {
  if (!response.ok) throw new Error(`yukmok.wasm could not be fetched (status ${response.status})`);
  return WebAssembly.compile(await response.arrayBuffer());
});

function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  // A worker answers in the order in which it was asked.
  const waiting = [];
  let [failure, isSent] = [null, false];
  worker.onmessage = ({ data }) => waiting.shift().resolve(data);
  worker.onerror = () => {
    failure = new Error("the engine's worker failed: reload the page");
    for (const { reject } of waiting.splice(0)) reject(failure);
  };
  return async (message) => {
    const module = await compiled;
    worker.postMessage({ module: isSent ? null : module, message });
    isSent = true;
    return new Promise((resolve, reject) => (failure ? reject(failure) : waiting.push({ resolve, reject })));
  };
}

const [askRules, askSearch] = [startWorker(), startWorker()];

export const send = (message, isSearch) => (isSearch ? askSearch : askRules)(message);
