// The page computes and draws what the desktop program does.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { desktop, Driver, scratch, textOf } from "./driver.js";

const builtIns = (kind) => [...desktop("list").matchAll(new RegExp(`^(\\S+) +${kind} `, "gm"))].map((line) => line[1]);

test("every built-in gives the desktop's results", async (t) => {
  const driver = await Driver.start(t);
  const names = builtIns("scenario");
  assert.ok(names.length > 80);
  for (const name of names) {
    await driver.goTo(name);
    // A few open on one node's view, which shows no results.
    const [reveal] = await driver.parts({ kind: "drawn button", name: "truth" });
    if (reveal) await driver.click({ kind: "drawn button", name: "truth" });
    await driver.settle();
    assert.deepEqual(await driver.results(), JSON.parse(desktop("run", name, "--json")), name);
  }
});

test("a figure is the desktop's, to the letter", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  await driver.press("Control+e");
  await driver.click({ words: "Save…" });
  const fromPage = await driver.downloadAs("figure.svg");
  const fromDesktop = join(scratch, "figure.svg");
  desktop("render", "lease-pause", "-o", fromDesktop);
  // The two may be built with versions of Qt that spell an SVG's attributes differently.
  const labelsIn = (path) =>
    [...textOf(path).matchAll(/<text[^>]* x="([^"]+)" y="([^"]+)"[^>]*>([^<]+)/g)].map(
      ([, x, y, words]) => `${words} at ${Number(x).toFixed(1)}, ${Number(y).toFixed(1)}`,
    );
  assert.ok(labelsIn(fromDesktop).length > 20);
  assert.deepEqual(labelsIn(fromPage), labelsIn(fromDesktop));
});
