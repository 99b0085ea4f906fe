// Puts one question at a time to the host, and says in words what went wrong.

import * as host from "./host.js";

/** @import { Answers, Failure, Job } from "./api" */

/** Work that has not ended so many milliseconds after it was cancelled is stuck in a game's own code. */
const GRACE = 3000;
const STUCK = "The work did not stop when it was asked to, so it was given up. Do the rules have a loop that never ends?";

/** @type {{ job: Job, isAbandoned: boolean, timer?: ReturnType<typeof setTimeout> } | null} */
let running = null;

/** Stops the question that is being worked on. It still gets an answer, with whatever is known by then. */
export function cancel() {
  const stopped = running;
  running = null;
  if (stopped === null) return;
  stopped.job.cancel();
  stopped.timer = setTimeout(() => {
    stopped.isAbandoned = true;
    stopped.job.abandon();
  }, GRACE);
}

/**
 * @param {keyof Answers} kind
 * @param {object} question
 * @param {(steps: number) => void} onProgress
 */
async function put(kind, question, onProgress) {
  cancel();
  const numbered = { ...question, job: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER) };
  /** @type {NonNullable<typeof running>} */
  const own = { job: host.begin(kind, numbered, onProgress), isAbandoned: false };
  running = own;
  const response = await own.job.response;
  clearTimeout(own.timer);
  const isCurrent = running === own;
  if (isCurrent) running = null;
  return { response: own.isAbandoned ? { error: STUCK } : response, isCurrent };
}

/** @type {(failure: Failure, place: string) => string} */
const panicked = ({ error, panicAt, source }, place) =>
  `The rules panicked ${place} \`${panicAt}\`: ${error}${source ? ` (${source})` : ""}`;

/**
 * Asks a question, in place of any earlier one.
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {object} question
 * @param {(steps: number) => void} onProgress
 */
export async function ask(kind, question, onProgress) {
  const { response, isCurrent } = await put(kind, question, onProgress);
  if ("answer" in response) return /** @type {Answers[Kind]} */ (response.answer);
  /** @type {Failure} */
  const failure = response;
  if (failure.panicAt === undefined) throw new Error(failure.error);
  // A search does not say where it was. A plain walk over the moves does, if it meets the same panic.
  const traced = isCurrent ? (await put("trace", question, onProgress)).response : null;
  const isFound = traced !== null && "panicAt" in traced && traced.error === failure.error;
  throw new Error(isFound ? panicked(traced, "at the position") : panicked(failure, "in the work on"));
}
