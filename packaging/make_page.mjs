// Puts a program that Emscripten has built, and the page around it, into one file.
// usage: node make_page.mjs FOLDER/NAME.js PAGE.html
import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

const [script, output] = process.argv.slice(2);
const bytesInPiece = 3 << 16;

const resource = (name) => readFileSync(new URL(`../resources/${name}`, import.meta.url), "utf8");

function inlineScript(code) {
  if (/<\/script|<!--/i.test(code)) throw new Error("a script has text that would end its element");
  return code;
}

function piecesOf(program) {
  const pieces = [];
  for (let start = 0; start < program.length; start += bytesInPiece) {
    const end = Math.min(start + bytesInPiece, program.length);
    const letters = program.toString("base64", start, end);
    pieces.push(`<script class="piece">loader.add(${end / program.length}, "${letters}")</script>`);
  }
  return pieces.join("\n");
}

const parts = {
  ICON: `data:image/svg+xml;base64,${btoa(resource("faultline.svg"))}`,
  COVER: inlineScript(resource("page/cover.js")),
  STORAGE: inlineScript(resource("page/storage.js")),
  BROWSER: inlineScript(resource("page/browser.js")),
  EMSCRIPTEN: inlineScript(readFileSync(script, "utf8")),
  LOADER: inlineScript(resource("page/loader.js").replace("@ENTRY@", `${basename(script, ".js")}_entry`)),
  PROGRAM: piecesOf(gzipSync(readFileSync(script.replace(/js$/, "wasm")), { level: 9, memLevel: 9 })),
};
writeFileSync(output, resource("page/page.html").replace(/@([A-Z]+)@/g, (_, name) => parts[name]));
