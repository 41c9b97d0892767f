// A line goes from cell to cell by just three directions: two that serve as its axes, and the one
// between them. On squares it takes that one only exactly through a corner, and on hexagons through
// a whole side.
//
//     A       first                  first
//     second  between             A     between
//                                    second

import { NONE } from '../../search/bucket-queue.js';
import { cross, STEP_X, STEP_Y, STRAIGHT } from '../map/directions.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { LINK } from './route.js';
import { middleOf, type Waypoint, waypoint } from './waypoint.js';

/**
 * The cost of the straight line from `from` to `to`: its length in each cell times that cell's cost
 * and the straight step cost, plus the extra cost of each step from cell to cell. `Infinity` if one
 * of those steps is forbidden. Between hexagons, a line goes from middle to middle.
 */
export function lineCost(policy: ExpansionPolicy, from: Waypoint, to: Waypoint): number {
  const { movement } = policy;
  const { costs, settings, lattice, isEven } = movement;
  if (lattice.isStacked && lattice.floorOf(from.cell) !== lattice.floorOf(to.cell)) return Infinity;
  const across = to.x - from.x;
  const down = to.y - from.y;
  const directions = lattice.directionsAlong(across, down);
  const first = directions[1];
  const second = directions[2];
  // From here on, columns are counted in the first direction, and rows in the second.
  const wide = cross(across, down, second);
  const high = -cross(across, down, first);
  const left = Math.floor(from.x);
  const top = Math.floor(from.y);
  let columnsLeft = cross(Math.floor(to.x) - left, Math.floor(to.y) - top, second) | 0;
  let rowsLeft = -cross(Math.floor(to.x) - left, Math.floor(to.y) - top, first) | 0;
  // How far along each axis it is from the start to half a step beyond the middle of this cell.
  let toColumn = 0.5 - cross(from.x - left - 0.5, from.y - top - 0.5, second);
  let toRow = 0.5 + cross(from.x - left - 0.5, from.y - top - 0.5, first);
  // The axes of hexagons are at 120 degrees, and the side between them has a width.
  const slant = lattice.isHex ? 0.5 : 0;
  const halfSide = (slant * (wide + high)) / 3;
  let position = from.cell;
  let shareDone = 0;
  let ground = 0;
  let extra = 0;
  while ((columnsLeft | rowsLeft) !== 0) {
    // Which comes first is too irregular to branch on.
    let rowLead = toColumn * high - toRow * wide;
    if (rowsLeft === 0 || columnsLeft === 0) rowLead = (rowsLeft - columnsLeft) * Infinity;
    let entersColumn = +(rowLead <= halfSide);
    let entersRow = +(rowLead >= -halfSide);
    let direction = directions[entersColumn + 2 * entersRow];
    let next = movement.after(position, direction);
    if (policy.allows(position, next, direction)) extra += policy.extra(position, next);
    else if (Math.abs(rowLead) !== halfSide) return Infinity;
    else if (lattice.isHex) {
      // The line runs between two hexagons, so the other one will do.
      if (rowLead < 0) entersRow = 0;
      else entersColumn = 0;
      direction = entersColumn ? first : second;
      next = movement.after(position, direction);
      if (!policy.allows(position, next, direction)) return Infinity;
      extra += policy.extra(position, next);
    } else {
      extra += passCorner(policy, position, direction);
      if (extra === Infinity) return Infinity;
    }
    if (!isEven) {
      let share = (toColumn + toRow) / (wide + high);
      if (!entersRow) share = (toColumn - slant * (toRow - 0.5)) / (wide - slant * high);
      if (!entersColumn) share = (toRow - slant * (toColumn - 0.5)) / (high - slant * wide);
      // A line that runs along the side has no one place where it crosses.
      share ||= shareDone;
      ground += (share - shareDone) * costs.at(position);
      shareDone = share;
    }
    position = next;
    toColumn += entersColumn;
    columnsLeft -= entersColumn;
    toRow += entersRow;
    rowsLeft -= entersRow;
  }
  ground += (1 - shareDone) * costs.at(position);
  return ground * lattice.beeline(across, down) * settings.straight + extra;
}

/** What a leg of a route costs as a line from the middle of a cell. A link costs what it does. */
export function runCost(
  policy: ExpansionPolicy,
  from: Waypoint,
  to: number,
  direction: number,
  length: number,
): number {
  const { movement } = policy;
  if (direction === LINK)
    return policy.linkCost(from.cell, to, movement.linksAt(from.cell).get(to)!);
  const across = length * STEP_X[direction];
  const down = length * STEP_Y[direction];
  if (movement.isEven && policy.extraCost === undefined)
    return movement.lattice.beeline(across, down) * movement.stepCost(to, 0);
  return lineCost(policy, from, waypoint(to, from.x + across, from.y + down));
}

/**
 * What a leg between the middles of two cells costs. A link, a line and a step over a seam can join
 * the same two. A list of points does not tell which is meant, so the cheapest is.
 */
export function legCost(policy: ExpansionPolicy, from: number, to: number): number {
  const { lattice } = policy.movement;
  const start = middleOf(lattice, from);
  const link = policy.linksAt(from).get(to);
  let least = link === undefined ? Infinity : policy.linkCost(from, to, link);
  const direction = lattice.directionTo(from, to);
  if (direction !== NONE && policy.allows(from, to, direction))
    least = Math.min(least, runCost(policy, start, to, direction, 1));
  return Math.min(least, lineCost(policy, start, middleOf(lattice, to)));
}

/**
 * What is added for going exactly through a corner without a diagonal step. A unit that has none
 * pays the extra cost of the dearer way round. `Infinity` if the corner rule forbids it.
 */
function passCorner(policy: ExpansionPolicy, from: number, diagonal: number): number {
  const { movement, avoided } = policy;
  const { lattice, settings } = movement;
  const isAllowed =
    settings.directions === STRAIGHT && (movement.stepsFrom(from, avoided) >> diagonal) & 1;
  if (!isAllowed) return Infinity;
  if (policy.extraCost === undefined) return 0;
  const to = lattice.neighbor(from, diagonal);
  const sides = [diagonal & 3, (diagonal + 1) & 3].map((side) => lattice.neighbor(from, side));
  const ways = sides.filter((side) => side >= 0 && policy.isOpen(side));
  if (ways.length === 0) return policy.extra(from, to);
  return Math.max(...ways.map((side) => policy.extra(from, side) + policy.extra(side, to)));
}
