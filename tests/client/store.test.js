import assert from "node:assert/strict";
import test from "node:test";
import { effect } from "@preact/signals";
import { client, problem, serve } from "./browser.js";

const { change } = await client("store/change.ts");
const { read } = await client("store/read.ts");
const { invalidate, loaded, nextTask, refreshed } = await client("store/store.ts");

/** Read the notes of game "a" as a screen would, until the test ends. */
function watchNotes(context) {
  const seen = [];
  const readText = () => read("GET /games/{game_id}/notes", { game_id: "a" });
  const stop = effect(() => void seen.push(readText()));
  context.after(() => nextTask(stop()).then(nextTask));
  return { seen, stop };
}

test("two readers share one request", async (context) => {
  const requests = serve({ text: "one" });
  const readers = [watchNotes(context), watchNotes(context)];
  await loaded();
  for (const { seen } of readers) assert.deepEqual(seen, [undefined, { text: "one" }]);
  assert.equal(requests.length, 1);
});

test("news that comes during a fetch leads to one more", async (context) => {
  const requests = serve({ text: "one" }, { text: "two" }, { text: "three" });
  const { seen } = watchNotes(context);
  await nextTask();
  invalidate("account_changed");
  await Promise.resolve().then(() => {}); // the fetch has begun
  await Promise.all([1, 2, 3].map(() => invalidate("account_changed")));
  assert.deepEqual([requests.length, seen.at(-1)], [3, { text: "three" }]);
});

test("news of something else costs no request", async (context) => {
  const requests = serve({ text: "one" });
  watchNotes(context);
  await loaded();
  await invalidate("game_changed", { game: "b" });
  assert.equal(requests.length, 1);
});

test("a change refreshes what is on screen, and what is gone reads as null", async (context) => {
  serve({ text: "one" }, {}, problem(403, "not_seated"));
  const { seen } = watchNotes(context);
  await loaded();
  await change("POST /games/{game_id}/leave", { game_id: "a" }).then(refreshed);
  assert.equal(seen.at(-1), null);
});

test("a page that is left after a change is not fetched again", async (context) => {
  const requests = serve({ text: "one" }, {});
  const { stop } = watchNotes(context);
  await loaded();
  await change("POST /games/{game_id}/leave", { game_id: "a" }).then(stop).then(refreshed);
  assert.equal(requests.length, 2);
});

test("news of a game that only the coming answer lists leads to one more fetch", async (context) => {
  serve({ results: [] }, { results: [{ id: "a" }] }, { results: [] });
  let turns;
  const stop = effect(() => void (turns = read("GET /games", { my_turn: true })));
  context.after(() => nextTask(stop()).then(nextTask));
  await loaded();
  invalidate("your_turn", { game: "a" });
  await Promise.resolve().then(() => {}); // the fetch has begun
  await invalidate("game_changed", { game: "a" });
  assert.deepEqual(turns, { results: [] });
});
