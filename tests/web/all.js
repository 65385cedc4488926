// One file, so that the tests run one at a time and take the options that are given to Node.
import "./loading.test.js";
import "./window.test.js";
import "./files.test.js";
import "./results.test.js";
