// Games as students first write them: with no names for their moves, and with mistakes.

import assert from "node:assert/strict";
import { onEachHost, played, press, shows, type } from "./harness.js";

const STUDENTS = /** @type {const} */ ({ games: "students" });

onEachHost("an unnamed move is named by where it leads, at any depth", async (visit) => {
  const page = await visit("take_away(10)");
  await press(page, "Hint");
  await shows(page, "#message", "You can win: play to 9.");
  await visit("take_away(7006)");
  await shows(page, ".worth", "*2");
}, { ...STUDENTS, inFirefox: true });

onEachHost("a panic shows its message and its position, and the page goes on", async (visit) => {
  const page = await visit("panics(10)");
  await shows(page, ".stopped", "The rules panicked at the position 3: three is <b>unlucky</b>");
  await press(page, "to 9");
  await shows(page, "#problem", "at the position 3");
  await press(page, "to 8");
  await shows(page, "#history", "to 8");
  assert.deepEqual(await played(page), ["Lto 9", "Rto 8"]);
  await type(page, "take_away(7)");
  await shows(page, ".worth", "0");
}, { ...STUDENTS, inFirefox: true });

onEachHost("a cycle and endless play are named", async (visit) => {
  const page = await visit("cycles(1)");
  await shows(page, ".stopped", /cycle: .*1 -> 2 -> .*Playable::loopy/);
  await visit("grows(1)");
  await shows(page, ".stopped", "still going after 10000 moves, at 10001");
}, STUDENTS);

onEachHost("Stop works even in rules that never return", async (visit) => {
  const page = await visit("hangs(10)");
  await press(page, "Stop");
  await shows(page, ".stopped", "a loop that never ends");
  await type(page, "take_away(7)");
  await shows(page, ".worth", "0");
}, STUDENTS);
