// How much room the page has for a figure's panels, if its controls and caption are to show too.

export const SPARE_PIXELS = 56; // for a caption that grows, and a little air
const ROOM_STEP = 10; // so that a pixel more or less does not ask for a new layout
const SMALLEST_ROOM = [220, 200];

const parentOf = (node) => node.parentElement ?? node.getRootNode().host;

// The height of what the reader can see: the window, or the part of it that scrolls.
function visibleHeight(card) {
  // A frame may grow to hold its contents, so its own height says nothing.
  let height = self === top ? innerHeight : 0.75 * screen.availHeight;
  for (let node = parentOf(card); node; node = parentOf(node)) {
    const scrolls =
      /auto|scroll/.test(getComputedStyle(node).overflowY) &&
      node.scrollHeight > node.clientHeight + 1;
    if (scrolls) height = Math.min(height, node.clientHeight);
  }
  return height;
}

// [width, height] for `pane`, inside `card`; or nothing while they are not on the page.
export function roomFor(pane, card, mayScrollAway) {
  if (!pane.clientWidth) return null;
  const rest = card.offsetHeight - pane.offsetHeight - mayScrollAway;
  const height = visibleHeight(card) - rest - SPARE_PIXELS;
  return [pane.clientWidth, height].map((length, k) =>
    Math.max(SMALLEST_ROOM[k], length - (length % ROOM_STEP)),
  );
}
