import { type Moves, NONE } from '../moves.js';

/** Of the positions in the region of `from`, the one at which a unit is nearest to `goal`. */
export function nearestInRegion(moves: Moves, goal: number, from: number): number {
  const { lattice } = moves;
  const region = moves.regionOf(from);
  if (moves.regionOf(goal) === region) return goal;
  const centre = lattice.placeOf(goal);
  const cells: number[] = [];
  const gapAt = (position: number): number =>
    moves
      .cover(position, cells)
      .reduce((gap, cell) => Math.min(gap, moves.distance(cell, goal)), Infinity);
  let best = from;
  let bestGap = gapAt(from);
  const consider = (x: number, y: number): void => {
    const position = lattice.locate(centre.x + x, centre.y + y);
    if (position === NONE || !moves.isOpen(position) || moves.regionOf(position) !== region) return;
    const gap = gapAt(position);
    const isNearer = gap === bestGap && moves.distance(from, position) < moves.distance(from, best);
    if (gap >= bestGap && !isNearer) return;
    best = position;
    bestGap = gap;
  };
  // Rows of hexagons and diamonds lie closer together than their cells are wide.
  const spacing = lattice.isPlain ? 1 : Math.SQRT1_2;
  for (let ring = 1; (ring - moves.span) * spacing < bestGap; ring++) {
    // Negating 0 would give a fraction to the engine, which then holds every position as one.
    for (let along = -ring; along < ring; along++) {
      consider(along, -ring);
      consider(ring, along);
      consider(0 - along, ring);
      consider(-ring, 0 - along);
    }
  }
  return best;
}
