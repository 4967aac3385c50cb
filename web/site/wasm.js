// The JavaScript side of src/tools/board/wasm.rs.

export function startEngine(module) {
  let [request, reply] = [null, null];
  const bytesAt = (address, length) => new Uint8Array(exports.memory.buffer, address >>> 0, length);
  const page = {
    now: () => performance.now(),
    seed: () => crypto.getRandomValues(new BigUint64Array(1))[0],
    read_request: (address) => bytesAt(address, request.length).set(request),
    write_reply: (address, length) => (reply = new TextDecoder().decode(bytesAt(address, length))),
  };
  const { exports } = new WebAssembly.Instance(module, { page });

  function answer(message) {
    request = new TextEncoder().encode(message);
    exports.answer(request.length);
    return reply;
  }

  return { answer, memory: exports.memory };
}
