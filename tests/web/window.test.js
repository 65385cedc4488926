// Every menu and dialog, a lesson, the stage, and long work.
import assert from "node:assert/strict";
import { test } from "node:test";

import { centreOf, Driver, eventually } from "./driver.js";

const isOpen = async (driver, kind) => (await driver.parts({ kind })).length > 0;
const waitUntilClosed = (driver, kind) => eventually(`${kind} to close`, async () => !(await isOpen(driver, kind)), 10);

test("every menu opens and closes", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  const openers = [
    ...["Menu", "Speed", "Eyes", "With…", "+ Add a fault"].map((words) => () => driver.click({ kind: "QToolButton", words })),
    ...["Open recent", "Share", "View"].map((words) => () => driver.choose(words)),
    () => driver.click({ kind: "fault's end" }, { button: "right" }),
    () => driver.press("F10"),
  ];
  for (const open of openers) {
    await open();
    await driver.find({ kind: /menu item/ });
    while (await isOpen(driver, "QMenu")) await driver.press("Escape");
  }
  await driver.click({ name: "menu button" });
  assert.deepEqual(await driver.parts({ words: "Quit" }), []);
  await driver.page.mouse.click(300, 20);
  await waitUntilClosed(driver, "QMenu");

  await driver.click({ words: "With…" });
  await driver.click({ kind: "menu item", words: "Fence at the store" });
  await driver.click({ kind: "menu item", words: "Strict" });
  await driver.hears("verdict", /The same faults/);
});

test("every dialog opens, and is gone once it is closed", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  const anyDialog = /Dialog$/;
  const paths = [["Keys"], ["Glossary"], ["About Faultline"], ["Export"], ["Save as…"], ["Add as a step of my lesson…"]];
  const visitAll = async () => {
    for (const path of [...paths, ["Share", "Save as a page…"]]) {
      await driver.choose(...path);
      await driver.find({ kind: anyDialog });
      await driver.settle();
      await driver.press("Escape");
      await waitUntilClosed(driver, anyDialog);
    }
    await driver.settle();
    return driver.ask("widgetCount");
  };
  assert.equal(await visitAll(), await visitAll());
  await driver.press("c");
  await driver.hears("verdict", /The same faults/);
});

test("only the time server is absent", async (t) => {
  const driver = await Driver.start(t, "#clock-sample");
  await driver.find({ name: "more" });
  assert.deepEqual(await driver.parts({ name: "real skew" }), []);
});

test("a lesson can be taken to its end, across a reload", async (t) => {
  const driver = await Driver.start(t);
  await driver.click({ name: "lesson-lease" });
  assert.equal(await driver.fragment(), "#lesson-lease");
  const [, steps] = (await driver.find({ words: /^STEP 1 OF/ })).words.match(/OF (\d+)/);
  let solved = 0;
  let answered = 0;
  for (let step = 1; step <= steps; step++) {
    await driver.settle();
    if ((await driver.heard("verdict")) === "What happens next?") {
      await driver.press("Enter");
      await driver.find({ words: /^(Right|The answer):/ });
      answered += 1;
    }
    if ((await driver.parts({ name: "task status" })).length > 0) {
      while (!/Solved/.test(await driver.heard("task"))) {
        await driver.page.mouse.move(1100, 200);
        await driver.page.mouse.wheel({ deltaY: 2000 });
        await driver.click({ name: "hint" });
        await driver.settle();
      }
      await driver.reload();
      await driver.find({ words: `STEP ${step} OF ${steps}` });
      await driver.hears("task", /Solved/);
      solved += 1;
    }
    await driver.click({ name: "next step" });
  }
  assert.ok(solved > 0 && answered > 0);
  await driver.hears("notice", /^Next:/);
  assert.equal(await driver.fragment(), "#gallery");
});

