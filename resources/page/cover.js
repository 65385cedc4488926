// What is shown until the window is, or instead of it. Old browsers must be able to read this much, so it keeps to
// the JavaScript of 2009.
var cover = {
  say: function (words) {
    document.getElementById("cover").hidden = false;
    document.getElementById("progress").hidden = true;
    document.getElementById("message").textContent = words;
  },
  showProgress: function (share) {
    document.getElementById("progress").hidden = false;
    document.getElementById("progress").value = share;
  },
  remove: function () {
    document.getElementById("cover").hidden = true;
  }
};

// Every browser that has these also has the rest of what the program needs.
var isBrowserNewEnough = !!(window.WebAssembly && WebAssembly.Tag && window.DecompressionStream);

cover.say(
  isBrowserNewEnough
    ? "Loading\u2026"
    : "This browser is too old to run Faultline, or it has WebAssembly switched off. " +
        "Faultline needs Chrome or Edge 95, Firefox 113, Safari 16.4, or anything newer."
);
