// Where a handle or a pointer is.

export const ARROWS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

export const withinUnit = (share) => Math.min(1, Math.max(0, share));

export function nearestIndex(numbers, value) {
  const closer = (best, n, i) => (Math.abs(n - value) < Math.abs(numbers[best] - value) ? i : best);
  return numbers.reduce(closer, 0);
}
