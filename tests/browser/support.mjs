// A server of the test's own for the sites in `target/site`, and Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { after } from "node:test";

export const ROOT = path.resolve(import.meta.dirname, "../..");
const require = createRequire(path.join(ROOT, "target/browser-tools/"));
const { chromium } = require("playwright-core");
const { PNG } = require("pngjs");

// Chromium looks up its maker's hosts in spite of the other flags, so only the tests' own hosts can be found.
const OWN_HOSTS = ["localhost", "127.0.0.1", "198.51.100.*", "*.local"];
const QUIET = [
  "--disable-quic",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  `--host-resolver-rules=MAP * ~NOTFOUND, ${OWN_HOSTS.map((host) => `EXCLUDE ${host}`).join(", ")}`,
];
const FLAGS = {
  WebGL2: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
  WebGPU: [
    "--enable-unsafe-webgpu",
    "--enable-unsafe-swiftshader",
    "--use-webgpu-adapter=swiftshader",
    "--enable-features=Vulkan",
    "--use-vulkan=swiftshader",
    "--use-angle=swiftshader",
  ],
};
const TYPES = { ".css": "text/css", ".html": "text/html", ".js": "text/javascript" };
/** Only a failing test waits this long. */
const PATIENCE = 60_000;

export const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "browser-"));
/** Served as well as the sites, by path. */
export const extraFiles = new Map();
export const requests = [];

/** While it is on, the server drops every connection. */
export const outage = { isOn: false };

function answer(request, response) {
  if (outage.isOn) return request.socket.destroy();
  const name = new URL(request.url, "http://any").pathname;
  const file = path.join(ROOT, "target/site", name);
  const body = extraFiles.get(name) ?? (fs.existsSync(file) && fs.readFileSync(file));
  requests.push(`${request.headers.host}${name}`);
  response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "application/octet-stream" });
  response.end(body || "");
}
const [server, sibling] = [http.createServer(answer), http.createServer(answer)];
for (const each of [server, sibling]) await new Promise((resolve) => each.listen(0, "127.0.0.1", resolve));
export const ORIGIN = `http://127.0.0.1:${server.address().port}`;
/** The same server, as another site. */
export const OTHER_ORIGIN = `http://localhost:${server.address().port}`;
/** Another origin of the same site. A private window, as the tests have, gives no storage to another site's iframe. */
export const SIBLING_ORIGIN = `http://127.0.0.1:${sibling.address().port}`;

const browsers = {};
after(async () => {
  for (const browser of Object.values(browsers)) await browser.close();
  server.close();
  sibling.close();
  fs.rmSync(scratch, { recursive: true });
});

export async function waitFor(what, probe) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; await sleep(50)) {
    const found = await probe();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${what}`);
}

export const sleep = (millis) => new Promise((resolve) => setTimeout(resolve, millis));

/** Opens `address` in a browser that has `graphics`. The page is closed when the test `t` ends. */
export async function visit(t, address, { graphics = "WebGL2", pixelRatio = 1, before, ...options } = {}) {
  const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  // A ratio that is only emulated does not reach a canvas's size in device pixels.
  const args = [...QUIET, ...FLAGS[graphics], `--force-device-scale-factor=${pixelRatio}`];
  const browser = (browsers[args] ??= await chromium.launch({ executablePath, args }));
  const viewport = { width: 320, height: 200 };
  const context = await browser.newContext({ viewport, deviceScaleFactor: pixelRatio, ...options });
  const game = new Game(await context.newPage());
  t.after(async () => {
    if (!t.passed) console.log(game.lines.slice(-30).join("\n"));
    await context.close();
  });
  if (before) await game.page.addInitScript(before);
  await game.page.goto(new URL(address, ORIGIN).href);
  return game;
}

class Game {
  constructor(page) {
    this.page = page;
    this.lines = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => this.lines.push(message.text()));
    page.on("pageerror", (error) => this.lines.push(`uncaught: ${error.message}`));
  }

  count(text) {
    return this.lines.filter((line) => line.includes(text)).length;
  }

  /** Waits for the `nth` line of the console (from 0) that holds `text`. */
  line(text, nth = 0) {
    return waitFor(`line ${nth} with "${text}"`, () => this.lines.filter((line) => line.includes(text))[nth]);
  }

  /** Waits for that state, and gives the words that the page shows. */
  async reach(state) {
    const read = () => this.page.evaluate(() => document.body.dataset.state);
    const reached = await waitFor(state, async () => [state, "failed"].find(Object.is.bind(null, await read())));
    const words = await this.page.innerText("body");
    assert.equal(reached, state, words);
    return words;
  }

  /** Without the page's buttons. */
  async screenshot() {
    return PNG.sync.read(await this.page.screenshot({ style: "#corner { visibility: hidden }" }));
  }

  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.page.click(`text=Download ${name}`)]);
    await download.saveAs(path.join(scratch, name));
    return path.join(scratch, name);
  }

  /** Headless Chromium never hides a page, so this acts it out. */
  setHidden(hidden) {
    return this.page.evaluate((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      Object.defineProperty(document, "visibilityState", { value: hidden ? "hidden" : "visible", configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }
}

export const pixel = (image, x, y) => [...image.data.subarray(4 * (y * image.width + x)).subarray(0, 3)];

/** The share of pixels in which a channel differs by more than `tolerance`. */
export function difference(one, other, tolerance) {
  assert.deepEqual([one.width, one.height], [other.width, other.height]);
  let count = 0;
  for (let at = 0; at < one.data.length; at += 4) {
    count += [0, 1, 2].some((channel) => Math.abs(one.data[at + channel] - other.data[at + channel]) > tolerance);
  }
  return count / (one.width * one.height);
}

/** Runs a program of the desktop's build, and gives what it prints. */
export function desktop(program, ...args) {
  return execFileSync(path.join(ROOT, "target/debug", program), args, { stdio: "pipe" }).toString();
}

export function desktopScreenshot(example, ...args) {
  const file = path.join(scratch, "desktop.png");
  desktop(`examples/${example}`, "--headless", "--screenshot", file, ...args);
  return PNG.sync.read(fs.readFileSync(file));
}

/** Replays `recording` in a page with no picture, and checks that every checksum was compared on the way. */
export async function assertReplays(t, example, recording) {
  extraFiles.set(`/${example}/run.replay`, fs.readFileSync(recording));
  const game = await visit(t, `/${example}/index.html?headless&replay=run.replay&record=copy.replay`);
  await game.reach("ended");
  const copy = await game.download("copy.replay");
  const ticks = (file) => desktop("truetick", "inspect", file).match(/ticks: (\d+) \(\1 with a checksum/)[1];
  assert.equal(ticks(copy), ticks(recording));
  desktop(`examples/${example}`, "--headless", "--replay", copy);
  t.diagnostic(`${example}: ${ticks(copy)} ticks`);
}
