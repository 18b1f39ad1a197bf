// Frames that were drawn beforehand and packed into the page: some of a figure's states, not all.

class StoredPictures {
  constructor({ description, grid, values, states, frames, pieces }) {
    const names = description.controls.map(({ name }) => name);
    const key = (indices) => JSON.stringify(names.map((name, k) => values[name][indices[k]]));
    Object.assign(this, { grid, values, pieces, names, layoutId: description.layout.id, frames: new Map() });
    states.forEach((indices, i) => this.frames.set(key(indices), frames[i]));
  }

  packed(state) { return this.frames.get(JSON.stringify(this.names.map((name) => state[name]))); }

  frame(state) {
    const frame = this.packed(state);
    if (frame) frame.tiles = frame.tiles.map((tile) => tile.map?.((k) => this.pieces[k]).join("><") ?? tile);
    return frame;
  }

  // The values of one slider that are stored with the others as in `state`; if few, its grid.
  reachable(state, name) {
    const line = this.values[name].filter((at) => this.packed({ ...state, [name]: at })).sort((a, b) => a - b);
    return line.length >= this.grid[name].length ? line : this.grid[name];
  }

  // The stored state nearest to `wanted`. Move only the control in hand, if that will do.
  settle(wanted, inHand) {
    const snapped = (state, name, stops) => {
      if (typeof state[name] === "number") return { ...state, [name]: stops[nearestIndex(stops, state[name])] };
      return { ...state, [name]: stops.find((stop) => String(stop) === String(state[name])) ?? stops[0] };
    };
    const coarse = this.names.reduce((state, name) => snapped(state, name, this.grid[name]), wanted);
    const near = typeof wanted[inHand] === "number" && snapped(wanted, inHand, this.reachable(wanted, inHand));
    // A landmark that was asked for by name, and has moved with the data, is stored beside the grid.
    const exact = inHand && { ...coarse, [inHand]: wanted[inHand] };
    return [wanted, near, exact, coarse].find((state) => state && this.packed(state));
  }
}

// Put a figure where its packed frames were, and give its host.
async function storedFigure(parent) {
  const text = atob(parent.dataset.frames);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const content = await new Response(unpacked).json();
  parent.replaceChildren();
  for (const attribute of ["data-frames", "style"]) parent.removeAttribute(attribute);
  return new Host(parent, content.description, content.state, new StoredPictures(content));
}
