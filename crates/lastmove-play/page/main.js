// The session, and what each control does to it. Every change goes through `go`.

import * as address from "./address.js";
import * as analysis from "./analysis.js";
import { Boards } from "./board.js";
import { button, find, prose } from "./dom.js";
import * as editor from "./editor.js";
import * as engine from "./engine.js";
import * as gallery from "./gallery.js";
import * as host from "./host.js";
import * as words from "./status.js";

/** @import { Answers, Played, Ruleset, Seat, Session, Turn, View } from "./api" */

/** A position stays in sight for so many milliseconds before the computer's move replaces it. */
const PACE = 600;
/** Work that ends sooner shows no progress. */
const PATIENCE = 400;
const HOW_TO_TYPE = "A position is written as `nim(3,4)` or `dots_and_boxes(2x2)` is. Games lists them all.";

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

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @type {(id: string, message: string, ...more: HTMLElement[]) => void} */
const tell = (id, message, ...more) => part(id).replaceChildren(...prose(message), " ", ...more);

const start = await host
  .connect()
  .then(() => engine.ask("start", {}, () => {}))
  .catch((error) => {
    tell("problem", messageOf(error));
    throw error;
  })
  .finally(() => part("loading").remove());
let session = address.read(start);
/** @type {View | null} What the session looks like, once it has been shown. */
let view = null;
let shownAt = 0;
/** @type {(Played & Turn)[]} The moves that were undone, the next first. */
let undone = [];
/** @type {"reply" | "analysis" | null} What is yet to be done for this position. Stopping it, or a failure, ends it. */
let pending = null;
/** Counts the questions, so that an answer that has been overtaken is dropped. */
let asked = 0;
/** @type {keyof Answers | null} */
let asking = null;
/** @type {Ruleset[] | undefined} */
let rulesets;

const boards = new Boards((name, way) => play(name, way, "problem"));

/**
 * The answer, or undefined if it failed or a later question has taken its place.
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {Session} about
 * @param {(message: string) => void} onFailure
 * @param {number} notBefore The answer is held back until this time.
 */
async function ask(kind, about, onFailure, notBefore = 0) {
  const number = ++asked;
  const began = Date.now();
  let steps = 0;
  const showProgress = () => {
    if (number !== asked) return;
    part("work").hidden = false;
    part("progress").textContent = `${Math.round((Date.now() - began) / 1000)} s, ${steps.toLocaleString()} steps`;
    part("cancel").textContent = kind === "reply" ? "Stop and guess" : "Stop";
  };
  const ticking = setInterval(showProgress, PATIENCE);
  asking = kind;
  document.body.ariaBusy = "true";
  try {
    const answer = await engine.ask(kind, about, (count) => (steps = count)).finally(() => clearInterval(ticking));
    if (notBefore > Date.now()) await new Promise((resume) => setTimeout(resume, notBefore - Date.now()));
    return number === asked ? answer : undefined;
  } catch (error) {
    if (number === asked) onFailure(messageOf(error));
    return undefined;
  } finally {
    if (number === asked) {
      asking = null;
      part("work").hidden = true;
      document.body.ariaBusy = "false";
    }
  }
}

/** @returns {Seat | null} The computer's side, if it has one. */
function computer() {
  if (view?.isPuzzle || session.computer === "none") return null;
  const starter = view?.starter ?? session.first;
  return (session.computer === "first") === (starter === "left") ? "left" : "right";
}

const isComputersTurn = () => view !== null && view.winner === null && view.mover === computer();

/**
 * Shows another session, and says whether it could. If the engine refuses it, the one before stays.
 * @param {Partial<Session>} change
 * @param {{ redo?: typeof undone, remark?: string, problem?: string, isNewGame?: boolean }} details
 */
async function go(change, details = {}) {
  const { redo = [], remark = "", problem = "problem", isNewGame = false } = details;
  const next = { ...session, ...change };
  for (const id of ["problem", "move-problem"]) part(id).replaceChildren();
  position.ariaInvalid = "false";
  const shown = await ask("view", next, (message) => {
    const isTyped = problem !== "problem" || (isNewGame && "game" in change);
    const ways = [button("", () => go(change, details), "Try again")];
    if (view === null) ways.push(button("", () => location.assign(location.pathname), "Start afresh"));
    tell(problem, message, ...(isTyped ? [] : ways));
    const isBadPosition = problem === "problem" && next.game.position !== session.game.position;
    position.ariaInvalid = String(isBadPosition);
    if (isBadPosition && message.includes("expected")) part(problem).append(...prose(HOW_TO_TYPE));
    // Misère play is kept for a typed position, but some games have none.
    if (isBadPosition && next.game.misere) part(problem).append(button("", () => fromGallery(next.game.position), "Try normal play"));
    showSettings();
    // This question has taken the place of any work that was going on.
    queueMicrotask(proceed);
  });
  if (!shown) return false;
  // A typed move is kept by its true name.
  session = { ...next, moves: shown.history.map(({ by, name }, ply) => ({ by, name, way: next.moves[ply]?.way ?? 0 })) };
  view = shown;
  shownAt = Date.now();
  undone = redo;
  pending = isComputersTurn() && !session.isPaused ? "reply" : "analysis";
  address.write(session, isNewGame);
  if ("game" in change) position.value = session.game.position;
  part("message").replaceChildren(...prose(session.isPaused ? "" : words.computersMoves(view, computer()) + remark));
  part("analysis").replaceChildren();
  show(view);
  proceed();
  return true;
}

