import { expect, test } from 'vitest';
import { WALL } from 'wendway';
import { holds } from '../../src/grid/map/box.js';
import { IRREGULAR } from '../../src/grid/movement/move-masks.js';
import { contextOf } from '../../src/grid/pathfinder.js';
import { StraightScans } from '../../src/grid/search/jps/straight-scans.js';
import { NO_ZONES, Scanner, STOPS } from '../../src/grid/search/jps/scanner.js';
import { finderOn } from './drawn.js';
import { landscape } from './trials.js';
import { forSeeds } from './worlds.js';

const EAST = 0;

/** How many steps a run takes: negated, unless it ends at a stop. */
function lengthFrom(runs, direction, x, y) {
  const lines = runs.linesOf(direction);
  const known = lines.jumpFrom(lines.lineAt(x, y), lines.placeAt(x, y));
  const run = known < 0 ? lines.workOut(x, y, runs) : known;
  return run & 1 ? run >> 1 : 0 - (run >> 1);
}

test.each([
  ['at the side of the map', '......', -5],
  ['before a wall', '...#..', -2],
  ['where a wall beside it has ended', '....../..#...', 3],
  ['next to other ground', '....../....3.', 3],
])('a run ends %s', (_, map, length) => {
  const movement = contextOf(finderOn(map) as any).catchUp();
  expect(lengthFrom(new StraightScans(movement), EAST, 0, 0)).toBe(length);
});

/** What `lengthFrom` should give, by taking each step. */
function walk(movement, from, direction) {
  const { masks, ordering } = movement;
  let length = 0;
  for (let cell = from; (masks[cell] >> direction) & 1; length++) {
    const before = masks[cell];
    cell = movement.after(cell, direction);
    if (masks[cell] & IRREGULAR || ordering.forcedTurns(direction, masks[cell], before))
      return length + 1;
  }
  return 0 - length;
}

test('in any shape, and through edits, a run is as long as it is step by step', () => {
  forSeeds(40, (random) => {
    const { world } = landscape(random, [31, 32, 33, 64, 65, 130], [8, 32, 33, 70]);
    const context = contextOf(world.finder as any);
    const movement = context.catchUp();
    const { lattice, ordering, masks } = movement;
    const ways = [0, 1, 2, 3, 5, 7].filter(
      (way) => ((ordering.directions & ~ordering.diagonals) >> way) & 1,
    );
    const direction = random.pick(ways);
    const runs = new StraightScans(movement);
    for (let round = 0; round < 6; round++) {
      const isWrong = (cell) => {
        const { x, y } = lattice.axesOf(cell);
        const wraps = (lattice.seamsAt(lattice.siteOf(cell)) >> direction) & 1;
        return (
          masks[cell] &&
          !wraps &&
          lengthFrom(runs, direction, x, y) !== walk(movement, cell, direction)
        );
      };
      // The first edits meet tiles that have not been read.
      const count = round === 0 ? 1 : lattice.cellCount;
      const cells = random.some(count, () => random.below(lattice.cellCount));
      expect(cells.filter(isWrong)).toEqual([]);

      const { version } = context.changes;
      for (const point of random.some(5, () => world.point()))
        world.setTile(point, world.model.tileCostAt(point) === WALL ? world.ground[0] : '#');
      context.catchUp();
      for (const position of context.changes.since(version) ?? masks.keys()) runs.follow(position);
    }
  });
});

test('in any shape, the box of a scan holds every cell that it passes', () => {
  forSeeds(150, (random) => {
    const { world } = landscape(random, [12, 40], [12, 40]);
    const movement = contextOf(world.finder as any).catchUp();
    const { lattice, ordering, masks } = movement;
    const scanner = new Scanner(movement);
    const regular = [...masks.keys()].filter((cell) => masks[cell] && !(masks[cell] & IRREGULAR));
    const cellsAlong = (from, direction) =>
      Array.from({ length: Math.abs(walk(movement, from, direction)) }, (_, step) =>
        lattice.ahead(from, direction, step + 1),
      );
    const waysOf = (set) => [0, 1, 2, 3, 4, 5, 6, 7].filter((way) => (set >> way) & 1);
    for (const from of regular.length > 0 ? random.some(20, () => random.pick(regular)) : []) {
      const sweep = random.pick(waysOf(ordering.diagonals));
      const { x, y } = lattice.axesOf(from);
      scanner.scan(x, y, 1 << sweep, NO_ZONES, true);
      // The first stop is the sweep's own, if it has one.
      const [stopX, stopY, arrival] = STOPS.subarray(0, scanner.stopsEnd);
      const swept = cellsAlong(from, sweep);
      const end = arrival === sweep ? swept.indexOf(lattice.locateOnAxes(stopX, stopY)) : Infinity;
      const runs = waysOf(ordering.natural[sweep] & ~ordering.diagonals);
      const passed = swept
        .slice(0, end)
        .flatMap((bend) => [bend, ...runs.flatMap((run) => cellsAlong(bend, run))]);
      const places = passed.map((cell) => lattice.axesOf(cell));
      expect(places.filter((place) => !holds(scanner.extent, place.x, place.y))).toEqual([]);
    }
  });
});
