// A page of the book: stored pictures at once, and its own Python as soon as that has started.

import { storedFigure } from "../../live/assets/stored.js";
import { Exercise } from "./exercises.js";
import { offerLink } from "./links.js";
import { Python } from "./python.js";

const python = new Python(document.body.dataset.worker);

function whenNear(node) {
  return new Promise((resolve) => {
    const watch = new IntersectionObserver(
      (entries) => {
        if (!entries.some((entry) => entry.isIntersecting)) return;
        watch.disconnect();
        resolve();
      },
      { rootMargin: "300px" },
    );
    watch.observe(node);
  });
}

async function bringToLife(root) {
  const host = await storedFigure(root.querySelector(".lv-embedded"));
  const recipe = { pickled: root.dataset.pickled };
  python.started.then(async ({ whyNot }) => {
    if (whyNot) return host.doWithoutPython(whyNot);
    await whenNear(root);
    host.connect(python.source(root.id, recipe, host));
  });
  return host;
}

for (const root of document.querySelectorAll(".exercise")) new Exercise(root, python);
const figures = [...document.querySelectorAll(".figure")];
const hosts = await Promise.all(figures.map(bringToLife));
for (const [i, root] of figures.entries()) offerLink(root.id, hosts[i]);
