// The player shows the frame that belongs to its state. It holds no mathematics and no drawing.
//
// Its frames come from a Host, which it tells when a control moves or its room changes.

import { ROWS } from "./controls.js";
import { element } from "./elements.js";
import { Guessing } from "./guessing.js";
import { roomFor, SPARE_PIXELS } from "./room.js";
import { Tile } from "./tile.js";

const QUIET_MS = 700; // a screen reader hears a caption once it has stood this long
const PHONE_PIXELS = 400;
const MOST_INTERIM = 3;
const MOST_ZOOM = 1.1;
const MORE = "Scroll the picture for more ↕";

export class Player {
  listening = new AbortController();
  interim = []; // frames that the hand has passed, but that have yet to be shown

  constructor(parent, description, state, host) {
    const { controls, prediction, layout } = description;
    Object.assign(this, { description, state, host, asking: Boolean(prediction) });
    this.root = element("figure", parent, { class: "lv-figure" });
    this.title = element("div", this.root, { class: "lv-title" });
    this.pane = element("div", this.root, { class: "lv-window" });
    this.picture = element("div", this.pane, { class: "lv-picture" });
    this.tiles = layout.tiles.map(() => new Tile(this.picture));
    this.error = element("pre", this.pane, { class: "lv-error", role: "alert", hidden: "" });
    this.notice = element("div", this.pane, { class: "lv-notice", role: "status" });
    this.more = element("div", this.root, { class: "lv-help lv-more", hidden: "" }, MORE);
    this.panel = element("div", this.root, { class: "lv-controls" });
    const longest = Math.max(...controls.map(({ label }) => label.length));
    this.panel.style.setProperty("--lv-label", `${Math.max(2, 0.95 * longest)}ch`);
    this.remark = element("div", this.root, { class: "lv-remark", role: "status" });
    this.spoken = element("div", this.root, { class: "lv-spoken", "aria-live": "polite" });
    this.caption = element("figcaption", this.root, { class: "lv-caption" });
    this.rows = controls.map((control) => new ROWS[control.kind](this, control));
    this.arrange(layout);
    if (prediction) this.guessing = new Guessing(this, prediction);
    this.watchSizes();
  }

  watchSizes() {
    this.sizes = new ResizeObserver(() =>
      requestAnimationFrame(() => {
        const resized = this.pane.clientWidth !== this.width;
        this.width = this.pane.clientWidth;
        // Captions differ in length. Never giving a line back keeps the page still during a drag.
        this.caption.style.minHeight = resized ? "" : getComputedStyle(this.caption).height;
        if (resized) this.fit();
      }),
    );
    for (const part of [this.pane, this.caption]) this.sizes.observe(part);
    addEventListener("resize", () => this.fit(), { signal: this.listening.signal });
  }

  fit() {
    // Words that need not be in view with the picture. On a phone, the picture needs the room.
    const words = [this.guessing?.reply, this.more, this.width < PHONE_PIXELS && this.caption];
    const mayScrollAway = words.reduce((sum, part) => sum + (part?.offsetHeight ?? 0), 0);
    this.room = roomFor(this.pane, this.root, mayScrollAway) ?? this.room;
    if (!this.room) return;
    this.keepInRoom();
    this.host.resized(this.room);
  }

  // Rows of panels that cannot be made to fit scroll by themselves, so the controls stay in view.
  keepInRoom() {
    const [height, wanted] = [this.room[1], this.layout.height];
    this.root.style.setProperty("--lv-zoom", Math.max(1, Math.min(MOST_ZOOM, height / wanted)));
    const [row, stack] = [this.tiles[0].root.offsetHeight, this.picture.offsetHeight];
    const shown = Math.max(height + this.title.offsetHeight, 1.15 * row); // the title may scroll away
    const scrolls = !this.asking && stack > shown + SPARE_PIXELS;
    this.more.hidden = !scrolls;
    this.pane.style.maxHeight = scrolls ? `${shown}px` : "";
    this.pane.tabIndex = scrolls ? 0 : -1;
  }

  // Take up a layout: the question's side of it, until the reader has guessed.
  arrange(layout) {
    this.layout = layout;
    this.root.dataset.layout = layout.id;
    this.root.classList.toggle("lv-as-stored", this.host.stored?.layoutId === layout.id);
    const title = this.asking ? this.description.prediction.question : this.description.title;
    this.title.replaceChildren();
    if (this.asking) element("small", this.title, {}, "Predict");
    this.title.append(title);
    this.panel.hidden = this.caption.hidden = this.asking;
    this.root.style.setProperty("--lv-width", layout.width);
    for (const [i, tile] of layout.tiles.entries()) {
      const label = `${title} (panel ${i + 1} of ${layout.tiles.length})`;
      this.tiles[i].arrange(this.asking ? tile.question : tile, label);
    }
    if (this.room) this.keepInRoom();
    this.guessing?.showSketch();
    this.paint();
  }

  reveal() {
    this.asking = false;
    this.arrange(this.layout);
    this.fit();
    this.guessing.showSketch();
  }

  key(state) {
    return JSON.stringify(this.description.controls.map(({ name }) => state[name]));
  }

  // The reader has moved a control. Any but the steps makes a new walk, to play from its start.
  set(name, value) {
    this.pause();
    this.newWalk = name !== "step";
    this.move(name, value);
  }

  move(name, value) {
    this.state = this.host.settle({ ...this.state, [name]: value }, name);
    this.moved = true;
    this.host.changed(name);
    this.refresh();
  }

  // However often this is called, the page changes once per animation frame.
  refresh() {
    this.pending ??= requestAnimationFrame(() => {
      this.pending = null;
      this.paint();
    });
  }

  // Replies come in bursts. Showing them one by one is smoother than showing only the last.
  queue(frame) {
    this.interim = [...this.interim, frame].slice(-MOST_INTERIM);
  }

  paint() {
    if (this.asking) return;
    const wanted = this.host.frame(this.state);
    if (wanted) this.interim = [];
    const frame = wanted ?? this.interim.shift();
    if (this.interim.length) this.refresh();
    if (frame && frame !== this.shown) this.showFrame(frame);
    this.root.classList.toggle("lv-behind", !wanted);
    for (const row of this.rows) {
      if (wanted && !wanted.error) row.follow?.(wanted);
      row.show();
    }
  }

  showFrame(frame) {
    this.shown = frame;
    this.error.hidden = !frame.error;
    this.error.textContent = frame.error ?? "";
    if (frame.error) console.error(frame.error);
    for (const [i, tile] of this.tiles.entries()) tile.show(frame.tiles?.[i] ?? "");
    this.caption.textContent = frame.caption ?? "";
    clearTimeout(this.speaking);
    const speak = () => (this.spoken.textContent = frame.caption ?? "");
    if (this.moved && !this.playing) this.speaking = setTimeout(speak, QUIET_MS);
  }

  play(row) {
    const over = () => this.shown.error || row.neighbour(1) === undefined;
    if (this.newWalk || over()) this.set(row.name, row.control.stops[0]);
    this.playing = row;
    const advance = () => {
      if (this.shown !== this.host.frame(this.state)) return; // never run ahead of the picture
      if (over()) this.pause();
      else this.move(row.name, row.neighbour(1));
    };
    this.ticker = setInterval(advance, 1000 * row.control.secondsPerStep);
    this.refresh();
  }

  pause() {
    if (!this.playing) return;
    clearInterval(this.ticker);
    this.playing = null;
    this.spoken.textContent = this.caption.textContent;
    this.refresh();
  }

  destroy() {
    this.pause();
    this.sizes.disconnect();
    this.listening.abort();
  }
}
