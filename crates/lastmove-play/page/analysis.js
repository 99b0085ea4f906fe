// The analysis of a position: its value, each player's moves with theirs, and why.

import { button, make, picture, player } from "./dom.js";

/** @import { Analysis, Option, Played, View } from "./api" */

const VERDICTS = { win: "✓ wins", draw: "= draws", loss: "✗ loses" };

/**
 * @param {Option} option
 * @param {() => void} stepInto
 */
function card(option, stepInto) {
  const { name, text, svg, verdict, worth, note, arrival } = option;
  return button(
    `card ${verdict ?? ""}`,
    stepInto,
    make("code", "", name),
    svg === null ? text !== name && make("code", "aside", text) : picture(svg, text ?? name),
    worth !== null && make("strong", "", make("code", "", worth)),
    make("span", "verdict", verdict === null ? "not known yet" : VERDICTS[verdict]),
    arrival !== null && make("span", "aside", `arrival ${arrival}`),
    note !== null && make("span", "aside", note),
  );
}

/** @param {HTMLImageElement} image If it is too wide, its middle is shown first. */
function scroller(image) {
  const box = make("div", "figure", image);
  box.tabIndex = 0;
  image.addEventListener("load", () => box.scrollTo((box.scrollWidth - box.clientWidth) / 2, 0));
  return box;
}

/** @param {Analysis} analysis */
function parts({ parts: all, addition, nimSum }) {
  if (addition === null) return [];
  const heading = make("h3", "", "The parts, and how they add");
  if (nimSum !== null) {
    const rows = nimSum.map(({ number, binary }, index) =>
      make("tr", "", ...[all[index]?.text ?? "nim-sum", number, binary].map((cell) => make("td", "", cell))),
    );
    const note = make("p", "aside", "Write each part's nim value in binary, and add each column without carrying.");
    return [heading, note, make("table", "nim-sum", ...rows)];
  }
  const cards = all.map(({ text, svg, worth }) =>
    make("div", "card", svg === null ? make("code", "aside", text) : picture(svg, text), make("code", "", worth)),
  );
  return [heading, make("div", "cards", ...cards), make("p", "addition", make("code", "", addition))];
}

/**
 * @param {Analysis} analysis
 * @param {View} view
 * @param {(move: Played) => void} stepInto
 * @returns {Node[]}
 */
export function render(analysis, view, stepInto) {
  const { worth, worthIs, outcome, prospects, sides, steps, figures, stopped } = analysis;
  const summary = make(
    "div",
    "summary",
    worth !== null && make("span", "", `${worthIs} `, make("code", "worth", worth)),
    outcome !== null && make("span", "", "Outcome ", make("strong", "", outcome)),
  );
  const viewpoint = { Label: ", labelled for the opponent", Margin: ", with the margin that each gets" }[worthIs];
  const moves = sides.flatMap(({ player: by, options, isWhole }) => [
    make("h3", "", player(view, by), options.length > 0 ? `'s moves${viewpoint ?? ""}` : " has no move"),
    make("div", "cards", ...options.map((option) => card(option, () => stepInto({ by, name: option.name })))),
    make("p", "aside", !isWhole && "There are more moves than can be listed."),
  ]);
  return [
    summary,
    ...prospects.map((sentence) => make("p", "", sentence)),
    ...(stopped === null ? [] : [make("p", "stopped", `The analysis is unfinished: ${stopped}.`)]),
    ...parts(analysis),
    ...moves,
    ...(steps.length > 0 ? [make("h3", "", "From the moves to the value")] : []),
    ...steps.map((sentence) => make("p", "", sentence)),
    ...figures.flatMap(({ title, caption, svg }) => [
      make("h3", "", title),
      make("p", "aside", caption),
      scroller(picture(svg, title)),
    ]),
  ];
}
