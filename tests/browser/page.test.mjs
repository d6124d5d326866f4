// The page around a game. The game is `tests/window/probe.rs`.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import zlib from "node:zlib";

import { ORIGIN, OTHER_ORIGIN, ROOT, SIBLING_ORIGIN } from "./support.mjs";
import { desktop, extraFiles, pixel, requests, scratch, sleep, visit, waitFor } from "./support.mjs";

const PROBE = "/probe/index.html";
const GROUND = "10,20,200";
const TILE = "128,64,32";

async function running(t, query = "", options = {}) {
  const game = await visit(t, PROBE + query, options);
  await game.reach("running");
  return game;
}

function waitForPicture(game) {
  return waitFor("the picture", async () => {
    const shot = await game.screenshot();
    const [x, y] = [shot.width >> 1, shot.height >> 1];
    return `${pixel(shot, x, y)}` === TILE && `${pixel(shot, x >> 1, y)}` === GROUND;
  });
}

test("minimal is at most 1.5 MB of gzipped wasm", (t) => {
  const { length } = zlib.gzipSync(fs.readFileSync(path.join(ROOT, "target/site/minimal/game_bg.wasm")));
  t.diagnostic(`${length} bytes`);
  assert.ok(length <= 1_500_000);
});

test("the zip holds the site, with index.html at its top as itch.io asks", () => {
  const [site, unpacked] = [path.join(ROOT, "target/site/lantern"), path.join(scratch, "unpacked")];
  execFileSync("python3", ["-m", "zipfile", "--extract", `${site}.zip`, unpacked]);
  for (const name of ["index.html", "loader.js", "game.json", "game.js", "game_bg.wasm", "assets.bin"]) {
    assert.ok(fs.readFileSync(path.join(unpacked, name)).equals(fs.readFileSync(path.join(site, name))), name);
  }
});

test("the progress bar shows how much has arrived", async (t) => {
  const game = await visit(t, "about:blank");
  await game.page.route(/game\.js\?/, () => {});
  await game.page.goto(ORIGIN + PROBE, { waitUntil: "commit" });
  const { size } = fs.statSync(path.join(ROOT, "target/site/probe/game_bg.wasm"));
  await waitFor("the bar", () => game.page.evaluate((size) => document.querySelector("progress")?.value === size, size));
  assert.ok(await game.page.isVisible("[data-state=loading] progress"));
});

test("the picture fills its frame at any pixel ratio, and follows a resize", async (t) => {
  for (const pixelRatio of [1, 1.5, 3]) {
    const game = await running(t, "?max-fps=10", { pixelRatio });
    for (const [width, height] of [[320, 200], [390, 844]]) {
      await game.page.setViewportSize({ width, height });
      await game.line(`window ${width * pixelRatio}x${height * pixelRatio} `);
      await waitForPicture(game);
    }
    assert.equal(game.count("window "), 2);
    await game.page.close();
  }
});

test("in another site's iframe it takes the keyboard, and that site does not scroll", async (t) => {
  const frame = `<iframe src="${ORIGIN}${PROBE}?v=1700" width="320" height="200"></iframe>`;
  extraFiles.set("/host.html", `<body style="height: 5000px"><input>${frame}`);
  const game = await visit(t, `${OTHER_ORIGIN}/host.html`, { viewport: { width: 700, height: 400 } });
  await game.line("window 320x200");
  // The frame is another process. A click can overtake the news that it has lost the focus, so each step waits.
  const hasFocus = () => game.page.frames()[1].evaluate("document.hasFocus()");
  await game.line("tick 30 ");
  await game.page.click("input");
  await waitFor("the focus to leave", async () => !(await hasFocus()));
  await game.page.click("iframe");
  await waitFor("the focus", hasFocus);
  await game.line("tick ", game.count("tick "));
  for (const key of ["Space", "ArrowDown", "PageDown", "a"]) await game.page.keyboard.press(key);
  await game.page.mouse.wheel(0, 200);
  await game.line("released A");
  await game.line("wheel -1");
  assert.deepEqual(await game.page.evaluate("[scrollY, document.querySelector('input').value]"), [0, ""]);
  assert.equal(await game.page.frames()[1].locator("text=Back up saves").count(), 0, "there is no storage to back up");
});

test("it starts if the browser tells in one breath that it was out of view and is in view", async (t) => {
  const before = () => {
    const Observer = IntersectionObserver;
    globalThis.IntersectionObserver = function (tell) {
      return new Observer((entries) => tell([{ isIntersecting: false }, ...entries]));
    };
  };
  const game = await running(t, "", { before });
  await game.line("tick ", 2);
});

test("a touch is a click", async (t) => {
  const game = await running(t, "", { hasTouch: true });
  await game.page.touchscreen.tap(50, 30);
  await game.page.touchscreen.tap(200, 100);
  await game.line("clicked", 1);
  const clicks = game.lines.filter((line) => line.startsWith("clicked"));
  assert.deepEqual(clicks, ["clicked Some([50.0, 30.0])", "clicked Some([200.0, 100.0])"]);
});

test("a gamepad's buttons and sticks arrive", async (t) => {
  const before = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    globalThis.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [globalThis.pad, null, null, null];
    navigator.wakeLock.request = async (kind) => console.log(`keeps the ${kind} on`);
  };
  const game = await running(t, "", { before });
  await game.page.evaluate("pad.axes[1] = -1");
  await game.line("tick ", game.count("tick ") + 1);
  await game.page.evaluate("pad.buttons[0] = { pressed: true, value: 1 }");
  assert.equal(await game.line("pad "), "pad -1");
  await game.line("keeps the screen on");
});

