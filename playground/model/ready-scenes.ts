import { Grid, type GridEdge, type Point } from 'wendway';
import { caves, maze, rocks } from './landscapes.js';
import { DEFAULT_QUESTION, type Scene } from './scene.js';
import { DEFAULT_SETTINGS, type Settings } from './settings.js';
import { COST_OF, makeTerrain, type Place, pointOf, ROAD_TILE, sum, terrainOf } from './terrain.js';
import type { Unit } from './units.js';

type Setup = Pick<Scene, 'terrain' | 'start' | 'goal'> & Partial<Scene>;

/** A scene in the menu. Its map is made only when it is chosen. */
interface ReadyScene {
  readonly title: string;
  readonly note: string;
  /** The step to show first, if not the last. */
  readonly step?: number;
  readonly make: () => Setup;
}

const TEXTBOOK = { stepCosts: 'rounded' } as const;

function drawn(text: string): Setup {
  const terrain = terrainOf(Grid.fromText(text, { [ROAD_TILE]: COST_OF.road }));
  const find = (tile: string): Point => pointOf(terrain, text.replace(/\s/g, '').indexOf(tile));
  return { terrain, start: find('S'), goal: find('G') };
}

/** A drawn map with a fleet on it. Each letter is the top left cell of a unit. */
function manned(text: string): Setup {
  const setup = drawn(text.replace(/o/gi, '.'));
  const units = [...text.replace(/\s/g, '').matchAll(/o/gi)].map(({ 0: letter, index }) => ({
    position: pointOf(setup.terrain, index),
    size: letter === 'O' ? 2 : 1,
  }));
  return { ...setup, units };
}

/** Drawn floors, one under another in the text. Stairs lead from each `u` to the cell above it. */
function tower(floorCount: number, text: string, stairCost: number): Setup {
  const flat = drawn(text.replaceAll('u', '.').replace(/\n\s*\n/g, '\n')).terrain;
  const extent = { width: flat.width, height: flat.height / floorCount, floorCount };
  const cellsOf = (tile: RegExp): Place[] =>
    [...text.replace(/\s/g, '').matchAll(tile)].map(({ index }) => pointOf(extent, index));
  const links = cellsOf(/u/g).flatMap((foot) => {
    const head = { ...foot, z: foot.z! + 1 };
    return [
      { from: foot, to: head, cost: stairCost },
      { from: head, to: foot, cost: stairCost },
    ];
  });
  return {
    terrain: { ...flat, ...extent, links },
    start: cellsOf(/S/g)[0],
    goal: cellsOf(/G/g)[0],
  };
}

/** A block of units that is sent to a goal. */
function host(topLeft: Point, width: number, height: number, goal: Point): Unit[] {
  return Array.from({ length: width * height }, (_, index) => {
    return { position: sum(topLeft, pointOf({ width, height }, index)), size: 1, goal };
  });
}

/** A thin wall on the right of column `x`, with one-way doors in some rows. */
function fence(
  x: number,
  top: number,
  bottom: number,
  doors: Record<number, 'left' | 'right'> = {},
): GridEdge[] {
  return Array.from({ length: bottom - top + 1 }, (_, row) => {
    const y = top + row;
    const [left, right] = [
      { x, y },
      { x: x + 1, y },
    ];
    const [from, to] = doors[y] === 'left' ? [right, left] : [left, right];
    return { from, to, state: y in doors ? 'one-way' : 'wall' };
  });
}

/** Settings for the first search, and how those of the second differ from them. */
function pair(first: Partial<Settings>, second: Partial<Settings>): Scene['settings'] {
  const settings = { ...DEFAULT_SETTINGS, ...first };
  return [settings, { ...settings, ...second }];
}

