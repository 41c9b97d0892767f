// Each racer walks the trips of a scatter for some ticks, with the same radius, speed and tick.
import { execFileSync } from 'node:child_process';
import { Crowd as RecastCrowd, init } from 'recast-navigation';
import { generateTiledNavMesh } from 'recast-navigation/generators';
import type { Point } from 'wendway';
import { timed } from '../harness/measure.js';
import { rectangle, type Scatter } from './scatter.js';
import { type Kind, RADIUS, SPEED, TICK } from './scenes.js';

/** How far a peer's units look, how many others RVO2's heed, and for how many seconds ahead. */
const [SIGHT, NEIGHBOURS, HORIZON] = [4, 8, 1];

/** How long each tick took, and where the units then were. */
export interface Run {
  millis: number[];
  positions: Point[];
}

/** The first tick includes the orders. */
function timeTicks(ticks: number, order: () => void, step: (tick: number) => void): number[] {
  return Array.from({ length: ticks }, (_, tick) => {
    const { micros } = timed(() => {
      if (tick === 0) order();
      step(tick);
    });
    return micros / 1000;
  });
}

/** On a new map, of which nothing is prepared. */
export function runWendway(scatter: Scatter, ticks: number, kind: Kind): Run {
  const crowd = scatter.crowd(scatter.finder(kind));
  const { units } = crowd;
  const millis = timeTicks(
    ticks,
    () => units.forEach((unit, index) => crowd.send(unit, scatter.trips[index].to)),
    () => crowd.step(TICK),
  );
  return { millis, positions: units.map(({ position }) => position) };
}

/**
 * RVO2 does not plan, so it is given the shortest paths, and only `doStep` is timed. Its driver
 * reads the settings, the obstacles and the paths, aims each unit at its next bend before each
 * step, and prints a line of times and a line of the last positions.
 */
export function runRvo2(scatter: Scatter, ticks: number, driver: string): Run {
  const { side, obstacles, trips } = scatter;
  const mesh = scatter.finder('polygons');
  const polygons = [rectangle(0, 0, side, side).toReversed(), ...obstacles];
  const paths = trips.map(({ from, to }) => mesh.findPath(from, to).path);
  const settings = [ticks, TICK, RADIUS, SPEED, SIGHT, NEIGHBOURS, HORIZON];
  const input = [...settings, ...numbersOf(polygons), ...numbersOf(paths)].join(' ');
  const [millis, ends] = execFileSync(driver, { input, encoding: 'utf8' })
    .split('\n')
    .map((line) => line.trim().split(' ').map(Number));
  return { millis, positions: trips.map((_, at) => ({ x: ends[2 * at], y: ends[2 * at + 1] })) };
}

function numbersOf(lists: Point[][]): number[] {
  const numbers = lists.map((points) => [points.length, ...points.flatMap(({ x, y }) => [x, y])]);
  return [lists.length, ...numbers.flat()];
}

/** Recast's crowd in WebAssembly, with its default steering. Building its mesh is not timed. */
export async function runRecast(scatter: Scatter, ticks: number): Promise<Run> {
  await init();
  const { side, trips } = scatter;
  const [corners, triangles]: number[][] = [[], []];
  for (let cell = 0; cell < side * side; cell++) {
    const [x, y] = [cell % side, Math.floor(cell / side)];
    if (scatter.isWall(x, y)) continue;
    triangles.push(...[0, 2, 1, 0, 3, 2].map((corner) => corners.length / 3 + corner));
    corners.push(...rectangle(x, y, x + 1, y + 1).flatMap((point) => [point.x, 0, point.y]));
  }
  const voxels = { cs: RADIUS, ch: RADIUS, walkableRadius: 1, tileSize: 128, maxEdgeLen: 0 };
  const { navMesh } = generateTiledNavMesh(corners, triangles, voxels);
  const crowd = new RecastCrowd(navMesh!, { maxAgents: trips.length, maxAgentRadius: RADIUS });
  const traits = { radius: RADIUS, maxSpeed: SPEED, collisionQueryRange: SIGHT };
  const agents = trips.map(({ from }) => crowd.addAgent({ x: from.x, y: 0, z: from.y }, traits));
  const millis = timeTicks(
    ticks,
    () => trips.forEach(({ to }, at) => agents[at].requestMoveTarget({ x: to.x, y: 0, z: to.y })),
    () => crowd.update(TICK),
  );
  const positions = agents.map((agent) => ({ x: agent.position().x, y: agent.position().z }));
  crowd.destroy();
  navMesh!.destroy();
  return { millis, positions };
}
