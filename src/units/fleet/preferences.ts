import { drawLine } from './lines.js';
import { type Choices, MoveList } from './move-list.js';
import { NONE } from './moves.js';
import type { Occupancy } from './occupancy.js';
import type { Walker } from './walker.js';

// What a choice is worse by, in steps. The next step of a unit's path scores 0.
export const WAITING = 1;
/** A step that leads on as well, and half of what it adds to the cost. */
const SWERVING = 0.35;
const RETREATING = 2;
const WORST_DETOUR = 1e5;
export const NO_WAY_BACK = 1e6;
/** A unit that swerves makes for one of these positions of its path, counted from the next. */
const REJOININGS = [6, 2];

const exits = /* @__PURE__ */ new MoveList();
const line: number[] = [];
/** What the path of the unit at hand costs up to each rejoining, or 0 until that is needed. */
const formerCosts = /* @__PURE__ */ new Float64Array(2);

/** Scores the moves of a unit by how well they lead to where it is going, if they are not taken. */
export function scoreMoves(
  walker: Walker,
  choices: Choices,
  occupancy: Occupancy,
  isTaken: (position: number) => boolean,
): void {
  const { moves, position, next } = walker;
  const { count, ends, directions, scores } = choices;
  const step = moves.costInto(next === NONE ? position : next);
  formerCosts.fill(0);
  for (let move = 0; move < count; move++) {
    const end = ends[move];
    scores[move] = Infinity;
    if (isTaken(end)) continue;
    const cost = moves.cost(position, end, directions[move]);
    const extra = end === next ? 0 : rejoin(walker, end, cost, occupancy);
    if (end === next) scores[move] = 0;
    else if (extra < Infinity) scores[move] = SWERVING + Math.max(extra, 0) / (2 * step);
    else if (!moves.isTwoWay && moves.listFrom(end, exits).indexOf(position) === NONE)
      scores[move] = NO_WAY_BACK;
    else {
      const isBack = next !== NONE && moves.costOfMove(end, next) === Infinity;
      const steps = Math.min(Math.max(cost / step, WAITING), WORST_DETOUR);
      scores[move] = isBack ? steps + RETREATING - WAITING : steps;
    }
  }
}

/** Brings a unit's path up to date for a move that it is about to make. */
export function amendPath(walker: Walker, to: number, occupancy: Occupancy): void {
  const { moves, position, path } = walker;
  if (to !== walker.next) formerCosts.fill(0);
  if (to === walker.next) path.pop();
  else if (path.includes(to)) path.length = path.lastIndexOf(to);
  else if (rejoin(walker, to, moves.costOfMove(position, to), occupancy) < Infinity) {
    path.length = path.lastIndexOf(line.at(-1)!);
    while (line.length > 0) path.push(line.pop()!);
  } else {
    // It goes back the way it came, but cuts across to a later position if one is at hand.
    const nearby = path.findIndex(
      (cell, at) => at >= path.length - REJOININGS[0] && moves.directionOf(to, cell) !== NONE,
    );
    if (nearby === NONE) path.push(position);
    else path.length = nearby + 1;
  }
  walker.notePath();
}

/**
 * What it adds to a unit's way to move to `end` at some cost, and from there in a line back to its
 * path, in no more steps; or else `Infinity`. The line is left in `line`.
 */
function rejoin(walker: Walker, end: number, cost: number, occupancy: Occupancy): number {
  const { moves, position, path } = walker;
  for (let index = 0; index < REJOININGS.length; index++) {
    const steps = Math.min(REJOININGS[index], path.length);
    if (steps < 2) break;
    const target = path[path.length - steps];
    if (end === target || moves.stepsBetween(end, target) >= steps) continue;
    const former = (formerCosts[index] ||= costOfSteps(walker, steps));
    line.length = 0;
    const onward = drawLine(moves, end, target, line, former + moves.costInto(position) - cost);
    if (onward < Infinity && former < Infinity && !occupancy.isAnyHeld(moves, line))
      return cost + onward - former;
  }
  return Infinity;
}

/** What the next so many steps of a unit's path cost. */
function costOfSteps({ moves, position, path, next }: Walker, steps: number): number {
  let cost = moves.costOfMove(position, next);
  for (let index = path.length - 1; index > path.length - steps; index--)
    cost += moves.costOfMove(path[index], path[index - 1]);
  return cost;
}
