// The boards and the list of moves. A move is made by choosing its places, or its button.

import { button, find, make } from "./dom.js";

/** @import { Board, Move, View } from "./api" */
/** @typedef {{ term: number, name: string, element: SVGGElement }} Place */

/** A board is shown at most so many times its own size. */
const MOST_ZOOM = 2.2;
const MOST_BUTTONS = 200;
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The clicks that `move` still needs after those `picked`, or null if it does not use them all.
 * @param {Move} move
 * @param {Place[]} picked
 */
function clicksLeft(move, picked) {
  const left = [...move.clicks];
  for (const { term, name } of picked) {
    if (term !== move.term || !left.includes(name)) return null;
    left.splice(left.indexOf(name), 1);
  }
  return left;
}

/**
 * The places that any of `moves` still needs, each as its term and its name.
 * @param {Move[]} moves
 * @param {Place[]} picked
 */
function wanted(moves, picked) {
  return new Set(moves.flatMap((move) => (clicksLeft(move, picked) ?? []).map((name) => `${move.term} ${name}`)));
}

/** @param {Place} place */
function centre({ element }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Boards {
  #boards = find("boards", HTMLElement);
  #list = find("moves", HTMLElement);
  /** @type {Place[]} */ #places = [];
  /** @type {Place[]} */ #picked = [];
  /** @type {Move[]} */ #moves = [];
  /** @type {View | null} */ #view = null;
  /** @type {string | null} */ #hint = null;
  #play;

  /** @param {(name: string) => void} play */
  constructor(play) {
    this.#play = play;
    this.#boards.addEventListener("keydown", (event) => this.#onKey(event));
  }

  /**
   * @param {View} view
   * @param {"open" | "closed"} access Whether a person may move now.
   */
  show(view, access) {
    const hadFocus = [this.#boards, this.#list].some((part) => part.contains(document.activeElement));
    this.#view = view;
    this.#moves = access === "open" ? view.moves : [];
    this.#places = [];
    this.#picked = [];
    this.#hint = null;
    const figures = view.boards.map((board, term) => this.#figure(board, term, view.boards.length));
    this.#boards.replaceChildren(...figures.flatMap((it, term) => (term ? [make("span", "plus", "+"), it] : [it])));
    this.#refresh();
    if (hadFocus) (this.#open()[0]?.element ?? this.#list.querySelector("button") ?? this.#boards).focus();
  }

  /** @param {string} name */
  hint(name) {
    this.#hint = name;
    this.#picked = [];
    this.#refresh();
  }

  /**
   * @param {Board} board
   * @param {number} term
   * @param {number} count
   */
  #figure(board, term, count) {
    const caption = count > 1 && make("figcaption", "", `Term ${term + 1}`);
    if (board.svg === null) return make("figure", "", make("pre", "", board.text), caption);
    const svg = new DOMParser().parseFromString(board.svg, "image/svg+xml").documentElement;
    svg.style.width = `${(Number(svg.getAttribute("width")) * MOST_ZOOM) / 16}rem`;
    svg.role = "group";
    svg.ariaLabel = board.description;
    for (const element of svg.querySelectorAll("g")) {
      const name = board.places[Number(element.dataset.place)];
      if (!name) continue;
      const place = { term, name, element };
      element.dataset.name = name;
      element.addEventListener("click", () => this.#pick(place));
      this.#places.push(place);
    }
    return make("figure", "", svg, caption);
  }

  /** The moves that use every place picked so far. Those that use them in the same order go before others. */
  #candidates() {
    const picked = this.#picked;
    const all = this.#moves.filter((move) => clicksLeft(move, picked) !== null);
    const inOrder = all.filter((move) => picked.every(({ name }, index) => move.clicks[index] === name));
    return { all, likely: inOrder.length > 0 ? inOrder : all };
  }

  /** @param {Place} place */
  #pick(place) {
    const extended = [...this.#picked, place];
    /** @param {Place[]} picked */
    const leadsOn = (picked) => this.#moves.some((move) => clicksLeft(move, picked) !== null);
    if (leadsOn(extended)) this.#picked = extended;
    else this.#picked = !this.#picked.includes(place) && leadsOn([place]) ? [place] : [];
    const [only, ...others] = this.#candidates().likely;
    const isChosen = only && others.length === 0 && this.#picked.length > 0;
    if (isChosen && only.clicks.length === this.#picked.length) this.#play(only.name);
    else this.#refresh();
  }

  #open() {
    return this.#places.filter(({ element }) => element.classList.contains("open"));
  }

  #refresh() {
    const { all } = this.#candidates();
    const open = wanted(this.#moves, []);
    const next = this.#picked.length > 0 ? wanted(all, this.#picked) : new Set();
    for (const place of this.#places) {
      const { element, name, term } = place;
      const isPicked = this.#picked.includes(place);
      element.classList.toggle("picked", isPicked);
      element.classList.toggle("next", next.has(`${term} ${name}`));
      if (!open.has(`${term} ${name}`)) continue;
      element.classList.add("open");
      element.role = "button";
      element.ariaLabel = name;
      element.ariaPressed = String(isPicked);
      element.tabIndex = -1;
    }
    // The board is one stop for the Tab key, and the arrow keys move within it.
    const entry = this.#open()[0];
    if (entry) entry.element.tabIndex = 0;
    this.#light(null);
    const isCut = all.length > MOST_BUTTONS || (all.length > 0 && !this.#view?.isWhole);
    const refused = this.#moves.length > 0 && this.#picked.length === 0 ? (this.#view?.refused ?? []) : [];
    this.#list.replaceChildren(
      ...all.slice(0, MOST_BUTTONS).map((move) => this.#button(move)),
      ...refused.map((move) => Object.assign(this.#button(move), { disabled: true, className: "refused" })),
      isCut ? "and more, which you can type" : "",
    );
  }

  /** @param {Move} move */
  #button(move) {
    const label = move.leadsTo === null ? move.name : `${move.name}: to ${move.leadsTo}`;
    const arrival = move.arrival !== null && move.arrival > 1 && ` (arrival ${move.arrival})`;
    const element = button(move.name === this.#hint ? "hinted" : "", () => this.#play(move.name), label, arrival);
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => this.#light(move));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => this.#light(null));
    return element;
  }

  /** @param {Move | null} pointedAt Its places are lit, or else those of the hint. */
  #light(pointedAt) {
    const move = pointedAt ?? this.#moves.find(({ name }) => name === this.#hint);
    for (const { element, term, name } of this.#places) {
      element.classList.toggle("lit", move?.term === term && move.clicks.includes(name));
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const place = this.#places.find(({ element }) => element === event.target);
    const arrow = ARROWS[event.key];
    if (!place) return;
    if (arrow) this.#nearest(place, arrow)?.element.focus();
    else if (event.key === "Enter" || event.key === " ") this.#pick(place);
    else if (event.key === "Escape") {
      this.#picked = [];
      this.#refresh();
    } else return;
    event.preventDefault();
  }

  /**
   * @param {Place} from
   * @param {[number, number]} direction
   */
  #nearest(from, [right, down]) {
    const here = centre(from);
    const ahead = this.#open().flatMap((place) => {
      const { x, y } = centre(place);
      const along = (x - here.x) * right + (y - here.y) * down;
      const aside = Math.abs((x - here.x) * down - (y - here.y) * right);
      return along > 1 ? [{ place, distance: along + 2 * aside }] : [];
    });
    return ahead.toSorted((a, b) => a.distance - b.distance)[0]?.place;
  }
}
