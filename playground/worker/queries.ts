import { findWaypoints, type Pathfinder, type Point } from 'wendway';
import type { NavMesh } from 'wendway/mesh';
import type { FlowAnswer, PathAnswer, RangeAnswer } from '../model/answers.js';
import { positionOf, type Question } from '../model/scene.js';
import { isTextbook, queryOf, type Settings, straightCost } from '../model/settings.js';
import { cellCountOf, indexOf, pointOf, sum } from '../model/terrain.js';
import { walledInEnd } from './ends.js';

/** A browser's clock is coarse, so quick work is repeated for a round of this many milliseconds. */
const ROUND = 1;
const ROUNDS = 4;
/** No round begins after this many milliseconds, so that slow work runs only once. */
const PATIENCE = 20;

/** Does `work`, and gives what one run of it takes in the quickest round. */
function timed<Value>(work: () => Value): { value: Value; milliseconds: number } {
  const deadline = performance.now() + PATIENCE;
  const times: number[] = [];
  for (let began = performance.now(), runs = 1; ; runs++) {
    const value = work();
    const now = performance.now();
    if (now - began < ROUND) continue;
    times.push((now - began) / runs);
    if (times.length === ROUNDS || now > deadline)
      return { value, milliseconds: Math.min(...times) };
    [began, runs] = [now, 0];
  }
}

/** The path that `finder` takes, held against that of `fastest`, which moves by the same rules. */
export function askPath(
  finder: Pathfinder,
  fastest: Pathfinder,
  question: Question,
  settings: Settings,
  radius: number,
): Omit<PathAnswer, 'cheapestGround'> {
  const { start, goal } = question;
  const touched: Point[] | undefined = isTextbook(settings) ? undefined : [];
  // Either call first lets the pathfinder catch up with edits, which is no part of a search's time.
  if (touched) finder.findPath(start, goal, { onExpand: (point) => touched.push(point) });
  else finder.findPath(start, start);
  const isFree = settings.path === 'waypoints';
  const { size } = settings;
  const [from, to] = [positionOf(question, 'start', size), positionOf(question, 'goal', size)];
  const query = queryOf(settings);
  const { value: result, milliseconds } = timed(() =>
    isFree ? findWaypoints(finder, from, to, { radius }) : finder.findPath(start, goal, query),
  );
  const toCorner = { x: -size / 2, y: -size / 2 };
  const route = isFree ? result.path.map((position) => sum(position, toCorner)) : result.path;
  const leastCost = result.optimal ? result.cost : fastest.findPath(start, goal).cost;
  const isCutOff = result.status === 'no-path' && result.reason === 'unreachable';
  const walledIn = isCutOff ? walledInEnd(fastest, question) : undefined;
  return { kind: 'path', result, route, isFree, milliseconds, leastCost, walledIn, touched };
}

/** The shortest way for a round unit, whatever the ground costs. */
export function askExactPath(mesh: NavMesh, question: Question): PathAnswer {
  const [from, to] = [positionOf(question, 'start', 1), positionOf(question, 'goal', 1)];
  // This builds the mesh, which is no part of a search's time.
  const corners = mesh.triangles().flat();
  const { value: result, milliseconds } = timed(() => mesh.findPath(from, to));
  const triangles = Float32Array.from(corners.flatMap(({ x, y }) => [x, y]));
  return {
    kind: 'path',
    result,
    route: result.path.map((position) => sum(position, { x: -0.5, y: -0.5 })),
    isFree: true,
    milliseconds,
    leastCost: result.cost,
    cheapestGround: 1,
    touched: [],
    mesh: { triangles, radius: mesh.radius },
  };
}

/** The movement range from the start. */
export function askRange(finder: Pathfinder, question: Question): RangeAnswer {
  const { grid } = finder;
  const budget = question.reach * straightCost(question.settings[0]);
  const { value: range, milliseconds } = timed(() => finder.reachable(question.start, budget));
  const costs = new Float32Array(cellCountOf(grid)).fill(Infinity);
  for (const cell of range.cells) costs[indexOf(grid, cell)] = cell.cost;
  const path = range.pathTo(question.goal);
  return { kind: 'range', budget, cellCount: range.cells.length, costs, path, milliseconds };
}

/** The flow field towards the goal. */
export function askFlow(finder: Pathfinder, { goal }: Question): FlowAnswer {
  const { grid } = finder;
  const { value: field, milliseconds } = timed(() => finder.flowField(goal));
  const next = new Int32Array(field.costs.length).fill(-1);
  let cellCount = 0;
  let farthest = 0;
  field.costs.forEach((cost, index) => {
    if (cost === Infinity) return;
    cellCount++;
    farthest = Math.max(farthest, cost);
    const onward = field.next(pointOf(grid, index));
    if (onward) next[index] = indexOf(grid, onward);
  });
  const costs = new Float32Array(field.costs);
  return { kind: 'flow', cellCount, farthest, costs, next, milliseconds };
}
