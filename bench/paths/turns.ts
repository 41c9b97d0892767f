import {
  findMultiTurnPath,
  Grid,
  neighborsOf,
  Pathfinder,
  type Point,
  ShapedGrid,
  WALL,
} from 'wendway';
import { requireRight } from '../grids/race.js';
import { timed } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import type { Row, Suite } from '../harness/suite.js';

const [WIDTH, HEIGHT] = [100, 60];
const MOVE_POINTS = 3;
const COSTS = { '.': 1, h: 2, m: 3, '=': 0.5, '#': WALL };
/** The tiles of each map, in their proportions. */
const MAPS = { 'hills and lakes': '....hhm#', 'with roads': '..==hhm#', 'open ground': '.' };

interface Rules {
  overspend?: boolean;
  endsTurn?: (from: Point, to: Point) => boolean;
}

const RULES: Record<string, Rules> = {
  'steps wait': {},
  overspend: { overspend: true },
  'zones of control': { endsTurn: (_, { x, y }) => (7 * x + 3 * y) % 23 === 0 },
};

/** The fewest turns, by spreading the points spent or lost until no hexagon improves. */
function fewestTurns(finder: Pathfinder, [start, goal]: Point[], rules: Rules): number {
  const spent = new Float64Array(WIDTH * HEIGHT).fill(Infinity);
  const endOf = (time: number): number => Math.max(Math.ceil(time / MOVE_POINTS), 1) * MOVE_POINTS;
  spent[start.y * WIDTH + start.x] = 0;
  const queue = [start];
  for (const from of queue) {
    const now = spent[from.y * WIDTH + from.x];
    for (const to of neighborsOf(finder, from)) {
      const cost = finder.grid.costAt(to.x, to.y);
      let time = now + cost;
      if (time > endOf(now)) time = endOf(now) + (rules.overspend && now < endOf(now) ? 0 : cost);
      if (rules.endsTurn?.(from, to)) time = endOf(time);
      if (time >= spent[to.y * WIDTH + to.x]) continue;
      spent[to.y * WIDTH + to.x] = time;
      queue.push(to);
    }
  }
  return endOf(spent[goal.y * WIDTH + goal.x]) / MOVE_POINTS;
}

function race(map: string, mix: string, count: number): Row {
  const random = new Random(1);
  const tiles = Array.from({ length: WIDTH * HEIGHT }, () => random.pick(mix));
  const grid = Grid.fromTiles(WIDTH, HEIGHT, tiles, COSTS);
  const finder = new Pathfinder(new ShapedGrid(grid, { layout: 'hex-odd-rows' }));
  const trips: Point[][] = [];
  while (trips.length < 2 * count) {
    const trip = [0, WIDTH - 10].map((left) => ({
      x: left + random.below(10),
      y: random.below(HEIGHT),
    }));
    if (finder.isConnected(trip[0], trip[1])) trips.push(trip);
  }
  const [warmUp, timedTrips] = [trips.slice(0, count), trips.slice(count)];
  const microsOf = (ask: (trip: Point[]) => unknown): number => {
    for (let round = 0; round < 5; round++) warmUp.forEach(ask);
    return timed(() => timedTrips.forEach(ask)).micros / count;
  };
  const plain = microsOf(([from, to]) => finder.findPath(from, to));
  const multiples = Object.entries(RULES).map(([name, rules]) => {
    const turnsOf = ([from, to]: Point[]): number | undefined =>
      findMultiTurnPath(finder, from, to, { movePoints: MOVE_POINTS, ...rules }).turnAt.at(-1);
    const micros = microsOf(turnsOf);
    const wrong = timedTrips
      .slice(0, 5)
      .filter((trip) => turnsOf(trip) !== fewestTurns(finder, trip, rules));
    requireRight(wrong.length, `turns on ${map}`);
    return [name, micros / plain];
  });
  return { map, 'plain µs': plain, ...Object.fromEntries(multiples) };
}

/** `findMultiTurnPath` across a map of hexagons, against `findPath` between the same ends. */
export const suite: Suite = function* ({ queries }) {
  yield {
    title: 'Movement points, as a multiple of the plain query',
    note: `${queries} paths across ${WIDTH}×${HEIGHT} hexagons, with ${MOVE_POINTS} points a turn.`,
    rows: Object.entries(MAPS).map(([map, mix]) => race(map, mix, queries)),
  };
};
