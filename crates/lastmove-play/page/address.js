// Keeps the session in the address, after its `#`, so that a reload or a copy shows the same position.

/** @import { Played, Session, Start } from "./api" */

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
  /** @type {Played[]} */
  const moves = fields.getAll("move").map((move) => ({ by: move[0] === "R" ? "right" : "left", name: move.slice(1) }));
  return {
    game,
    moves,
    first: (fields.get("first") ?? start.first) === "right" ? "right" : "left",
    computer: fields.get("computer") ?? start.computer,
    level: fields.get("level") ?? start.level,
    showsAnalysis: fields.get("analysis") !== "no",
    isPaused: fields.has("paused"),
  };
}

/**
 * Writes every setting, so that the address means the same to a program that was started with others.
 * @param {Session} session
 */
export function write({ game, first, computer, level, moves, showsAnalysis, isPaused }) {
  const fields = new URLSearchParams(game.position ? { position: game.position } : {});
  fields.set("computer", computer);
  fields.set("level", level);
  fields.set("first", first);
  fields.set("misere", game.misere ? "yes" : "no");
  fields.set("rule", game.rule);
  if (game.rule !== "none") fields.set("limit", String(game.limit));
  if (!showsAnalysis) fields.set("analysis", "no");
  if (isPaused) fields.set("paused", "yes");
  for (const { by, name } of moves) fields.append("move", `${by === "left" ? "L" : "R"}${name}`);
  history.replaceState(null, "", `#${fields}`);
}
