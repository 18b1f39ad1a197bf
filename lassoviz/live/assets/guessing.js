// Predict, commit, then see: the row in which the reader guesses, and the reply that follows.

import { button, element } from "./elements.js";
import { Sketching } from "./sketching.js";

export class Guessing {
  constructor(player, prediction) {
    Object.assign(this, { player, prediction });
    const attributes = {
      class: "lv-row lv-guess",
      role: "group",
      "aria-label": prediction.question,
    };
    this.root = element("div", player.root, attributes);
    this[prediction.kind](prediction);
    button(this.root, "Just show me", () => this.commit(null), { class: "lv-skip" });
  }

  pick({ answers }) {
    const group = element("span", this.root, { class: "lv-buttons" });
    for (const answer of answers) button(group, answer.words, () => this.commit(answer));
  }

  estimate({ answers, label }) {
    element("span", this.root, { class: "lv-label" }, label);
    const slot = element("div", this.root, { class: "lv-slot" });
    const handle = element("input", slot, {
      type: "range",
      max: answers.length - 1,
      value: 0,
      "aria-label": label,
    });
    const readout = element("output", this.root);
    const show = () => (handle.ariaValueText = readout.textContent = answers[handle.value].words);
    handle.addEventListener("input", show);
    show();
    this.commitButton(() => answers[handle.value]);
  }

  sketch({ answers, panel }) {
    element(
      "span",
      this.root,
      { class: "lv-help" },
      "Draw in the picture, or tab to it and use the arrow keys.",
    );
    const done = this.commitButton(() => answers[0]);
    done.disabled = true;
    this.sketching = new Sketching(this.player.tiles[panel], () => (done.disabled = false));
  }

  commitButton(answer) {
    const group = element("span", this.root, { class: "lv-buttons" });
    return button(group, "That’s my guess", () => this.commit(answer()), { class: "lv-commit" });
  }

  commit(answer) {
    this.root.remove();
    this.sketching?.finish(answer !== null);
    const words = answer ? `${answer.reply} ${this.prediction.truth}` : this.prediction.truth;
    this.reply = element("div", this.player.root, { class: "lv-reply", tabindex: -1 }, words);
    this.reply.classList.toggle("lv-right", Boolean(answer?.right));
    this.player.reveal();
    // A screen reader hears it, and the keys stay in the figure.
    this.reply.focus({ preventScroll: true });
  }

  // In a stack of panels that scrolls, the answer opens at the one that was drawn on.
  showSketch() {
    if (!this.sketching) return;
    this.sketching.show();
    this.player.pane.scrollTop = this.sketching.tile.root.offsetTop;
  }
}
