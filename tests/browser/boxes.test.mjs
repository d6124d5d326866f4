// The boxes that the tests of menus expect are those that Chromium gives for the same layouts in CSS.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";

import { ROOT, extraFiles, visit } from "./support.mjs";

const LAYOUTS = JSON.parse(fs.readFileSync(path.join(ROOT, "crates/ui/tests/ui/boxes.json")));
const PLACES = { 0: "start", 0.5: "center", 1: "end" };

function html({ row, columns, gap = 0, padding = [0, 0], width, height, share, grow = 0, align, at, inside = [] }) {
  const style = [`box-sizing: border-box; gap: ${gap}px; padding: ${padding[1]}px ${padding[0]}px; flex: ${grow} 0 auto`];
  style.push(columns ? `display: grid; grid-template-columns: repeat(${columns}, 1fr)` : "display: flex");
  style.push(`flex-direction: ${row ? "row" : "column"}`);
  style.push(at ? `position: absolute; left: ${at[0]}px; top: ${at[1]}px` : "position: relative");
  if (width || share) style.push(`width: ${share ? `${100 * share}%` : `${width}px`}`);
  if (height) style.push(`height: ${height}px`);
  if (align) style.push(`justify-content: ${PLACES[align[row ? 0 : 1]]}; align-items: ${PLACES[align[row ? 1 : 0]]}`);
  return `<div style="${style.join("; ")}">${inside.map(html).join("")}</div>`;
}

test("Chromium puts each box of a menu within half a pixel of where we do", async (t) => {
  extraFiles.set("/blank.html", Buffer.from("<!doctype html>"));
  const { page } = await visit(t, "/blank.html", { viewport: { width: 960, height: 540 } });
  for (const { name, tree, boxes } of LAYOUTS) {
    await page.setContent(`<!doctype html><body style="margin: 0">${html(tree)}`);
    const edges = (all) => all.map((box) => box.getBoundingClientRect()).map((it) => [it.left, it.top, it.right, it.bottom]);
    const theirs = await page.$$eval("div", edges);
    assert.deepEqual(theirs.map((box) => box.map(Math.round)), boxes, name);
  }
});
