// What a game adds to the plain query. Each feature tells both the library and the judge.
import {
  type FindPathOptions,
  type Pathfinder,
  type PathfinderOptions,
  type PathResult,
  type Point,
  SlicedSearch,
} from 'wendway';
import { timed } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import { clearLength } from '../paths/judge.js';
import { type Board, cellAt, type Rules, samePoint, tileAt } from './board.js';
import {
  blocked,
  cheapestFor,
  type Heat,
  mapQueries,
  type Query,
  type Racer,
  runQueries,
  withRules,
} from './heat.js';
import { costsFrom } from './reference.js';
import { Scatter } from './scatter.js';
import { finderFor, runFinder } from './wendway.js';

const NODES_A_SLICE = 200;

/** A way to change a heat, and to put its queries to the library. */
export interface Feature {
  /** Changes the rules or the queries, as the judge knows them. */
  pose?: (heat: Heat, scatter: Scatter) => Heat;
  /** Options of the pathfinder, besides those that follow from the rules. */
  settings?: PathfinderOptions;
  /** Options of a query. Making them is not timed. */
  options?: (query: Query, board: Board) => FindPathOptions;
  /** Whether a query names all of its ends as goals. */
  listsEnds?: boolean;
  /** How many times fewer queries it gets, for being slow. */
  slowness?: number;
  isSliced?: boolean;
  isPrepared?: boolean;
  /** Stands in for the judge's walk, for a path that leaves the lines of the grid. */
  costOf?: (result: PathResult<Point>, query: Query, heat: Heat) => number;
}

/** All of `features` at once. */
export function together(...features: Feature[]): Feature {
  return {
    ...Object.assign({}, ...features),
    pose: (heat, scatter) =>
      features.reduce((last, { pose }) => pose?.(last, scatter) ?? last, heat),
    options: (query, board) =>
      Object.assign({}, ...features.map(({ options }) => options?.(query, board))),
  };
}

/** The library with a feature. */
export function racerWith(name: string, feature: Feature): Racer {
  const { pose, settings, options, listsEnds, isSliced, isPrepared, costOf } = feature;
  // A heat is run several times, and the judge should search it once.
  const posedHeats = new WeakMap<Heat, Heat>();
  return {
    name,
    run(plain) {
      const heat =
        posedHeats.get(plain) ?? pose?.(plain, new Scatter(plain.board, new Random(5))) ?? plain;
      posedHeats.set(plain, heat);
      const finder = finderFor(heat, settings);
      const prepareMicros = isPrepared ? timed(() => finder.prepare()).micros : undefined;
      const optionsOf = new Map(
        [...heat.warmUp, ...heat.queries].map((query) => [query, options?.(query, heat.board)]),
      );
      const answer = (query: Query): PathResult<Point> => {
        const goals = (listsEnds && query.ends) || query.to;
        return isSliced
          ? inSlices(finder, query.from, goals, optionsOf.get(query))
          : finder.findPath(query.from, goals, optionsOf.get(query));
      };
      const run = costOf
        ? runQueries(heat, answer, (result, query) => costOf(result, query, heat))
        : runFinder(heat, answer);
      return { ...run, prepareMicros };
    },
  };
}

function inSlices(
  finder: Pathfinder,
  ...query: Parameters<Pathfinder['findPath']>
): PathResult<Point> {
  const search = new SlicedSearch(finder, ...query);
  let result = search.step(NODES_A_SLICE);
  while (!result) result = search.step(NODES_A_SLICE);
  return result;
}

/** Other rules for the grid or the unit. */
export function ruled(rules: Rules): Feature {
  return { pose: (heat) => withRules(heat, rules) };
}

/** Thin walls or one-way edges at random places. */
export function edges(count: number, state: 'wall' | 'one-way'): Feature {
  return { pose: (heat, scatter) => withRules(heat, { barred: scatter.edges(count, state) }) };
}

/** Links between random cells. */
export function links(count: number): Feature {
  return { pose: (heat, scatter) => withRules(heat, { links: scatter.links(count) }) };
}

