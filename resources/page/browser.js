// What the program asks of the browser, through `askPage` in app/platform/web/bridge.h, and the events that it is told
// of. Nothing here knows what Faultline shows.
"use strict";

function bytesOf(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64);
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

class Browser {
  // A scenario is at most 1 MiB, and a figure carries its scenario near its start.
  static #mostBytesRead = 4 << 20;
  // Browsers drop downloads that come faster than about ten a second.
  static #millisecondsBetweenDownloads = 150;

  #program = null;
  #storage = new PageStorage(() => this.report("storageFailed"));
  #turns = new MessageChannel();
  #downloads = Promise.resolve();
  #untouchedPage = null;
  #qtInput = null;

  // Call it once the whole page has been read, and before Qt adds to it.
  async prepare() {
    this.#untouchedPage = document.documentElement.cloneNode(true);
    for (const piece of this.#untouchedPage.querySelectorAll("script.piece")) piece.remove();
    this.#holdBackFocus();
    await this.#storage.findOtherVisits();
  }

  attach(program) {
    this.#program = program;
    this.#turns.port1.onmessage = () => this.report("turn");
    addEventListener("hashchange", () => this.report("navigated", this.place()));
    document.addEventListener("fullscreenchange", () => {
      if (!document.fullscreenElement) this.report("leftFullScreen");
    });
    addEventListener("storage", ({ key }) => {
      if (/\/(files\/|kept_files$)/.test(key)) this.report("filesStoredByAnotherTab");
    });
    this.#watchLeaving();
    this.#watchDrops();
    this.#watchKeys();
  }

  report(event, ...values) {
    return this.#program?.report(event, values);
  }

  requestTurn() {
    this.#turns.port2.postMessage(null);
  }

  // The address.

  address() {
    return location.href;
  }

  place() {
    const fragment = location.hash.slice(1);
    try {
      return decodeURIComponent(fragment);
    } catch {
      return fragment;
    }
  }

  showPlace(place) {
    if (place === this.place()) return;
    const address = new URL(location.href);
    address.hash = place.replaceAll("%", "%25");
    try {
      history.pushState(null, "", address);
    } catch {
      // Some frames have no address of their own to change.
    }
  }

  setTitle(title) {
    document.title = title;
  }

  announce(topic, words) {
    document.getElementById(topic).textContent = words;
  }

  setFullScreen(isWanted) {
    // Where it is refused, the stage fills the page instead.
    if (isWanted) document.documentElement.requestFullscreen?.().catch(() => {});
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  // Storage.

  canStore() {
    return this.#storage.canStore;
  }

  recall(key) {
    return this.#storage.recall(key);
  }

  store(key, value) {
    this.#storage.store(key, value);
  }

  forget(key) {
    this.#storage.forget(key);
  }

  keyForUnsavedWork() {
    return this.#storage.visit;
  }

  abandonedWork() {
    return this.#storage.abandonedWork();
  }

  workFromBeforeReload() {
    return this.#storage.workFromBeforeReload();
  }

  setAside(place, work) {
    this.#storage.setAside(place, work);
  }

  takeSetAside(place) {
    return this.#storage.takeSetAside(place);
  }

  #watchLeaving() {
    // A phone can end a hidden tab without any further event.
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.report("leaving");
    });
    addEventListener("beforeunload", (event) => {
      const hasUnsavedWork = this.report("leaving");
      if (hasUnsavedWork && !this.canStore()) event.preventDefault();
    });
  }

  // Files.

  ownFile() {
    const file = JSON.parse(document.getElementById("own-file").textContent);
    return file && [file.name, bytesOf(file.content)];
  }

  // The program's pieces are put back by hand, since the browser takes a tenth of a second to write them out as HTML.
  wholePage() {
    const shell = this.#untouchedPage.outerHTML;
    const end = shell.lastIndexOf("</body>");
    const pieces = [...document.querySelectorAll("script.piece")].map(({ text }) => `<script class="piece">${text}<\/script>\n`);
    return new TextEncoder().encode(["<!doctype html>\n", shell.slice(0, end), ...pieces, shell.slice(end)].join(""));
  }

  pickFile() {
    const picker = document.createElement("input");
    picker.type = "file";
    picker.onchange = () => this.#reportFile("picked", picker.files[0]);
    picker.click();
  }

  download(name, bytes) {
    const link = document.createElement("a");
    link.download = name;
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    this.#downloads = this.#downloads.then(() => {
      link.click();
      setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
      return new Promise((resume) => setTimeout(resume, Browser.#millisecondsBetweenDownloads));
    });
  }

  async #reportFile(event, file) {
    if (!file) return;
    // A folder cannot be read. The program then finds an empty file, and says that it is no scenario.
    const content = await file.slice(0, Browser.#mostBytesRead).arrayBuffer().catch(() => []);
    this.report(event, file.name, new Uint8Array(content));
  }

  #watchDrops() {
    for (const type of ["dragover", "dragleave", "drop"]) {
      const beforeQt = (event) => {
        event.preventDefault();
        event.stopPropagation();
        if (type === "drop") this.#reportFile("dropped", event.dataTransfer.files[0]);
      };
      addEventListener(type, beforeQt, { capture: true });
    }
  }

  // The clipboard.

  async copyText(words) {
    try {
      await navigator.clipboard.writeText(words);
      this.report("copied", true);
    } catch {
      this.report("copied", this.#copyAsIfSelected(words));
    }
  }

  // The older way, which is the only one in a frame from another site and on a site without HTTPS.
  #copyAsIfSelected(words) {
    const supply = (event) => {
      event.clipboardData.setData("text/plain", words);
      event.preventDefault();
      event.stopPropagation();
    };
    addEventListener("copy", supply, { capture: true });
    const isCopied = document.execCommand("copy");
    removeEventListener("copy", supply, { capture: true });
    return isCopied;
  }

  async copyPicture(pixels, width, height) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").putImageData(new ImageData(new Uint8ClampedArray(pixels.buffer), width, height), 0, 0);
    try {
      await navigator.clipboard.write([new ClipboardItem({ "image/png": new Promise((give) => canvas.toBlob(give)) })]);
      this.report("copied", true);
    } catch {
      this.report("copied", false);
    }
  }

  // Keys. Qt reads them all from one hidden text field, which it gives the focus to whatever has been clicked.

  adoptQtElements() {
    const input = document.querySelector("body > input");
    input.setAttribute("aria-label", "Faultline. F1 lists the keys. Escape and then Tab leaves its frame.");
    input.autocapitalize = "off";
    input.style.fontSize = "16px"; // an iPhone zooms in on anything smaller
    // Qt focuses it only when its own focus moves, which it need not when one clicks back into a frame.
    addEventListener("pointerup", () => input.focus(), { capture: true });
    this.#qtInput = input;
    this.setTyping(false);

    const dialogFrames = document.createElement("style");
    dialogFrames.textContent = `
      .title-bar { height: 30px; padding: 0 4px; background: #dde2ea; color: #1b2230; }
      .title-bar .window-name { font: 600 14px system-ui, sans-serif; padding-left: 4px; }
      .title-bar .image-button { width: 30px; height: 30px; }
      .qt-window.has-border { border-color: #dde2ea; background: #dde2ea; }`;
    document.getElementById("qt-shadow-container").shadowRoot.append(dialogFrames);
  }

  // A course's page must not jump to its frame, nor lose the keyboard to it, just because the frame has loaded.
  #holdBackFocus() {
    let isInvited = window.top === window;
    for (const type of ["pointerdown", "focus"]) addEventListener(type, () => (isInvited = true), { capture: true });
    const focus = HTMLElement.prototype.focus;
    HTMLElement.prototype.focus = function () {
      if (isInvited) focus.call(this, { preventScroll: true });
    };
  }

  // Otherwise a tablet would show its keyboard at every tap.
  setTyping(isTyping) {
    this.#qtInput.inputMode = isTyping ? "text" : "none";
  }

  #watchKeys() {
    const isBrowsers = (event) =>
      ((event.ctrlKey || event.metaKey) && event.code === "KeyR") ||
      (event.altKey && ["ArrowLeft", "ArrowRight"].includes(event.key)) ||
      ["F6", "F11", "F12"].includes(event.key);
    // Tab goes round and round the window's own controls. After Escape it leads out of a frame instead.
    let isLeavingFrame = false;
    const beforeQt = (event) => {
      if (!["Tab", "Shift"].includes(event.key)) isLeavingFrame = event.key === "Escape" && window.top !== window;
      if (isBrowsers(event) || (isLeavingFrame && event.key === "Tab")) event.stopPropagation();
    };
    for (const type of ["blur", "pointerdown"]) addEventListener(type, () => (isLeavingFrame = false), type !== "blur");
    addEventListener("keydown", beforeQt, { capture: true });
  }
}
