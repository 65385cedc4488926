// Times the web page in a real browser. An argument keeps only the rows whose names contain it.
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { centreOf, desktop, Driver, inProject, pageAddress, pagePath, scratch } from "../web/driver.js";

const isWanted = (name) => name.includes(process.argv[2] ?? "");
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const print = (name, ...figures) => console.log(name.padEnd(44), ...figures);
const inMilliseconds = (time) => `${time.toFixed(1).padStart(7)} ms`;

/// From the start of loading until the window has been painted once, in a browser that has never seen the page.
async function startUp(address) {
  const driver = await Driver.start(null, null);
  await driver.page.evaluateOnNewDocument(() => {
    const paint = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...image) {
      paint.apply(this, image);
      window.firstPaint ??= performance.now();
    };
  });
  await new Promise((resume) => setTimeout(resume, 1000)); // the browser itself is still starting
  await driver.page.goto(address);
  const time = await (await driver.page.waitForFunction(() => window.firstPaint)).jsonValue();
  await driver.browser.close();
  return time;
}

async function timeStartUp() {
  const pages = { bare: pathToFileURL(inProject("build/web/bare.html")).href, gallery: pageAddress, scenario: `${pageAddress}#lease-pause` };
  const times = { bare: [], gallery: [], scenario: [] };
  for (let round = 0; round < 5; round++) {
    for (const [name, address] of Object.entries(pages)) times[name].push(await startUp(address));
  }
  for (const [name, each] of Object.entries(times)) {
    const median = percentile(each, 0.5);
    print(`start: ${name}`, inMilliseconds(median), `${(median / percentile(times.bare, 0.5)).toFixed(2)}× bare`);
  }
}

/// Every task of the page's main thread during `work`, from Chromium's own trace: when, how long, and its CPU time.
async function tasksDuring(driver, work) {
  await driver.page.tracing.start({ categories: ["toplevel", "blink.user_timing"] });
  await driver.page.evaluate(() => performance.mark("begin"));
  await work();
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await driver.page.tracing.stop()));
  const { pid, tid } = traceEvents.find((event) => event.name === "begin");
  const ours = traceEvents.filter((event) => event.pid === pid && event.tid === tid);
  return {
    tasks: ours
      .filter((event) => event.name === "ThreadControllerImpl::RunTask" && event.dur)
      .map((task) => ({ at: task.ts, length: task.dur / 1000, cpu: (task.tdur ?? 0) / 1000 })),
    marks: (name) => ours.filter((event) => event.name === name).map((mark) => mark.ts).sort((a, b) => a - b),
  };
}

