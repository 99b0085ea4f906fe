// The state of a game in words: whose turn it is, and the moves so far.

import { badge, button, make, player } from "./dom.js";

/** @import { Reply, Seat, Turn, View } from "./api" */

const HINTS = { win: "You can win: play", draw: "You can draw: play", loss: "Every move loses, but you could try" };

/**
 * @param {View} view
 * @param {Seat | null} computer
 */
function standing(view, computer) {
  const { winner, mover, starter } = view;
  if (view.isPuzzle) return [winner === null ? "Your move" : winner === starter ? "Solved" : "Not solved: no move is left"];
  const seat = winner ?? mover;
  if (seat === "draw") return ["It is a draw"];
  const who = computer === null ? "" : seat === computer ? " (the computer)" : " (you)";
  const isAgain = view.history.at(-1)?.hasExtraTurn;
  return [player(view, seat), who, winner ? " wins" : isAgain ? " to move again" : " to move"];
}

/** @type {(view: View, computer: Seat | null) => (Node | string)[]} */
export function status(view, computer) {
  const facts = [view.score, view.repeats].map((fact) => fact !== null && ` · ${fact}`);
  return [...standing(view, computer), make("span", "aside", ...facts)];
}

/** @param {Turn} turn */
function withEffects({ name, gain, hasExtraTurn }) {
  const effects = [gain !== 0 && `${gain > 0 ? "+" : ""}${gain}`, hasExtraTurn && "extra turn"].filter(Boolean);
  return effects.length > 0 ? `${name} (${effects.join(", ")})` : name;
}

/**
 * What the computer has played since the person last moved.
 * @type {(view: View, computer: Seat | null) => string}
 */
export function computersMoves({ history }, computer) {
  const own = history.slice(history.findLastIndex(({ by }) => by !== computer) + 1);
  return own.length > 0 ? `The computer played ${own.map(withEffects).join(", then ")}.` : "";
}

/** @type {(view: View, reply: Reply) => string} */
export function hint({ isPuzzle }, { label, verdict, doubt }) {
  if (verdict === null) return `You could try ${label}. It is a guess: ${doubt}.`;
  if (isPuzzle) return verdict === "win" ? `It can be solved: play ${label}.` : "It cannot be solved from here.";
  return `${HINTS[verdict]} ${label}.`;
}

/**
 * A button for each move, with those that were undone last.
 * @param {View} view
 * @param {Turn[]} undone
 * @param {(count: number) => void} goTo
 */
export function moveButtons(view, undone, goTo) {
  const played = view.history.length;
  return [...view.history, ...undone].map((turn, index) => {
    const mover = !view.isPuzzle && badge(view, turn.by);
    const step = button(index < played ? "" : "undone", () => goTo(index + 1), mover, withEffects(turn));
    step.ariaLabel = `${view.names[turn.by]}: ${withEffects(turn)}`;
    if (index + 1 === played) step.ariaCurrent = "step";
    return step;
  });
}
