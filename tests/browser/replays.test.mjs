// `scripts/check-platforms` runs this, after it has built the platformer and Tumble.

import path from "node:path";
import test from "node:test";

import { ROOT, assertReplays } from "./support.mjs";

test("the platformer's recording from the desktop replays with every checksum", async (t) => {
  await assertReplays(t, "platformer", path.join(ROOT, "tests/platformer/play-through.replay"));
});

test("the rigid bodies of Tumble replay with every checksum", async (t) => {
  await assertReplays(t, "tumble", path.join(ROOT, "tests/examples/tumble.replay"));
});
