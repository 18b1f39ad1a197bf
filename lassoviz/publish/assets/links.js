// A link to one figure as it stands: #figure-2?lam=620&start=-0.3

import { button } from "../../live/assets/elements.js";

function linkTo(id, state) {
  const words = Object.entries(state).map(([name, value]) => [
    name,
    Array.isArray(value) ? JSON.stringify(value) : value,
  ]);
  return `#${id}?${new URLSearchParams(words)}`;
}

// The value that some words stand for, or nothing if the control could not take it.
function valueFrom(control, words) {
  if (control.kind === "choice") return control.options.find((option) => option === words);
  if (control.kind === "points") {
    const numbers = words.split(",").map((part) => parseFloat(part.replace(/[[\]]/g, "")));
    const points = numbers.flatMap((x, k) => (k % 2 ? [] : [[x, numbers[k + 1]]]));
    return points.flat().every(Number.isFinite) ? points : undefined;
  }
  const [value, [low, high]] = [parseFloat(words), control.bounds];
  const whole = control.kind !== "steps" || Number.isInteger(value);
  return Number.isFinite(value) && whole && value >= (low ?? value) && value <= (high ?? value)
    ? value
    : undefined;
}

function followLink(id, { player }) {
  const [target, query] = location.hash.slice(1).split("?");
  if (target !== id || !query) return;
  if (player.asking) player.guessing.commit(null);
  const given = new URLSearchParams(query);
  for (const control of player.description.controls) {
    const value = given.has(control.name) ? valueFrom(control, given.get(control.name)) : undefined;
    if (value !== undefined) player.set(control.name, value);
  }
  player.root.scrollIntoView({ block: "center" });
}

export function offerLink(id, host) {
  const copy = async () => {
    history.replaceState(null, "", linkTo(id, host.player.state));
    const copied = await navigator.clipboard?.writeText(location.href).then(
      () => true,
      () => false,
    );
    offer.textContent = copied ? "Link copied" : "The link is in the address bar";
    setTimeout(() => (offer.textContent = words), 2500);
  };
  const words = "Link to this picture";
  const offer = button(host.player.root.parentElement, words, copy, { class: "link" });
  addEventListener("hashchange", () => followLink(id, host));
  followLink(id, host);
}
