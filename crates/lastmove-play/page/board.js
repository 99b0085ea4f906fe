// The boards and the list of moves. A move is made by choosing its places, or its button.

import * as clicks from "./clicks.js";
import { button, find, make, picture } from "./dom.js";

/** @import { Board, Move, View } from "./api" */
/** @import { Choice } from "./clicks.js" */
/** @typedef {{ term: number, name: string, element: SVGGElement }} Place */

/** A board is shown at most so many times its own size. */
const MOST_ZOOM = 2.2;
const MOST_BUTTONS = 200;
/** In pixels, for two pictures side by side. */
const LEAST_ROOM = 130;
const MORE = "and more, which you can type";
/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {Place} place */
function centre({ element }) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}

export class Boards {
  #stage = find("stage", HTMLElement);
  #boards = find("boards", HTMLElement);
  #list = find("moves", HTMLElement);
  #prompt = find("prompt", HTMLElement);
  #chooser = find("chooser", HTMLElement);
  /** @type {Place[]} */ #places = [];
  /** @type {Place[]} */ #picked = [];
  /** @type {Move[]} */ #moves = [];
  /** @type {View | null} */ #view = null;
  /** @type {string | null} */ #hint = null;
  #play;

  /** @param {(name: string, way: number) => void} play */
  constructor(play) {
    this.#play = play;
    for (const part of [this.#stage, this.#prompt]) part.addEventListener("keydown", (event) => this.#onKey(event));
    this.#boards.addEventListener("click", ({ target }) => {
      const place = this.#places.find(({ element }) => target instanceof Node && element.contains(target));
      if (place) this.#pick(place);
      else this.#letGo();
    });
  }

