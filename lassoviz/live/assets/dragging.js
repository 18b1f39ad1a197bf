// Reports where the pointer or the arrow keys have put a point. Python draws the result.

import { element } from "./elements.js";
import { ARROWS, nearestIndex, withinUnit } from "./positions.js";

const GRAB_PIXELS = 22; // pixels within which a press grabs a point

export class Dragging {
  constructor(row, tile) {
    Object.assign(this, { row, tile, chosen: 0, held: false });
    const { root } = tile;
    this.ring = element("span", root, { class: "lv-ring" });
    root.classList.add("lv-draggable");
    root.tabIndex = 0;
    root.role = "application";
    root.ariaLabel = `${row.control.label}: arrow keys move a point, N and P pick another`;
    root.addEventListener("pointerdown", (event) => {
      const near = this.nearest(event);
      if (near === null) return;
      [this.chosen, this.held] = [near, true];
      root.setPointerCapture(event.pointerId);
      this.ring.hidden = true; // it is for the keys, and moving it would repaint the whole page
    });
    // A finger scrolls the page, unless it lands on a point.
    root.addEventListener("touchstart", (event) => this.held && event.preventDefault(), {
      passive: false,
    });
    root.addEventListener("pointermove", (event) => {
      if (this.held) this.move(this.tile.shares(event));
      else root.style.cursor = this.nearest(event) === null ? "" : "grab";
    });
    root.addEventListener("lostpointercapture", () => (this.held = false));
    root.addEventListener("focus", () => this.placeRing());
    root.addEventListener("keydown", (event) => this.key(event));
  }

  sharesOf(point) {
    const { range } = this.tile.geometry;
    return point.map((at, k) => (at - range[k]) / (range[k + 2] - range[k]));
  }

  pixels(point, c = this.tile.corners) {
    return this.sharesOf(point).map((share, k) => c[k] + share * (c[k + 2] - c[k]));
  }

  nearest({ clientX, clientY }) {
    if (!this.row.draggable) return null;
    const corners = this.tile.corners;
    const gaps = this.row.value.map((point) => {
      const [x, y] = this.pixels(point, corners);
      return Math.hypot(x - clientX, y - clientY);
    });
    const index = nearestIndex(gaps, 0);
    return gaps[index] <= GRAB_PIXELS ? index : null;
  }

  move(shares) {
    const { range } = this.tile.geometry;
    const point = shares.map(
      (share, k) => range[k] + withinUnit(share) * (range[k + 2] - range[k]),
    );
    this.row.set(this.row.value.with(this.chosen, point));
  }

  key(event) {
    const [points, arrow] = [this.row.value, ARROWS[event.key]];
    const turn = { n: 1, p: -1 }[event.key.toLowerCase()];
    if (!(arrow || turn) || !this.row.draggable || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.chosen = (this.chosen + (turn ?? 0) + points.length) % points.length;
    this.ring.hidden = false;
    if (arrow) this.move(this.sharesOf(points[this.chosen]).map((at, k) => at + arrow[k] / 50));
    this.placeRing();
  }

  placeRing() {
    const screen = this.tile.root.getBoundingClientRect();
    const [x, y] = this.pixels(this.row.value[this.chosen] ?? this.row.value[0]);
    this.ring.style.translate = `${x - screen.left}px ${y - screen.top}px`;
  }
}
