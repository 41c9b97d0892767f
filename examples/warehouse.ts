// A warehouse with 100 robots. Each fetches from a shelf and delivers to a station, over and over.
// A robot holds while it picks or unloads, and at random for a moment, as real ones do.
import { Fleet, type FleetUnit, Grid, Pathfinder, type Point } from 'wendway';
import { draw } from './draw.js';

const [ROBOTS, TICKS, PICKING] = [100, 500, 6];
const AISLE = '.'.repeat(58);
const RACK = `........${'########..'.repeat(5)}`;
const grid = Grid.fromText(`${AISLE}\n${AISLE}\n${RACK}\n`.repeat(12) + AISLE);
const finder = new Pathfinder(grid, { neighbors: 4 });
const fleet = new Fleet(grid);

let seed = 1;
const below = (limit: number): number => (seed = (seed * 48_271) % 2_147_483_647) % limit;
const anyShelf = (): Point => ({ x: 8 + 10 * below(5) + below(8), y: 2 + 3 * below(12) });
const anyStation = (): Point => ({ x: 0, y: below(grid.height) });

interface Robot {
  unit: FleetUnit;
  goal: Point;
  isLoaded: boolean;
  /** The tick in which it goes on. */
  pausedUntil: number;
}

const robots = Array.from({ length: ROBOTS }, (_, index): Robot => {
  const unit = fleet.add(finder, { x: 2 + (index % 4), y: index >> 2 });
  return { unit, goal: anyShelf(), isLoaded: false, pausedUntil: 0 };
});

let deliveries = 0;
for (let tick = 0; tick < TICKS; tick++) {
  for (const robot of robots) {
    const { unit, goal, isLoaded, pausedUntil } = robot;
    // A robot stops next to a shelf, but only on a station itself.
    if (tick === pausedUntil) fleet.send(unit, goal, isLoaded ? { within: 0 } : { touch: true });
    else if (unit.status === 'arrived') {
      if (isLoaded) deliveries++;
      robot.isLoaded = !isLoaded;
      robot.goal = isLoaded ? anyShelf() : anyStation();
      robot.pausedUntil = tick + PICKING;
    } else if (tick > pausedUntil && below(100) === 0) robot.pausedUntil = tick + 1 + below(4);
    if (tick < robot.pausedUntil) fleet.hold(unit);
  }
  fleet.step();
}

console.log(`${ROBOTS} robots made ${deliveries} deliveries in ${TICKS} ticks.`);
const where = (isLoaded: boolean): Point[] =>
  robots.filter((robot) => robot.isLoaded === isLoaded).map(({ unit }) => unit.position);
draw(grid, ['o', where(false)], ['@', where(true)]);
