// The buttons that send a slider to a place worth a name. Some, such as a threshold, move.

import { button, element, press } from "./elements.js";

export class Landmarks {
  constructor(parent, fixed, jumpTo) {
    Object.assign(this, { fixed, jumpTo, buttons: new Map() });
    this.root = element("span", parent, { class: "lv-buttons" });
  }

  // A landmark that vanishes keeps its button, so that no slider shifts under the finger.
  move(moving) {
    this.places = new Map([...this.fixed, ...moving]);
    const names = [...this.places.keys()];
    if (names.every((name) => this.buttons.has(name))) return;
    if (moving.length) names.sort((a, b) => this.places.get(a) - this.places.get(b));
    this.root.replaceChildren();
    this.buttons.clear();
    for (const name of names) {
      const jump = () => this.jumpTo(this.places.get(name));
      this.buttons.set(name, button(this.root, name, jump));
    }
  }

  show(isHere) {
    for (const [name, made] of this.buttons) {
      made.toggleAttribute("disabled", !this.places.has(name));
      press(made, isHere(this.places.get(name)));
    }
  }
}
