// The rulesets, each with its rules and an example to play.

import { button, find, make, picture, prose } from "./dom.js";

/** @import { Ruleset } from "./api" */

const dialog = find("gallery", HTMLDialogElement);
const search = find("search", HTMLInputElement);
const list = find("rulesets", HTMLElement);

/** @param {string} text Letter case, accents and punctuation do not matter in a search. */
const plain = (text) => text.toLowerCase().normalize("NFD").replaceAll(/[^a-z0-9 ]/g, "");

/**
 * @param {Ruleset[]} rulesets
 * @param {(position: string) => void} choose
 */
export function open(rulesets, choose) {
  /** @param {Ruleset} ruleset */
  const card = ({ example, svg, rules, arguments: written }) =>
    button(
      "card",
      () => {
        dialog.close();
        choose(example);
      },
      svg !== null && picture(svg, ""),
      make("strong", "", make("code", "", example)),
      make("span", "", ...prose(rules)),
      make("span", "aside", ...prose(written)),
    );
  const show = () => {
    const words = plain(search.value).split(" ");
    const byName = rulesets.filter(({ name }) => words.join("").length > 2 && plain(name).includes(words.join("")));
    const byWords = rulesets.filter((it) => words.every((word) => plain(`${it.name} ${it.topic} ${it.rules}`).includes(word)));
    const found = byName.length > 0 && words.length > 1 ? byName : byWords;
    const sections = [...new Set(found.map(({ topic }) => topic))].flatMap((topic) => [
      make("h3", "", topic),
      make("div", "cards", ...found.filter((ruleset) => ruleset.topic === topic).map(card)),
    ]);
    list.replaceChildren(...(found.length > 0 ? sections : [make("p", "", "No game has these words.")]));
  };
  search.value = "";
  const listening = new AbortController();
  search.addEventListener("input", show, { signal: listening.signal });
  dialog.addEventListener("close", () => listening.abort(), { once: true });
  show();
  dialog.showModal();
}