function proceed() {
  if (view && pending === "reply") void reply(view);
  if (view && pending === "analysis" && session.showsAnalysis) void analyse(view, "winners");
}

function showSettings() {
  const { game, isExercise, showsAnalysis } = session;
  settings.computer.value = session.computer;
  settings.level.value = session.level;
  settings.first.value = session.first;
  settings.rule.value = game.rule;
  settings.limit.value = String(game.limit);
  settings.misere.checked = game.misere;
  settings.analysis.checked = showsAnalysis;
  const isShown = {
    "position-form": start.game.position !== "" && !isExercise,
    edit: view?.canEdit,
    share: view && !isExercise,
    exercise: isExercise,
    settings: view && !isExercise,
    "computer-setting": !view?.isPuzzle,
    "level-setting": computer() !== null,
    "first-setting": view?.isPartisan,
    "rule-setting": view?.canLoop,
    "limit-setting": view?.canLoop && game.rule !== "none",
    "misere-setting": view?.hasMisereForm,
    play: view,
    hint: showsAnalysis,
    explore: view && showsAnalysis,
  };
  for (const [id, shown] of Object.entries(isShown)) part(id).hidden = !shown;
}

/** @param {View} now */
function show(now) {
  const isWaiting = pending === "reply";
  showSettings();
  document.title = session.game.position ? `${session.game.position} · lastmove` : "lastmove";
  tell("rules", now.rules);
  part("status").replaceChildren(...words.status(now, computer()));
  boards.show(now, isWaiting ? "closed" : "open");
  part("resume").hidden = isWaiting || !isComputersTurn();
  const isOff = {
    undo: lastTurnOfPerson() < 0,
    redo: undone.length === 0,
    back: session.moves.length === 0,
    hint: isWaiting || now.winner !== null,
  };
  for (const [id, isDisabled] of Object.entries(isOff)) find(id, HTMLButtonElement).disabled = isDisabled;
  const steps = words.moveButtons(now, undone, (count) => goTo(count, true));
  part("history").replaceChildren(steps.length > 0 ? "So far:" : "", ...steps);
  part("history").scrollLeft = (steps[now.history.length - 1]?.offsetLeft ?? 0) - part("history").clientWidth / 2;
}

/** @param {View} now */
async function reply(now) {
  /** @param {string} message The board opens, so that a person can make the computer's move. */
  const onFailure = (message) => {
    pending = null;
    tell("problem", message, button("", () => go({ isPaused: false }), "Try again"));
    show(now);
  };
  const answer = await ask("reply", session, onFailure, shownAt + PACE);
  if (!answer) return;
  pending = null;
  const moves = [...session.moves, { by: now.mover, name: answer.name, way: 0 }];
  await go({ moves }, { remark: answer.doubt === null ? "" : ` It is a guess: ${answer.doubt}.` });
}

/**
 * Who wins is shown first, since values can take far longer.
 * @param {View} now
 * @param {"winners" | "analysis"} kind
 */
async function analyse(now, kind) {
  const again = () => {
    pending = "analysis";
    proceed();
  };
  const found = await ask(kind, session, (message) => {
    pending = null;
    part("analysis").replaceChildren(analysis.unfinished(message, again));
  });
  if (!found) return;
  /** @param {Played} move */
  const stepInto = (move) => {
    part("boards").focus();
    if (asking !== "view") void go({ moves: [...session.moves, move], isPaused: true });
  };
  part("analysis").replaceChildren(...analysis.render(found, now, stepInto, again));
  if (kind === "winners" && found.stopped === null) await analyse(now, "analysis");
  else pending = null;
}

/**
 * Asks a question on the side, and then goes on with any work that it has interrupted.
 * @template {keyof Answers} Kind
 * @param {Kind} kind
 * @param {Session} about
 * @param {(answer: Answers[Kind]) => void} use
 */
