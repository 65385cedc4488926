// The page starts wherever it is put, asks for nothing, and says so when it cannot start.
import assert from "node:assert/strict";
import { statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";

import { Driver, eventually, isChromium, pageAddress, pagePath, scratch, textOf } from "./driver.js";

/// A static host on this machine. `pages` gives what to do with the response for each path.
async function serve(t, pages) {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.setHeader("Content-Type", "text/html");
    (pages[request.url] ?? (() => response.end()))(response);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  t.after(() => server.close().closeAllConnections());
  return { port: server.address().port, asked };
}

const wholePage = (response) => response.end(textOf(pagePath));
const message = (driver) => driver.page.$eval("#message", (element) => element.textContent);

test("it is at most 9 MB", () => assert.ok(statSync(pagePath).size <= 9e6));

test("a double click opens the gallery, and a fragment opens a built-in", async (t) => {
  const driver = await Driver.start(t);
  assert.equal(await driver.page.title(), "Faultline");
  await driver.find({ name: "lesson-retry" });
  await driver.newTab();
  await driver.load(`${pageAddress}#lease-pause`);
  assert.match(await driver.page.title(), /pause.* Faultline$/i);
  assert.equal(await driver.heard("verdict"), (await driver.results()).headline);
});

test("from a host, it shows progress and makes no other request", async (t) => {
  const page = textOf(pagePath);
  let sendTheRest;
  const host = await serve(t, {
    "/faultline.html": (response) => {
      response.write(page.slice(0, page.length / 2));
      sendTheRest = () => response.end(page.slice(page.length / 2));
    },
  });
  const driver = await Driver.start(t, null);
  const requests = [];
  driver.page.on("request", (request) => requests.push(request.url()));
  const loading = driver.load(`http://127.0.0.1:${host.port}/faultline.html#lease-pause`);
  const progress = () => driver.page.$eval("#progress", (bar) => !bar.hidden && bar.value).catch(() => 0);
  await eventually("half of the progress bar", async () => (await progress()) > 0.4);
  assert.ok((await progress()) < 0.6);
  sendTheRest();
  await loading;
  await driver.drag({ kind: "fault's end" }, -300);
  assert.deepEqual(host.asked, ["/faultline.html"]);
  assert.equal(requests.filter((address) => !address.startsWith("data:")).length, 1);
});

for (const sandbox of ["", 'sandbox="allow-scripts"']) {
  test(`it works in another site's frame ${sandbox}`, async (t) => {
    const host = await serve(t, {
      "/faultline.html": wholePage,
      "/course": (response) =>
        response.end(`<body style="margin: 0"><iframe ${sandbox} style="border: 0" width="1200" height="680"
          src="http://127.0.0.1:${host.port}/faultline.html#lease-pause"></iframe><input><p style="height: 200vh">`),
    });
    const driver = await Driver.start(t, null);
    await driver.page.goto(`http://localhost:${host.port}/course`);
    driver.frame = await eventually("the frame", () => driver.page.frames().find((each) => each.parentFrame()));
    await driver.waitUntilStarted();
    assert.equal(await driver.page.evaluate(() => document.activeElement.tagName), "BODY");
    if (sandbox) await driver.hears("notice", /not letting Faultline store/);

    await driver.drag({ kind: "fault's end" }, -300);
    await driver.hears("verdict", /Every write landed/);
    await driver.press("r");
    await driver.hears("verdict", /Stale write/);
    await driver.press("Escape");
    await eventually("Tab to leave the frame", async () => {
      await driver.page.keyboard.press("Tab");
      return driver.page.evaluate(() => document.activeElement.tagName === "INPUT");
    }, 5);
    await driver.choose("Share", "Copy link");
    await driver.hears("notice", /Copied a link/);
    assert.match(await driver.paste(), /faultline.html#lease-pause$/);
  });
}

test("where storage is denied, it says so and still runs", async (t) => {
  const driver = await Driver.start(t, "#lesson-retry", { deniesStorage: true });
  await driver.find({ words: /not letting Faultline store/ });
  await driver.click({ name: "next step" });
  await driver.find({ words: /^STEP 2 OF/ });
});

test("an old browser is told so", async (t) => {
  const driver = await Driver.start(t, null);
  await driver.page.evaluateOnNewDocument(() => delete window.DecompressionStream);
  await driver.page.goto(pageAddress);
  assert.match(await message(driver), /too old/);
});

test("half of a download is not taken for a slow one", async (t) => {
  const path = join(scratch, "half.html");
  const page = textOf(pagePath);
  writeFileSync(path, page.slice(0, page.length / 2));
  const driver = await Driver.start(t, null);
  await driver.page.goto(pathToFileURL(path).href);
  assert.match(await message(driver), /Only part of this page/);
});

test("it runs offline", { skip: !isChromium && "only Chromium can be told to go offline" }, async (t) => {
  const driver = await Driver.start(t, null);
  await driver.page.setOfflineMode(true);
  await driver.load(`${pageAddress}#fanout-27`);
  await driver.hears("verdict", /27/);
});