test("Why, Break it, captions and the stage", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  await driver.click({ kind: "drawn button", name: "why" });
  await driver.find({ kind: /ScrollingScene/, words: "Why" });
  await driver.press(".");
  await driver.hears("caption", /A starts/);

  await driver.goTo("retry-request-lost");
  await driver.click({ name: "break button" });
  await driver.settle();
  assert.equal((await driver.results()).properties.at_most_once.verdict, "violated");

  await driver.goTo("lesson-lecture");
  await driver.click({ name: "present button" });
  await driver.find({ name: "stage caption" });
  const firstStep = await driver.heard("lesson");
  await eventually("the next step", async () => {
    await driver.press("PageDown");
    return (await driver.heard("lesson")) !== firstStep;
  });
  await driver.press("Escape");
  await driver.find({ name: "menu button" });
});

test("Cancel stops a long run", async (t) => {
  const driver = await Driver.start(t, "#storm-metastable");
  await driver.click({ name: "more" });
  await driver.page.mouse.move(1150, 300);
  await eventually("the field", async () => {
    await driver.page.mouse.wheel({ deltaY: 120 });
    return (await driver.parts({ kind: "QLineEdit", name: /^horizon/, isInView: true })).length > 0;
  });
  await driver.click({ kind: "QLineEdit", name: /^horizon/ });
  await driver.press("Control+a");
  await driver.page.keyboard.type("20h\n");
  await driver.click({ name: "cancel" });
  await driver.hears("verdict", /stopped before its end/);
  await driver.settle();
});

test("the keyboard alone can open a scenario and move a fault", async (t) => {
  const driver = await Driver.start(t);
  await driver.press("Tab");
  await eventually("a card to open", async () => {
    await driver.press("Enter");
    if (await isOpen(driver, "QMenu")) await driver.press("Escape");
    await driver.press("Tab");
    return (await driver.fragment()).startsWith("#lesson-");
  });
  await driver.goTo("lease-pause");
  const before = (await driver.find({ kind: "fault's end" })).x;
  await driver.press("ArrowDown");
  await driver.press("Shift+ArrowRight");
  assert.notEqual((await driver.find({ kind: "fault's end" })).x, before);
});

for (const screen of [
  { width: 1024, height: 768, pixelRatio: 2, hasTouch: true },
  { width: 390, height: 780, pixelRatio: 2, hasTouch: true },
]) {
  test(`a finger can scroll, tap and drag at ${screen.width} by ${screen.height}`, async (t) => {
    const driver = await Driver.start(t, "", screen);
    const card = await driver.find({ name: "lesson-herd" });
    await driver.swipe(centreOf(card), 0, -50);
    assert.equal(Math.round(card.y - (await driver.find({ name: "lesson-herd" })).y), 50);
    await driver.tap({ name: "lesson-herd" });
    await driver.find({ name: "next step" });

    await driver.goTo("lease-pause");
    assert.equal(await driver.page.$eval("body > input", (input) => input.inputMode), "none");
    await driver.swipe(centreOf(await driver.find({ kind: "fault's end" })), -screen.width / 3, 0);
    await driver.hears("verdict", /Every write landed/);
    await driver.tap({ name: "menu button" });
    await driver.tap({ kind: "menu item", words: "Undo" });
    await driver.hears("verdict", /Stale write/);
  });
}

test("the window follows the size of the page", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  for (const [width, height] of [[1920, 1080], [700, 360], [500, 800]]) {
    await driver.page.setViewport({ width, height });
    await driver.find({ kind: "faultline::Window", width, height });
    const menu = await driver.find({ name: "menu button" });
    assert.ok(menu.x + menu.width <= width);
  }
  await driver.page.setViewport({ width: 1100, height: 760 });
  await driver.settle();
  await driver.press("Control+e");
  await driver.find({ words: "Save…" });
  await driver.page.setViewport({ width: 760, height: 1100 });
  await eventually("Save to be in view", async () => centreOf(await driver.find({ words: "Save…" })).x < 760, 5);
});
