// Opening, saving, exporting, copying, links, history, and work that must outlive the page.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { desktop, Driver, eventually, inProject, isChromium, pageAddress, scratch, textOf } from "./driver.js";

const resultsOf = (input) => JSON.parse(desktop("run", input, "--json"));

function fileWith(name, content) {
  writeFileSync(join(scratch, name), content);
  return join(scratch, name);
}

const ownLesson = () =>
  fileWith("هفته ۳.toml", textOf(inProject("scenarios/lessons/07-lease.toml")).replace(/^lesson = .*$/m, 'lesson = "</script> Week 3"'));

test("a picked file opens, and is still there after a reload", async (t) => {
  const driver = await Driver.start(t);
  await driver.pickFile(ownLesson());
  await driver.click({ name: "next step" });
  await driver.reload();
  await driver.find({ words: /^STEP 2 OF/ });
  assert.equal(await driver.page.title(), "</script> Week 3 — Faultline");

  await driver.pickFile(fileWith("wrong.toml", "["));
  await driver.hears("notice", /^wrong.toml:1:/);
  await driver.pickFile(fileWith("هفته ۳.toml", 'lesson = "a slip'));
  await driver.hears("notice", /^هفته ۳.toml:1:/);
  await driver.reload();
  await driver.find({ words: /^STEP 2 OF/ });
});

test("a dropped figure opens", { skip: !isChromium && "only Chromium can be sent a real drop" }, async (t) => {
  const figure = join(scratch, "dropped.png");
  desktop("render", "fanout-27", "-o", figure);
  const driver = await Driver.start(t);
  const session = await driver.page.createCDPSession();
  const data = { items: [], files: [figure], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
  await driver.hears("verdict", /27/);
});

test("saving downloads a file that the desktop opens", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  await driver.click({ name: "fence=writes" });
  await driver.press("Control+s");
  assert.deepEqual(resultsOf(await driver.downloadAs("mine.toml")), await driver.results());
  assert.equal(await driver.fragment(), "#mine.toml");

  await driver.click({ name: "fence=none" });
  await driver.goTo("fanout-27");
  await driver.find({ kind: "QMessageBox" });
  rmSync(join(driver.downloads, "mine.toml"));
  await driver.press("Enter"); // which must save, and not discard
  assert.equal(resultsOf(await driver.downloaded("mine.toml")).params.fence, "none");
  await driver.hears("verdict", /27/);
});

test("a talk loses no step to another tab, nor an edit made by hand", async (t) => {
  const driver = await Driver.start(t, "#fanout-27");
  const addStep = async (caption, file, isFirstInTab) => {
    await driver.page.bringToFront();
    await driver.press("Control+k");
    if (isFirstInTab) await driver.find({ words: /will download it/ }).then(() => driver.page.keyboard.type(`${file}\n`));
    await driver.find({ words: `The step goes at the end of ${file}.` });
    await driver.page.keyboard.type(`${caption}\n`);
    const talk = textOf(await driver.downloaded(file));
    rmSync(join(driver.downloads, file));
    return talk;
  };
  await addStep("First", "talk.toml", true);
  const { page, frame } = driver;
  await driver.newTab();
  await driver.load(`${pageAddress}#lease-pause`);
  await addStep("Second", "talk.toml", true);
  Object.assign(driver, { page, frame });
  const talk = await addStep("Third", "talk.toml", false);
  assert.match(talk, /First[^]*Second[^]*Third/);

  await driver.pickFile(fileWith("talk (3).toml", talk.replace("First", "By hand")));
  await driver.hears("lesson", /By hand/);
  await driver.goTo("lww-skew");
  assert.match(await addStep("Fourth", "talk (3).toml", false), /By hand[^]*Fourth/);
});

test("every type of figure downloads", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  await driver.click({ name: "export button" });
  await driver.click({ name: "Theme" });
  await driver.press("ArrowDown");
  await driver.press("Enter");
  await driver.find({ name: "Command", words: /--theme dark/ });
  for (const [ending, start] of Object.entries({ png: "\x89PNG", svg: "<svg", pdf: "%PDF", gif: "GIF89a", html: "<!doctype" })) {
    await driver.click({ words: "Save…" });
    const path = await driver.downloadAs(`figure.${ending}`);
    assert.equal(readFileSync(path, "latin1").slice(0, start.length), start);
    if (ending === "png" || ending === "svg") assert.deepEqual(resultsOf(path), await driver.results());
  }
});

