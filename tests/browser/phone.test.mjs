// Typing and the notch, in Chromium's emulation of a phone.

import assert from "node:assert/strict";
import test from "node:test";

import { visit, waitFor } from "./support.mjs";

const PHONE = { hasTouch: true, isMobile: true, permissions: ["clipboard-read", "clipboard-write"] };

async function probe(t) {
  const game = await visit(t, "/probe/index.html?max-fps=30", PHONE);
  await game.reach("running");
  return [game, await game.page.context().newCDPSession(game.page)];
}

test("a field of the page takes an input method and what is pasted, and the game keeps its keys", async (t) => {
  const [game, session] = await probe(t);
  const { page } = game;
  await page.keyboard.press("i");
  await waitFor("the field's focus", () => page.evaluate("document.activeElement.id === 'text'"));
  assert.deepEqual(await page.locator("#text").boundingBox(), { x: 20, y: 20, width: 100, height: 20 });
  await page.touchscreen.tap(50, 30);
  await game.line("clicked");
  assert.equal(await page.evaluate("document.activeElement.id"), "text");

  await session.send("Input.imeSetComposition", { text: "にほ", selectionStart: 2, selectionEnd: 2 });
  await game.line('composing "にほ"');
  await session.send("Input.insertText", { text: "日本" });
  await game.line('composing ""');
  // A phone's keyboard presses no keys.
  await session.send("Input.insertText", { text: "q" });
  await page.keyboard.press("a");
  await game.line("released A");
  await page.keyboard.press("Backspace");
  await page.evaluate("navigator.clipboard.writeText('é')");
  await page.keyboard.press("Control+v");
  await game.line("typed 'é'");
  const typed = game.lines.filter((line) => line.startsWith("typed")).map((line) => line.slice(7, -1));
  assert.deepEqual(typed, ["i", "日", "本", "q", "a", "\\u{8}", "é"]);

  await page.keyboard.press("Control+a");
  await waitFor("the copy", async () => (await page.evaluate("navigator.clipboard.readText()")) === "from the probe");
  assert.equal(game.count("lost the focus") + game.count("uncaught"), 0);
});

test("logic is told of a notch", async (t) => {
  const [game, session] = await probe(t);
  await session.send("Emulation.setSafeAreaInsetsOverride", { insets: { left: 30, bottom: 12 } });
  await game.line("safe from [30, 0] to [320, 188]");
});
