// Where questions are answered. The page is served with `server/host.js` or `static/host.js` under this name.

import type { Job } from "./api";

/** Whether an address works only on this machine. */
export const isLocal: boolean;

export function connect(): Promise<void>;

/** `onProgress` is called only if the answer is slow. */
export function begin(kind: string, question: { job: number }, onProgress: (steps: number) => void): Job;
