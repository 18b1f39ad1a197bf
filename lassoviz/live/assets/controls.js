// A row of the control panel for each kind of control. Rows report to the player and obey it.

import { Dragging } from "./dragging.js";
import { button, element, press } from "./elements.js";
import { Landmarks } from "./landmarks.js";
import { nearestIndex } from "./positions.js";

const DRAG_HELP = matchMedia("(any-pointer: fine)").matches
  ? "Drag in the picture, or tab to it: arrow keys move a point, N and P pick another."
  : "Or drag in the picture.";
const MOST_BUTTONS = 5; // more options than this make a menu
const NUDGES = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };

class Row {
  constructor(player, control) {
    Object.assign(this, { player, control, name: control.name });
    const attributes = { class: "lv-row", role: "group", "aria-label": control.label };
    this.root = element("div", player.panel, { ...attributes, "data-control": control.name });
    element("span", this.root, { class: "lv-label" }, control.label);
  }
  get value() {
    return this.player.state[this.name];
  }
  set(value) {
    this.player.set(this.name, value);
  }
  wordsFor(value) {
    return String(value);
  }
}

// The handle counts stops, which need not be evenly spaced.
export class SliderRow extends Row {
  constructor(player, control) {
    super(player, control);
    const slot = element("div", this.root, { class: "lv-slot" });
    this.handle = element("input", slot, { type: "range", "aria-label": control.label });
    this.handle.addEventListener("input", () => this.set(this.stops[this.handle.valueAsNumber]));
    this.box = this.typedBox();
    this.buttons = element("span", this.root, { class: "lv-buttons" });
    this.landmarks = new Landmarks(this.buttons, control.landmarks, (at) => this.set(at));
    this.root.addEventListener("keydown", (event) => this.key(event));
    this.moveLandmarks([]);
  }

  typedBox() {
    const {
      label,
      bounds: [min, max],
    } = this.control;
    const box = element("input", this.root, {
      type: "number",
      class: "lv-box",
      "aria-label": `${label}, typed`,
      required: "",
      step: "any",
      min: min ?? "",
      max: max ?? "",
    });
    const enter = () => {
      if (box.value === this.text) return; // it is only the rounded form of the present value
      this.text = null;
      if (box.reportValidity()) this.set(box.valueAsNumber);
    };
    box.addEventListener("change", enter);
    // Jupyter may cancel Enter, and the box would then change only when it is left.
    box.addEventListener("keydown", (event) => event.key === "Enter" && enter());
    box.addEventListener("blur", () => this.player.refresh());
    return box;
  }

  // Arrow keys move the slider from any of its buttons too.
  key(event) {
    if (!NUDGES[event.key] || event.target === this.box || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    this.nudge(NUDGES[event.key]);
  }

  // The stops that a key or a step may land on.
  get reachable() {
    return this.player.host.reachable(this);
  }

  // Where a value puts the handle.
  place(value) {
    return value;
  }

  wordsFor(value) {
    return String(Number(this.place(value).toPrecision(7)));
  }

  neighbour(direction) {
    const here = this.place(this.value);
    return direction > 0
      ? this.reachable.find((stop) => this.place(stop) > here)
      : this.reachable.findLast((stop) => this.place(stop) < here);
  }

  nudge(direction) {
    const next = this.neighbour(direction);
    if (next !== undefined) this.set(next);
  }

  follow(frame) {
    this.moveLandmarks(frame.landmarks[this.name] ?? []);
  }

  // Each landmark is also a stop.
  moveLandmarks(moving) {
    if (this.moving === JSON.stringify(moving)) return;
    this.moving = JSON.stringify(moving);
    this.landmarks.move(moving);
    const places = new Set([...this.control.stops, ...this.landmarks.places.values()]);
    this.stops = [...places].sort((a, b) => a - b);
  }

  show() {
    const here = this.place(this.value);
    const text = this.wordsFor(here);
    // Writing the same text again would wipe out what the reader is typing.
    if (text !== this.text) this.handle.ariaValueText = this.box.value = this.text = text;
    const places = this.stops.map((stop) => this.place(stop));
    const [last, index] = [places.length - 1, nearestIndex(places, here)];
    if (this.handle.max !== String(last)) this.handle.max = last;
    if (this.handle.valueAsNumber !== index) this.handle.value = index;
    // The site's two Pythons may disagree about a landmark's last bits.
    this.landmarks.show((at) => Math.abs(this.place(at) - here) <= 1e-11 * Math.abs(here));
  }
}

// The steps of a walk, whose length may depend on the other controls. Its last step is held as
// the largest there could be, so that a finished walk stays finished as those controls move.
class StepsRow extends SliderRow {
  constructor(player, control) {
    super(player, control);
    this.box.step = 1;
    this.end = this.last = control.stops.at(-1);
    button(this.buttons, "‹", () => this.nudge(-1), { "aria-label": "Step back" });
    const toggle = () => (player.playing === this ? player.pause() : player.play(this));
    this.playButton = button(this.buttons, "Play", toggle, { class: "lv-play" });
    button(this.buttons, "›", () => this.nudge(1), { "aria-label": "Step forward" });
    this.buttons.append(this.landmarks.root);
  }

