// The zip that `truetick ship` makes of a new game. `scripts/check-shipping` unpacks it as the site `shipped`.

import assert from "node:assert/strict";
import test from "node:test";

import { difference, outage, visit, waitFor } from "./support.mjs";

const TITLE = "Fox & </title><b>";

test("it can be installed, and then starts and plays with its server gone", async (t) => {
  const game = await visit(t, "/shipped/index.html", { viewport: { width: 480, height: 270 } });
  const { page } = game;
  await game.reach("running");
  const session = await page.context().newCDPSession(page);
  const { data, errors } = await session.send("Page.getAppManifest");
  assert.deepEqual([errors, JSON.parse(data).name, await page.locator("b").count()], [[], TITLE, 0]);
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"), []);
  await page.evaluate("navigator.serviceWorker.ready.then(() => {})");

  outage.isOn = true;
  await page.goto(new URL("./?max-fps=20", page.url()).href);
  await game.reach("running");
  const title = await game.screenshot();
  await page.keyboard.press("Enter");
  await waitFor("the play to begin", async () => difference(title, await game.screenshot(), 8) > 0.1);
});
