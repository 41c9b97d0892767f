// From a query to its result: where the ends are, which search answers, and how the path is listed.

import { allowing } from '../../search/costs.js';
import { found, noPath, type PathResult, type Reason } from '../../search/result.js';
import { bendsOf, copyOf, distance, lengthAlong, type Point } from '../geometry.js';
import { TIE } from '../triangulation/pixels.js';
import { nearestPlaces, type Place, TOLERANCE } from '../triangulation/places.js';
import { approach, gapBetween } from './approach.js';
import type { Floor } from './floor.js';

/** A question, checked. */
export interface Query {
  readonly from: Point;
  readonly goals: readonly Point[];
  readonly hasGoalList: boolean;
  readonly closest: boolean;
  readonly escape: boolean;
  readonly maxCost: number;
}

/** A point where a path may end, and the place through which it is reached. */
interface Goal {
  readonly index: number;
  readonly point: Point;
  readonly place: Place;
}

/** Answers a query. `placeFor` gives the place through which a point is reached, if a unit fits. */
export function plan(
  floor: Floor,
  query: Query,
  placeFor: (point: Point) => Place | undefined,
): PathResult<Point> {
  const start = placeFor(query.from);
  const starts = start
    ? [start]
    : query.escape
      ? nearestPlaces(floor.mesh, query.from, Infinity)
      : [];
  if (starts.length === 0) return noPath('start-is-wall', 0);
  const goals: Goal[] = [];
  query.goals.forEach((point, index) => {
    const place = placeFor(point);
    if (place) goals.push({ index, point, place });
  });
  const trip = new Trip(floor, query, starts);
  const way = trip.shortestTo(goals);
  if (way) {
    const result = found(way.path, way.cost, true, trip.expanded);
    if (query.hasGoalList) result.goalIndex = way.goal.index;
    return result;
  }
  let reason: Reason =
    goals.length === 0 && query.goals.length > 0 ? 'goal-is-wall' : 'unreachable';
  if (goals.some(({ place }) => starts.some((one) => floor.regions.join(one, place))))
    reason = 'max-cost';
  if (!query.closest || query.goals.length === 0) return noPath(reason, trip.expanded);
  let partial: Listing | undefined;
  if (reason !== 'max-cost') partial = trip.shortestTo(trip.nearestInReach());
  if (!partial) [reason, partial] = ['max-cost', trip.approach()];
  if (!partial) return noPath(reason, trip.expanded);
  const { path, cost } = partial;
  return { status: 'partial', reason, path, cost, optimal: true, expanded: trip.expanded };
}

interface Listing {
  readonly path: Point[];
  readonly cost: number;
}

/** The searches of one query. It has several starts if there are equally near ways out of a wall. */
class Trip {
  expanded = 0;
  private readonly floor: Floor;
  private readonly query: Query;
  private readonly starts: readonly Place[];

  constructor(floor: Floor, query: Query, starts: readonly Place[]) {
    this.floor = floor;
    this.query = query;
    this.starts = starts;
  }

  /** The shortest path to any of the goals, if that is within `maxCost`. */
  shortestTo(goals: readonly Goal[]): (Listing & { goal: Goal }) | undefined {
    const { floor, query } = this;
    const { perUnit } = floor.mesh.pixels;
    const places = goals.map(({ place }) => place);
    const costs = goals.map(({ point, place }) => distance(point, place.point) * perUnit);
    let best: (Listing & { goal: Goal }) | undefined;
    for (const start of this.starts) {
      // The search measures between pixels, so the true length has the last word.
      const limit = (best?.cost ?? query.maxCost) * perUnit * 1.001 + 8 * TOLERANCE;
      const way = floor.shortestWay(start, places, costs, limit);
      this.expanded += floor.search.expanded;
      if (!way) continue;
      const goal = goals[way.goal];
      const { path, cost } = this.list(way.points, goal.point);
      if (best ? cost < best.cost : cost <= allowing(query.maxCost)) best = { path, cost, goal };
    }
    return best;
  }

  /** The places in reach that are nearest to any goal. */
  nearestInReach(): Goal[] {
    const { mesh, regions } = this.floor;
    const part = regions.around(this.starts);
    let nearest: Goal[] = [];
    let least = Infinity;
    this.query.goals.forEach((goal, index) => {
      for (const place of nearestPlaces(mesh, goal, least, part)) {
        const gap = distance(place.point, goal);
        if (gap < least - TIE * mesh.pixels.size) [nearest, least] = [[], gap];
        nearest.push({ index, point: place.point, place });
      }
    });
    return nearest;
  }

  /** The path within `maxCost` that ends nearest to a goal, unless leaving a wall costs more. */
  approach(): Listing | undefined {
    const { floor } = this;
    const { from, goals, maxCost } = this.query;
    let best: (Listing & { gap: number }) | undefined;
    for (const start of this.starts) {
      const budget = maxCost - distance(from, start.point);
      if (budget < 0) continue;
      const points = approach(floor, start, goals, budget);
      this.expanded += floor.search.expanded;
      const end = points[points.length - 1];
      const gap = gapBetween(end, goals);
      const { path, cost } = this.list(points, end);
      if (!best || gap < best.gap) best = { path, cost: Math.min(cost, maxCost), gap };
    }
    return best;
  }

  /** New points for the ends and the bends of a path that goes by these points. */
  private list(points: readonly Point[], end: Point): Listing {
    const slack = TIE * this.floor.mesh.pixels.size;
    const path = bendsOf([this.query.from, ...points, end], slack).map(copyOf);
    return { path, cost: lengthAlong(path) };
  }
}
