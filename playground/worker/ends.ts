import { Pathfinder, type Point, WALL } from 'wendway';
import type { LoadedMap } from 'wendway/formats';
import type { End, Question } from '../model/scene.js';
import { contains, indexOf, isSame, pointOf, type Terrain } from '../model/terrain.js';
import { flood } from './room.js';

const SAMPLES = 24;
/** An end with more cells than this round it is not called walled in. */
const LARGEST_PEN = 10_000;

/** What a file may call each end. */
const NAMES = { start: /^s$|start|spawn|player|entr/i, goal: /^g$|goal|exit|finish|target|\bend/i };

/**
 * A map's own S and G, or else its other named points, first those whose names suggest an end. For
 * one that is still missing, a cell that is far from the other end.
 */
export function chooseEnds(map: LoadedMap, terrain: Terrain): { start: Point; goal: Point } {
  const finder = new Pathfinder(map.grid);
  const farthestFrom = (point: Point): Point => {
    const { costs } = finder.flowField(point);
    const highest = costs.reduce((most, cost) => (cost < WALL && cost > most ? cost : most), 0);
    return highest > 0 ? pointOf(terrain, costs.indexOf(highest)) : point;
  };
  const open = [...map.points].filter(
    ([, point]) => contains(terrain, point) && terrain.costs[indexOf(terrain, point)] < WALL,
  );
  const called = (end: End): Point | undefined => open.find(([name]) => NAMES[end].test(name))?.[1];
  const joinedTo = (end?: Point): Point | undefined =>
    open.find(([, point]) => !end || (!isSame(point, end) && finder.isConnected(point, end)))?.[1];
  const goal = map.points.get('G') ?? called('goal');
  const named = map.points.get('S') ?? called('start') ?? joinedTo(goal);
  const start = named ?? farthestFrom(goal ?? inMainRegion(finder, terrain));
  return { start, goal: goal ?? joinedTo(start) ?? farthestFrom(start) };
}

/** Of some open cells from all over the map, the one that is connected to most of the others. */
function inMainRegion(finder: Pathfinder, terrain: Terrain): Point {
  const openCount = terrain.costs.reduce((count, cost) => count + Number(cost < WALL), 0);
  const stride = Math.ceil(openCount / SAMPLES);
  const samples: Point[] = [];
  let seen = 0;
  terrain.costs.forEach((cost, index) => {
    if (cost < WALL && seen++ % stride === 0) samples.push(pointOf(terrain, index));
  });
  const company = samples.map(
    (sample) => samples.filter((other) => finder.isConnected(sample, other)).length,
  );
  return samples[company.indexOf(Math.max(...company))] ?? { x: 0, y: 0 };
}

/** Of two ends with no way between them, the one with less room round it, unless both have much. */
export function walledInEnd(finder: Pathfinder, { start, goal }: Question): End | undefined {
  const [fromStart, fromGoal] = [flood(finder, start), flood(finder, goal)];
  for (let count = 0; count < LARGEST_PEN; count++) {
    if (fromGoal.next().done) return 'goal';
    if (fromStart.next().done) return 'start';
  }
  return undefined;
}
