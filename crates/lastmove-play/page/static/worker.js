// Runs the engine: a Rust program whose `main` leaves a game, and which then answers questions about it.
// The other half is `src/web/worker.rs`.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(count: number, values: number) => number} main
 * @property {(length: number) => number} lastmove_room_for
 * @property {() => void} lastmove_answer
 */

/** @type {WebAssembly.Module} */
let engine;
/** @type {Exports | null} It is null until it is needed, and again after a trap. */
let program = null;
/** @type {string | null} The present job's URL, unless this browser's workers cannot read one. */
let flag = null;
let canReadFlags = false;
/** @type {object | null} */
let response = null;

/** @param {string} url */
function isRaised(url) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", url, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const lastmove = {
  milliseconds: () => performance.now(),
  /** @param {number} steps */
  is_stopped_after(steps) {
    postMessage({ steps });
    return flag !== null && !isRaised(flag);
  },
  /** @type {(at: number, length: number) => void} */
  respond(at, length) {
    if (program) response = JSON.parse(new TextDecoder().decode(new Uint8Array(program.memory.buffer, at >>> 0, length)));
  },
};

/** @param {string} question */
function answer(question) {
  response = null;
  try {
    if (program === null) {
      program = /** @type {Exports} */ (new WebAssembly.Instance(engine, { lastmove }).exports);
      program.main(0, 0);
    }
    const bytes = new TextEncoder().encode(question);
    const at = program.lastmove_room_for(bytes.length) >>> 0;
    new Uint8Array(program.memory.buffer).set(bytes, at);
    program.lastmove_answer();
  } catch (trap) {
    // A panic has responded already.
    response ??= { error: `The engine stopped: ${trap}. It may have run out of memory, or of stack.` };
    program = null;
  }
  return response;
}

addEventListener("message", ({ data }) => {
  if ("engine" in data) {
    engine = data.engine;
    canReadFlags = isRaised(data.flag);
    return;
  }
  flag = canReadFlags ? data.flag : null;
  postMessage(answer(data.question));
});
