// Setting up a position by clicking.

import assert from "node:assert/strict";
import { BY_HAND, onEachHost, photograph, press, shows } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
async function pressEach(page, ...names) {
  for (const name of names) await press(page, name);
}

/** @type {(page: Page, expression: string) => Promise<void>} */
async function gives(page, expression) {
  await press(page, "Play this");
  await page.locator("#editor").waitFor({ state: "hidden" });
  assert.equal(await page.inputValue("#position"), expression);
}

onEachHost("holes, pieces and counters are set by clicking", async (visit) => {
  const page = await visit({ position: "nim(2,3) + domineering(2x2) - clobber(1x2)", ...BY_HAND });
  await pressEach(page, "Edit", "heap 1, counter 5", "Add a heap");
  await photograph(page, "edit-heaps");
  await gives(page, "nim(5,3,1) + domineering(2x2) - clobber(1x2)");
  await pressEach(page, "Edit", "domineering(2x2)", "Add a column", "row 1, column 3");
  await gives(page, "nim(5,3,1) + domineering(..#|...) - clobber(1x2)");
  await pressEach(page, "Edit", "clobber(1x2)", "Add a row", "Right o", "row 2, column 1", "row 1, column 2");
  await photograph(page, "edit-grid");
  await gives(page, "nim(5,3,1) + domineering(..#|...) - clobber(x.|o.)");

  await visit({ position: "quixo(3x3)", ...BY_HAND });
  await pressEach(page, "Edit", "Add a row", "Play this");
  await shows(page, "#editor-problem", "square");
});

onEachHost("graphs and Hackenbush pictures are drawn by clicking", async (visit) => {
  const page = await visit({ position: "col(..L;0-1,1-2)", ...BY_HAND });
  const paper = (/** @type {number} */ x, /** @type {number} */ y) => page.locator(".paper").click({ position: { x, y } });
  await pressEach(page, "Edit", "vertex 0", "vertex 2", "vertex 1");
  await paper(360, 60);
  await pressEach(page, "Right", "vertex 3");
  await photograph(page, "edit-graph");
  await pressEach(page, "Erase", "vertex 0");
  await gives(page, "col(.xo;0-1,0-2)");

  await visit({ position: "hackenbush(L)", ...BY_HAND });
  await pressEach(page, "Edit", "Right R", "vertex 1");
  await paper(420, 200);
  await pressEach(page, "Green G", "the ground");
  await photograph(page, "edit-hackenbush");
  await gives(page, "hackenbush(0L1,1R2,0G2)");

  await visit({ position: "geography(0>1,1>2;0;edge)", ...BY_HAND });
  await pressEach(page, "Edit", "vertex 2", "vertex 1", "Token", "vertex 2");
  await gives(page, "geography(3;0>1,1>2,2>1;2;edge)");
}, { inFirefox: true });

onEachHost("every ruleset's editor gives back the game that it was given", async (visit, host) => {
  const page = await visit({ position: "nim(1)", ...BY_HAND });
  await press(page, "Games");
  await shows(page, "#gallery .card", "nim");
  const examples = await page.locator("#gallery strong").allInnerTexts();
  await press(page, "Close");
  const moves = () => page.locator("#moves button").allInnerTexts();
  let edited = 0;
  for (const position of examples.filter((_, index) => index % 2 === Number(host === "site"))) {
    await visit({ position, ...BY_HAND });
    if (await page.locator("#edit").isHidden()) continue;
    const before = await moves();
    await press(page, "Edit");
    await page.locator("#editor").waitFor();
    await gives(page, await page.innerText(".written"));
    assert.deepEqual((await moves()).toSorted(), before.toSorted(), position);
    edited += 1;
  }
  assert.ok(edited > 15);
});
