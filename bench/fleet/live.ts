import { Fleet, type FleetUnit, Grid, Pathfinder, type Point } from 'wendway';
import { mean, percentile, timed } from '../harness/measure.js';
import { Random } from '../harness/random.js';
import type { Row, Settings, Table } from '../harness/suite.js';
import { drawn, gridOf, mainland, noise } from './instances.js';

const MOST_TICKS = 5000;
/** Ticks are timed for this long after the orders, while nearly all units are on their way. */
const BUSY_TICKS = 300;

const SPEEDS = [0.3, 0.5, 0.8, 1, 1.5];

/** What a row of the table has its units do. */
interface Drill {
  name: string;
  groups: number;
  /** The sides of the units, by turns. */
  sizes: number[];
  /** Whether a wall is built in every tick. */
  builds?: boolean;
}

/** The time that a tick of a `Fleet` takes, and how well groups cross open ground and pass doors. */
export function* suite({ tiny }: Settings): Generator<Table> {
  const [side, count] = tiny ? [48, 40] : [512, 1000];
  const drills: Drill[] = [
    { name: 'one group', groups: 1, sizes: [1] },
    { name: 'ten groups', groups: 10, sizes: [1] },
    { name: 'ten groups, sizes 1 and 2', groups: 10, sizes: [1, 1, 2] },
    { name: 'ten groups, a new wall each tick', groups: 10, sizes: [1], builds: true },
    { name: 'an order for each unit', groups: count, sizes: [1] },
  ];
  if (!tiny)
    for (const drill of drills)
      march(rooms(128), 100, { ...drill, groups: Math.min(drill.groups, 100) });
  const maps = { '3% walls': noise(side, 3), rooms: rooms(side) };
  yield {
    title: `A tick for ${count} live units on ${side}x${side}`,
    note: `In ms, over the ${BUSY_TICKS} ticks after the orders, which count as part of the first. After a warm-up on a small map.`,
    rows: Object.entries(maps).flatMap(([map, rows]) =>
      drills.map((drill) => ({ map, units: drill.name, ...march(rows, count, drill) })),
    ),
  };
  if (!tiny) bustle(128, 200, true);
  yield {
    title: `A tick for ${count} units of mixed speeds on ${side}x${side} with terrain`,
    note: `In ms, over twice as many ticks as the map is wide, with the orders and edits. Each unit has a goal of its own, and gets another on arriving.`,
    rows: [false, true].map((isHectic) => ({
      besides: isHectic ? 'a new wall each tick, and a fifth chase others' : 'nothing',
      ...bustle(side, count, isHectic),
    })),
  };
  yield {
    title: 'A block of 100 live units, against one unit',
    rows: [false, true].map((hasDoor) => ({
      ground: hasDoor ? 'a door three cells wide' : 'open',
      ...parade(hasDoor),
    })),
  };
  yield {
    title: 'Live units through a door three cells wide',
    rows: [[1], [1, 2, 3]].map((sizes) => throughDoor(tiny ? 20 : 300, sizes)),
  };
}

/** Rooms of 31 by 31 cells, with doors four cells wide. */
function rooms(side: number): string[] {
  return drawn(side, side, (x, y) => isRoomWall(x, y) || isRoomWall(y, x));
}

function isRoomWall(along: number, across: number): boolean {
  const door = (7 * (across >> 5) + 11 * (along >> 5)) % 27;
  return across % 32 === 31 && (along % 32 < door || along % 32 >= door + 4);
}

/** Adds units at the first of `points` where they fit. */
function muster(fleet: Fleet, kinds: Kind[], count: number, points: Iterable<Point>): FleetUnit[] {
  const units: FleetUnit[] = [];
  for (const point of points) {
    const { finder, size } = kinds[units.length % kinds.length];
    if (finder.isConnected(point, point) && !under(point, size).some((cell) => fleet.unitAt(cell)))
      units.push(fleet.add(finder, point));
    if (units.length === count) break;
  }
  return units;
}

function under({ x, y }: Point, size: number): Point[] {
  return Array.from({ length: size * size }, (_, cell) => ({
    x: x + (cell % size),
    y: y + Math.floor(cell / size),
  }));
}

interface Kind {
  finder: Pathfinder;
  size: number;
}

function kindsFor({ grid }: Fleet, sizes: number[]): Kind[] {
  const finders = new Map(
    sizes.map((size) => [size, new Pathfinder(grid, { size: { width: size, height: size } })]),
  );
  return sizes.map((size) => ({ finder: finders.get(size)!, size }));
}

function march(rows: string[], count: number, { groups, sizes, builds }: Drill): Row {
  const random = new Random(groups);
  const land = mainland(rows);
  const fleet = new Fleet(gridOf(rows));
  const kinds = kindsFor(fleet, sizes);
  function* near({ x, y }: Point): Generator<Point> {
    for (let tries = 0; ; tries++) {
      const spread = Math.min(2 * Math.sqrt(count / groups + tries), rows.length);
      yield { x: Math.abs(x - random.below(spread)), y: Math.abs(y - random.below(spread)) };
    }
  }
  const orders = Array.from({ length: groups }, () => ({
    units: muster(fleet, kinds, count / groups, near(random.pick(land))),
    goal: random.pick(land),
  }));
  const times: number[] = [];
  while (times.length === 0 || (!fleet.isSettled && times.length < MOST_TICKS)) {
    const site = random.pick(land);
    if (builds && times.length < BUSY_TICKS && !fleet.unitAt(site))
      fleet.grid.set(site.x, site.y, '@');
    const { micros } = timed(() => {
      if (times.length === 0) for (const { units, goal } of orders) fleet.send(units, goal);
      fleet.step();
    });
    times.push(micros / 1000);
  }
  const busy = times.slice(0, BUSY_TICKS);
  return {
    mean: mean(busy),
    '99th percentile': percentile(busy, 99),
    first: times[0],
    'ticks to settle': times.length,
    arrived: fleet.units.filter(({ status }) => status === 'arrived').length,
  };
}