  /**
   * @param {View} view
   * @param {"open" | "closed"} access Whether a person may move now.
   */
  show(view, access) {
    const hadFocus = document.querySelector(":is(#stage, #prompt, #moves) :focus-visible") !== null;
    this.#view = view;
    this.#moves = access === "open" ? view.moves : [];
    this.#places = [];
    this.#hint = null;
    const figures = view.boards.map((board, term) => this.#figure(board, term, view.boards.length));
    this.#boards.replaceChildren(...figures.flatMap((it, term) => (term ? [make("span", "plus", "+"), it] : [it])));
    this.#letGo();
    if (hadFocus) (this.#open()[0]?.element ?? this.#list.querySelector("button") ?? this.#boards).focus();
  }

  /** @param {string} name */
  hint(name) {
    this.#hint = name;
    this.#letGo();
    this.#list.querySelector(".hinted")?.scrollIntoView({ block: "nearest" });
  }

  #letGo() {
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
    svg.style.maxWidth = `${(Number(svg.getAttribute("width")) * MOST_ZOOM) / 16}rem`;
    svg.style.maxHeight = `${(Number(svg.getAttribute("height")) * MOST_ZOOM) / 16}rem`;
    svg.setAttribute("role", "group");
    svg.setAttribute("aria-label", board.description ?? board.text);
    for (const element of svg.querySelectorAll("g")) {
      const name = board.places[Number(element.dataset.place)];
      if (!name) continue;
      element.dataset.name = name;
      this.#places.push({ term, name, element });
    }
    return make("figure", "", svg, caption);
  }

  /** @param {Place} place A place that does not go on from those picked begins another move, if it can. */
  #pick(place) {
    /** @param {Place[]} picked */
    const leadsOn = (picked) => clicks.after(this.#moves, picked).possible.length > 0;
    const extended = [...this.#picked, place];
    if (leadsOn(extended)) this.#picked = extended;
    else this.#picked = !this.#picked.includes(place) && leadsOn([place]) ? [place] : [];
    const { decided } = clicks.after(this.#moves, this.#picked);
    this.#refresh();
    if (decided) this.#play(decided.move.name, decided.way);
  }

  #open() {
    return this.#places.filter(({ element }) => element.classList.contains("open"));
  }

  #refresh() {
    const first = clicks.after(this.#moves, []).next;
    const { possible, complete, next, decided } = clicks.after(this.#moves, this.#picked);
    for (const place of this.#places) {
      const { element, name } = place;
      const key = clicks.keyOf(place);
      const isPicked = this.#picked.includes(place);
      const isOpen = isPicked || first.has(key) || next.has(key);
      element.classList.toggle("picked", isPicked);
      element.classList.toggle("next", this.#picked.length > 0 && next.has(key));
      element.classList.toggle("open", isOpen);
      const attributes = { role: "button", "aria-label": name, "aria-pressed": String(isPicked), tabindex: "-1" };
      for (const [attribute, value] of Object.entries(attributes)) {
        if (isOpen) element.setAttribute(attribute, value);
        else element.removeAttribute(attribute);
      }
    }
    // The board is one stop for the Tab key, and the arrow keys move within it.
    this.#open()[0]?.element.setAttribute("tabindex", "0");
    this.#light(null);
    this.#ask(decided ? [] : complete, this.#picked.length > 0 && next.size > 0);
    const isCut = possible.length > MOST_BUTTONS || (possible.length > 0 && !this.#view?.isWhole);
    const refused = this.#picked.length === 0 ? (this.#view?.refused ?? []) : [];
    this.#list.replaceChildren(
      ...possible.slice(0, MOST_BUTTONS).map((move) => this.#listed(move)),
      ...refused.map((move) => Object.assign(this.#listed(move), { disabled: true, className: "refused" })),
      isCut ? MORE : "",
    );
  }

  /**
   * Says what the move still needs: a choice beside the last place picked, or more places.
   * @param {Choice[]} complete
   * @param {boolean} canGoOn
   */
  #ask(complete, canGoOn) {
    const last = this.#picked.at(-1);
    /** @type {(choice: Choice, prefix: string) => HTMLElement} */
    const offer = ({ move, way }, prefix) => this.#button(move, way, prefix + (move.ways[way]?.answer ?? move.label));
    const isStop = canGoOn && complete.length === 1;
    const stops = isStop ? complete.map((choice) => offer(choice, "Stop here: ")) : [];
    this.#prompt.replaceChildren(...(canGoOn ? [`Now click a marked place${isStop ? ", or" : "."}`, ...stops] : []));
    this.#chooser.hidden = isStop || complete.length === 0;
    const offers = this.#chooser.hidden ? [] : complete.slice(0, MOST_BUTTONS).map((choice) => offer(choice, ""));
    this.#chooser.replaceChildren(...offers, complete.length > MOST_BUTTONS ? MORE : "");
    if (!last || this.#chooser.hidden) return;
    const stage = this.#stage.getBoundingClientRect();
    // Pictures are compared with the whole board, so they go beside it if there is room.
    const board = last.element.ownerSVGElement?.querySelector("rect")?.getBoundingClientRect() ?? stage;
    const hasRoom = Math.max(board.left - stage.left, stage.right - board.right) > LEAST_ROOM;
    const place = hasRoom && this.#chooser.querySelector("img") ? board : last.element.getBoundingClientRect();
    const [onLeft, onRight] = [place.left - stage.left, stage.right - place.right];
    const { style } = this.#chooser;
    style.maxWidth = `${Math.max(onLeft, onRight, LEAST_ROOM) - 6}px`;
    style.left = "0";
    const { offsetWidth: width, offsetHeight: height } = this.#chooser;
    style.left = `${width + 6 <= onRight ? stage.width - onRight + 6 : Math.max(0, onLeft - width - 6)}px`;
    style.top = `${Math.max(0, Math.min(place.top - stage.top, stage.height - height))}px`;
    if (last.element.matches(":focus-visible")) offers[0]?.focus();
  }

  /** @param {Move} move */
  #listed(move) {
    const arrival = move.arrival !== null && move.arrival > 1 ? ` (arrival ${move.arrival})` : "";
    // A picture stands for a move only where it has no other name than its answer, as a tile has.
    const [way] = move.ways;
    return this.#button(move, way?.svg && !move.name.endsWith(way.answer ?? "") ? null : 0, move.label + arrival);
  }

  /**
   * @param {Move} move
   * @param {number | null} way With null it is the first, and has no picture.
   * @param {string} label
   */
  #button(move, way, label) {
    const svg = way === null ? null : move.ways[way]?.svg;
    const className = `${move.name === this.#hint ? "hinted" : ""} ${svg ? "pictured" : ""}`.trim();
    const element = button(className, () => this.#play(move.name, way ?? 0), svg ? picture(svg, label) : label);
    element.dataset.move = move.name;
    if (svg) element.title = label;
    for (const type of ["pointerenter", "focus"]) element.addEventListener(type, () => this.#light(move, way ?? 0));
    for (const type of ["pointerleave", "blur"]) element.addEventListener(type, () => this.#light(null));
    return element;
  }

  /** @param {Move | null} pointedAt Its places are lit, or else those of the hint. */
  #light(pointedAt, way = 0) {
    const move = pointedAt ?? this.#moves.find(({ name }) => name === this.#hint);
    const names = move?.ways[way]?.stages.flat() ?? [];
    for (const { element, term, name } of this.#places) {
      element.classList.toggle("lit", move?.term === term && names.includes(name));
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const place = this.#places.find(({ element }) => element === event.target);
    const arrow = ARROWS[event.key];
    if (event.key === "Escape") {
      const [first] = this.#picked;
      this.#letGo();
      first?.element.focus();
    } else if (place && arrow) this.#nearest(place, arrow)?.element.focus();
    else if (place && (event.key === "Enter" || event.key === " ") && !event.repeat) this.#pick(place);
    else return;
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
