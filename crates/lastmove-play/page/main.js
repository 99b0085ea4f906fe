// The session, and what each control does to it. Every change goes through `go`.

import * as address from "./address.js";
import * as analysis from "./analysis.js";
import { Boards } from "./board.js";
import { button, find, make, player } from "./dom.js";
import * as gallery from "./gallery.js";
import * as key from "./key.js";
import * as server from "./server.js";

/** @import { Answers, Played, Session, View } from "./api" */

const HINTS = { win: "You can win: play", draw: "You can draw: play", loss: "Every move loses, but you could try" };

/** @param {string} id */
const part = (id) => find(id, HTMLElement);
const position = find("position", HTMLInputElement);
const typedMove = find("typed-move", HTMLInputElement);
const settings = {
  computer: find("computer", HTMLSelectElement),
  level: find("level", HTMLSelectElement),
  first: find("first", HTMLSelectElement),
  rule: find("rule", HTMLSelectElement),
  limit: find("limit", HTMLInputElement),
  misere: find("misere", HTMLInputElement),
  analysis: find("show-analysis", HTMLInputElement),
};

// An address that differs only after its `#` does not load the page again by itself.
window.addEventListener("hashchange", (event) => {
  if (key.ticket() === null) return;
  event.stopImmediatePropagation();
  location.reload();
});
await server.join();
const start = await server.ask("start", {}, () => {}).catch((error) => {
  part("problem").textContent = error.message;
  part("play").hidden = part("explore").hidden = true;
  throw error;
});
let session = address.read(start);
/** @type {View | null} What the session looks like, once it has been shown. */
let view = null;
/** @type {Played[]} The moves that were undone, the next first. */
let undone = [];
/** Counts the questions, so that an answer that has been overtaken is dropped. */
let asked = 0;

const boards = new Boards((name) => play(name, part("problem")));

/**
 * The answer, or undefined if it failed or a later question has taken its place.
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {Session} about
 * @param {HTMLElement} problem Where a failure is told.
 */
async function ask(kind, about, problem) {
  const number = ++asked;
  const began = Date.now();
  /** @param {number} steps */
  const showProgress = (steps) => {
    part("work").hidden = false;
    part("progress").textContent = `${Math.round((Date.now() - began) / 1000)} s, ${steps.toLocaleString()} steps`;
    part("cancel").textContent = kind === "reply" ? "Stop and guess" : "Stop";
  };
  document.body.ariaBusy = "true";
  try {
    const answer = await server.ask(kind, about, showProgress);
    return number === asked ? answer : undefined;
  } catch (error) {
    if (number === asked) problem.textContent = error instanceof Error ? error.message : String(error);
    return undefined;
  } finally {
    if (number === asked) {
      part("work").hidden = true;
      document.body.ariaBusy = "false";
    }
  }
}

/** The computer's side, if it has one. */
function computer() {
  const starter = view?.starter ?? session.first;
  if (session.computer === "first") return starter;
  return session.computer === "second" ? { left: "right", right: "left" }[starter] : null;
}

const isComputersTurn = () => view !== null && view.winner === null && view.mover === computer();

/**
 * Shows another session. If the server refuses it, the one before stays.
 * @param {Partial<Session>} change
 * @param {{ redo?: Played[], message?: string, problem?: HTMLElement }} details
 */
async function go(change, { redo = [], message = "", problem = part("problem") } = {}) {
  const next = { ...session, ...change };
  for (const id of ["problem", "move-problem"]) part(id).textContent = "";
  const shown = await ask("view", next, problem);
  position.ariaInvalid = String("game" in change && part("problem").textContent !== "");
  if (!shown) {
    showSettings();
    if (problem.textContent === "" || view === null) return;
    // The refused question has stopped the computer or the analysis, if either was at work.
    if (isComputersTurn()) part("resume").hidden = false;
    await analyse(view);
    return;
  }
  // A typed move is kept by its true name.
  const last = next.moves.at(-1);
  if (last && shown.lastName !== null) next.moves = [...next.moves.slice(0, -1), { ...last, name: shown.lastName }];
  session = next;
  view = shown;
  undone = redo;
  address.write(session);
  if ("game" in change) position.value = session.game.position;
  part("message").textContent = message;
  show(view);
  await (isComputersTurn() && !session.isPaused ? reply(view) : analyse(view));
}

function showSettings() {
  settings.computer.value = session.computer;
  settings.level.value = session.level;
  settings.first.value = session.first;
  settings.rule.value = session.game.rule;
  settings.limit.value = String(session.game.limit);
  settings.misere.checked = session.game.misere;
  settings.analysis.checked = session.showsAnalysis;
  part("level-setting").hidden = session.computer === "none";
  part("first-setting").hidden = !view?.isPartisan;
  part("rule-setting").hidden = !view?.canLoop;
  part("limit-setting").hidden = !view?.canLoop || session.game.rule === "none";
  part("misere-setting").hidden = !view?.hasMisereForm;
  part("explore").hidden = !session.showsAnalysis;
}

