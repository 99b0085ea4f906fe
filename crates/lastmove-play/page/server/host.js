// Questions to the local server. Each is a job, whose progress can be watched and which can be cancelled.

import * as key from "./key.js";

/** @import { Job, Response } from "../api" */

export const isLocal = true;

/**
 * @param {string} kind
 * @param {object} body
 * @param {{ secret?: string, signal?: AbortSignal }} options
 */
async function post(kind, body, { secret = key.read(), signal } = {}) {
  const headers = { Authorization: `Bearer ${encodeURIComponent(secret)}` };
  try {
    const response = await fetch(`api/${kind}`, { method: "POST", headers, body: JSON.stringify(body), signal });
    const content = await response.json();
    return response.ok ? { answer: content } : content;
  } catch {
    return { error: "The program gave no answer. It may have ended: its terminal will say." };
  }
}

/** Exchanges the ticket in the address for the key. If it has been used, this browser may have the key already. */
export async function connect() {
  // An address that differs only after its `#` does not load the page again by itself.
  window.addEventListener("hashchange", (event) => {
    if (key.ticket() === null) return;
    event.stopImmediatePropagation();
    location.reload();
  });
  const ticket = key.ticket();
  if (ticket === null) return;
  key.removeTicketFromAddress();
  const { answer } = await post("key", {}, { secret: ticket });
  if (answer) key.keep(answer.key);
}

/**
 * @param {string} kind
 * @param {{ job: number }} question
 * @param {(steps: number) => void} onProgress
 * @returns {Job}
 */
export function begin(kind, question, onProgress) {
  const { job } = question;
  const waiting = new AbortController();
  const { signal } = waiting;
  // The server holds each of these for a moment, and gives up a job that nobody watches.
  const watch = async () => {
    const { answer } = await post("progress", { job }, { signal });
    if (!answer || answer.hasEnded) return;
    onProgress(answer.steps);
    await watch();
  };
  void watch();
  /** @type {Promise<Response>} */
  const response = post(kind, question, { signal });
  return { response, cancel: () => void post("cancel", { job }), abandon: () => waiting.abort() };
}
