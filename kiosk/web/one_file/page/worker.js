// Runs Python off the page's thread. The first message brings the parts and names a Python class.
// The class is given a way to post. Its `step(now, message)` returns the seconds until the next call.

import { importPart, unpack } from "./unpack.js";

const NOWHERE = "https://parts.invalid/";
// Without a limit, one greedy line of a pupil's program could crash a tablet's whole tab.
const MOST_MEMORY = 512 * 1024 * 1024;
const WASM_PAGE = 65536;

onmessage = async ({ data: { entry, parts } }) => {
  const early = [];
  onmessage = ({ data }) => early.push(data);
  const python = await start(parts);
  const program = python.pyimport(entry)((text) => postMessage(text));
  let timer;

  function step(text) {
    clearTimeout(timer);
    const seconds = program.step(performance.now() / 1000, text);
    if (seconds < Infinity) timer = setTimeout(step, Math.ceil(seconds * 1000), "");
  }

  early.forEach(step);
  onmessage = ({ data }) => step(data);
};

// The page hears of a worker's errors, but not of its rejected promises.
onunhandledrejection = (event) => {
  event.preventDefault();
  reportError(event.reason);
};

async function start(parts) {
  // Pyodide fetches its other files, so fetch is made to answer from the parts.
  globalThis.fetch = async (address) => unpack(parts[String(address).slice(NOWHERE.length)], "application/wasm");

  // If the browser cannot compile Pyodide, Pyodide only logs that and then waits for ever.
  const { instantiateStreaming, Memory } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(reportError);

  const { grow } = Memory.prototype;
  Memory.prototype.grow = function (pages) {
    if (this.buffer.byteLength + Number(pages) * WASM_PAGE > MOST_MEMORY) throw new RangeError();
    return grow.call(this, pages);
  };

  const load = (name) => importPart(parts[name], name);
  const [{ loadPyodide }, { default: createPyodideModule }, packages] = await Promise.all([
    load("pyodide.mjs"),
    load("pyodide.asm.mjs"),
    unpack(parts["packages.zip"]).arrayBuffer(),
  ]);
  const python = await loadPyodide({
    createPyodideModule,
    indexURL: NOWHERE,
    lockFileContents: await unpack(parts["pyodide-lock.json"]).json(),
    jsglobals: {},
  });
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(packages, "zip", { extractDir });
  // This holds the libraries that only a teacher needs. Unpacking them would slow every start.
  python.runPython(`import sys; sys.path.append("${extractDir}/seldom.zip")`);
  return python;
}
