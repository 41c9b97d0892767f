// A seeded game that prints a hash of all that it is told. It runs in every engine.
import { findWaypoints, Grid, Pathfinder, planFleet, ShapedGrid, WALL } from 'wendway';
import { NavMesh, PolygonMap } from 'wendway/mesh';
import { Random } from '../../bench/harness/random.js';
import { Game, KINDS } from '../together/games.js';

const SIDE = 96;

function town(random: Random) {
  const tiles = Array<string>(SIDE * SIDE).fill('.');
  for (let lot = 0; lot < 120; lot++) {
    const [left, top] = [random.below(SIDE - 8), random.below(SIDE - 8)];
    const [width, height, tile] = [1 + random.below(8), 1 + random.below(8), random.pick('##~')];
    for (let y = top; y < top + height; y++)
      tiles.fill(tile, y * SIDE + left, y * SIDE + left + width);
  }
  const grid = Grid.fromTiles(SIDE, SIDE, tiles, { '.': 1, '~': 2.3, '#': WALL });
  const cells = tiles.flatMap((tile, cell) =>
    tile === '#' ? [] : { x: cell % SIDE, y: Math.floor(cell / SIDE) },
  );
  return { grid, spots: random.shuffled(cells) };
}

function* paths(random: Random) {
  const { grid, spots } = town(random);
  const finders = [
    new Pathfinder(grid),
    new Pathfinder(grid, { costs: { '~': 1 } }),
    new Pathfinder(grid, { neighbors: 4, size: { width: 2, height: 2 } }),
    new Pathfinder(grid, { margin: { distance: 3.5, cost: 1.7 } }),
    new Pathfinder(new ShapedGrid(grid, { layout: 'hex-odd-rows', wrap: 'x' })),
  ];
  const options = [{}, { points: 'smooth' }, { ties: 'straight-line' }, { turnCost: 0.3 }];
  for (let round = 0; round < 24; round++) {
    const [from, to, site] = spots.splice(0, 3);
    grid.set(site.x, site.y, '#');
    for (const finder of finders) {
      if (round === 12) finder.prepare();
      yield finder.findPath(from, to, { closest: true, ...options[round % 4] });
    }
    yield findWaypoints(finders[0], from, to, { radius: 0.3 });
    yield finders[round % 4].flowField(to).directionAt(from);
  }
}

/** Triangles that overlap at any angle, among the town's walls. */
function rocky(random: Random) {
  const map = PolygonMap.fromGrid(town(random).grid);
  const spot = () => ({ x: SIDE * random.fraction(), y: SIDE * random.fraction() });
  const near = ({ x, y }) => ({ x: x + 9 * random.fraction(), y: y + 9 * random.fraction() });
  const addRock = () => map.add(Array(3).fill(spot()).map(near));
  for (let rock = 0; rock < 40; rock++) addRock();
  return { map, spot, addRock };
}

function* mesh(random: Random) {
  const { map, spot, addRock } = rocky(random);
  const meshes = [0, 0.7].map((radius) => new NavMesh(map, { radius }));
  for (let round = 0; round < 40; round++) {
    if (round % 4 === 0) addRock();
    const walker = meshes[round % 2];
    if (round === 30) walker.prepare();
    yield walker.findPath(spot(), spot(), { closest: true, escape: true });
    yield walker.raycast(walker.nearestPoint(spot())!, spot());
  }
}

function* plan(random: Random) {
  const { grid, spots } = town(random);
  const finder = new Pathfinder(grid);
  const tasks = spots.splice(0, 60).map((from) => ({ from, to: spots.pop() }));
  const possible = tasks.filter(({ from, to }) => finder.isConnected(from, to));
  for (const rotations of [true, false]) yield planFleet(finder, possible, { rotations });
}

function* live(name: string, random: Random) {
  let game = Game.start(name, 1);
  for (let tick = 0; tick < 250; tick++) {
    game.act(random);
    if (tick === 150) game = game.rejoin();
    game.step(random);
    yield game.state;
  }
}

/** FNV-1a. JSON spells each number with just the digits that tell it from every other. */
function hashOf(answers: Iterable<unknown>) {
  let hash = 0x811c9dc5;
  for (const letter of JSON.stringify([...answers]))
    hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193);
  return (hash >>> 0).toString(16);
}

const hashes = [
  ...Object.entries({ paths, mesh, plan }).map(
    ([name, play]) => `${name} ${hashOf(play(new Random(1)))}`,
  ),
  ...Object.keys(KINDS).map((name) => `${name} ${hashOf(live(name, new Random(1)))}`),
];
console.log(`hashes: ${hashes.join(', ')}.`);