test("a figure and its description can be copied", async (t) => {
  const driver = await Driver.start(t, "#lease-pause", { needsDisplay: true });
  await driver.choose("Copy its description");
  assert.match(await driver.paste(), /^Stale write/);

  await driver.press("Control+c");
  await driver.settle();
  const other = await driver.browser.newPage();
  await other.goto("data:text/html,<textarea></textarea>");
  await other.evaluate(() =>
    addEventListener("paste", async ({ clipboardData }) => {
      if (clipboardData.files[0]) window.pastedWidth = (await createImageBitmap(clipboardData.files[0])).width;
    }),
  );
  await other.click("textarea");
  await other.keyboard.down("Control");
  const pasted = async () => (await other.keyboard.press("v"), other.evaluate(() => window.pastedWidth));
  assert.equal(await eventually("a picture to paste", pasted, 10), 2000);
});

test("links go both ways between the page and the desktop", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  await driver.drag({ kind: "fault's end" }, -40);
  await driver.choose("Share", "Copy link");
  await driver.hears("notice", /Copied a link.*only on this computer/);
  const link = await driver.paste();
  const shown = await driver.results();
  assert.deepEqual(resultsOf(link), shown);
  await driver.newTab();
  await driver.load(link);
  assert.deepEqual(await driver.results(), shown);

  await driver.newTab();
  await driver.load(desktop("link", ownLesson(), "--base", pageAddress).trim());
  await driver.find({ words: /^STEP 1 OF/ });

  for (const [bad, cause] of [
    [link.slice(0, -30), /damaged/],
    [link + "A".repeat(100_000), /larger than any link/],
    [`${pageAddress}#lease-paws`, /nothing of that name/],
  ]) {
    await driver.newTab();
    await driver.load(bad);
    await driver.find({ kind: "QLabel", words: cause });
    await driver.find({ name: "lesson-retry" });
  }
});

test("Back and Forward go between places, and lose no changes", async (t) => {
  const driver = await Driver.start(t);
  const go = (steps) => driver.page.evaluate((by) => history.go(by), steps);
  await driver.click({ name: "lesson-retry" });
  await driver.goTo("lease-pause");
  await driver.click({ name: "fence=writes" });
  await driver.click({ name: "gallery button" });
  await go(-1);
  await driver.hears("verdict", /^Fenced/);
  await go(-1);
  await driver.find({ words: /^STEP 1 OF/ });
  await driver.hears("notice", /set aside/);
  await go(-1);
  await driver.find({ name: "lesson-retry" });
  await driver.reload();
  await go(2);
  await driver.hears("verdict", /^Fenced/);
  assert.equal(await driver.fragment(), "#lease-pause");
});

test("a page that is saved opens on one's own lesson", async (t) => {
  const driver = await Driver.start(t);
  await driver.pickFile(ownLesson());
  await driver.find({ name: "next step" });
  await driver.choose("Share", "Save as a page…");
  const saved = await driver.downloadAs("week3.html");

  const student = await Driver.start(t, null);
  await student.load(pathToFileURL(saved).href);
  assert.equal(await student.page.title(), "</script> Week 3 — Faultline");
  await student.goTo("fanout-27");
  await student.choose("Share", "Save as a page…");
  await student.load(pathToFileURL(await student.downloadAs("again.html")).href);
  await student.hears("verdict", /27/);
});

test("unsaved work outlives a reload, and is offered back after the tab is closed", async (t) => {
  const driver = await Driver.start(t, "#lease-pause");
  await driver.click({ name: "fence=writes" });
  await driver.reload();
  await driver.hears("verdict", /^Fenced/);
  await driver.reload();
  await driver.hears("verdict", /^Fenced/);

  const first = driver.page;
  await driver.newTab();
  await driver.load(`${pageAddress}#lease-pause`);
  await driver.hears("verdict", /Stale write/);
  assert.deepEqual(await driver.parts({ words: "Restore it" }), [], "the first tab is still open");

  await first.close();
  await driver.newTab();
  await driver.load(pageAddress);
  await driver.click({ words: "Restore it" });
  await driver.hears("verdict", /^Fenced/);
  await driver.page.goto("about:blank");
  await driver.load(pageAddress);
  await driver.click({ words: "Restore it" });
  await driver.hears("verdict", /^Fenced/);
  await driver.reload();
  await driver.hears("verdict", /^Fenced/);
});
