import {
  costsAlong,
  type FindPathOptions,
  findMultiTurnPath,
  findMultiTurnRange,
  findWaypoints,
  type FloorPoint,
  type FlowField,
  Grid,
  hasLineOfSight,
  neighborsOf,
  packPathfinder,
  Pathfinder,
  type PathResult,
  type Point,
  regionSizes,
  Scheduler,
  SlicedSearch,
  unpackPathfinder,
  wouldDisconnect,
} from 'wendway';
import { samePoint } from '../grids/board.js';
import { type Call, often, once, spotCount } from './call.js';
import { type Kind, KINDS, type Town, type Trip } from './town.js';

const CELL_SIZE = 16;
const RANGE = 12;

const finderOn = (town: Town): Pathfinder => town.finder();
const fieldOn = (town: Town): FlowField => town.finder('plain').flowField({ x: 0, y: 3 });
const pixelOf = ({ x, y }: Point): Point => ({
  x: (x + 0.4) * CELL_SIZE,
  y: (y + 0.7) * CELL_SIZE,
});

/** Whether a result is a path from the start of its trip. */
function setsOut(result: PathResult<Point> | undefined, { from }: Trip): boolean {
  return result?.status === 'found' && samePoint(result.path[0], from);
}

function schedulerOn(town: Town): { finder: Pathfinder; scheduler: Scheduler } {
  return { finder: town.finder(), scheduler: new Scheduler() };
}

/** The town three times over, with eight stairs between each two floors. */
function floorsOn(town: Town): Pathfinder<FloorPoint> {
  const grid = Grid.stack([town.grid(), town.grid(), town.grid()]);
  town.spots.slice(0, 16).forEach((spot, stair) => {
    grid.link({ ...spot, z: stair % 2 }, { ...spot, z: (stair % 2) + 1 }, 2);
  });
  return new Pathfinder(grid);
}

function prepared(finder: Pathfinder): Pathfinder {
  finder.prepare();
  return finder;
}

/** `findPath` across the town, with the options that `optionsOn` makes for it. */
function findPath(optionsOn: (town: Town) => FindPathOptions, kind?: Kind): Call {
  return often(
    (town) => ({ finder: town.finder(kind), options: optionsOn(town) }),
    ({ finder, options }, { from, to }) => finder.findPath(from, to, options),
    setsOut,
  );
}

/** Cells beside the spots, one for every hundred of them, which close no way. */
function bystanders({ spots }: Town): Point[] {
  return spots.slice(0, Math.ceil(spots.length / 100)).map(({ x, y }) => ({ x, y: y + 3 }));
}

