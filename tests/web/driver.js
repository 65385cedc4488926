// The real page in a real browser, and a hand on its mouse and keys.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import puppeteer from "puppeteer-core";

export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const pagePath = inProject("build/web/faultline.html");
export const pageAddress = pathToFileURL(pagePath).href;
export const browserName = process.env.FAULTLINE_BROWSER ?? "chromium";
export const isChromium = browserName === "chromium";

export const scratch = mkdtempSync(join(tmpdir(), "faultline-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/// The output of the desktop program.
export function desktop(...words) {
  return execFileSync(inProject("build/faultline"), words, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

export async function eventually(what, check, seconds = 60) {
  const deadline = Date.now() + 1000 * seconds;
  while (Date.now() < deadline) {
    const result = await check();
    if (result) return result;
    await sleep(25);
  }
  assert.fail(`gave up waiting for ${what}`);
}

function launch(downloads, { deniesStorage, needsDisplay, pixelRatio = 1 }) {
  const program = isChromium ? "chromium" : "firefox-esr";
  const executablePath = execFileSync("which", [program], { encoding: "utf8" }).trim();
  if (isChromium) {
    const args = ["--disable-quic", "--disable-component-update", `--force-device-scale-factor=${pixelRatio}`];
    if (process.getuid() === 0) args.push("--no-sandbox");
    if (deniesStorage) args.push("--disable-local-storage");
    return puppeteer.launch({ executablePath, args,  downloadBehavior: { policy: "allow", downloadPath: downloads } });
  }
  const extraPrefsFirefox = {
    "browser.download.folderList": 2,
    "browser.download.dir": downloads,
    "browser.download.open_pdf_attachments_inline": false,
    "browser.download.viewableInternally.enabledTypes": "",
    "pdfjs.disabled": true,
    "browser.download.alwaysOpenPanel": false,
    "dom.storage.enabled": !deniesStorage,
  };
  // Without a display, its clipboard holds only text.
  return puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox, headless: !needsDisplay });
}

export const centreOf = (part) => ({ x: part.x + part.width / 2, y: part.y + part.height / 2 });

export class Driver {
  /// Starts a browser with an empty profile. When the test ends, it is closed, and any error in the page fails the test.
  static async start(test, fragment = "", options = {}) {
    const driver = new Driver();
    driver.options = options;
    driver.downloads = mkdtempSync(join(scratch, "downloads-"));
    driver.browser = await launch(driver.downloads, options);
    test?.after(async () => {
      await driver.browser.close();
      assert.deepEqual(driver.errors, []);
    });
    await driver.newTab();
    if (fragment !== null) await driver.load(pageAddress + fragment);
    return driver;
  }

  errors = [];

  async newTab() {
    const { width = 1280, height = 720, pixelRatio = 1, hasTouch = false } = this.options;
    this.page = await this.browser.newPage();
    this.frame = this.page.mainFrame();
    this.page.on("pageerror", (error) => this.errors.push(String(error)));
    await this.page.setViewport({ width, height, deviceScaleFactor: pixelRatio, hasTouch: hasTouch && isChromium });
  }

  async load(address) {
    await this.page.goto(address);
    await this.waitUntilStarted();
  }

  async reload() {
    await this.page.reload();
    await this.waitUntilStarted();
  }

  async waitUntilStarted() {
    await eventually("the page to start", () => this.frame.evaluate(() => "faultline" in window).catch(() => false), 30);
    await this.settle();
  }

  /// As if it had been typed into the address bar.
  async goTo(fragment) {
    await this.frame.evaluate((place) => (location.hash = place), fragment);
    await this.settle();
  }

  ask(question) {
    return this.frame.evaluate((event) => window.faultline.report(event), question);
  }

  nextFrames() {
    return this.frame.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /// Waits until no background work is left. A repaint can ask for more, so it looks twice.
  async settle() {
    const isQuiet = async () => {
      await this.nextFrames();
      return !(await this.ask("isBusy"));
    };
    await eventually("background work to end", async () => (await isQuiet()) && isQuiet(), 240);
  }

  /// The widgets, menu items and handles on show that have these properties. A property may be a regular expression.
  async parts(wanted = {}) {
    const has = (part, [key, value]) => (value instanceof RegExp ? value.test(part[key]) : part[key] === value);
    return JSON.parse(await this.ask("parts")).filter((part) => Object.entries(wanted).every((each) => has(part, each)));
  }

  find(wanted) {
    const what = Object.entries(wanted).join(" and ");
    return eventually(what, async () => (await this.parts({ isInView: true, ...wanted }))[0], 10);
  }

  async click(wanted, how) {
    const { x, y } = centreOf(await this.find(wanted));
    await this.page.mouse.click(x, y, how);
    await this.nextFrames();
  }

  async tap(wanted) {
    const { x, y } = centreOf(await this.find(wanted));
    await this.page.touchscreen.tap(x, y);
    await this.nextFrames();
  }

  /// Opens the main menu, and picks each of these in turn.
  async choose(...path) {
    await this.click({ name: "menu button" });
    for (const words of path) await this.click({ kind: "menu item", words });
  }

  /// As in "Control+s".
  async press(chord) {
    const keys = chord.split("+");
    for (const key of keys) await this.page.keyboard.down(key);
    for (const key of keys.reverse()) await this.page.keyboard.up(key);
    await this.nextFrames();
  }

  async drag(wanted, pixels, moves = 8) {
    const { x, y } = centreOf(await this.find(wanted));
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(x + pixels, y, { steps: moves });
    await this.page.mouse.up();
    await this.settle();
  }

  async swipe(from, across, down) {
    const moves = 8;
    const finger = await this.page.touchscreen.touchStart(from.x, from.y);
    for (let i = 1; i <= moves; i++) await finger.move(from.x + (across * i) / moves, from.y + (down * i) / moves);
    await finger.end();
    await this.settle();
  }

  /// What a screen reader has been told on this topic.
  heard(topic) {
    return this.frame.$eval(`#${topic}[aria-live]`, (element) => element.textContent);
  }

  async hears(topic, pattern) {
    await eventually(`${topic} ${pattern}`, async () => pattern.test(await this.heard(topic)), 15).catch(async () =>
      assert.match(await this.heard(topic), pattern),
    );
  }

  async results() {
    return JSON.parse(await this.ask("results"));
  }

  fragment() {
    return this.frame.evaluate(() => location.hash);
  }

  async pickFile(path) {
    const [picker] = await Promise.all([this.page.waitForFileChooser(), this.choose("Open…")]);
    await picker.accept([path]);
  }

  /// Answers the question that comes before a download, and returns the path of the file once it has arrived.
  async downloadAs(name) {
    await this.find({ words: /will download it/ });
    await this.page.keyboard.type(name);
    await this.press("Enter");
    return this.downloaded(name);
  }

  async downloaded(name) {
    const path = join(this.downloads, name);
    const isUnfinished = (file) => /\.(part|crdownload)$/.test(file);
    const hasArrived = () => existsSync(path) && statSync(path).size > 0 && !readdirSync(this.downloads).some(isUnfinished);
    await eventually(`the download of ${name}`, hasArrived, 120);
    await this.page.bringToFront(); // Firefox opens some kinds of file in a new tab
    return path;
  }

  /// The text on the system's clipboard, by pasting it into another tab.
  async paste() {
    const other = await this.browser.newPage();
    await other.goto("data:text/html,<textarea></textarea>");
    await other.click("textarea");
    await other.keyboard.down("Control");
    await other.keyboard.press("v");
    await other.keyboard.up("Control");
    const pasted = await other.$eval("textarea", (field) => field.value);
    await other.close();
    await this.page.bringToFront();
    return pasted;
  }
}

export const textOf = (path) => readFileSync(path, "utf8");
