// The manual with its gallery, as `scripts/book` builds it. `scripts/check-release` links it as the site `book`.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, difference, pixel, visit, waitFor } from "./support.mjs";

const BOOK = path.join(ROOT, "target/site/book");
const gallery = fs.readFileSync(path.join(BOOK, "play/index.html"), "utf8");
const cards = [...gallery.matchAll(/href="(\w+)\/index.html"(.*)/g)].map(([, name, words]) => ({ name, words }));
const rewinding = cards.filter(({ words }) => words.includes("F4"));
assert.ok(rewinding.length > 0, "the gallery's cards can be read");

async function play(t, name) {
  const game = await visit(t, `/book/play/${name}/index.html?max-fps=10`, { viewport: { width: 480, height: 270 } });
  await game.reach("running");
  await waitFor("a picture", async () => showsSomething(await game.screenshot()));
  return game;
}

/** Whether it has more than one colour. */
function showsSomething(picture) {
  const first = pixel(picture, 0, 0).join();
  const at = (index) => pixel(picture, index % picture.width, Math.floor(index / picture.width));
  return Array.from({ length: picture.width * picture.height }).some((_, index) => at(index).join() !== first);
}

for (const { name } of cards) {
  test(`the gallery's ${name} starts and draws`, async (t) => {
    const game = await play(t, name);
    await game.reach("running");
    assert.equal(game.count("uncaught"), 0);
  });
}

for (const { name } of rewinding) {
  test(`F4 rewinds ${name}, as its card says, until it stands at its start`, async (t) => {
    const game = await play(t, name);
    await game.page.keyboard.down("F4");
    const pictures = [];
    await waitFor("ten pictures that are the same", async () => {
      pictures.push(await game.screenshot());
      return pictures.length >= 10 && pictures.slice(-10).every((each) => difference(each, pictures.at(-1), 0) === 0);
    });
  });
}

test("a button plays an example in the page, and gives it the keyboard", async (t) => {
  const { page } = await visit(t, "/book/examples.html", { viewport: { width: 640, height: 480 } });
  await page.click("text=Play bouncing here");
  await page.frameLocator("iframe[title=bouncing]").locator("body[data-state=running]").waitFor({ state: "attached" });
  assert.equal(await page.evaluate(() => document.activeElement.title), "bouncing");
});

test("the search finds a page by a word in it", async (t) => {
  const { page } = await visit(t, "/book/index.html?search=DragonBones", { viewport: { width: 640, height: 480 } });
  await page.locator("a[href*='skeletons.html?highlight=']").first().waitFor();
});
