// A whole game in Chromium, beside the desktop's.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, assertReplays, desktop, desktopScreenshot, difference, extraFiles, scratch, sleep, visit, waitFor } from "./support.mjs";

const viewport = { width: 416, height: 234 };
const SHOWCASE = path.join(ROOT, "tests/game/showcase.replay");
extraFiles.set("/lantern/showcase.replay", fs.readFileSync(SHOWCASE));

for (const graphics of ["WebGPU", "WebGL2"]) {
  test(`on ${graphics}, Lantern looks as it does on the desktop`, async (t) => {
    const game = await visit(t, "/lantern/index.html?replay=showcase.replay&seek=280&ticks=300", { graphics, viewport });
    await game.reach("ended");
    assert.deepEqual(game.lines.filter((line) => line.startsWith("drawing with")), [`drawing with ${graphics}`]);
    const shown = await game.screenshot();
    const differenceFrom = (tick) => difference(shown, desktopScreenshot("lantern", "--replay", SHOWCASE, "--ticks", tick), 8);
    const [same, earlier] = ["300", "299"].map(differenceFrom);
    t.diagnostic(`${(100 * same).toFixed(2)}% of pixels differ, and from the tick before ${(100 * earlier).toFixed(2)}%`);
    assert.ok(same < 0.01 && earlier > 0.03);
  });

  test(`on ${graphics}, Lantern is played, and the recording replays on the desktop`, async (t) => {
    const game = await visit(t, "/lantern/index.html?practice=100&record=mine.replay", { graphics, viewport });
    await game.reach("running");
    const before = await game.screenshot();
    await game.page.keyboard.down("ArrowRight");
    await waitFor("the night to move", async () => difference(before, await game.screenshot(), 8) > 0.1);
    await game.page.keyboard.press("Space");
    await sleep(1500);
    const recording = await game.download("mine.replay");
    assert.match(desktop("truetick", "inspect", recording), /ticks: \d\d+ \(\d\d+ with a checksum/);
    desktop("examples/lantern", "--headless", "--replay", recording);
    assert.equal(game.count("drawing with"), 1);
  });
}

test("on a phone, Lantern is played with two fingers, and the recording replays on the desktop", async (t) => {
  const phone = { viewport, hasTouch: true, isMobile: true };
  const game = await visit(t, "/lantern/index.html?practice=1&record=thumbs.replay", phone);
  await game.reach("running");
  const session = await game.page.context().newCDPSession(game.page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [left, dash] = [{ id: 1, x: 120, y: 150 }, { id: 2, x: 378, y: 178 }];
  await touch("touchStart", { ...left, x: 60 });
  await sleep(500);
  await touch("touchMove", left);
  await touch("touchStart", left, dash);
  await sleep(1500);
  const recording = await game.download("thumbs.replay");
  const dump = path.join(scratch, "thumbs.json");
  desktop("examples/lantern", "--headless", "--replay", recording, "--dump-state", dump);
  const { controls, thumbs } = JSON.parse(fs.readFileSync(dump));
  assert.ok(controls.steer[0] > 0.99, `the stick steers by ${controls.steer}`);
  assert.equal(thumbs.hands.down, 1, "the other finger is on the first button");
});

test("Lantern's recording from the desktop replays with every checksum", async (t) => {
  await assertReplays(t, "lantern", path.join(ROOT, "tests/game/play-through.replay"));
});

test("sound starts at the first gesture, and stops while the page is hidden", async (t) => {
  // A test's browser lets sound start at once, so this acts as a player's does, and notes what is played.
  const before = () => {
    const resume = AudioContext.prototype.resume;
    let hasGesture = false;
    addEventListener("keydown", () => (hasGesture = true), true);
    AudioContext.prototype.resume = function () {
      globalThis.speakers = this;
      return hasGesture ? resume.call(this) : this.suspend();
    };
    const start = AudioBufferSourceNode.prototype.start;
    globalThis.loudBuffers = 0;
    AudioBufferSourceNode.prototype.start = function (when) {
      globalThis.loudBuffers += this.buffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
      start.call(this, when);
    };
  };
  const game = await visit(t, "/lantern/index.html?max-fps=10", { viewport, before });
  await game.reach("running");
  const becomes = (state) => waitFor(state, async () => (await game.page.evaluate("globalThis.speakers?.state")) === state);
  await becomes("suspended");
  await game.page.keyboard.press("x");
  await waitFor("music", () => game.page.evaluate("loudBuffers > 20"));
  await game.setHidden(true);
  await becomes("suspended");
  await game.setHidden(false);
  await becomes("running");
});
