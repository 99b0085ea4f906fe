// Questions to the engine in a worker, which answers them one at a time.
//
// A busy worker reads no messages, and memory cannot be shared with it on an ordinary web host. So each job has a blob
// URL, which the worker tries to read as it goes. Revoking that URL cancels the job, and the engine keeps its tables.

/** @import { Job, Response } from "../api" */
/** @typedef {{ message: object, onProgress: (steps: number) => void, respond: (response: Response) => void }} Waiting */

export const isLocal = false;

const newFlag = () => URL.createObjectURL(new Blob());

/** @type {WebAssembly.Module} */
let engine;
/** @type {Worker} */
let worker;
/** @type {Waiting[]} The first is being worked on. */
let queue = [];

function startWorker() {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const own = worker;
  own.addEventListener("message", ({ data }) => {
    if (own !== worker) return;
    if ("steps" in data) queue[0]?.onProgress(data.steps);
    else queue.shift()?.respond(data);
  });
  own.addEventListener("error", () => queue.splice(0).map((it) => it.respond({ error: "The engine did not start." })));
  for (const message of [{ engine, flag: newFlag() }, ...queue.map((it) => it.message)]) own.postMessage(message, []);
}

export async function connect() {
  const response = await fetch(new URL("lastmove-engine.wasm", import.meta.url));
  if (!response.ok) throw new Error(`The engine could not be loaded: the host said ${response.status}.`);
  // Not every host gives the type that streaming needs.
  engine = await WebAssembly.compile(await response.arrayBuffer());
  startWorker();
}

/**
 * @param {string} kind
 * @param {{ job: number }} question
 * @param {(steps: number) => void} onProgress
 * @returns {Job}
 */
export function begin(kind, question, onProgress) {
  const flag = newFlag();
  const message = { question: JSON.stringify({ ...question, kind }), flag };
  /** @type {Promise<Response>} */
  const response = new Promise((respond) => queue.push({ message, onProgress, respond }));
  worker.postMessage(message, []);
  const cancel = () => URL.revokeObjectURL(flag);
  const abandon = () => {
    queue.find((it) => it.message === message)?.respond({ error: "abandoned" });
    queue = queue.filter((it) => it.message !== message);
    worker.terminate();
    startWorker();
  };
  return { response: response.finally(cancel), cancel, abandon };
}