function finish<Result>(steps: Generator<unknown, Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

function stepThrough(search: SlicedSearch): PathResult<Point> {
  let result;
  while (!result) result = search.step(100);
  return result;
}

/** The calls that take any kind of pathfinder, and so are tried on all kinds to mix a process. */
export const SEARCHES = {
  'Pathfinder.findPath': findPath(() => ({})),
  'findPath, a few steps': often(
    finderOn,
    (finder, { from, near }) => finder.findPath(from, near),
    setsOut,
    (town) => 8 * spotCount(town),
  ),
  'findPath, the first': once(
    finderOn,
    (finder, { from, to }) => finder.findPath(from, to),
    setsOut,
  ),
  'findPath, after an edit': often(
    finderOn,
    (finder, { from, to }) => {
      const { grid } = finder;
      grid.set(to.x, to.y + 3, grid.get(to.x, to.y + 3) === '#' ? '.' : '#');
      return finder.findPath(from, to);
    },
    setsOut,
    (town) => Math.ceil(spotCount(town) / 20),
  ),
  'findPath, prepared': often(
    (town) => prepared(town.finder()),
    (finder, { from, to }) => finder.findPath(from, to),
    setsOut,
  ),
  'findPath, to two goals': often(
    finderOn,
    (finder, { from, to }) => finder.findPath(from, [to, { x: 0, y: to.y }]),
    setsOut,
  ),
  'findPath, to a test': often(
    finderOn,
    (finder, { from, to }) => finder.findPath(from, (point) => samePoint(point, to)),
    setsOut,
  ),
  'findPath, smooth': findPath(() => ({ points: 'smooth' })),
  'findPath, ties': findPath(() => ({ ties: 'straight-line' })),
  'findPath, within': findPath(() => ({ within: 4 })),
  'findPath, touch': findPath(() => ({ touch: true })),
  'findPath, avoid': findPath((town) => ({ avoid: bystanders(town) })),
  'findPath, turnCost': findPath(() => ({ turnCost: 0.25 })),
  'findPath, extraCost': findPath(({ rows }) => ({
    extraCost: Float32Array.from(rows.flat(), (tile) => Number(tile === '~')),
  })),
  findMultiTurnPath: often(
    finderOn,
    (finder, { from, to }) => findMultiTurnPath(finder, from, to, { movePoints: 7 }),
    setsOut,
  ),
  findMultiTurnRange: often(
    finderOn,
    (finder, { from }) => findMultiTurnRange(finder, from, { movePoints: RANGE }).cells,
    (cells, { from }) => samePoint(cells[0], from) && cells.at(-1)!.turn === 1,
    spotCount,
  ),
  'MultiTurnRange.pathTo': often(
    (town) => findMultiTurnRange(town.finder(), town.spots[0], { movePoints: RANGE }),
    (range) => range.pathTo(range.cells.at(-1)!),
    (path, _, { cells }) => samePoint(path.at(-1)!, cells.at(-1)!),
  ),
  'Pathfinder.explain': often(
    finderOn,
    (finder, { from, to }) => finish(finder.explain(from, to)),
    setsOut,
  ),
  'Pathfinder.reachable': often(
    finderOn,
    (finder, { from }) => finder.reachable(from, RANGE).cells,
    (cells, { from }) => samePoint(cells[0], from) && cells.at(-1)!.cost < RANGE + 1e-9,
    spotCount,
  ),
  'Range.pathTo': often(
    (town) => town.finder().reachable({ x: 0, y: 3 }, 1e6),
    (range, { from }) => range.pathTo(from),
    (path, { from }) => samePoint(path.at(-1)!, from),
    spotCount,
  ),
  'Pathfinder.flowField': often(
    finderOn,
    (finder, { from }) => finder.flowField(from),
    (field, { from, to }) => field.costAt(from) === 0 && field.costAt(to) < Infinity,
    spotCount,
  ),
  'flowField, maxCost': often(
    finderOn,
    (finder, { from }) => finder.flowField(from, { maxCost: RANGE }),
    (field, { from }) => field.costAt(from) === 0,
    spotCount,
  ),
  'Pathfinder.isConnected': often(
    finderOn,
    (finder, { from, to }) => finder.isConnected(from, to),
    Boolean,
  ),
  wouldDisconnect: often(
    finderOn,
    (finder, { from, to }) => wouldDisconnect(finder, [{ x: to.x, y: to.y + 3 }], [from], [to]),
    (isCut) => !isCut,
  ),
  neighborsOf: often(
    finderOn,
    (finder, { from }) => neighborsOf(finder, from),
    (points) => points.length > 0,
  ),
  regionSizes: once(finderOn, regionSizes, ([largest], _, { grid }) => largest > grid.width),
  costsAlong: often(
    (town) => {
      const finder = town.finder();
      const [from, ...goals] = town.spots.slice(0, 33);
      return { finder, results: goals.map((to) => finder.findPath(from, to)) };
    },
    ({ finder, results }, { from }) => {
      const { path, cost } = results[(from.x + from.y) % results.length];
      return costsAlong(finder, path).at(-1)! - cost;
    },
    (error) => Math.abs(error) < 1e-6,
  ),
  'SlicedSearch.step': often(
    finderOn,
    (finder, { from, to }) => stepThrough(new SlicedSearch(finder, from, to)),
    setsOut,
  ),
  'SlicedSearch.cancel': often(
    finderOn,
    (finder, { from, to }) => {
      const search = new SlicedSearch(finder, from, to, { maxCost: 1e6 });
      const result = search.step(1);
      search.cancel();
      return result;
    },
    (result, trip) => !result || setsOut(result, trip),
  ),
  'Scheduler.findPath': often(
    schedulerOn,
    // Wrapped, so that nothing waits for the promise.
    ({ finder, scheduler }, { from, to }) => [scheduler.findPath(finder, from, to)],
    ([request]) => request instanceof Promise,
    () => 100,
  ),
  'Scheduler.update': often(
    schedulerOn,
    ({ finder, scheduler }, { from, to }) => {
      const request = scheduler.findPath(finder, from, to);
      while (scheduler.pending > 0) scheduler.update();
      return request;
    },
    setsOut,
  ),
};

/** The other calls on a pathfinder. */
export const FINDER_CALLS = {
  ...Object.fromEntries(
    (Object.keys(KINDS) as Kind[])
      .slice(1)
      .map((kind) => [`findPath, ${kind}`, findPath(() => ({}), kind)]),
  ),
  'findPath, the first among edges and links': once(
    (town) => town.finder('edges and links'),
    (finder, { from, to }) => finder.findPath(from, to),
    setsOut,
  ),
  'findPath, two floors up': often(
    floorsOn,
    (finder, { from, to }) => finder.findPath({ ...from, z: 0 }, { ...to, z: 2 }),
    setsOut,
  ),
  Pathfinder: often(
    (town) => town.grid(),
    (grid) => new Pathfinder(grid),
    (finder, _, grid) => finder.grid === grid,
  ),
  'Pathfinder.prepare': once(
    finderOn,
    (finder) => finder.prepare(),
    ({ bytes }) => bytes > 0,
  ),
  'FlowField.costAt': often(
    fieldOn,
    (field, { from }) => field.costAt(from),
    (cost) => cost > 0 && cost < Infinity,
  ),
  'FlowField.next': often(
    fieldOn,
    (field, { from }) => field.next(from),
    (next, { from }, field) => field.costAt(next!) < field.costAt(from),
  ),
  'FlowField.directionAt': often(
    fieldOn,
    (field, { from }) => field.directionAt(pixelOf(from), { cellSize: CELL_SIZE }),
    (way) => Math.abs(Math.hypot(way!.x, way!.y) - 1) < 1e-9,
  ),
  hasLineOfSight: often(
    finderOn,
    (finder, { from, to }) => hasLineOfSight(finder, from, { x: to.x, y: from.y + 1 }),
    Boolean,
  ),
  findWaypoints: often(
    finderOn,
    (finder, { from, to }) =>
      findWaypoints(finder, pixelOf(from), pixelOf(to), { cellSize: CELL_SIZE, radius: 4 }),
    ({ path }, { to }) => samePoint(path.at(-1)!, pixelOf(to)),
  ),
  packPathfinder: often(
    (town) => prepared(town.finder()),
    packPathfinder,
    (bytes, _, { grid }) => bytes.length > grid.width * grid.height,
  ),
  unpackPathfinder: often(
    (town) => packPathfinder(prepared(town.finder())),
    (bytes, { from, to }) => unpackPathfinder(bytes).findPath(from, to),
    setsOut,
  ),
};