/** Random cells to avoid, which are new for each query. */
export function avoiding(count: number, form: 'list' | 'function' = 'list'): Feature {
  return {
    pose: (heat, scatter) =>
      mapQueries(heat, (query) => blocked(query, scatter.clearOf(query, count))),
    options({ edits = [] }, board) {
      if (form === 'list') return { avoid: edits.map(({ x, y }) => ({ x, y })) };
      const cells = new Set(edits.map((edit) => cellAt(board, edit)));
      return { avoid: (point) => cells.has(cellAt(board, point)) };
    },
  };
}

/** The cells of the board from `before` cells above and left of `point` to `after` below and right. */
export function squareAround(board: Board, point: Point, before: number, after = before): Point[] {
  const points: Point[] = [];
  for (let y = Math.max(point.y - before, 0); y <= point.y + after && y < board.height; y++) {
    for (let x = Math.max(point.x - before, 0); x <= point.x + after && x < board.width; x++) {
      points.push({ x, y });
    }
  }
  return points;
}

function endingInSquare(heat: Heat, before: number, after: number): Heat {
  return mapQueries(heat, ({ from, to, edits }) => {
    return { from, to, edits, ends: squareAround(heat.board, to, before, after) };
  });
}

/** Stopping once any cell under the unit is this many steps from the goal. */
export function within(steps: number): Feature {
  return {
    pose: (heat) => endingInSquare(heat, steps + (heat.board.rules?.unitSize ?? 1) - 1, steps),
    options: () => ({ within: steps }),
  };
}

/** Every cell of a square round the goal as a goal. */
export function blockOfGoals(radius: number): Feature {
  return { pose: (heat) => endingInSquare(heat, radius, radius), listsEnds: true };
}

/** A cost for each change of direction. */
export function turning(turnCost: number): Feature {
  return { ...ruled({ turnCost }), slowness: 16, options: () => ({ turnCost }) };
}

/** A weighted heuristic, whose path may cost up to that many times the cheapest. */
export function weighted(heuristicWeight: number): Feature {
  return { pose: (heat) => ({ ...heat, slack: heuristicWeight }), settings: { heuristicWeight } };
}

/** Lines at any angle. They must keep off walls, and cost no more than the published length. */
export const smooth: Feature = {
  options: () => ({ points: 'smooth' }),
  costOf({ path }, query, heat) {
    const joins =
      path.length > 0 &&
      samePoint(path[0], query.from) &&
      samePoint(path[path.length - 1], query.to);
    const middles = path.map(({ x, y }) => ({ x: x + 0.5, y: y + 0.5 }));
    return joins ? Math.max(clearLength(heat.board, middles), cheapestFor(heat, query)) : NaN;
  },
};

/** The goal moves into the nearest wall, and the path ends at the nearest cell that it can reach. */
export const closestToWall = {
  pose(heat: Heat): Heat {
    const { board, neighbors } = heat;
    let reach: Float64Array | undefined;
    return mapQueries(heat, ({ from, to: goal }) => {
      if (!reach || reach[cellAt(board, from)] === Infinity)
        reach = costsFrom(board, neighbors, from);
      const costs = reach;
      const [to = goal] = nearest(board, goal, ({ x, y }) => !tileAt(board, x, y));
      return { from, to, ends: nearest(board, to, (end) => costs[cellAt(board, end)] < Infinity) };
    });
  },
  options: () => ({ closest: true }),
} satisfies Feature;

/** Of the cells that pass `test`, those nearest to `point` in a straight line. */
function nearest(board: Board, point: Point, test: (point: Point) => boolean): Point[] {
  const distance = ({ x, y }: Point): number => Math.sqrt((x - point.x) ** 2 + (y - point.y) ** 2);
  for (let radius = 2; radius < 2 * (board.width + board.height); radius *= 2) {
    const found = squareAround(board, point, radius).filter(test);
    const least = found.reduce((soFar, cell) => Math.min(soFar, distance(cell)), Infinity);
    if (least <= radius) return found.filter((cell) => distance(cell) === least);
  }
  return [];
}
