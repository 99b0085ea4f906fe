// Sets up a position by clicking, and writes it as it would be typed.

import { button, find, make, prose } from "./dom.js";
import { graphEditor } from "./editor-graph.js";

/** @import { GridSketch, HeapsSketch, Sketch } from "./api" */
/**
 * @typedef {object} Editor
 * @property {string} help
 * @property {string[]} tools One is always chosen, the first to begin with.
 * @property {(tool: number, redraw: () => void) => Element} draw
 * @property {() => string} text
 */

const MOST_SIDE = 32;
const MOST_COUNTERS = 16;
/** @type {Record<string, string | undefined>} */
const LOOKS = { ".": "", x: "left", o: "right", "#": "hole" };

const dialog = find("editor", HTMLDialogElement);

/** @type {(label: string, isAllowed: boolean, action: () => void) => HTMLElement} */
const control = (label, isAllowed, action) => Object.assign(button("", action, label), { disabled: !isAllowed });

/**
 * @param {GridSketch} sketch
 * @returns {Editor}
 */
function gridEditor({ rows: texts, symbols, isStrip, isHex }) {
  const rows = texts.map((row) => [...row]);
  const blank = symbols[0]?.[0] ?? ".";
  const tools = [...symbols.slice(1), ...symbols.slice(0, 1)];
  return {
    help: "Choose what to put down, and click a square. Click it again to clear it.",
    tools: tools.map(([symbol, meaning]) => `${meaning} \`${symbol}\``),
    text: () => rows.map((row) => row.join("")).join("|"),
    draw(tool, redraw) {
      const chosen = tools[tool]?.[0] ?? blank;
      /** @type {(change: () => unknown) => () => void} */
      const then = (change) => () => void (change(), redraw());
      const lines = rows.map((row, down) => {
        const cells = row.map((symbol, across) => {
          const put = then(() => (row[across] = symbol === chosen ? blank : chosen));
          const cell = button(`cell ${LOOKS[symbol] ?? ""}`, put, symbol === "." ? "" : symbol);
          cell.ariaLabel = `row ${down + 1}, column ${across + 1}`;
          return cell;
        });
        const line = make("div", "cells", ...cells);
        if (isHex) line.style.paddingLeft = `${down * 1.3}rem`;
        return line;
      });
      const width = rows[0]?.length ?? 0;
      const sizes = make(
        "div",
        "actions",
        !isStrip && control("Add a row", rows.length < MOST_SIDE, then(() => rows.push(Array(width).fill(blank)))),
        !isStrip && control("Remove a row", rows.length > 1, then(() => rows.pop())),
        control("Add a column", width < MOST_SIDE, then(() => rows.map((row) => row.push(blank)))),
        control("Remove a column", width > 1, then(() => rows.map((row) => row.pop()))),
      );
      return make("div", "", sizes, make("div", "grid", ...lines));
    },
  };
}

/**
 * @param {HeapsSketch} sketch
 * @returns {Editor}
 */
function heapsEditor({ sizes: typed }) {
  const sizes = [...typed];
  return {
    help: "Click a counter to make it the last of its heap.",
    tools: [],
    text: () => sizes.join(","),
    draw(_, redraw) {
      /** @type {(index: number, ...replacements: string[]) => void} */
      const replace = (index, ...replacements) => void (sizes.splice(index, 1, ...replacements), redraw());
      const heaps = sizes.map((size, index) => {
        const counters = Array.from({ length: MOST_COUNTERS }, (__, before) => {
          const wanted = String(before + 1 === Number(size) ? before : before + 1);
          const counter = button(`counter ${before < Number(size) ? "full" : ""}`, () => replace(index, wanted));
          counter.ariaLabel = `heap ${index + 1}, counter ${before + 1}`;
          return counter;
        });
        const number = Object.assign(make("input", "size"), { value: size, inputMode: "numeric" });
        number.ariaLabel = `the size of heap ${index + 1}`;
        number.addEventListener("input", () => void (sizes[index] = number.value.trim()));
        return make("div", "cells", number, ...counters, button("", () => replace(index), "Remove"));
      });
      return make("div", "grid", ...heaps, make("div", "actions", button("", () => replace(sizes.length, "1"), "Add a heap")));
    },
  };
}

/** @type {(sketch: Sketch) => Editor} */
const editorOf = (sketch) =>
  sketch.kind === "grid" ? gridEditor(sketch) : sketch.kind === "heaps" ? heapsEditor(sketch) : graphEditor(sketch);

/**
 * A row of buttons, of which one is pressed.
 * @type {(labels: string[], chosen: number, choose: (index: number) => void) => HTMLElement}
 */
function choices(labels, chosen, choose) {
  const choice = labels.map((label, index) => button("", () => choose(index), ...prose(label)));
  for (const [index, element] of choice.entries()) element.ariaPressed = String(index === chosen);
  return make("div", "actions", ...(labels.length > 1 ? choice : []));
}

/**
 * @param {Sketch[]} sketches One for each position of the expression. Only one is changed at a time.
 * @param {(expression: string) => Promise<boolean>} play It says whether the expression was good.
 */
export function open(sketches, play) {
  const editors = sketches.map((sketch) => ({ ...sketch, editor: editorOf(sketch) }));
  const body = find("sketch", HTMLElement);
  let [term, tool] = [0, 0];
  const redraw = () => {
    const edited = editors[term];
    if (!edited) return;
    const { before, editor, after } = edited;
    const expression = () => before + editor.text() + after;
    const written = make("code", "written", expression());
    const drawing = editor.draw(tool, redraw);
    drawing.addEventListener("input", () => void (written.textContent = expression()));
    const focusable = () => [...body.querySelectorAll("button, [tabindex]")];
    const focused = focusable().findIndex((element) => element === document.activeElement);
    body.replaceChildren(
      choices(editors.map(({ title }) => `\`${title}\``), term, (index) => void (([term, tool] = [index, 0]), redraw())),
      make("p", "", editor.help),
      choices(editor.tools, tool, (index) => void ((tool = index), redraw())),
      drawing,
      make("p", "", "It is written ", written),
      make("div", "actions", button("primary", async () => (await play(expression())) && dialog.close(), "Play this")),
    );
    const again = focusable()[focused];
    if (again instanceof HTMLElement || again instanceof SVGElement) again.focus();
  };
  find("editor-problem", HTMLElement).replaceChildren();
  redraw();
  dialog.showModal();
}
