// The rulesets, each with its rules and an example to play.

import { button, find, make, picture } from "./dom.js";

/** @import { Ruleset } from "./api" */

/**
 * @param {Ruleset[]} rulesets
 * @param {(position: string) => void} choose
 */
export function setUp(rulesets, choose) {
  const dialog = find("gallery", HTMLDialogElement);
  /** @param {Ruleset} ruleset */
  const card = (ruleset) =>
    button(
      "card",
      () => {
        dialog.close();
        choose(ruleset.example);
      },
      ruleset.svg !== null && picture(ruleset.svg, ""),
      make("strong", "", make("code", "", ruleset.example)),
      make("span", "", ruleset.rules),
      make("span", "aside", ruleset.arguments),
    );
  const kinds = new Set(rulesets.map(({ kind }) => kind));
  const sections = [...kinds].flatMap((kind) => [
    make("h3", "", kind),
    make("div", "cards", ...rulesets.filter((ruleset) => ruleset.kind === kind).map(card)),
  ]);
  find("rulesets", HTMLElement).replaceChildren(...sections);
  find("open-gallery", HTMLElement).addEventListener("click", () => dialog.showModal());
}

/** @param {string} name Letter case and underscores do not matter in it. */
const plain = (name) => name.toLowerCase().replaceAll("_", "");

/**
 * The rules of each ruleset that an expression names.
 * @param {Ruleset[]} rulesets
 * @param {string} expression
 */
export function rulesIn(rulesets, expression) {
  const words = new Set(plain(expression).match(/[a-z][a-z0-9]*/g));
  const named = rulesets.filter(({ name }) => words.has(plain(name)));
  return named.map(({ name, rules }) => (named.length > 1 ? `${name}: ${rules}` : rules)).join(" ");
}