/// A frame costs all the CPU time from a move of the mouse until the picture that answers it is on the canvas. That
/// includes the slices of a long run that fall in between, which are counted apart, since they only fill idle time.
async function timeDrag(driver, name) {
  await driver.goTo(name);
  const handles = (await driver.parts({ kind: /^(handle|fault's end|QSlider)$/, isInView: true })).slice(0, 4);
  const { tasks, marks } = await tasksDuring(driver, async () => {
    for (const handle of handles) {
      const { x, y } = centreOf(handle);
      await driver.page.mouse.move(x, y);
      await driver.page.mouse.down();
      for (let move = 1; move <= 50; move++) {
        await driver.page.mouse.move(x + 60 * Math.sin(move / 8), y);
        await driver.nextFrames();
      }
      await driver.page.evaluate(() => performance.mark("release"));
      await driver.page.keyboard.press("Escape");
      await driver.page.mouse.up();
      await driver.press("r");
      await driver.settle();
    }
  });
  const holds = (task, moments) => moments.some((at) => task.at <= at && at <= task.at + 1000 * task.length);
  const [moves, paints, slices] = ["move", "paint", "slice"].map(marks);
  const own = tasks.filter((task) => task.cpu < 1 || !holds(task, slices));
  const frames = moves.flatMap((from, i) => {
    const to = paints.find((at) => at > from);
    if (!to || to > moves[i + 1] || marks("release").some((at) => from < at && at < to)) return [];
    const within = own.filter((task) => task.at + 1000 * task.length >= from && task.at <= to);
    return [within.reduce((sum, task) => sum + task.cpu, 0)];
  });
  print(`drag ${driver.options.pixelRatio}×: ${name}`, `median${inMilliseconds(percentile(frames, 0.5))}`, `p99${inMilliseconds(percentile(frames, 0.99))}`, `of ${frames.length}`);
}

async function timeDrags(pixelRatio) {
  const names = ["lease-pause", "lww-skew", "retry-reply-lost", "clock-sample", "queue-both", "fanout-27", "herd-waves", "storm-metastable", "day-no-fence"];
  const wanted = names.filter((name) => isWanted(`drag ${pixelRatio}×: ${name}`));
  if (wanted.length === 0) return;
  const driver = await Driver.start(null, "", { width: 1366, height: 768, pixelRatio });
  await driver.page.evaluate(() => {
    addEventListener("pointermove", (event) => event.buttons && performance.mark("move"), { capture: true });
    const paint = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...image) {
      paint.apply(this, image);
      performance.mark("paint");
    };
    const report = window.faultline.report;
    window.faultline.report = function (event, ...values) {
      if (event === "turn") performance.mark("slice");
      return report.call(this, event, ...values);
    };
  });
  for (const name of wanted) await timeDrag(driver, name);
  await driver.browser.close();
}

async function exportAs(driver, name, largest = false) {
  await driver.press("Control+e");
  await driver.click({ name: "Pixels" });
  await driver.press(largest ? "End" : "Home");
  await driver.press("Enter");
  await driver.click({ words: "Save…" });
  await driver.downloadAs(name);
  await driver.press("Escape");
}

async function timeLongestTasks() {
  const fragmentOf = (...words) => desktop("link", ...words, "--base", pageAddress).trim().split("#")[1];
  const faults = Array.from({ length: 10_000 }, (_, i) => `[[fault]]\nkind = "pause"\nnode = "A"\nat = "${i}s"\nfor = "100ms"\n`);
  const manyFaults = join(scratch, "faults.toml");
  writeFileSync(manyFaults, `lab = "lease"\n${faults.join("")}`);
  const after = (place, work) => async (driver) => {
    await driver.goTo(place);
    await work(driver);
  };
  const works = {
    "opening each lab": async (driver) => {
      for (const name of ["lease-pause", "fanout-27", "queue-both", "herd-waves", "storm-metastable", "day-no-fence", "lesson-storm"]) await driver.goTo(name);
    },
    "scrolling the gallery": after("gallery", async (driver) => {
      await driver.page.mouse.move(600, 400);
      for (let turn = 0; turn < 12; turn++) await driver.page.mouse.wheel({ deltaY: 700 }).then(() => driver.settle());
    }),
    "a storm of 6,000 s": (driver) => driver.goTo(fragmentOf("storm-metastable", "--set", "horizon=6000s")),
    "a search": after("lease-fence", (driver) => driver.press("Control+b")),
    "comparing two days": after("day-no-fence", (driver) => driver.press("c")),
    "a map": after("lease-pause", (driver) => driver.click({ words: "Map" })),
    "the sheets of help": after("gallery", async (driver) => {
      for (const sheet of ["Keys", "Glossary", "About Faultline"]) await driver.choose(sheet).then(() => driver.press("Escape"));
    }),
    "the dark theme": after("lease-pause", (driver) => driver.press("Shift+T").then(() => driver.press("Shift+T"))),
    "copying a figure": after("lease-pause", (driver) => driver.press("Control+c")),
    "the largest PNG": after("lease-pause", (driver) => exportAs(driver, "large.png", true)),
    "a GIF": after("lease-pause", (driver) => exportAs(driver, "play.gif")),
    "a day as SVG": after("day-no-fence", (driver) => exportAs(driver, "day.svg")),
    "a day as PDF": after("day-no-fence", (driver) => exportAs(driver, "day.pdf")),
    "a handout": after("lease-pause", (driver) => exportAs(driver, "handout.html")),
    "saving the page": after("lesson-lease", (driver) => driver.choose("Share", "Save as a page…").then(() => driver.downloadAs("page.html"))),
    "opening 10,000 faults": (driver) => driver.pickFile(manyFaults).then(() => driver.page.waitForFunction(() => location.hash === "#faults.toml")),
  };
  const wanted = Object.entries(works).filter(([name]) => isWanted(`longest task: ${name}`));
  if (wanted.length === 0) return;
  const driver = await Driver.start(null, "", { width: 1366, height: 768 });
  for (const [name, work] of wanted) {
    const began = performance.now();
    const { tasks } = await tasksDuring(driver, () => work(driver).then(() => driver.settle()));
    const longest = (measure) => tasks.reduce((most, task) => Math.max(most, task[measure]), 0);
    print(`longest task: ${name}`, inMilliseconds(longest("length")), `CPU${inMilliseconds(longest("cpu"))}`, `in ${((performance.now() - began) / 1000).toFixed(1)} s`);
  }
  await driver.browser.close();
}

print("size", `${(statSync(pagePath).size / 1e6).toFixed(2)} MB`);
if (isWanted("start")) await timeStartUp();
await timeDrags(1);
await timeDrags(2);
await timeLongestTasks();
