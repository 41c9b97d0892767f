// A colony on five floors. A hundred pawns of two factions and three speeds walk up to building
// sites and wall them up, while they make way for each other. Half-way, the game is saved and loaded.
import {
  Fleet,
  type FloorPoint,
  Grid,
  packFleet,
  packGrid,
  Pathfinder,
  unpackFleet,
  unpackGrid,
  WALL,
} from 'wendway';

// R and B are doors that open only for the red and the blue faction, and m is mud.
const FLOOR = `
  ..............................
  ..######....mmmm......######..
  ..#....#....mmmm......#....#..
  ..#....R..............B....#..
  ..#....#..............#....#..
  ..######......mm......######..
  ..............mm..............
  ..............................
  ..............................
  ..............................
  ..............................
  ..............................`;
const FLOORS = [0, 1, 2, 3, 4];
const factionsOn = (world: Grid<FloorPoint>): Pathfinder<FloorPoint>[] =>
  ['B', 'R'].map((othersDoor) => new Pathfinder(world, { costs: { [othersDoor]: WALL } }));

let grid = Grid.stack(FLOORS.map(() => Grid.fromText(FLOOR, { R: 2, B: 2, m: 3 })));
for (const z of FLOORS.slice(1))
  for (const x of [0, 10, 19, 29]) grid.link({ x, y: z, z: z - 1 }, { x, y: z, z }, 3);
let factions = factionsOn(grid);
let fleet = new Fleet(grid);
for (let id = 0; id < 100; id++) {
  const start = { x: id % 25, y: 6 + Math.floor(id / 25), z: 0 };
  fleet.add(factions[id % 2], start, { speed: [0.5, 0.75, 1][id % 3] });
}

// Pillars to build on each upper floor: one in each faction's room, and two rows in the open.
let sites = FLOORS.slice(1).flatMap((z) => [
  ...[4, 25].map((x) => ({ x, y: 3, z })),
  ...[8, 10].flatMap((y) => Array.from({ length: 14 }, (_, index) => ({ x: 2 + 2 * index, y, z }))),
]);
/** The site that each pawn has claimed, by its id. */
let jobs: (FloorPoint | null)[] = [];

function work(): void {
  for (const pawn of fleet.units) {
    const job = jobs[pawn.id];
    if (job && pawn.status === 'arrived' && !fleet.unitAt(job)) {
      grid.set(job.x, job.y, '#', job.z);
      jobs[pawn.id] = null;
    } else if (!job) {
      const nearest = pawn.finder.findPath(pawn.position, sites, { touch: true });
      if (nearest.status !== 'found') continue;
      const [site] = sites.splice(nearest.goalIndex!, 1);
      fleet.send(pawn, (jobs[pawn.id] = site), { touch: true });
    }
  }
}

function save(): string {
  return JSON.stringify({ map: packGrid(grid), pawns: packFleet(fleet, factions), sites, jobs });
}

function load(text: string): void {
  const saved = JSON.parse(text);
  grid = unpackGrid<FloorPoint>(saved.map);
  factions = factionsOn(grid);
  fleet = unpackFleet(saved.pawns, factions);
  ({ sites, jobs } = saved);
}

const planned = sites.length;
let tick = 0;
for (; sites.length > 0 || jobs.some(Boolean); tick++) {
  work();
  fleet.step();
  if (tick === 30) load(save());
}
console.log(`${fleet.units.length} pawns built ${planned} pillars in ${tick} ticks.`);
const topFloor = Array.from({ length: grid.height }, (_row, y) =>
  Array.from({ length: grid.width }, (_cell, x) => grid.get(x, y, 4)).join(''),
);
console.log(topFloor.join('\n'));
