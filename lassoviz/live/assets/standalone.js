// The player's host on a page with no kernel: frames are packed into the page.

class Standalone {
  whyNoDragging = "To drag the points themselves, open this chapter with “lassoviz lab”.";

  constructor(parent, { description, state, grid, values, states, frames, pieces }) {
    const names = description.controls.map(({ name }) => name);
    const key = (indices) => JSON.stringify(names.map((name, k) => values[name][indices[k]]));
    Object.assign(this, { grid, values, pieces, names, frames: new Map() });
    states.forEach((indices, i) => this.frames.set(key(indices), frames[i]));
    for (const control of description.controls) {
      control.options &&= control.options.filter((option) => grid[control.name].includes(option));
    }
    parent.replaceChildren();
    parent.removeAttribute("style");
    this.player = new Player(parent, description, state, this);
    this.player.root.classList.add("lv-one-layout");
    this.player.root.setAttribute("data-ready", "");
  }

  stored(state) { return this.frames.get(JSON.stringify(this.names.map((name) => state[name]))); }

  frame(state) {
    const frame = this.stored(state);
    frame.tiles = frame.tiles.map((tile) => (tile.map?.((k) => this.pieces[k]).join("><") ?? tile));
    return frame;
  }

  // The values of one control that are stored with the others as in `state`.
  line(state, name) {
    return this.values[name].filter((at) => this.stored({ ...state, [name]: at })).sort((a, b) => a - b);
  }

  reachable({ name }) {
    const line = this.line(this.player.state, name);
    return line.length >= this.grid[name].length ? line : this.grid[name];
  }

  // Move the control in hand as little as possible; failing that, put every slider on the grid.
  settle(wanted) {
    if (this.stored(wanted)) return wanted;
    const rows = this.player.rows.filter((row) => row instanceof SliderRow);
    const snapped = (state, row, stops) => ({ ...state, [row.name]: stops[nearestIndex(stops, state[row.name])] });
    const moved = rows.find(({ name, value }) => wanted[name] !== value);
    const near = moved && snapped(wanted, moved, this.reachable(moved));
    if (near && this.stored(near)) return near;
    const coarse = rows.reduce((state, row) => snapped(state, row, this.grid[row.name]), wanted);
    // A landmark that was asked for by name, and has moved with the data, is stored beside the grid.
    const exact = moved && { ...coarse, [moved.name]: wanted[moved.name] };
    return exact && this.stored(exact) ? exact : coarse;
  }
}

for (const parent of document.querySelectorAll(".lv-embedded")) {
  const text = atob(parent.dataset.frames);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  parent.removeAttribute("data-frames");
  new Standalone(parent, await new Response(unpacked).json());
}
