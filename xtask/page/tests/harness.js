// What the tests of the page share: the browsers, the two hosts, and a few ways to use the page.
//
// `cargo xtask page` sets the variables. If SCREENSHOTS names a folder, pictures go there.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { chromium, firefox } from "playwright-core";

/** @import { Browser, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @typedef {(fields: string | Record<string, string>) => Promise<Page>} Visit Opens a position, or an address's fields. */

export const { CHROMIUM, FIREFOX, LASTMOVE = "", EXAMPLES = "", SITES = "", SCREENSHOTS } = process.env;

const LAUNCH = {
  Chromium: () => chromium.launch({ executablePath: CHROMIUM, args: ["--disable-quic"] }),
  // The system's Firefox, by WebDriver BiDi. Playwright 1.66 sends a command that its ESR does not know.
  Firefox: () => firefox.launch({ channel: "moz-firefox", executablePath: FIREFOX }),
};
/** @type {Partial<Record<keyof LAUNCH, Promise<Browser>>>} */
const browsers = {};
after(() => Promise.all(Object.values(browsers).map(async (launched) => (await launched).close())));

/** @param {keyof LAUNCH} name */
export const browser = (name) => (browsers[name] ??= LAUNCH[name]());

/**
 * Starts a program, and gives a function that waits for the next address that it prints.
 * @type {(context: TestContext, program: string, ...options: string[]) => () => Promise<string>}
 */
export function start(context, program, ...options) {
  const server = spawn(program, options, { stdio: ["ignore", "pipe", "ignore"] });
  context.after(() => server.kill());
  const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
  return async () => String((await lines.next()).value).match(/http:\S+/)?.[0] ?? "";
}

/**
 * Serves the sites as the plainest of web hosts would, and gives the address of one.
 * @type {(context: TestContext, name: string) => Promise<string>}
 */
export async function site(context, name) {
  /** @type {Record<string, string>} */
  const types = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
  const host = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://host").pathname.replace(/\/$/, "/index.html");
    const file = await readFile(join(SITES, path)).catch(() => null);
    response.writeHead(file ? 200 : 404, { "Content-Type": types[extname(path)] ?? "application/octet-stream" }).end(file);
  }).listen(0, "127.0.0.1");
  context.after(() => host.close().closeAllConnections());
  await once(host, "listening");
  const address = host.address();
  return `http://127.0.0.1:${typeof address === "object" && address?.port}/${name}/`;
}

/**
 * Opens an address in a window the size of a projector's. Any error in the page fails the test.
 * @type {(context: TestContext, address: string, name?: keyof LAUNCH) => Promise<Page>}
 */
export async function open(context, address, name = "Chromium") {
  const profile = await (await browser(name)).newContext({ viewport: { width: 1280, height: 720 } });
  /** @type {string[]} */
  const faults = [];
  profile.on("weberror", (fault) => faults.push(fault.error().message));
  profile.on("console", (message) => /Content.Security.Policy/.test(message.text()) && faults.push(message.text()));
  context.after(async () => {
    await profile.close();
    assert.deepEqual(faults, []);
  });
  profile.setDefaultTimeout(60_000);
  const page = await profile.newPage();
  await page.goto(address);
  await page.locator("#status:not(:empty)").waitFor();
  return page;
}

/**
 * Runs a test on the server and on the static site, and if wanted on the site in Firefox too.
 * @param {string} title
 * @param {(visit: Visit, host: string) => Promise<void>} body
 * @param {{ games?: "explorer" | "students", inFirefox?: boolean }} options
 */
export function onEachHost(title, body, { games = "explorer", inFirefox = false } = {}) {
  /** @param {TestContext} context */
  const serve = (context) =>
    (games === "explorer" ? start(context, LASTMOVE, "play", "nim(3,5,7)", "--web") : start(context, join(EXAMPLES, games)))();
  /** @type {[string, keyof LAUNCH][]} */
  const runs = [["server", "Chromium"], ["site", "Chromium"]];
  if (inFirefox) runs.push(["site", "Firefox"]);
  for (const [host, name] of runs) {
    test(`${title} (${host}, ${name})`, async (context) => {
      const page = await open(context, await (host === "server" ? serve(context) : site(context, games)), name);
      await body(async (fields) => {
        const wanted = typeof fields === "string" ? { position: fields } : fields;
        await load(page, wanted);
        return page;
      }, host);
    });
  }
}

/**
 * Changes the address, as pasting a link does, and waits until its game is shown or refused.
 * @type {(page: Page, fields: Record<string, string>) => Promise<void>}
 */
async function load(page, fields) {
  await page.evaluate((hash) => {
    document.querySelector("#status")?.replaceChildren();
    location.hash = hash;
  }, String(new URLSearchParams({ ...fields, visit: String(Math.random()) })));
  await page.locator("#status:not(:empty), #problem:not(:empty)").first().waitFor();
}

/** With no computer and no analysis. */
export const BY_HAND = { computer: "none", analysis: "no" };

/** @type {(page: Page, selector: string, text: string | RegExp) => Promise<void>} */
export const shows = (page, selector, text) => page.locator(selector, { hasText: text }).first().waitFor();
/** @type {(page: Page) => Promise<void>} */
export const settles = (page) => page.locator('body[aria-busy="false"]').waitFor();
/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name, exact: true }).last().click();
/** @type {(page: Page, name: string) => import("playwright-core").Locator} */
export const place = (page, name) => page.locator(`#boards g[data-name="${name}"]`).first();
/** @type {(page: Page) => Promise<string[]>} The moves in the address, each after its player's initial. */
export const played = (page) => page.evaluate(() => new URLSearchParams(location.hash.slice(1)).getAll("move"));

/**
 * Clicks places with the mouse, at their middles.
 * @type {(page: Page, ...names: string[]) => Promise<void>}
 */
export async function click(page, ...names) {
  for (const name of names) {
    const { x = 0, y = 0, width = 0, height = 0 } = (await place(page, name).boundingBox()) ?? {};
    await page.mouse.click(x + width / 2, y + height / 2);
  }
}

/** @type {(page: Page, selector: string, text: string) => Promise<void>} */
async function enter(page, selector, text) {
  await page.fill(selector, text);
  await page.press(selector, "Enter");
}

/** @type {(page: Page, text: string) => Promise<void>} */
export const type = (page, text) => enter(page, "#position", text);
/** @type {(page: Page, text: string) => Promise<void>} */
export const typeMove = (page, text) => enter(page, "#typed-move", text);

/** @type {(page: Page, name: string, selector?: string) => Promise<void>} */
export async function photograph(page, name, selector = "body") {
  // In Firefox a screenshot adds an inline style, which the page's policy refuses.
  const isChromium = page.context().browser()?.browserType().name() === "chromium";
  if (SCREENSHOTS && isChromium) await page.locator(selector).screenshot({ path: `${SCREENSHOTS}/${name}.png`, caret: "initial" });
}