/** @param {View} now */
function show(now) {
  const isWaiting = isComputersTurn() && !session.isPaused;
  showSettings();
  document.title = session.game.position ? `${session.game.position} · lastmove` : "lastmove";
  part("rules").textContent = gallery.rulesIn(start.gallery, session.game.position);
  const seat = now.winner ?? now.mover;
  const who = computer() === null ? "" : seat === computer() ? " (the computer)" : " (you)";
  const status = seat === "draw" ? ["It is a draw"] : [player(now, seat), who, now.winner ? " wins" : " to move"];
  const facts = [now.score, now.arrival !== null && `Arrival ${now.arrival} at this position`];
  part("status").replaceChildren(...status, make("span", "aside", ...facts.map((fact) => fact ? ` · ${fact}` : null)));
  boards.show(now, isWaiting ? "closed" : "open");
  part("analysis").replaceChildren();
  part("resume").hidden = isWaiting || !isComputersTurn();
  const isOff = {
    undo: lastTurnOfPerson() < 0,
    redo: undone.length === 0,
    back: session.moves.length === 0,
    hint: isWaiting || now.winner !== null,
  };
  for (const [id, isDisabled] of Object.entries(isOff)) find(id, HTMLButtonElement).disabled = isDisabled;
  const steps = [...session.moves, ...undone].map(({ name }, index) => {
    const step = button(index < session.moves.length ? "" : "undone", () => goTo(index + 1, true), name);
    if (index + 1 === session.moves.length) step.ariaCurrent = "step";
    return step;
  });
  part("history").replaceChildren(steps.length > 0 ? "So far:" : "", ...steps);
}

/** @param {View} now */
async function reply(now) {
  const answer = await ask("reply", session, part("problem"));
  if (!answer) return;
  const doubt = answer.doubt === null ? "" : ` It is a guess: ${answer.doubt}.`;
  const moves = [...session.moves, { by: now.mover, name: answer.name }];
  await go({ moves }, { message: `The computer played ${answer.name}.${doubt}` });
}

/**
 * Who wins is shown first, since values can take far longer.
 * @param {View} now
 * @param {"winners" | "analysis"} kind
 */
async function analyse(now, kind = "winners") {
  if (!session.showsAnalysis) return;
  const found = await ask(kind, session, part("analysis"));
  if (!found) return;
  /** @param {Played} move */
  const stepInto = (move) => {
    part("boards").focus();
    void go({ moves: [...session.moves, move], isPaused: true });
  };
  part("analysis").replaceChildren(...analysis.render(found, now, stepInto));
  if (kind === "winners" && found.stopped === null) await analyse(now, "analysis");
}

/**
 * @param {string} name
 * @param {HTMLElement} problem
 */
function play(name, problem) {
  if (!view || (isComputersTurn() && !session.isPaused)) return;
  void go({ moves: [...session.moves, { by: view.mover, name }], isPaused: false }, { problem });
}

/**
 * Goes back or forward to the position after so many moves.
 * @param {number} count
 * @param {boolean} isPaused
 */
function goTo(count, isPaused) {
  const all = [...session.moves, ...undone];
  void go({ moves: all.slice(0, count), isPaused }, { redo: all.slice(count) });
}

function lastTurnOfPerson() {
  return session.moves.findLastIndex(({ by }) => by !== computer());
}

/** @type {Record<string, () => void | Promise<void>>} */
const actions = {
  undo: () => goTo(lastTurnOfPerson(), false),
  redo() {
    const nextTurn = undone.findIndex(({ by }, index) => index > 0 && by !== computer());
    goTo(session.moves.length + (nextTurn < 0 ? undone.length : nextTurn), false);
  },
  back: () => goTo(session.moves.length - 1, true),
  restart: () => go({ moves: [], isPaused: false }),
  resume: () => go({ isPaused: false }),
  cancel: server.cancel,
  async hint() {
    const answer = await ask("reply", { ...session, level: "best" }, part("problem"));
    if (!answer || !view) return;
    const { name, verdict, doubt } = answer;
    part("message").textContent =
      verdict === null ? `You could try ${name}. It is a guess: ${doubt}.` : `${HINTS[verdict]} ${name}.`;
    boards.hint(name);
    await analyse(view);
  },
};
for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select, dialog *");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (control instanceof HTMLElement) control.click();
});

/** @param {Partial<Session["game"]>} change */
const newGame = (change) => go({ game: { ...session.game, ...change }, moves: [], isPaused: false });
/** @param {string} text */
const newPosition = (text) => newGame({ position: text, misere: false, rule: "none" });

settings.computer.addEventListener("change", () => go({ computer: settings.computer.value, isPaused: false }));
settings.level.addEventListener("change", () => go({ level: settings.level.value }, { redo: undone }));
settings.first.addEventListener("change", () =>
  go({ first: settings.first.value === "right" ? "right" : "left", moves: [], isPaused: false }),
);
settings.rule.addEventListener("change", () => newGame({ rule: settings.rule.value }));
settings.limit.addEventListener("change", () => newGame({ limit: Math.max(0, Math.trunc(Number(settings.limit.value))) }));
settings.misere.addEventListener("change", () => newGame({ misere: settings.misere.checked }));
settings.analysis.addEventListener("change", () => go({ showsAnalysis: settings.analysis.checked }, { redo: undone }));

part("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  void newPosition(position.value);
});
part("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  play(typedMove.value.trim(), part("move-problem"));
  typedMove.value = "";
});
window.addEventListener("hashchange", () => go(address.read(start)));

part("position-form").hidden = start.game.position === "";
position.value = session.game.position;
gallery.setUp(start.gallery, newPosition);
await go(session);
