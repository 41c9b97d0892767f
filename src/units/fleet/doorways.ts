import { opposite } from '../../grid/map/directions.js';
import { type Moves, NONE } from './moves.js';
import type { Route } from './route.js';

/** A gap between walls of up to this many cells is narrow. */
const WIDEST_DOOR = 5;

/** The positions across each narrow passage on a route, where it opens out towards the goal. */
export function doorwaysOn(route: Route, start: number): Set<number> {
  const doorways = new Set<number>();
  let gap: number[] = [];
  for (let position = start, before = NONE; position !== before; position = route.after(position)) {
    const next = gapAt(route.moves, position);
    if (next.length === 0) for (const inGap of gap) doorways.add(inGap);
    gap = next;
    before = position;
  }
  return doorways;
}

/** The positions from wall to wall through `position` if those are near, and otherwise none. */
function gapAt(moves: Moves, position: number): number[] {
  const most = WIDEST_DOOR - moves.span + 1;
  for (const axis of [0, 1]) {
    const gap = [position];
    for (const direction of [axis, opposite(axis)]) {
      for (let at = position; gap.length <= most && moves.canStep(at, direction);)
        gap.push((at = moves.neighbor(at, direction)));
    }
    if (gap.length <= most) return gap;
  }
  return [];
}