/** The ready scenes, by the name that `#scene=NAME` takes. */
export const READY_SCENES = {
  welcome: {
    title: 'Round the lake',
    note: 'Drag the start or the goal, or paint on the map. Then press play to watch A* think.',
    make: () => ({
      ...drawn(`
        222...........#..22
        22..####......#...2
        .......#......#....
        .......#..22.....G.
        .......#.2552......
        ..S.....255552.###.
        ........555552.....
        ........25552......
        ....##...252.......
        2...##...........22
        222............2222`),
      settings: pair(TEXTBOOK, { algorithm: 'dijkstra' }),
    }),
  },
  'wall-8': {
    title: 'A wall, eight neighbours',
    note: 'The classic example. A straight step costs 10, a diagonal 14, and H is the Manhattan distance. It can overestimate, so the path is not sure to be the cheapest.',
    make: () => ({
      ...drawn(`
        .......
        ...#...
        .S.#.G.
        ...#...
        .......`),
      settings: pair({ ...TEXTBOOK, heuristic: 'manhattan' }, { corners: 'cut' }),
    }),
  },
  'wall-4': {
    title: 'A wall, four neighbours',
    note: 'No diagonals, and every step costs 1. Many cells tie on F: A* then takes the larger G, which is nearer the goal.',
    make: () => ({
      ...drawn(`
        .......
        ...#...
        .S.#..G
        ...#...
        .......`),
      settings: pair({ neighbors: 4, heuristic: 'manhattan' }, { algorithm: 'bfs' }),
    }),
  },
  parent: {
    title: 'A cell changes parent',
    note: 'The first way found to a cell is not always the cheapest. Step back and forth: the cell ringed in violet gets a lower G, and its arrow swings round.',
    step: 6,
    make: () => ({
      ...drawn(`
        ....#...
        ....#...
        .S..#.G.
        ....#...
        ........`),
      settings: pair(TEXTBOOK, { algorithm: 'greedy' }),
    }),
  },
  terrain: {
    title: 'Roads, grass and water',
    note: 'A step costs its length times the cost of the cell it enters. The long way by road beats the short way through the river.',
    make: () => ({
      ...drawn(`
        ..22.......555....22222...
        .2222..rrrrrrrrrr..222....
        ..22..rr...555..rr........
        .....rr...2555...rr..##...
        ....rr...22555....r..##...
        ....r...2225552...rr......
        ....r..22255552....rrr....
        ..Srr..2225555222....r....
        .......2255552222....rrG..
        ..##...22555522222........
        ..##....255552222.........
        ........2555522.....##....
        .22......5555.......##..2.
        2222.....5555..........222
        222.......5555........2222`),
      settings: pair(TEXTBOOK, { algorithm: 'bfs' }),
    }),
  },
  overestimate: {
    title: 'A heuristic that overestimates',
    note: 'With a weight of 3, H promises more than the way really costs. B rushes at the goal, looks at fewer cells, and misses the shortest path.',
    make: () => ({
      ...drawn(`
        ...........
        ...........
        ...######..
        ........#..
        S.......#.G
        ........#..
        ...####.#..
        ........#..
        ........#..
        ...........`),
      view: 'compare',
      settings: pair(TEXTBOOK, { weight: 3 }),
    }),
  },
  passages: {
    title: 'Thin walls, doors and stairs',
    note: 'A thin wall lies between two cells. A blue door can be passed only the way that it points, and a blue arc is a link, such as stairs. Swap S and G to see the way back.',
    make: () => {
      const { terrain, ...ends } = drawn(`
        ........#......
        ........#......
        ........#......
        .S......#....G.
        ........#......
        ........#......
        ........#......
        ...............`);
      const edges = [
        ...fence(3, 0, 7, { 1: 'right', 6: 'left' }),
        ...fence(8, 7, 7, { 7: 'left' }),
        ...fence(11, 1, 5),
      ];
      const links = [{ from: { x: 6, y: 1 }, to: { x: 10, y: 2 }, cost: 30 }];
      const settings = pair(TEXTBOOK, { algorithm: 'dijkstra' });
      return { ...ends, terrain: { ...terrain, edges, links }, settings };
    },
  },
  hexagons: {
    title: 'Hexagons',
    note: 'Each cell has six neighbours, all as near as each other. Look at the Range too.',
    make: () => {
      const { terrain, ...ends } = drawn(`
        22......#......
        2......#...22..
        .......#..222..
        ..S...##...2...
        ......#..55..G.
        ..2.....555....
        .222....555.#..
        ..22.....5..#..
        ...........#...`);
      return { ...ends, terrain: { ...terrain, layout: 'hex-odd-rows' } };
    },
  },
  floors: {
    title: 'Three floors',
    note: 'The floors lie side by side, and the blue marks are stairs. The goal is on the ground floor, in a room that is reached only from above.',
    make: () => ({
      ...tower(
        3,
        `
        ....#....
        .S..#..G.
        ....#....
        ..###....
        ....#...u
        ....#####
        .........
        ..22.....
        .222....u

        .....#...
        .u...#...
        .....#.u.
        .....#...
        ..#..#...
        ..#..####
        ..#......
        ..####...
        .........

        .........
        ...#.....
        ...#.....
        ...#..###
        ...#.....
        .........
        ..555....
        ..555....
        .........`,
        20,
      ),
      settings: pair(TEXTBOOK, { algorithm: 'dijkstra' }),
    }),
  },
  polygons: {
    title: 'Polygons',
    note: 'An exact path goes between the rocks as they are drawn. Choose a larger Clearance, or Cell by cell, and the gap in the middle closes. A Crowd walks among them too.',
    make: () => ({
      terrain: rocks(26, 16, [
        [11.2, 1.8, 14.6, 2.2, 15.1, 4.8, 13.4, 7.3, 11.6, 5.6],
        [13.1, 8.6, 15.4, 10.2, 14.8, 13.9, 11.9, 14.2, 10.8, 11.1],
        [5.3, 8.2, 8.4, 6.6, 7.8, 12.9, 6.1, 12.1],
        [3.2, 2.4, 7.9, 1.5, 8.6, 3.9, 5.7, 3.6, 4.4, 5.8],
        [18.2, 4.4, 20.9, 3.1, 20.3, 9.4, 17.6, 8.7],
        [19.1, 12.2, 23.3, 11.3, 22.4, 14.1],
      ]),
      start: { x: 2, y: 8 },
      goal: { x: 23, y: 9 },
      settings: pair({ path: 'exact', radius: 0.4 }, { path: 'cells' }),
    }),
  },
  maze: {
    title: 'A maze',
    note: 'In a maze the straight line says little, so A* follows many dead ends. Knock out a wall with the eraser.',
    make: () => ({
      terrain: maze(51, 31),
      start: { x: 1, y: 1 },
      goal: { x: 49, y: 29 },
      settings: pair({ neighbors: 4 }, { algorithm: 'dfs' }),
    }),
  },
  warehouse: {
    title: 'A warehouse',
    note: 'Drag a box round the robots in the yard, then press among the shelves. They file through the door, and those in their way make room. Build a wall while they walk.',
    make: () => ({
      ...manned(`
        ...........#......................
        .o.o.o.o...#......................
        ..o.o.o.o..#...######..######..O..
        .o.o.o.o...#...######..######.....
        ..o.o.o.o..#......o.......o.......
        .o.o.o.o...#......................
        ...........#...######..######.....
        ...........#...######..######.....
        ..S..............o.......o.....G..
        .................o.......o........
        ...........#...######..######.....
        ...........#...######..######.....
        .o.o.o.o...#........o.......o.....
        ..o.o.o.o..#......................
        .o.o.o.o...#...######..######.....
        ..o.o.o.o..#...######..######..O..
        .O.....O...#......................
        ...........#......................`),
      view: 'fleet',
    }),
  },
  crossing: {
    title: 'Two crowds cross',
    note: 'Each crowd is sent to where the other stands. Narrow the gap with walls, or select some units and have them hold.',
    make: () => ({
      terrain: makeTerrain(40, 24, (x, y) => {
        const isWall = Math.abs(x - 19.5) < 2 && Math.abs(y - 11.5) > 5;
        return isWall ? COST_OF.wall : COST_OF.ground;
      }),
      start: { x: 4, y: 11 },
      goal: { x: 35, y: 12 },
      units: [
        ...host({ x: 1, y: 6 }, 6, 12, { x: 34, y: 12 }),
        ...host({ x: 33, y: 6 }, 6, 12, { x: 5, y: 11 }),
      ],
      view: 'crowd',
    }),
  },
  army: {
    title: 'Two thousand units',
    note: 'They march as one group. Drag a box round some, and press somewhere else. Then try them as a Crowd.',
    make: () => {
      const [start, goal] = [
        { x: 26, y: 45 },
        { x: 132, y: 45 },
      ];
      const terrain = makeTerrain(160, 90, (x, y) => {
        const isPillar =
          Math.abs(x - 80) < 22 && x % 16 < 5 && (y + Math.floor(x / 16) * 9) % 18 < 6;
        return isPillar ? COST_OF.wall : COST_OF.ground;
      });
      return { terrain, start, goal, units: host({ x: 4, y: 20 }, 40, 50, goal), view: 'fleet' };
    },
  },
  large: {
    title: 'A million cells',
    note: 'Both find a cheapest path. A* floods the caves; the fast default touches only the dots. Drag an end, or zoom right in.',
    make: () => ({
      terrain: caves(1024),
      start: { x: 50, y: 50 },
      goal: { x: 974, y: 974 },
      view: 'compare',
    }),
  },
  blank: {
    title: 'A blank map',
    note: 'Yours to paint.',
    make: () => ({
      ...drawn(`${'.'.repeat(32)}\n`.repeat(20)),
      start: { x: 5, y: 10 },
      goal: { x: 26, y: 10 },
    }),
  },
} satisfies Record<string, ReadyScene>;

/** The ready scene of this name, and the step to show first. Throws if there is none. */
export function readyScene(name: string): { scene: Scene; step?: number } {
  if (!Object.hasOwn(READY_SCENES, name)) {
    throw new Error(`There is no such scene. Choose from ${Object.keys(READY_SCENES).join(', ')}.`);
  }
  const { make, step, title, note } = (READY_SCENES as Record<string, ReadyScene>)[name];
  return { scene: { ...DEFAULT_QUESTION, title, ready: { name, note }, ...make() }, step };
}
