// Playing, exploring, and finding one's way about.

import assert from "node:assert/strict";
import { BY_HAND, click, onEachHost, photograph, played, press, settles, shows, type, typeMove } from "./harness.js";

onEachHost("a game is played by clicking, and survives a reload", async (visit) => {
  const page = await visit("domineering(2x3)");
  await shows(page, ".worth", "{2|-1/2}");
  await shows(page, ".card", "dominated by b1-b2");
  await shows(page, "h3", "Thermograph");
  await shows(page, "h3", "Game tree");
  assert.equal(await page.locator(".card.win").count(), 5);

  await click(page, "a2", "a1");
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
}, { inFirefox: true });

onEachHost("a sum is explored, out of turn too", async (visit) => {
  const page = await visit("domineering(3x3) + hackenbush(0L1,1R2,1G3)");
  await typeMove(page, "b2-b1");
  await shows(page, "#message", "The computer played");
  await shows(page, "h3", "how they add");
  await photograph(page, "page");
  await visit("domineering(2x3) + hackenbush(0L1,1R2,1G3)");
  await page.locator("#analysis button.card", { hasText: /^2:1R2/ }).click();
  await shows(page, "#history", "2:1R2");
  await press(page, "Step back");
  await shows(page, "#history .undone", "2:1R2");

  await type(page, "nim(3,0,5,7)");
  await shows(page, ".nim-sum tr:last-child", "001");
  assert.deepEqual(await page.locator(".nim-sum tr:first-child th").allInnerTexts(), ["Part", "Nim value", "4", "2", "1"]);
  await shows(page, ".nim-sum tr", /heap d\s*7\s*1\s*1\s*1/);
  await shows(page, "#analysis", "mex {0, 2, 3, 4, 5, 6, 7} = 1");
  await photograph(page, "nim-sum");
});

onEachHost("an exercise gives nothing away", async (visit) => {
  const page = await visit("nim(3,5,7)");
  await page.uncheck("#show-analysis");
  await page.locator("#hint").waitFor({ state: "hidden" });
  await press(page, "Share");
  const link = new URL(await page.inputValue("#exercise-link"));
  await press(page, "Close");
  await visit({ ...Object.fromEntries(new URLSearchParams(link.hash.slice(1))), analysis: "yes" });
  await page.locator("#boards").press("h");
  await press(page, "a=0");
  await shows(page, "#message", "The computer played");
  await page.reload();
  await shows(page, "#message", "The computer played");
  await settles(page);
  assert.doesNotMatch(await page.innerText("body"), /Hint|Analysis|Value|can win|Games|Misère/);
});

onEachHost("Back returns to the game that was replaced", async (visit) => {
  const page = await visit({ position: "nim(2,3)", ...BY_HAND });
  await press(page, "b=1");
  await shows(page, "#history", "b=1");
  await type(page, "kayles(3)");
  await shows(page, "#rules", "Knock down");
  await page.evaluate(() => history.back());
  await shows(page, "#history", "b=1");
  assert.equal(await page.inputValue("#position"), "nim(2,3)");
  await page.evaluate(() => history.forward());
  await shows(page, "#rules", "Knock down");
}, { inFirefox: true });

onEachHost("bad input gets its message in place, and stays text", async (visit) => {
  const page = await visit("nim(2,2)");
  await type(page, "nimm(3)");
  await shows(page, "#problem", "did you mean nim?");
  await type(page, "domineering(.x.|...)");
  await shows(page, "#problem", "# for a hole");
  await typeMove(page, "<b>9</b>");
  await shows(page, "#move-problem code", "<b>9</b>");
  await typeMove(page, "A 1");
  await shows(page, "#message", "The computer played b=1");
  assert.deepEqual(await played(page), ["La=1", "Rb=1"]);
  await visit({ position: "nim(2,2)", move: "Lz=9" });
  await shows(page, "#problem", "is not a move");
});

onEachHost("loops show their graph, and a repeat rule its arrivals and what it refuses", async (visit) => {
  const page = await visit({ position: "mu_torere", rule: "refuse" });
  await shows(page, "#status", "Arrival 1");
  await shows(page, "h3", "Position graph");
  await click(page, "1");
  await shows(page, "#message", "The computer played 8.");
  await visit({ position: "2 + fox_and_geese(.x.x|....|.o..)" });
  await shows(page, ".worth", "2over");
  await shows(page, "h3", "Position graph");
  await visit({ position: "{pass|pass}", rule: "refuse" });
  await page.locator("#moves button").click();
  await shows(page, "#status", "Every move is refused");
  await shows(page, "#moves .refused", "arrival 2");
});

