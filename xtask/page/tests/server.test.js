// What only the local server has, and programs of a user's own.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { EXAMPLES, LASTMOVE, browser, open, photograph, played, press, shows, site, start } from "./harness.js";

/** @import { BrowserContext, Page } from "playwright-core" */

/** @type {(profile: BrowserContext, address: string) => Promise<Page>} */
async function visit(profile, address) {
  const tab = await profile.newPage();
  await tab.goto(address);
  return tab;
}

test("a link lets one browser in, and a copied address holds no secret", async (context) => {
  const nextLink = start(context, LASTMOVE, "play", "domineering(2x3)", "--web");
  const chromium = await browser("Chromium");
  const [owner, other] = await Promise.all([chromium.newContext(), chromium.newContext()]);
  context.after(() => Promise.all([owner.close(), other.close()]));
  const link = await nextLink();
  const page = await visit(owner, link);
  await press(page, "a1-a2");
  await shows(page, "#status", "wins");
  const copied = page.url();
  assert.doesNotMatch(copied, /[0-9a-f]{32}/);
  assert.deepEqual(await owner.cookies(), []);

  await shows(await visit(owner, copied), "#history", "a1-a2");
  await shows(await visit(owner, link), "#status", "to move");

  await shows(await visit(other, link), "#problem", "does not have the program's key");
  const refused = await visit(other, copied);
  await shows(refused, "#problem", "does not have the program's key");
  await refused.goto(await nextLink());
  await shows(refused, "#status", "to move");
  await shows(await visit(other, copied), "#history", "a1-a2");
});

test("Stop does not wait for another tab", async (context) => {
  const first = await open(context, await start(context, LASTMOVE, "play", "hex(9x9)", "--web")());
  await shows(first, "#progress", "steps");
  const second = await visit(first.context(), first.url());
  await press(second, "Stop");
  await shows(second, ".stopped", "cancelled");
  assert.ok(await first.locator("#work").isVisible());
});

test("a reply that fails can be asked for again", async (context) => {
  const page = await open(context, await start(context, LASTMOVE, "play", "nim(2,3)", "--web")());
  await page.route("**/api/reply", (route) => route.abort(), { times: 1 });
  await press(page, "a=0");
  await shows(page, "#problem", "gave no answer");
  await press(page, "Try again");
  await shows(page, "#status", "(the computer) wins");
});

test("the command's level is the page's, and the address keeps another", async (context) => {
  const link = await start(context, LASTMOVE, "play", "breakthrough(6x6)", "--level", "medium", "--web")();
  const page = await open(context, link, "Firefox");
  assert.equal(await page.inputValue("#level"), "medium");
  await page.uncheck("#show-analysis");
  await page.locator("#explore").waitFor({ state: "hidden" });
  await page.selectOption("#level", "easy");
  await page.waitForFunction(() => location.hash.includes("level=easy"));
  await press(page, "a5-a4");
  await shows(page, "#message", "The computer played");
  assert.doesNotMatch(await page.innerText("#message"), /guess/);
});

test("a user's game is played by keyboard, between two people", async (context) => {
  const page = await open(context, await start(context, join(EXAMPLES, "queens"))());
  await shows(page, ".worth", "*3");
  assert.ok(await page.locator("#position-form").isHidden());
  await page.selectOption("#computer", "none");
  await page.locator("#status", { hasNotText: "(you)" }).waitFor();
  await page.focus('#boards g[data-name="a1"]');
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shows(page, "#status", "Player 2 to move");
  assert.deepEqual(await played(page), ["Lb2"]);
  assert.equal(await page.locator("#boards .last-move").count(), 1);
  await shows(page, "h3", "Game tree");
  await photograph(page, "queens");
  await page.keyboard.press("u");
  await shows(page, "#status", "Player 1 to move");
});

test("a user's game with no diagram appears as its text", async (context) => {
  const page = await open(context, await start(context, join(EXAMPLES, "queens"), "--plain")());
  await shows(page, "#boards pre", "<queens on []>");
  await press(page, "a2");
  await shows(page, "#message", "The computer played");
  await shows(page, "#boards pre", "a2");
  await shows(page, "#analysis", "<queens on");
});

test("the site that an exercise of the course has published plays its game", async (context) => {
  const page = await open(context, await site(context, "course"));
  await shows(page, "#boards pre", "LRRLR");
  await shows(page, ".worth", "5/16");
  await press(page, 'to "LRR"');
  await shows(page, "#message", "The computer played to");
});
