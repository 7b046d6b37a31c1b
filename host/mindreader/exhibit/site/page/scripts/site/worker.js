// Loads Python away from the page's thread, and then passes each request to visit.py. See python.js.

import createPyodideModule from "../../pyodide/pyodide.asm.js";
import { loadPyodide } from "../../pyodide/pyodide.js";

const FOLDER = new URL("../../pyodide/", import.meta.url).href;
let loaded = 0;

async function download(name) {
  const response = await fetch(FOLDER + name);
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      postMessage({ loaded: (loaded += chunk.length) });
      onward.enqueue(chunk);
    },
  });
  const bytes = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
}

/** Pyodide would only warn of a download or a compilation that failed, and wait for ever. So they are done here. */
async function load() {
  const [module, library] = await Promise.all([
    WebAssembly.compileStreaming(download("wasm.bin")),
    download("library.bin").then((response) => response.arrayBuffer()),
  ]);
  const lockFileContents = await (await fetch(`${FOLDER}pyodide-lock.json`)).json();
  self.fetch = async (address) => new Response(String(address).endsWith("python_stdlib.zip") ? library : null);
  WebAssembly.instantiateStreaming = async (_, imports) => ({
    module,
    instance: await WebAssembly.instantiate(module, imports).catch(fail),
  });
  const pyodide = await loadPyodide({ indexURL: FOLDER, lockFileContents, createPyodideModule });
  return pyodide.runPython("from mindreader.exhibit.site.visit import Site; Site().answer");
}

function fail(error) {
  postMessage({ failed: String(error) });
}

const loading = load();
loading.then(() => postMessage({ ready: true }), fail);
onmessage = ({ data }) => loading.then((answer) => postMessage({ answer: answer(data) })).catch(fail);
