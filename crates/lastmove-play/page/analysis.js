// The analysis of a position: its value, each player's moves with theirs, and why.

import { button, make, picture, player, prose } from "./dom.js";

/** @import { Analysis, Option, Played, View, Worth } from "./api" */

const VERDICTS = { win: "✓ wins", draw: "= draws", loss: "✗ loses" };
const PUZZLE_VERDICTS = { win: "✓ leads to a solution", draw: "✗ a dead end", loss: "✗ a dead end" };
/** A longer sentence is folded away after so many characters. */
const LONGEST_SENTENCE = 160;

/** @type {(summary: string, whole: Node | string) => HTMLElement} */
const fold = (summary, whole) => make("details", "", make("summary", "", summary), whole);

/** @param {string} text */
const sentence = (text) => (text.length > LONGEST_SENTENCE ? fold(`${text.slice(0, 60)}…`, text) : make("p", "", text));

/** @param {Worth} worth A card has no room to unfold it. Stepping into the move shows it whole. */
const brief = ({ text, summary }) => (summary === null ? make("strong", "", make("code", "", text)) : make("span", "", summary));

/**
 * @param {Option} option
 * @param {View} view
 * @param {() => void} stepInto
 */
function card(option, view, stepInto) {
  const { name, text, svg, verdict, worth, note, arrival } = option;
  return button(
    `card ${verdict ?? ""}`,
    stepInto,
    make("code", "", name),
    svg === null ? !name.endsWith(`to ${text}`) && text !== name && make("code", "aside", text) : picture(svg, text ?? name),
    worth !== null && brief(worth),
    make("span", "verdict", verdict === null ? "not known yet" : (view.isPuzzle ? PUZZLE_VERDICTS : VERDICTS)[verdict]),
    arrival !== null && make("span", "aside", `arrival ${arrival}`),
    note !== null && make("span", "reason", note),
  );
}

/** @param {HTMLImageElement} image If it is too wide, its middle is shown first. */
function scroller(image) {
  const box = make("div", "figure", image);
  box.tabIndex = 0;
  image.addEventListener("load", () => box.scrollTo((box.scrollWidth - box.clientWidth) / 2, 0));
  return box;
}

/** @type {(reason: string, again: () => void) => HTMLElement} */
export const unfinished = (reason, again) => make("p", "stopped", ...prose(reason), " ", button("", again, "Analyse again"));

/**
 * A row for each part, and a column for each power of two.
 * @type {(all: Analysis["parts"], rows: NonNullable<Analysis["nimSum"]>) => HTMLElement}
 */
function nimSumTable(all, rows) {
  const powers = [...(rows[0]?.binary ?? "")].map((_, index) => String(1n << BigInt(index))).toReversed();
  const head = make("tr", "", ...["Part", "Nim value", ...powers].map((title) => make("th", "", title)));
  const body = rows.map(({ number, binary }, index) => {
    const part = all[index];
    const name = part ? (part.name ?? (part.svg === null ? part.text : picture(part.svg, part.text))) : "nim-sum";
    return make("tr", "", make("th", "", name), ...[number, ...binary].map((cell) => make("td", "", cell)));
  });
  return make("div", "figure", make("table", "nim-sum", head, ...body));
}

/** @param {Analysis} analysis */
function parts({ parts: all, addition, nimSum }) {
  if (addition === null) return [];
  const heading = make("h3", "", "The parts, and how they add");
  if (nimSum !== null) {
    const note = make("p", "aside", "Write each part's nim value in binary, and add each column without carrying.");
    return [heading, note, nimSumTable(all, nimSum)];
  }
  const cards = all.map(({ text, svg, worth }) =>
    make("div", "card", svg === null ? make("code", "aside", text) : picture(svg, text), brief(worth)),
  );
  const sum = addition.length > LONGEST_SENTENCE ? fold("The sum, written out", addition) : addition;
  return [heading, make("div", "cards", ...cards), make("div", "addition", sum)];
}

/**
 * @param {Analysis} analysis
 * @param {View} view
 * @param {(move: Played) => void} stepInto
 * @param {() => void} goOn
 * @returns {Node[]}
 */
export function render(analysis, view, stepInto, goOn) {
  const { worth, worthIs, outcome, prospects, sides, steps, figures, stopped } = analysis;
  const summary = make(
    "div",
    "summary",
    worth !== null && worth.summary === null && make("span", "", worthIs === "Margin" ? `${view.names[view.mover]}'s margin ` : `${worthIs} `, make("code", "worth", worth.text)),
    worth !== null && worth.summary !== null && fold(`${worthIs}: ${worth.summary}`, make("code", "", worth.text)),
    outcome !== null && make("span", "", "Outcome ", make("strong", "", outcome)),
  );
  const viewpoint = { Label: ", labelled for the opponent", Margin: ", with the margin that each gets" }[worthIs];
  const moves = sides.flatMap(({ player: by, options, isWhole }) => [
    view.isPuzzle
      ? make("h3", "", options.length > 0 && "The moves")
      : make("h3", "", player(view, by), options.length > 0 ? `'s moves${viewpoint ?? ""}` : " has no move"),
    make("div", "cards", ...options.map((option) => card(option, view, () => stepInto({ by, name: option.name, way: 0 })))),
    make("p", "aside", !isWhole && "There are more moves than can be listed."),
  ]);
  return [
    summary,
    ...prospects.map(sentence),
    ...(stopped === null ? [] : [unfinished(`The analysis is unfinished: ${stopped}.`, goOn)]),
    ...parts(analysis),
    ...moves,
    ...(steps.length > 0 ? [make("h3", "", "From the moves to the value")] : []),
    ...steps.map(sentence),
    ...figures.flatMap(({ title, caption, svg }) => [
      make("h3", "", title),
      make("p", "aside", caption),
      scroller(picture(svg, title)),
    ]),
  ];
}
