// A figure as an anywidget. It uses only what that specification promises of every notebook.

import { element } from "./elements.js";
import { Host } from "./host.js";

const WAITING =
  "Waiting for the kernel, which is busy or has stopped. " +
  "If it was restarted, run the cell again to revive this figure.";

// Jupyter would take the arrow keys and letters for itself, and "d d" would delete the cell.
// It keeps chords such as Shift+Enter and Ctrl+S.
function keepPlainKeys({ target, key, shiftKey, ctrlKey, metaKey, altKey }) {
  if (!target.closest?.(".lv-figure")) return;
  const chord = ctrlKey || metaKey || altKey || (shiftKey && key === "Enter") || key === "Escape";
  target.toggleAttribute("data-lm-suppress-shortcuts", !chord);
}

// The still is an output of its own, just above, so that it shows wherever this script does not
// run. Hide that output, from when both are on the page until `signal` is aborted.
function hideStill(el, width, signal) {
  const attached = new ResizeObserver(async () => {
    let node = el;
    while (node && !node.previousElementSibling?.querySelector("img")) node = node.parentElement;
    const output = node?.previousElementSibling;
    if (!output) return;
    const still = output.querySelector("img");
    if (!still.complete) await new Promise((loaded) => still.addEventListener("load", loaded));
    if (still.naturalWidth !== width || signal.aborted) return;
    attached.disconnect();
    output.style.display = "none";
    signal.addEventListener("abort", () => (output.style.display = ""));
  });
  attached.observe(el.firstElementChild);
  signal.addEventListener("abort", () => attached.disconnect());
}

// Browsers ignore a font that is declared inside a shadow root, which is where marimo puts ours.
function declareFonts(css) {
  if ([...document.fonts].some((font) => font.family.includes("lassoviz"))) return;
  element("style", document.head, {}, css.match(/^@font-face.*$/gm).join("\n"));
}

// Once its kernel has been restarted, a model throws. That is only one more lost message.
function send(model, message) {
  try {
    model.send(message);
  } catch {}
}

function kernelHost(model, el) {
  const host = new Host(el, model.get("description"), model.get("pushed").state);
  host.take(model.get("pushed"));
  model.on("change:pushed", () => host.closed || host.take(model.get("pushed")));
  model.on("msg:custom", (reply) => host.takeReply(reply));
  host.connect({ send: (request) => send(model, request), whySilent: WAITING, hearsMoves: true });
  return host;
}

export default () => {
  const views = new Set();
  return {
    render({ model, el }) {
      const life = new AbortController();
      const view = kernelHost(model, el);
      view.onMove = (state) => {
        for (const other of views) if (other !== view) other.follow(state);
      };
      for (const other of views) view.follow(other.player.state);
      views.add(view);
      send(model, { views: views.size });
      declareFonts(model.get("_css"));
      if (model.get("still_width")) hideStill(el, model.get("still_width"), life.signal);
      addEventListener("keydown", (event) => keepPlainKeys(event), {
        capture: true,
        signal: life.signal,
      });
      return () => {
        life.abort();
        view.close();
        views.delete(view);
        send(model, { views: views.size });
      };
    },
  };
};
