// Matches over WebRTC. scripts/check-online runs this in one home, with a server outside and a desktop in another home.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import path from "node:path";
import { test } from "node:test";

import { ROOT, sleep, visit, waitFor } from "./support.mjs";

/** The server's address and port, the other home's namespace, and how the two homes must reach each other. */
const { SERVER, OTHER_HOME, WAY } = process.env;
const PAGE = `http://${SERVER}/index.html`;
const SMALL = { viewport: { width: 64, height: 64 } };

/** A headless desktop in the other home. */
function desktop(t, ...flags) {
  const program = path.join(ROOT, "target/debug/examples/online_probe");
  const env = { ...process.env, RUST_LOG: "truetick=info,online_probe=warn" };
  const child = spawn("ip", ["netns", "exec", OTHER_HOME, program, "--headless", ...flags], { env });
  let log = "";
  child.stderr.on("data", (text) => (log += text));
  t.after(() => {
    if (!t.passed) console.log(log.slice(-2000));
    child.kill("SIGKILL");
  });
  const line = (text) => waitFor(`"${text}" on the desktop`, () => log.split("\n").slice(0, -1).findLast((line) => line.includes(text)));
  return { line, log: () => log };
}

async function outcome(machine) {
  return (await machine.line("outcome: ")).split("outcome: ")[1];
}

/** A page that hosts, and the link that it has copied. */
async function hostingPage(t, ticks) {
  const before = "Object.defineProperty(navigator, 'clipboard', { value: { writeText: async (text) => (globalThis.copied = text) } })";
  const page = await visit(t, `${PAGE}?ticks=${ticks}#host=`, { ...SMALL, before });
  return [page, await waitFor("the link", () => page.page.evaluate("globalThis.copied"))];
}

test(`a desktop and a page agree on 5,000 ticks, and their way is ${WAY}`, async (t) => {
  const host = desktop(t, "--ticks=5000", `--invite=ws://${SERVER}/ROOMVERYHUSH`);
  await sleep(1000);
  const guest = await visit(t, `${PAGE}?ticks=5000#join=ROOMVERYHUSH`, SMALL);
  await guest.line("tick 100 is confirmed");
  await guest.page.mouse.click(30, 30);
  await guest.page.keyboard.insertText("whispered");
  for (let tick = 200; tick < 5000; tick += 100) {
    await guest.page.keyboard.press("ArrowRight");
    await guest.line(`tick ${tick} is confirmed`);
  }
  assert.match(await outcome(host), /^5000 ticks, 0 absences, 48 taps, "whispered", "a private greeting"/);
  assert.equal(await outcome(guest), await outcome(host));
  assert.ok((await host.line("the way to the other machine")).endsWith(WAY), host.log());
});

test("a page that is hidden, with its timers stopped, hosts a desktop", async (t) => {
  const [host, link] = await hostingPage(t, 1200);
  await host.setHidden(true);
  await host.page.evaluate("setTimeout = requestAnimationFrame = () => 0; scheduler.postTask = () => new Promise(() => {})");
  const guest = desktop(t, "--ticks=1200", `--join=${link}`);
  assert.match(await outcome(guest), /^1200 ticks, 0 absences/);
  assert.equal(await outcome(host), await outcome(guest));
});

test("two pages play by a link, and one that is loaded again comes back", async (t) => {
  const [host, link] = await hostingPage(t, 3000);
  const guest = await visit(t, link.replace("#", "?ticks=3000#"), SMALL);
  await guest.line("tick 300 is confirmed");
  await guest.page.reload();
  await guest.line("tick 2900 is confirmed");
  assert.match(await outcome(host), /^3000 ticks, [1-9]\d{0,2} absences/);
  assert.equal(await outcome(guest), await outcome(host));
});

test("a link cannot send a page to another server, nor carry a code where the server sees it", async (t) => {
  const misled = await visit(t, `${PAGE}#join=ws://198.51.100.99/ROOM00000000`, SMALL);
  assert.match(await misled.reach("failed"), /only through its own server/);
  assert.match(await (await visit(t, `${PAGE}?join=ROOM00000000`, SMALL)).reach("failed"), /write #join=/);
});
