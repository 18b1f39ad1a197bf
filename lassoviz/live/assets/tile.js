// One panel: a backdrop, and over it the marks that move.

import { element } from "./elements.js";

export class Tile {
  constructor(picture) {
    this.root = element("div", picture, { class: "lv-tile" });
    this.backdrop = element("svg", this.root, { "aria-hidden": true });
    this.moving = element("svg", element("div", this.root, { class: "lv-moving" }), {
      role: "img",
    });
  }

  arrange(geometry, label) {
    this.geometry = geometry;
    this.root.style.setProperty("--lv-share", geometry.share);
    for (const svg of [this.backdrop, this.moving]) svg.setAttribute("viewBox", geometry.viewBox);
    this.backdrop.innerHTML = geometry.backdrop;
    this.moving.ariaLabel = label;
  }

  show(markup) {
    if (markup !== this.markup) this.moving.innerHTML = this.markup = markup;
  }

  // The axes' corners on screen, in pixels: [left, bottom, right, top].
  get corners() {
    const screen = this.moving.getBoundingClientRect();
    const scale = (10 * screen.width) / this.moving.viewBox.baseVal.width;
    return this.geometry.plot.map((at, k) =>
      k % 2 ? screen.bottom - scale * at : screen.left + scale * at,
    );
  }

  // How far along each axis the pointer is.
  shares({ clientX, clientY }) {
    const corners = this.corners;
    return [clientX, clientY].map((at, k) => (at - corners[k]) / (corners[k + 2] - corners[k]));
  }
}
