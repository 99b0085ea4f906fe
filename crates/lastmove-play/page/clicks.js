// Which moves the places that have been picked can still become.

/** @import { Move, Way } from "./api" */
/** @typedef {{ term: number, name: string }} Spot */
/** @typedef {{ move: Move, way: number }} Choice */

/**
 * The places that may follow those `picked`, of which there are none once the way is complete. It is null if the way
 * does not begin so.
 * @param {Way} way
 * @param {string[]} picked
 */
function nextPlaces({ stages }, picked) {
  let rest = picked;
  for (const stage of stages) {
    const left = [...stage];
    for (const name of rest.slice(0, stage.length)) {
      if (!left.includes(name)) return null;
      left.splice(left.indexOf(name), 1);
    }
    if (left.length > 0) return left;
    rest = rest.slice(stage.length);
  }
  return rest.length === 0 ? [] : null;
}

/** @param {Spot} spot */
export const keyOf = ({ term, name }) => `${term} ${name}`;

/**
 * @param {Move[]} moves
 * @param {Spot[]} picked
 */
export function after(moves, picked) {
  const names = picked.map(({ name }) => name);
  /** @type {Choice[]} The moves that need no more clicks. */
  const complete = [];
  /** @type {Set<string>} The keys of the places that may be clicked next. */
  const next = new Set();
  const possible = moves.filter((move) => {
    if (picked.some(({ term }) => term !== move.term)) return false;
    const follow = move.ways.map((way) => nextPlaces(way, names));
    for (const name of follow.flatMap((places) => places ?? [])) next.add(keyOf({ term: move.term, name }));
    const way = follow.findIndex((places) => places?.length === 0);
    if (way >= 0) complete.push({ move, way });
    return picked.length === 0 || follow.some((places) => places !== null);
  });
  const [only, ...others] = complete;
  const isDecided = only && others.length === 0 && next.size === 0 && only.move.ways[only.way]?.answer === null;
  return { possible, complete, next, decided: isDecided ? only : null };
}