/** Round patches that cost 2 to 5, over a third of the ground, and short walls. */
function countryside(side: number): Grid {
  const random = new Random(side);
  const rows = Array.from({ length: side }, () => Array<string>(side).fill('.'));
  const paint = (x: number, y: number, tile: string): unknown =>
    rows[y]?.[x] && (rows[y][x] = tile);
  for (let patch = 0; patch < (side * side) / 700; patch++) {
    const [x, y, radius] = [random.below(side), random.below(side), 3 + random.below(12)];
    const tile = random.pick(['2', '3', '3', '5']);
    for (let down = -radius; down <= radius; down++)
      for (let across = -radius; across <= radius; across++)
        if (Math.hypot(across, down) <= radius) paint(x + across, y + down, tile);
  }
  for (let wall = 0; wall < (side * side) / 600; wall++) {
    const [x, y, down] = [random.below(side), random.below(side), random.below(2)];
    for (let along = 3 + random.below(25); along > 0; along--)
      paint(x + along * (1 - down), y + along * down, '#');
  }
  return Grid.fromText(rows.map((row) => row.join('')).join('\n'));
}

function bustle(side: number, count: number, isHectic: boolean): Row {
  const random = new Random(count);
  const grid = countryside(side);
  const [finder, fleet] = [new Pathfinder(grid), new Fleet(grid)];
  const anySpot = (): Point => {
    const spot = { x: random.below(side), y: random.below(side) };
    return grid.get(spot.x, spot.y) === '#' || fleet.unitAt(spot) ? anySpot() : spot;
  };
  const walkers = Array.from({ length: count }, () =>
    fleet.add(finder, anySpot(), { speed: random.pick(SPEEDS) }),
  );
  for (const chaser of walkers.splice(0, isHectic ? count / 5 : 0))
    fleet.send(chaser, random.pick(walkers));
  let steps = 0;
  const times = Array.from({ length: 2 * side }, () => {
    const orders = walkers.flatMap((unit) =>
      unit.status === 'arrived' ? { unit, goal: anySpot() } : [],
    );
    const site = anySpot();
    const { micros } = timed(() => {
      if (isHectic) grid.set(site.x, site.y, '#');
      for (const { unit, goal } of orders) fleet.send(unit, goal);
      steps += fleet.step().length;
    });
    return micros / 1000;
  });
  return {
    mean: mean(times),
    '99th percentile': percentile(times, 99),
    first: times[0],
    'steps a tick': steps / times.length,
  };
}

function parade(hasDoor: boolean): Row {
  const grid = gridOf(drawn(200, 200, (x, y) => hasDoor && x === 80 && (y < 41 || y > 43)));
  const [finder, fleet] = [new Pathfinder(grid), new Fleet(grid)];
  const goal = { x: 170, y: 80 };
  const units = under({ x: 10, y: 10 }, 10).map((point) => fleet.add(finder, point));
  const lastSteps: Point[] = [];
  let [ticks, steps, sharp, length] = [0, 0, 0, 0];
  for (fleet.send(units, goal); !fleet.isSettled && ticks < MOST_TICKS; ticks++) {
    const before = units.map(({ position }) => position);
    for (const { id, position } of fleet.step()) {
      const step = { x: position.x - before[id].x, y: position.y - before[id].y };
      const last = lastSteps[id] ?? step;
      lastSteps[id] = step;
      steps++;
      if (last.x * step.x + last.y * step.y <= 0) sharp++;
    }
    const columns = units.map(({ position }) => position.x);
    length = Math.max(length, Math.max(...columns) - Math.min(...columns) + 1);
  }
  const alone = finder.findPath({ x: 15, y: 15 }, goal).path.length - 1;
  return {
    'times the ticks': ticks / alone,
    'times its length': length / 10,
    '% sharp turns': (100 * sharp) / steps,
  };
}

function throughDoor(count: number, sizes: number[]): Row {
  const rows = drawn(128, 64, (x, y) => x === 60 && (y < 30 || y > 32));
  const fleet = new Fleet(gridOf(rows));
  const points = new Random(1).shuffled(mainland(rows).filter(({ x }) => x < 55));
  const units = muster(fleet, kindsFor(fleet, sizes), count, points);
  fleet.send(units, { x: 90, y: 31 });
  let ticks = 0;
  for (; !fleet.isSettled && ticks < MOST_TICKS; ticks++) fleet.step();
  const arrived = units.filter(
    ({ status, position }) => status === 'arrived' && position.x > 60,
  ).length;
  return {
    sizes: sizes.join(', '),
    units: units.length,
    'arrived beyond the door': arrived,
    ticks,
  };
}
