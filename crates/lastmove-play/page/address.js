// Keeps the session in the address, after its `#`, so that a reload or a copy shows the same position.

/** @import { Played, Session, Start } from "./api" */

/** A move is its player's initial, its way unless that is the first, and its name: `La1-a2`, or `L(1)a=4`. */
const MOVE = /^(?<by>.)(?:\((?<way>\d{1,6})\))?(?<name>.*)$/s;

/**
 * @param {string} text
 * @returns {Played}
 */
function readMove(text) {
  const { by, way = "0", name = "" } = MOVE.exec(text)?.groups ?? {};
  return { by: by === "R" ? "right" : "left", way: Number(way), name };
}

/** @param {Played} move */
const moveText = ({ by, way, name }) =>
  `${by === "left" ? "L" : "R"}${way > 0 || name.startsWith("(") ? `(${way})` : ""}${name}`;

/**
 * @param {Start} start What the program asked for, which holds wherever the address is silent.
 * @returns {Session}
 */
export function read(start) {
  const fields = new URLSearchParams(location.hash.slice(1));
  const game = {
    position: fields.get("position") ?? start.game.position,
    misere: fields.has("misere") ? fields.get("misere") === "yes" : start.game.misere,
    rule: fields.get("rule") ?? start.game.rule,
    limit: Number(fields.get("limit") ?? start.game.limit),
  };
  const isExercise = fields.get("exercise") === "yes";
  return {
    game,
    moves: fields.getAll("move").map(readMove),
    first: (fields.get("first") ?? start.first) === "right" ? "right" : "left",
    computer: fields.get("computer") ?? start.computer,
    level: fields.get("level") ?? start.level,
    showsAnalysis: !isExercise && fields.get("analysis") !== "no",
    isExercise,
    isPaused: fields.has("paused"),
  };
}

/**
 * It has every setting, so that it means the same to a program that was started with others.
 * @param {Session} session
 */
export function of({ game, first, computer, level, moves, showsAnalysis, isExercise, isPaused }) {
  const fields = new URLSearchParams(game.position ? { position: game.position } : {});
  fields.set("computer", computer);
  fields.set("level", level);
  fields.set("first", first);
  fields.set("misere", game.misere ? "yes" : "no");
  fields.set("rule", game.rule);
  if (game.rule !== "none") fields.set("limit", String(game.limit));
  if (isExercise) fields.set("exercise", "yes");
  else if (!showsAnalysis) fields.set("analysis", "no");
  if (isPaused) fields.set("paused", "yes");
  for (const move of moves) fields.append("move", moveText(move));
  return new URL(`#${fields}`, location.href).href;
}

/**
 * @param {Session} session
 * @param {boolean} isNewGame A new game gets an entry in the browser's history, so Back returns to the one before.
 */
export function write(session, isNewGame) {
  const address = of(session);
  if (isNewGame && address !== location.href) history.pushState(null, "", address);
  else history.replaceState(null, "", address);
}
