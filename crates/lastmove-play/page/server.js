// Questions to the server. Each is a job, whose progress can be watched and which can be cancelled.

import * as key from "./key.js";

/** @import { Answers } from "./api" */

/**
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {object} body
 * @param {string} secret
 * @returns {Promise<Answers[Kind]>}
 */
async function post(kind, body, secret = key.read()) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
  const response = await fetch(`api/${kind}`, { method: "POST", headers, body: JSON.stringify(body) }).catch(() => {
    throw new Error("The program gave no answer. It may have ended: its terminal will say.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/** Exchanges the ticket in the address for the key. If it has been used, this browser may have the key already. */
export async function join() {
  const ticket = key.ticket();
  if (ticket === null) return;
  key.removeTicketFromAddress();
  const answer = await post("key", {}, ticket).catch(() => null);
  if (answer) key.keep(answer.key);
}

/** @type {number | null} */
let running = null;

/** Stops the question that is being worked on. It still gets an answer, with whatever is known by then. */
export function cancel() {
  if (running !== null) post("cancel", { job: running }).catch(() => {});
}

/**
 * Asks a question, in place of any earlier one.
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {object} question
 * @param {(steps: number) => void} onProgress Called only if the answer is slow.
 */
export async function ask(kind, question, onProgress) {
  cancel();
  const job = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  running = job;
  // The server holds each of these for a moment, and gives up a job that nobody watches.
  const watch = async () => {
    const { steps, hasEnded } = await post("progress", { job });
    if (running !== job || hasEnded) return;
    onProgress(steps);
    await watch();
  };
  watch().catch(() => {});
  try {
    return await post(kind, { ...question, job });
  } finally {
    if (running === job) running = null;
  }
}
