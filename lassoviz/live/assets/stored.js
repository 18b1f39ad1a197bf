// Frames that were drawn beforehand and packed into the page: some of a figure's states, not all.

import { Host } from "./host.js";
import { nearestIndex } from "./positions.js";

function nearest(stops, value) {
  if (typeof value === "number") return stops[nearestIndex(stops, value)];
  return stops.find((stop) => String(stop) === String(value)) ?? stops[0];
}

class StoredPictures {
  frames = new Map();

  constructor({ description, grid, values, states, frames, pieces }) {
    const names = description.controls.map(({ name }) => name);
    const key = (indices) => JSON.stringify(names.map((name, k) => values[name][indices[k]]));
    Object.assign(this, { grid, values, pieces, names, layoutId: description.layout.id });
    for (const [i, indices] of states.entries()) this.frames.set(key(indices), frames[i]);
  }

  packed(state) {
    return this.frames.get(JSON.stringify(this.names.map((name) => state[name])));
  }

  frame(state) {
    const frame = this.packed(state);
    if (frame)
      frame.tiles = frame.tiles.map((tile) => tile.map?.((k) => this.pieces[k]).join("><") ?? tile);
    return frame;
  }

  // The values of one slider that are stored with the others as in `state`; if few, its grid.
  reachable(state, name) {
    const line = this.values[name]
      .filter((at) => this.packed({ ...state, [name]: at }))
      .sort((a, b) => a - b);
    return line.length >= this.grid[name].length ? line : this.grid[name];
  }

  // The stored state nearest to `wanted`. Move only the control in hand, if that will do.
  settle(wanted, inHand) {
    const coarse = { ...wanted };
    for (const name of this.names) coarse[name] = nearest(this.grid[name], wanted[name]);
    const slides = typeof wanted[inHand] === "number";
    const stop = slides && nearest(this.reachable(wanted, inHand), wanted[inHand]);
    const near = slides && { ...wanted, [inHand]: stop };
    // A landmark that was asked for by name, and has moved with the data, is stored beside the grid.
    const exact = inHand && { ...coarse, [inHand]: wanted[inHand] };
    return [wanted, near, exact, coarse].find((state) => state && this.packed(state));
  }
}

// Put a figure where its packed frames were, and give its host.
export async function storedFigure(parent) {
  const text = atob(parent.dataset.frames);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const content = await new Response(unpacked).json();
  parent.replaceChildren();
  for (const attribute of ["data-frames", "style"]) parent.removeAttribute(attribute);
  return new Host(parent, content.description, content.state, new StoredPictures(content));
}
