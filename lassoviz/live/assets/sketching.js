// The trail of the reader's pointer or keys across one panel: a height for each of its columns.

import { element } from "./elements.js";
import { ARROWS, withinUnit } from "./positions.js";

const COLUMNS = 60;
const KEY_COLUMNS = 4; // passed by one press of an arrow key
const KEY_RISE = 0.04; // of the panel's height

export class Sketching {
  heights = []; // by column, as shares of the panel
  pen = [0, 0.5];
  listening = new AbortController();

  constructor(tile, drawn) {
    Object.assign(this, { tile, drawn });
    this.svg = element("svg", tile.root, { class: "lv-sketch", "aria-hidden": true });
    const { root } = tile;
    const on = (type, handle) =>
      root.addEventListener(type, handle, { signal: this.listening.signal });
    root.classList.add("lv-sketching");
    this.before = { tabIndex: root.tabIndex, role: root.role, ariaLabel: root.ariaLabel };
    Object.assign(root, {
      tabIndex: 0,
      role: "application",
      ariaLabel: "Your sketch: arrow keys move the pen",
    });
    on("pointerdown", (event) => {
      root.setPointerCapture(event.pointerId);
      this.pen = this.spot(event);
      this.drawTo(this.pen);
    });
    on("pointermove", (event) => {
      if (root.hasPointerCapture(event.pointerId)) this.drawTo(this.spot(event));
    });
    on("keydown", (event) => {
      if (!ARROWS[event.key]) return;
      event.preventDefault();
      const [[column, height], [across, up]] = [this.pen, ARROWS[event.key]];
      const next = Math.min(COLUMNS, Math.max(0, column + KEY_COLUMNS * across));
      const from = Math.max(0, column - KEY_COLUMNS);
      // Up and down tilt the last stroke, so that keys can draw a slope as well as stairs.
      if (up && this.heights[from] !== undefined) this.pen = [from, this.heights[from]];
      this.drawTo([next, withinUnit(height + KEY_RISE * up)]);
    });
    this.show();
  }

  spot(event) {
    const [across, up] = this.tile.shares(event).map(withinUnit);
    return [Math.round(across * COLUMNS), up];
  }

  drawTo([column, height]) {
    const [fromColumn, fromHeight] = this.pen;
    for (let at = Math.min(column, fromColumn); at <= Math.max(column, fromColumn); at++) {
      const along = column === fromColumn ? 1 : (at - fromColumn) / (column - fromColumn);
      this.heights[at] = fromHeight + along * (height - fromHeight);
    }
    this.pen = [column, height];
    this.show();
    this.drawn();
  }

  show() {
    const { plot, viewBox } = this.tile.geometry;
    const [left, bottom, right, top] = plot;
    const point = (column, height) => {
      const x = left + (column / COLUMNS) * (right - left);
      const y = bottom + height * (top - bottom);
      return `${10 * x} ${-10 * y}`;
    };
    const trail = this.heights.flatMap((height, column) => point(column, height));
    this.svg.setAttribute("viewBox", viewBox);
    this.svg.innerHTML = `<polyline class="lv-trail" points="${trail.join(" ")}"/><path class="lv-pen" d="M${point(...this.pen)}h0"/>`;
  }

  finish(keep) {
    this.listening.abort();
    this.tile.root.classList.remove("lv-sketching");
    Object.assign(this.tile.root, this.before);
    if (!keep) this.heights = [];
  }
}
