// The page's side of worker.js.

import facts from "./facts.js";

const waiting = []; // for answers, which come in order
let worker;

/** `progress` is given the share that has been downloaded. */
export function start({ progress, ready, failed }) {
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = failed;
  worker.onmessage = ({ data }) => {
    if (data.answer) waiting.shift()(JSON.parse(data.answer));
    else if (data.loaded) progress(data.loaded / facts.bytes);
    else if (data.ready) ready();
    else failed(data.failed);
  };
}

/** Calls a method of `Site`, in visit.py, once that has loaded. */
export function ask(...request) {
  worker.postMessage(JSON.stringify(request));
  return new Promise((resolve) => waiting.push(resolve));
}