async function aside(kind, about, use) {
  part("problem").replaceChildren();
  const number = asked + 1;
  const answer = await ask(kind, about, (message) => tell("problem", message, button("", () => aside(kind, about, use), "Try again")));
  if (answer) use(answer);
  if (number === asked) proceed();
}

/**
 * @param {string} name
 * @param {number} way
 * @param {string} problem Where a refusal is told.
 */
function play(name, way, problem) {
  if (!view || pending === "reply" || asking === "view") return;
  void go({ moves: [...session.moves, { by: view.mover, name, way }], isPaused: false }, { problem });
}

/**
 * Goes back or forward to the position after so many moves.
 * @param {number} count
 * @param {boolean} isPaused
 */
function goTo(count, isPaused) {
  const played = (view?.history ?? []).map((turn, ply) => Object.assign({ way: session.moves[ply]?.way ?? 0 }, turn));
  const all = [...played, ...undone];
  void go({ moves: all.slice(0, count), isPaused }, { redo: all.slice(count) });
}

function lastTurnOfPerson() {
  return session.moves.findLastIndex(({ by }) => by !== computer());
}

/** @type {(change: Partial<Session>, problem?: string) => Promise<boolean>} */
const newGame = (change, problem) => go({ ...change, moves: [], isPaused: false }, { isNewGame: true, problem });
/** @type {(change: Partial<Session["game"]>, problem?: string) => Promise<boolean>} */
const newRules = (change, problem) => newGame({ game: { ...session.game, ...change } }, problem);
/** @param {string} text */
const fromGallery = (text) => newRules({ position: text, misere: false, rule: "none" });

/** @type {Record<string, () => unknown>} */
const actions = {
  undo: () => goTo(lastTurnOfPerson(), false),
  redo() {
    const nextTurn = undone.findIndex(({ by }, index) => index > 0 && by !== computer());
    goTo(session.moves.length + (nextTurn < 0 ? undone.length : nextTurn), false);
  },
  back: () => goTo(session.moves.length - 1, true),
  restart: () => newGame({}),
  resume: () => go({ isPaused: false }),
  cancel() {
    if (asking === "winners" || asking === "analysis") pending = null;
    engine.cancel();
  },
  hint: () =>
    aside("reply", { ...session, level: "best" }, (answer) => {
      if (!answer || !view) return;
      tell("message", words.hint(view, answer));
      if (!view.isPuzzle || answer.verdict !== "loss") boards.hint(answer.name);
    }),
  edit: () => aside("sketches", session, (found) => editor.open(found, (text) => newRules({ position: text }, "editor-problem"))),
  "open-gallery": () =>
    rulesets ? gallery.open(rulesets, fromGallery) : aside("gallery", session, (found) => gallery.open((rulesets = found), fromGallery)),
  share() {
    find("link", HTMLInputElement).value = address.of(session);
    find("exercise-link", HTMLInputElement).value = address.of({ ...session, isExercise: true, isPaused: false });
    part("local-only").hidden = !host.isLocal;
    find("sharing", HTMLDialogElement).showModal();
  },
};
for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
for (const link of part("sharing").querySelectorAll("input")) {
  link.addEventListener("focus", () => link.select());
  // A page that is not served securely has no clipboard.
  if (navigator.clipboard) link.after(button("", () => void navigator.clipboard.writeText(link.value), "Copy"));
}

// By the second click of a double click, another move may lie under the pointer.
for (const id of ["stage", "prompt", "moves", "analysis"]) {
  part(id).addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
}

document.addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("input, select, dialog *");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = document.querySelector(`[aria-keyshortcuts="${CSS.escape(event.key)}"]`);
  if (control instanceof HTMLElement && !control.hidden) control.click();
});

settings.computer.addEventListener("change", () => go({ computer: settings.computer.value, isPaused: false }));
settings.level.addEventListener("change", () => go({ level: settings.level.value }, { redo: undone }));
settings.first.addEventListener("change", () => newGame({ first: settings.first.value === "right" ? "right" : "left" }));
settings.rule.addEventListener("change", () => newRules({ rule: settings.rule.value }));
settings.limit.addEventListener("change", () => newRules({ limit: Math.max(0, Math.trunc(Number(settings.limit.value))) }));
settings.misere.addEventListener("change", () => newRules({ misere: settings.misere.checked }));
settings.analysis.addEventListener("change", () => go({ showsAnalysis: settings.analysis.checked }, { redo: undone }));

part("position-form").addEventListener("submit", (event) => {
  event.preventDefault();
  void newRules({ position: position.value });
});
part("move-form").addEventListener("submit", (event) => {
  event.preventDefault();
  play(typedMove.value.trim(), 0, "move-problem");
  typedMove.value = "";
});
window.addEventListener("hashchange", () => go(address.read(start)));

position.value = session.game.position;
await go(session);
