// Runs the book's own Python, off the page's thread. Messages are JSON, for lassoviz/in_page.py.

import { loadPyodide } from "./pyodide.mjs";

async function start() {
  // This file's address carries the version of the packages, so that none is stale in a cache.
  const packages = fetch(`packages.zip${location.search}`).then((response) =>
    response.arrayBuffer(),
  );
  const python = await loadPyodide();
  python.unpackArchive(await packages, "zip");
  return python.pyimport("lassoviz.in_page").answer;
}

const started = start();
started.then(
  () => postMessage({ started: true }),
  (error) => postMessage({ failed: String(error) }),
);

self.onmessage = async ({ data: { id, message } }) => {
  try {
    postMessage({ id, reply: (await started)(message) });
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};
