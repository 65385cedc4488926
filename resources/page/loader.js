// Unpacks and starts the program. It follows this script in pieces, each of which calls `loader.add`, so that the
// browser compiles it while the rest is still on its way.
"use strict";

class Loader {
  #unzipping = new DecompressionStream("gzip");
  #pieces = this.#unzipping.writable.getWriter();
  #compiled = WebAssembly.compileStreaming(
    new Response(this.#unzipping.readable, { headers: { "Content-Type": "application/wasm" } }),
  );
  #isWhole = false;

  constructor(entry) {
    addEventListener("DOMContentLoaded", () => this.#start(entry).catch((error) => this.#fail(error)));
  }

  add(share, base64) {
    this.#pieces.write(bytesOf(base64));
    this.#isWhole = share === 1;
    cover.showProgress(share);
  }

  async #start(entry) {
    if (!this.#isWhole) return cover.say("Only part of this page has arrived. Reload it, or download it again.");
    this.#pieces.close();
    const browser = new Browser();
    const [module] = await Promise.all([this.#compiled, browser.prepare()]);
    const program = await entry({
      browser,
      qtContainerElements: [document.getElementById("window")],
      noInitialRun: true,
      instantiateWasm: (imports, receive) => {
        WebAssembly.instantiate(module, imports).then(receive, (error) => this.#fail(error));
        return {};
      },
      onAbort: (reason) => this.#fail(reason),
    });
    browser.attach(program);
    addEventListener("error", ({ error }) => {
      if (error instanceof WebAssembly.RuntimeError || error instanceof WebAssembly.Exception) this.#fail(error);
    });
    program.callMain([]);
    // Qt paints in the next frame.
    requestAnimationFrame(() => {
      cover.remove();
      window.faultline = browser;
    });
  }

  #fail(reason) {
    console.error(reason);
    cover.say(`Faultline has stopped because of an error (${reason}). Reload the page to carry on.`);
  }
}

const loader = isBrowserNewEnough ? new Loader(@ENTRY@) : { add() {} };