test("a hidden page tells logic, is paused, and does not catch up", async (t) => {
  const game = await running(t);
  await game.line("tick 30 ");
  await game.setHidden(true);
  await game.line("lost the focus");
  await sleep(300);
  const [ticks, warnings] = [game.count("tick "), game.count("fell behind")];
  await sleep(2000);
  assert.equal(game.count("tick "), ticks);
  await game.setHidden(false);
  await game.line("tick ", ticks);
  assert.equal(game.count("fell behind"), warnings);
});

test("it survives a lost WebGL context", async (t) => {
  const game = await running(t);
  for (const round of [1, 2]) {
    await game.page.evaluate("picture.getContext('webgl2').getExtension('WEBGL_lose_context').loseContext()");
    await game.line("drawing with WebGL2", round);
    await waitForPicture(game);
  }
});

test("it survives a lost WebGPU device, and the second time turns to WebGL2", async (t) => {
  const game = await running(t, "", { graphics: "WebGPU" });
  for (const [round, graphics] of ["WebGPU", "WebGL2"].entries()) {
    await game.page.evaluate("picture.getContext('webgpu').getConfiguration().device.destroy()");
    assert.equal(await game.line("drawing with", round + 1), `drawing with ${graphics}`);
    await waitForPicture(game);
  }
});

test("where WebGPU gives no pictures it turns to WebGL2", async (t) => {
  const before = "GPUCanvasContext.prototype.getCurrentTexture = () => { throw new DOMException('no', 'InvalidStateError') }";
  const game = await running(t, "", { graphics: "WebGPU", before });
  await game.line("drawing with WebGL2");
  await waitForPicture(game);
});

test("a click of the wheel is a notch, and keys come up with Cmd", async (t) => {
  const game = await running(t);
  await game.page.mouse.move(100, 100);
  await game.page.mouse.wheel(0, -100);
  assert.equal(await game.line("notches"), "notches 1");
  await game.page.keyboard.down("Meta");
  await game.page.keyboard.down("a");
  await game.line("pressed A");
  await game.page.keyboard.up("Meta");
  await game.line("released A");
});

test("in another origin's iframe, saves can be backed up and restored once the browser has forgotten them", async (t) => {
  extraFiles.set("/shop.html", `<iframe src="${ORIGIN}${PROBE}" width="640" height="200"></iframe>`);
  const game = await visit(t, `${SIBLING_ORIGIN}/shop.html`, { viewport: { width: 700, height: 400 } });
  await game.line("tick 30 ");
  const frame = game.page.frames()[1];
  await frame.press("#input", "v");
  await waitFor("the save", () => frame.evaluate("localStorage.length"));
  await frame.evaluate("localStorage.setItem('truetick:/saves/truetick/Other/secret.json', '7')");
  const [download] = await Promise.all([game.page.waitForEvent("download"), frame.click("text=Back up saves")]);
  const backup = path.join(scratch, "saves.json");
  await download.saveAs(backup);
  assert.doesNotMatch(fs.readFileSync(backup, "utf8"), /secret/);
  await frame.evaluate("localStorage.clear()");
  const [chooser] = await Promise.all([game.page.waitForEvent("filechooser"), frame.click("text=Restore saves")]);
  await chooser.setFiles(backup);
  assert.equal(await game.line("visits so far", 1), "visits so far: Some(1)");
});

test("where WebGPU gives no device it draws with WebGL2, and with neither it says so", async (t) => {
  const refuse = "GPUAdapter.prototype.requestDevice = () => Promise.reject(new DOMException('no', 'OperationError'));";
  const game = await running(t, "", { graphics: "WebGPU", before: refuse });
  await game.line("drawing with WebGL2");
  await waitForPicture(game);
  const blind = await visit(t, PROBE, { before: "HTMLCanvasElement.prototype.getContext = () => null" });
  assert.match(await blind.reach("failed"), /neither WebGPU nor WebGL2/);
});

test("saves last from visit to visit, and a full storage is an error that logic sees", async (t) => {
  const game = await running(t);
  for (const [visits, saved] of ["None", "Some(1)", "Some(2)"].entries()) {
    assert.equal(await game.line("visits so far", visits), `visits so far: ${saved}`);
    await game.reach("running");
    if (visits === 2) await game.page.evaluate("Storage.prototype.setItem = () => { throw new Error('it is full') }; 0");
    await game.page.keyboard.press("v");
    await game.line("saved", visits);
    if (visits === 2) await game.line("not saved: it is full");
    await game.page.reload();
  }
  assert.equal(await game.line("visits so far", 3), "visits so far: Some(2)");
});

test("an error and a panic are shown in words with their recordings, and a quit runs cleanup", async (t) => {
  for (const [key, state, words] of [["e", "failed", /told to fail/], ["p", "failed", /probe.rs.*told to panic/s], ["q", "ended", /Play again/]]) {
    const game = await running(t);
    await game.page.keyboard.press(key);
    assert.match(await game.reach(state), words);
    assert.equal(game.count("cleanup"), key === "p" ? 0 : 1);
    if (state === "failed") assert.match(desktop("truetick", "inspect", await game.download("crash-1.replay")), words);
  }
});

test("a flag that cannot work says why, and a file on another server is not asked for", async (t) => {
  const cases = [
    ["ticks=many", /invalid value 'many'/],
    ["replay=gone.replay", /gone.replay: the server says 404/],
    ["replay=index.html", /index.html.*not a.* recording/],
    [`replay=${OTHER_ORIGIN}/far.replay`, /own server/],
    ["ticks=1&screenshot=a.png", /no screenshots/],
  ];
  for (const [query, words] of cases) {
    assert.match(await (await visit(t, `${PROBE}?${query}`)).reach("failed"), words);
  }
  assert.ok(!requests.some((request) => request.includes("far.replay")));
});
