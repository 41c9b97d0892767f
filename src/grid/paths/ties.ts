// Many paths are equally cheap, since on even ground the same steps can be taken in any order.
// Where diagonals cost no more than straight steps, a path can even swing out and back for nothing.
//
//     'fewer-turns'      'straight-line'     a saw-tooth
//     A o o o . . .      A . . . . . .       . . . o . . .
//     . . . . o . .      . o o . . . .       . . o . o . .
//     . . . . . o .      . . . o o . .       . o . . . o .
//     . . . . . . B      . . . . . o B       A . . . . . B

import { type Budget, type Pausable, UNLIMITED } from '../query/budget.js';
import type { Query } from '../query/query.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import type { Leg, Route } from './route.js';
import { longestStretches } from './stretches.js';
import { type Guide, Walk } from './walk.js';

/** Gives the stretch of a walk from `from` to before `to` a better look, and says if it has one. */
type Style = (walk: Walk, guide: Guide, from: number, to: number) => boolean;

/** A saw-tooth stays if the way beneath it has more dead ends than this for each step. */
const PATIENCE = 16;

/** The clock is read after this many stretches, so a route of usual length never pauses. */
const STRIDE = 256;

/**
 * Of the routes that cost the same, the one that the query asks for. Without `ties`, that is one that
 * looks right, unless the route `isFinal`: a textbook's, or one that was found with its look in mind.
 * If there is work to do, that can pause. Any edit in a pause outdates it.
 */
export function shaped(
  policy: ExpansionPolicy,
  route: Route,
  { ties, turnCost }: Query,
  isFinal: boolean,
  budget: Budget = UNLIMITED,
): Route | Pausable<Route> {
  const { lattice, hasCheapDiagonals } = policy.movement;
  const isTidied = !isFinal && (lattice.isHex || hasCheapDiagonals);
  if (turnCost > 0 || route.legCount < 2 || !(isTidied || ties)) return route;
  return reorder(policy, route, isTidied, ties, budget);
}

function* reorder(
  policy: ExpansionPolicy,
  route: Route,
  isTidied: boolean,
  ties: Query['ties'],
  budget: Budget,
): Pausable<Route> {
  const walk = new Walk(
    policy,
    route.start,
    Array.from({ length: route.legCount }, (_, leg) => route.legAt(leg)),
  );
  if (isTidied)
    yield* restyle(walk, policy.movement.lattice.isHex ? straightLine : noSawTooth, budget);
  const isLine = ties === 'straight-line';
  // A pass overshoots each corner that stops it, which a pass the other way makes up for.
  for (const isBackward of ties ? [false, true] : [])
    yield* restyle(walk, isLine ? straightLine : fewerTurns, budget, isLine, isBackward);
  return route.withLegs(walk.legs());
}

/** Applies `style` to stretches that are as long as they can be. They end at bends, or `anywhere`. */
function* restyle(
  walk: Walk,
  style: Style,
  budget: Budget,
  anywhere = false,
  isBackward = false,
): Pausable<void> {
  const { directions } = walk;
  const stops = [0];
  for (let step = 1; step <= directions.length; step++)
    if (anywhere || directions[step] !== directions[step - 1]) stops.push(step);
  if (isBackward) stops.reverse();
  const ends = longestStretches(stops.length - 1, (anchor, _, far) => {
    const from = stops[isBackward ? far : anchor];
    const to = stops[isBackward ? anchor : far];
    const guide = walk.guideFor(from, to);
    return guide !== undefined && style(walk, guide, from, to);
  });
  for (let count = 1; !ends.next().done; count++) if (count % STRIDE === 0 && budget.isLate) yield;
}

function straightLine(walk: Walk, guide: Guide, from: number): boolean {
  return walk.replace(from, walk.follow(from, guide, true, 0));
}

function fewerTurns(walk: Walk, guide: Guide, from: number, to: number): boolean {
  const { directions } = walk;
  const joins = (first: Leg, second: Leg): number =>
    +(from > 0 && first.direction === directions[from - 1]) +
    +(to < directions.length && second.direction === directions[to]);
  const takes = (order: Guide): boolean => walk.replace(from, walk.follow(from, order, false, 0));
  if (joins(guide[1], guide[0]) > joins(guide[0], guide[1])) guide.reverse();
  return takes(guide) || takes(guide.toReversed());
}

function noSawTooth(walk: Walk, [run, slope]: Guide, from: number, to: number): boolean {
  const diagonals = diagonalsIn(walk.directions.slice(from, to));
  if (diagonals === slope.length) return true;
  const side = slope.direction === 4 + run.direction ? run.direction + 3 : run.direction;
  const away = { direction: 4 + (side & 3), length: 0 };
  const better = walk.follow(from, [run, slope, away], true, PATIENCE);
  return better !== undefined && (diagonalsIn(better) >= diagonals || walk.replace(from, better));
}

function diagonalsIn(directions: number[]): number {
  return directions.reduce((sum, direction) => sum + (direction >> 2), 0);
}