onEachHost("long work can be stopped, and a slip in typing does not start it again", async (visit) => {
  const page = await visit({ position: "hex(9x9)", computer: "first" });
  await press(page, "Stop and guess");
  await shows(page, "#message", "It is a guess");
  await press(page, "Stop");
  await shows(page, ".stopped", "cancelled");
  await typeMove(page, "z99");
  await shows(page, "#move-problem", "is not a move");
  assert.equal(await page.getAttribute("body", "aria-busy"), "false");
  await press(page, "Analyse again");
  await shows(page, "#progress", "steps");
}, { inFirefox: true });

onEachHost("each of the computer's moves is shown, with its points", async (visit) => {
  const page = await visit({ position: "dots_and_boxes(1x3;a1-b1,a2-b2,b1-c1,b2-c2,c1-d1,c2-d2)", analysis: "no" });
  await click(page, "a1-a2");
  await shows(page, "#status", "Right (the computer) to move again");
  await shows(page, "#message", "b1-b2 (+1, extra turn), then c1-c2 (+1, extra turn), then d1-d2 (+1");
  await shows(page, "#status", "Final score: Left 0, Right 3");
  const turns = await page.locator("#history button").evaluateAll((all) => all.map((it) => it.ariaLabel?.split(":")[0]));
  assert.deepEqual(turns, ["Left", "Right", "Right", "Right"]);
});

onEachHost("a puzzle has one player", async (visit) => {
  const page = await visit("krypto(2,3,4;10)");
  await page.locator("#analysis .card.win", { hasText: "3x2=6" }).click();
  await shows(page, "#analysis", "It can be solved, by 6+4=10");
  await shows(page, "#status", "Your move");
  await click(page, "card 1", "card 2");
  await page.locator("#chooser button", { hasText: "6+4=10" }).click();
  await shows(page, "#status", "Solved");
  await shows(page, "#analysis", "It is solved");
  assert.doesNotMatch(await page.innerText("body"), /Right|Player 2|pass|computer/);
});

onEachHost("under misère play the rules say who wins then", async (visit) => {
  const page = await visit({ position: "tic_tac_toe", misere: "yes", ...BY_HAND });
  assert.match(await page.innerText("#rules"), /lose with three in a line/);
  await visit({ position: "nim(1,2)", misere: "yes", ...BY_HAND });
  assert.match(await page.innerText("#rules"), /cannot move wins\.\s*$/);
});

onEachHost("on a projector the board stays in sight, and a long value is folded", async (visit) => {
  const page = await visit("domineering(..#.|....|....|...#|.#..)+amazons(x..|..o)");
  await shows(page, ".summary summary", /outcome .*mean .*temperature/);
  await shows(page, "h3", "Thermograph");
  await photograph(page, "folded");
  await page.locator("h3", { hasText: "Thermograph" }).scrollIntoViewIfNeeded();
  const { y = -1, height = 0 } = (await page.locator("#boards").boundingBox()) ?? {};
  assert.ok(y >= 0 && height > 250 && y + height <= 720, `the board is ${height} high, from ${y}`);
  const sizes = await page.locator(".card .reason").evaluateAll((all) => all.map((it) => parseFloat(getComputedStyle(it).fontSize)));
  assert.ok(sizes.length > 0 && Math.min(...sizes) >= 15);
});

onEachHost("the gallery is in the order of teaching, and can be searched", async (visit) => {
  const page = await visit("nim(1)");
  await press(page, "Games");
  await shows(page, "#gallery .card:first-child", "nim(3,5,7)");
  assert.equal(await page.locator("#gallery .card img").count(), await page.locator("#gallery .card").count());
  assert.doesNotMatch(await page.innerText("#gallery"), /`/);
  await photograph(page, "gallery");
  await page.fill("#search", "Dots and Boxes");
  await page.locator("#gallery .card").click();
  await shows(page, "#rules", "finishes a box");
});