  place(step) {
    return Math.min(step, this.last);
  }

  inWalk(steps) {
    return steps.filter((step) => step < this.last || step === this.end);
  }

  get reachable() {
    return this.inWalk(super.reachable);
  }

  set(step) {
    super.set(step > 0 && step >= this.last ? this.end : step);
  }

  follow(frame) {
    super.follow(frame);
    this.last = Math.min(frame.lastStep ?? this.end, this.end);
    this.stops = this.inWalk(this.control.stops);
  }

  show() {
    super.show();
    const action = this.player.playing === this ? "Pause" : "Play";
    if (this.playButton.textContent !== action) this.playButton.textContent = action;
  }
}

class ChoiceRow extends Row {
  constructor(player, control) {
    super(player, control);
    this.stops = control.options;
    this.buttons = [];
    if (this.stops.length <= MOST_BUTTONS) {
      const group = element("span", this.root, { class: "lv-buttons" });
      this.buttons = this.stops.map((option) => button(group, option, () => this.set(option)));
    } else {
      this.menu = element("select", this.root, { "aria-label": control.label });
      for (const option of this.stops) element("option", this.menu, { value: option }, option);
      this.menu.addEventListener("change", () => this.set(this.menu.value));
    }
  }

  show() {
    if (this.menu && this.menu.value !== this.value) this.menu.value = this.value;
    for (const [i, made] of this.buttons.entries()) press(made, this.stops[i] === this.value);
  }
}

class PointsRow extends Row {
  constructor(player, control) {
    super(player, control);
    this.stops = control.presets.map(([, points]) => points);
    const group = element("span", this.root, { class: "lv-buttons" });
    this.buttons = control.presets.map(([words, points]) =>
      button(group, words, () => this.set(points)),
    );
    this.help = element("span", this.root, { class: "lv-help" }, DRAG_HELP);
    for (const panel of control.panels) new Dragging(this, player.tiles[panel]);
  }

  get draggable() {
    return !this.player.asking && !this.player.host.whyNoPython;
  }

  wordsFor(points) {
    return `“${this.control.presets.find(([, at]) => String(at) === String(points))?.[0] ?? "other places"}”`;
  }

  show() {
    const { whyNoPython } = this.player.host;
    const help = whyNoPython
      ? `${whyNoPython} So points cannot be dragged here: use these buttons.`
      : DRAG_HELP;
    if (this.help.textContent !== help) this.help.textContent = help;
    if (this.shown === this.value) return;
    this.shown = this.value;
    for (const [i, made] of this.buttons.entries()) {
      press(made, String(this.stops[i]) === String(this.value));
    }
  }
}

export const ROWS = { slider: SliderRow, steps: StepsRow, choice: ChoiceRow, points: PointsRow };
