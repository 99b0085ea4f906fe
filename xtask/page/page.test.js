// The page, end to end in headless Chromium, with bundled games and with a user's own.
//
// LASTMOVE and QUEENS name the command and the example. If SCREENSHOTS names a folder, pictures go there.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium } from "playwright-core";

/** @import { BrowserContext, Page } from "playwright-core" */

const { CHROMIUM, LASTMOVE = "", QUEENS = "", SCREENSHOTS } = process.env;
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] });
after(() => browser.close());

/**
 * Starts a program, and gives a function that waits for the next address that it prints.
 * @param {import("node:test").TestContext} context
 * @param {string} program
 * @param {string[]} options
 */
function start(context, program, ...options) {
  const server = spawn(program, options, { stdio: ["ignore", "pipe", "inherit"] });
  context.after(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return async () => String((await lines.next()).value).match(/http:\S+/)?.[0] ?? "";
}

/**
 * Starts a program, and opens the address that it prints. Any error in the page fails the test.
 * @param {import("node:test").TestContext} context
 * @param {string} program
 * @param {string[]} options
 */
async function open(context, program, ...options) {
  const link = await start(context, program, ...options)();
  const page = await browser.newPage({ viewport: { width: 1400, height: 860 } });
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  context.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(link);
  return page;
}

/** @type {(page: Page, selector: string, text: string) => Promise<void>} */
const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
/** @type {(page: Page, name: string) => Promise<void>} */
const click = (page, name) => page.locator(`#boards g.open[data-name="${name}"]`).click({ force: true });
/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

/** @type {(profile: BrowserContext, address: string) => Promise<Page>} */
async function visit(profile, address) {
  const tab = await profile.newPage();
  await tab.goto(address);
  return tab;
}

/** @type {(page: Page, text: string) => Promise<void>} */
async function type(page, text) {
  await page.fill("#position", text);
  await page.press("#position", "Enter");
}

/** @type {(page: Page, name: string) => Promise<void>} */
async function photograph(page, name) {
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/${name}.png`, fullPage: !["page", "hex"].includes(name) });
}

test("a bundled game is played by clicking, and survives a reload", async (context) => {
  const page = await open(context, LASTMOVE, "play", "domineering(2x3)", "--web");
  await shows(page, ".worth", "{2|-1/2}");
  await shows(page, ".card", "dominated by b1-b2");
  await shows(page, "h3", "Thermograph");
  await shows(page, "h3", "Game tree");
  assert.equal(await page.locator(".card.win").count(), 5);
  await photograph(page, "domineering");

  await click(page, "a2");
  await click(page, "a1");
  await shows(page, "#status", "Right (the computer) wins");
  await page.reload();
  await shows(page, "#status", "Right (the computer) wins");
  await press(page, "Undo");
  await shows(page, "#status", "Left (you) to move");
  await press(page, "Redo");
  await shows(page, "#status", "wins");
  await press(page, "Restart");
  await shows(page, "#status", "to move");
  await press(page, "Hint");
  await shows(page, "#message", "You can win: play b1-b2");
  await page.click("#moves .hinted");
  await shows(page, "#status", "Left (you) wins");

  await page.selectOption("#computer", "first");
  await press(page, "Restart");
  await shows(page, "#status", "Left (the computer) wins");
});

test("a link lets one browser in, and a copied address holds no secret", async (context) => {
  const nextLink = start(context, LASTMOVE, "play", "domineering(2x3)", "--web");
  const [owner, other] = await Promise.all([browser.newContext(), browser.newContext()]);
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

test("a sum is explored, out of turn too", async (context) => {
  const page = await open(context, LASTMOVE, "play", "domineering(2x3) + hackenbush(0L1,1R2,1G3)", "--web");
  await shows(page, "h3", "how they add");
  await photograph(page, "page");
  await page.locator("#analysis button.card", { hasText: /^2:1R2/ }).click();
  await shows(page, "#history", "2:1R2");
  await press(page, "Step back");
  await shows(page, "#history .undone", "2:1R2");

  await type(page, "nim(3,5,7)");
  await shows(page, ".nim-sum tr:last-child", "001");
  await shows(page, "#analysis", "mex {0, 2, 3, 4, 5, 6, 7} = 1");
  await photograph(page, "nim");
  await page.uncheck("#show-analysis");
  await page.locator("#explore").waitFor({ state: "hidden" });
  await page.reload();
  await shows(page, "#status", "to move");
  assert.ok(await page.locator("#explore").isHidden());
});

test("bad input gets its message in place, and stays text", async (context) => {
  const page = await open(context, LASTMOVE, "play", "nim(2,2)", "--web");
  await shows(page, "#status", "to move");
  await type(page, "nimm(3)");
  await shows(page, "#problem", "did you mean `nim`?");
  await page.fill("#typed-move", "<b>9</b>");
  await page.press("#typed-move", "Enter");
  await shows(page, "#move-problem", "`<b>9</b>` is not a move");
  await page.fill("#typed-move", "A 1");
  await page.press("#typed-move", "Enter");
  await shows(page, "#history", "a=1b=1");
});

test("loops show their graph, and a repeat rule its arrivals", async (context) => {
  const page = await open(context, LASTMOVE, "play", "mu_torere", "--rule", "refuse", "--web");
  await shows(page, "#status", "Arrival 1");
  await shows(page, "h3", "Position graph");
  await click(page, "1");
  await shows(page, "#message", "The computer played 8.");
  await shows(page, "h3", "Position graph");
  await photograph(page, "mu_torere");
  await type(page, "2 + fox_and_geese(.x.x|....|.o..)");
  await shows(page, ".worth", "2over");
  await shows(page, "h3", "Position graph");
  await photograph(page, "loopy");
});

test("long work shows progress, and can be stopped", async (context) => {
  const page = await open(context, LASTMOVE, "play", "hex(9x9)", "--second", "--web");
  await shows(page, "#progress", "steps");
  await press(page, "Stop and guess");
  await shows(page, "#message", "It is a guess");
  await press(page, "Stop");
  await shows(page, ".stopped", "cancelled");
  await photograph(page, "hex");
  await press(page, "Games");
  await photograph(page, "gallery");
  await page.locator("#gallery .card", { hasText: "dots_and_boxes" }).click();
  await shows(page, "#rules", "finishes a box");
  await shows(page, "#message", "The computer played");
  await click(page, "b3-c3");
  await shows(page, "#history", "b3-c3");
  await shows(page, ".worth", "");
  await photograph(page, "dots_and_boxes");
});

test("a weaker level replies at once, and the address keeps it", async (context) => {
  const page = await open(context, LASTMOVE, "play", "breakthrough(6x6)", "--level", "medium", "--web");
  await shows(page, "#status", "to move");
  assert.equal(await page.inputValue("#level"), "medium");
  await page.uncheck("#show-analysis");
  await page.selectOption("#level", "easy");
  await page.waitForURL(/level=easy/);
  await page.fill("#typed-move", "a5-a4");
  await page.press("#typed-move", "Enter");
  await shows(page, "#message", "The computer played");
  assert.doesNotMatch(await page.innerText("#message"), /guess/);
  await photograph(page, "breakthrough");
});

test("a user's game is played by keyboard, between two people", async (context) => {
  const page = await open(context, QUEENS);
  await shows(page, ".worth", "*3");
  assert.ok(await page.locator("#position-form").isHidden());
  await page.selectOption("#computer", "none");
  await page.locator("#status", { hasNotText: "(you)" }).waitFor();
  await page.focus('#boards g[data-name="a1"]');
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await shows(page, "#history", "b2");
  await shows(page, "#status", "Player 2 to move");
  await shows(page, "h3", "Game tree");
  await photograph(page, "queens");
  await page.keyboard.press("u");
  await shows(page, "#status", "Player 1 to move");
});

test("a user's game with no diagram appears as its text", async (context) => {
  const page = await open(context, QUEENS, "--plain");
  await shows(page, "#boards pre", "<queens on []>");
  await press(page, "a2");
  await shows(page, "#message", "The computer played");
  await shows(page, "#boards pre", "a2");
  await shows(page, "#analysis", "<queens on");
  await photograph(page, "plain");
});
