// Making moves on the boards, and what the boards then show.

import assert from "node:assert/strict";
import { BY_HAND, click, onEachHost, photograph, place, played, press, settles, shows, typeMove } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @type {(page: Page, ...moves: string[]) => Promise<void>} */
async function hasPlayed(page, ...moves) {
  await page.locator("#history button").nth(moves.length - 1).waitFor();
  assert.deepEqual(await played(page), moves);
}

/**
 * Runs in the page. It clicks each way of each move from the present position, and takes the move back.
 * @param {number} ply The moves so far.
 * @returns {Promise<string[]>} What went wrong.
 */
async function clickEveryMove(ply) {
  // oxlint-disable consistent-function-scoping -- Only this function is sent to the page.
  /** @type {typeof import("../../../crates/lastmove-play/page/engine.js")} */
  const engine = await import(new URL("engine.js", location.href).href);
  /** @type {typeof import("../../../crates/lastmove-play/page/address.js")} */
  const address = await import(new URL("address.js", location.href).href);
  const start = await engine.ask("start", {}, () => {});
  const { moves } = await engine.ask("view", address.read(start), () => {});
  /** @param {Element | null | undefined} element */
  const activate = async (element) => {
    element?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    while (document.body.ariaBusy === "true") {
      await new Promise((resume) => new MutationObserver((_, own) => resume(own.disconnect())).observe(document.body, { attributes: true }));
    }
  };
  /** @param {string} name */
  const offered = (name) => document.querySelector(`:is(#chooser, #prompt) [data-move="${CSS.escape(name)}"]`);
  const faults = [];
  for (const { name, ways } of moves) {
    if (ways.length === 0) faults.push(`${name} cannot be clicked`);
    for (const [index, { stages }] of ways.entries()) {
      for (const spot of stages.flat()) await activate(document.querySelector(`#boards g.open[data-name="${CSS.escape(spot)}"]`));
      await activate(offered(name));
      const made = address.read(start).moves.slice(ply);
      if (made.length !== 1 || made[0]?.name !== name || made[0].way !== index) return [`${name} by ${stages} gave ${JSON.stringify(made)}`];
      await activate(document.querySelector("#undo"));
    }
  }
  return faults;
}

onEachHost("in every ruleset, each move is made by its clicks", async (visit, host) => {
  const page = await visit({ position: "nim(1)", ...BY_HAND });
  await press(page, "Games");
  await shows(page, "#gallery .card", "nim");
  const examples = await page.locator("#gallery strong").allInnerTexts();
  await press(page, "Close");
  assert.ok(examples.length > 60);
  // One host has the start, and the other a position in play.
  for (const position of examples) {
    await visit({ position, ...BY_HAND });
    if (host === "server") await page.locator("#moves button").last().click();
    await settles(page);
    assert.deepEqual(await page.evaluate(clickEveryMove, Number(host === "server")), [], position);
  }
});

onEachHost("the order of clicks says which move is meant", async (visit) => {
  const page = await visit({ position: "quixo(3x3)", ...BY_HAND });
  await click(page, "c1", "a1");
  await hasPlayed(page, "Lc1-a1");
  await visit({ position: "konane(.o.ox)", ...BY_HAND });
  await click(page, "e1", "a1");
  await shows(page, "#status", "Left wins");
}, { inFirefox: true });

onEachHost("where clicks are not enough, the board asks", async (visit) => {
  const page = await visit({ position: "wythoff(3,5)", ...BY_HAND });
  await click(page, "a=1");
  await shows(page, "#prompt", "Now click a marked place, or");
  assert.deepEqual(await played(page), []);
  await photograph(page, "ask-wythoff");
  await click(page, "b=3");
  await hasPlayed(page, "La=1,b=3");
  await click(page, "a=0");
  await press(page, "Stop here: a=0");
  await hasPlayed(page, "La=1,b=3", "Ra=0");

  await visit({ position: "atropos(4)", ...BY_HAND });
  await click(page, "b2");
  await photograph(page, "ask-atropos");
  await press(page, "Yellow");
  await hasPlayed(page, "Lb2=Y");

  await visit({ position: "tsuro(3x3;0,8)", ...BY_HAND });
  await page.locator("#boards g.open").click({ force: true });
  assert.ok((await page.locator("#chooser img").count()) > 30);
  await photograph(page, "ask-tsuro");
}, { inFirefox: true });

onEachHost("Kayles shows the gap where it was made, and the address keeps it", async (visit) => {
  const page = await visit({ position: "kayles(5)", ...BY_HAND });
  const across = async (/** @type {string} */ name) => Math.round((await place(page, name).boundingBox())?.x ?? -1);
  const [second, fifth] = [await across("a=1"), await across("a=4")];
  await click(page, "a=0");
  await press(page, "Stop here: a=4");
  await hasPlayed(page, "L(1)a=4");
  await page.reload();
  await hasPlayed(page, "L(1)a=4");
  assert.ok(Math.abs((await across("a=0")) - second) < 9 && Math.abs((await across("a=3")) - fifth) < 9);
});

onEachHost("a double click is one move", async (visit) => {
  const page = await visit({ position: "connect_four(4x5)", ...BY_HAND });
  await place(page, "3").dblclick({ delay: 150, force: true });
  await settles(page);
  await hasPlayed(page, "L3");
  await page.locator("#moves button").first().dblclick({ delay: 150 });
  await settles(page);
  await hasPlayed(page, "L3", "R1");
});

onEachHost("picked, next and hinted squares each have a fill of their own", async (visit) => {
  const page = await visit("domineering(3x3)");
  const fill = (/** @type {string} */ selector) =>
    page.locator(`#boards ${selector} > polygon`).first().evaluate((square) => getComputedStyle(square).fill);
  const plain = await fill("g.open");
  await press(page, "Hint");
  const hinted = await fill("g.lit");
  await click(page, "a1");
  await page.mouse.move(0, 0);
  assert.equal(new Set([plain, hinted, await fill("g.picked"), await fill("g.next")]).size, 4);
  await photograph(page, "picked");
}, { inFirefox: true });

onEachHost("the last move and a winning line are marked", async (visit) => {
  const page = await visit({ position: "tic_tac_toe(xx.|oo.|...)", ...BY_HAND });
  await typeMove(page, "c3");
  await hasPlayed(page, "Lc3");
  assert.equal(await page.locator("#boards .last-move").count(), 1);
  await click(page, "c2");
  await shows(page, "#status", "Right wins");
  assert.equal(await page.locator("#boards .line").count(), 3);
});
