// Questions about a map other than paths. As functions, they ship only to those who use them.

import { checkOptions, type NoOptions } from '../search/options.js';
import { STEP_X } from './map/directions.js';
import type { Point } from './map/lattice.js';
import type { Movement } from './movement/movement.js';
import { contextOf, type Pathfinder } from './pathfinder.js';
import { lineCost } from './paths/lines.js';
import { middleOf, waypoint } from './paths/waypoint.js';
import { ExpansionPolicy, policyFor } from './query/expansion-policy.js';
import { Flood } from './search/flood.js';

/**
 * The cells that one step or link leads to from `point`, for the unit of `finder`.
 *
 * @example
 * const finder = new Pathfinder(Grid.fromText('#..'));
 * neighborsOf(finder, { x: 1, y: 0 }); // [{ x: 2, y: 0 }]
 */
export function neighborsOf<P extends Point>(
  finder: Pathfinder<P>,
  point: NoInfer<P>,
  options: NoOptions = {},
): P[] {
  checkOptions('neighborsOf', options, {});
  const movement = contextOf(finder).catchUp();
  const { lattice } = movement;
  return neighborCells(movement, lattice.cellAt(point)).map((next) => lattice.pointOf(next) as P);
}

/**
 * How many cells each connected region has for the unit of `finder`, largest first. One-way steps
 * count as joining.
 *
 * @example
 * regionSizes(new Pathfinder(Grid.fromText('.#...'))); // [3, 1]
 */
export function regionSizes(finder: Pathfinder): number[] {
  const context = contextOf(finder);
  const { masks } = context.catchUp();
  const { regions } = context;
  const sizes: number[] = [];
  for (let position = 0; position < masks.length; position++) {
    if (masks[position] === 0) continue;
    const region = regions.of(position);
    while (sizes.length <= region) sizes.push(0);
    sizes[region]++;
  }
  return sizes.filter((size) => size > 0).toSorted((one, other) => other - one);
}

/**
 * Whether the unit of `finder` can walk in a straight line between the middles of two cells: on a map
 * that wraps, the short way round. Whatever stops the unit stops the line, even if it could see past.
 *
 * @example
 * const finder = new Pathfinder(Grid.fromText('.#.'));
 * hasLineOfSight(finder, { x: 0, y: 0 }, { x: 2, y: 0 }); // false
 */
export function hasLineOfSight<P extends Point>(
  finder: Pathfinder<P>,
  from: NoInfer<P>,
  to: NoInfer<P>,
  options: NoOptions = {},
): boolean {
  checkOptions('hasLineOfSight', options, {});
  const movement = contextOf(finder).catchUp();
  const { lattice } = movement;
  const [start, end] = [lattice.cellAt(from), lattice.cellAt(to)];
  if (!movement.isOpen(start) || !movement.isOpen(end)) return false;
  const shortest = lattice.measure(start, end, lattice.beeline);
  const eye = middleOf(lattice, start);
  const cost = lattice.measure(start, end, (x, y) =>
    lattice.beeline(x, y) > shortest
      ? Infinity
      : lineCost(new ExpansionPolicy(movement), eye, waypoint(end, eye.x + x, eye.y + y)),
  );
  return cost < Infinity;
}

/**
 * Whether, if `cells` were walls, any of `points` would have no path to a goal. That includes a point
 * that is among `cells`, or that has no path as it is. The grid is not changed.
 *
 * @example
 * if (!wouldDisconnect(finder, tower, [spawn, ...creeps], exit)) grid.set(tower.x, tower.y, '#');
 */
export function wouldDisconnect<P extends Point>(
  finder: Pathfinder<P>,
  cells: NoInfer<P | readonly P[]>,
  points: NoInfer<P | readonly P[]>,
  goals: NoInfer<P | readonly P[]>,
  options: NoOptions = {},
): boolean {
  checkOptions('wouldDisconnect', options, {});
  const context = contextOf(finder);
  const movement = context.catchUp();
  const { lattice, footprint } = movement;
  const starts = lattice.cellsAt(points);
  const walls = lattice.cellsAt(cells);
  const policy = policyFor(movement, { avoid: walls, extraCost: undefined });
  const ends = lattice.cellsAt(goals, 'The goal').filter((end) => policy.isOpen(end));
  const { regions } = context;
  const endRegions = new Set(ends.map((end) => regions.of(end)));
  if (!starts.every((start) => policy.isOpen(start) && endRegions.has(regions.of(start))))
    return true;

  const rim = walls
    .flatMap((cell) => footprint.positionsOver(cell))
    .flatMap((position) => neighborCells(movement, position))
    .filter((position) => policy.isOpen(position));
  const fromEnds = new Flood(policy, ends, true);
  for (let stride = 16; ; stride *= 2) {
    const verdict = movement.isTwoWay ? verdictAt(rim, stride, policy, starts, ends) : undefined;
    if (verdict !== undefined) return verdict;
    fromEnds.spread(stride);
    if (starts.every((start) => fromEnds.positions.has(start))) return false;
    if (fromEnds.isDry) return true;
  }
}

/**
 * Whether new walls cut off a start, if floods of this size from their `rim` can tell. Each part that
 * they make borders on them, so this takes time by the smaller parts.
 */
function verdictAt(
  rim: number[],
  size: number,
  policy: ExpansionPolicy,
  starts: number[],
  ends: number[],
): boolean | undefined {
  const unreached = new Set(rim);
  let parts = 0;
  for (const seed of unreached) {
    const flood = new Flood(policy, [seed], false);
    flood.spread(size);
    const isInIt = (position: number): boolean => flood.positions.has(position);
    for (const position of flood.positions.cells) unreached.delete(position);
    if (!flood.isDry || ends.some(isInIt)) parts++;
    else if (starts.some(isInIt)) return true;
  }
  return parts > 1 ? undefined : false;
}

/** The open positions that one step or link leads to. */
function neighborCells(movement: Movement, position: number): number[] {
  if (!movement.isOpen(position)) return [];
  const stepped = STEP_X.flatMap((_, direction) =>
    (movement.masks[position] >> direction) & 1 ? movement.after(position, direction) : [],
  );
  return [...new Set([...stepped, ...movement.linksAt(position).keys()])].filter(
    (next) => next !== position && movement.isOpen(next),
  );
}
