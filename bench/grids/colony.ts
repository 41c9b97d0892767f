// The map of a colony sim: floors of caves, with mud, huts and stairs. The judge sees them as one
// board, side by side with a wall between each two.
import type { FloorPoint, Point } from 'wendway';
import { Random } from '../harness/random.js';
import { type Board, cellAt } from './board.js';
import { hills, scenariosOn } from './generate.js';

/** How many floors there are, and how many stairs join each two. */
export const FLOORS = 5;
export const STAIRS = 12;

const ROCK_SHARE = 0.45;
const SMOOTHINGS = 4;
const MUD = 4;
const CELLS_PER_HUT = 1600;

/** Noise, in which each cell again and again becomes what most of the nine round it are. */
function caves(size: number, random: Random): Uint8Array {
  let open = new Uint8Array(size * size).map(() => Number(random.fraction() >= ROCK_SHARE));
  for (let round = 0; round < SMOOTHINGS; round++) {
    open = open.map((_, cell, before) => {
      let count = 0;
      for (const across of [-1, 0, 1]) {
        if ((cell % size) + across < 0 || (cell % size) + across >= size) continue;
        for (const down of [-size, 0, size]) count += before[cell + across + down] ?? 0;
      }
      return Number(count >= 5);
    });
  }
  return open;
}

function floorOf(size: number, random: Random): Uint8Array {
  const wetness = hills(size, 14, random);
  const tiles = caves(size, random).map((isOpen, cell) =>
    wetness(cell % size, Math.floor(cell / size)) > 0.55 ? MUD * isOpen : isOpen,
  );
  for (let hut = 0; hut < tiles.length / CELLS_PER_HUT; hut++) {
    const [width, height] = [5 + random.below(8), 5 + random.below(8)];
    const first = random.below(size - height) * size + random.below(size - width);
    for (let y = 0; y < height; y++) {
      const row = first + y * size;
      tiles.fill(0, row, row + width);
      if (y > 0 && y < height - 1) tiles.fill(1, row + 1, row + width - 1);
    }
    tiles[first + random.pick([0, height - 1]) * size + (width >> 1)] = 1;
  }
  return tiles;
}

/** A colony with floors of `size` cells a side, whose scenarios all have a path. */
export function colony(size: number, scenarios: number): Board {
  const random = new Random(1);
  const width = FLOORS * (size + 1);
  const tiles = new Uint8Array(width * size);
  const links = new Map<number, number>();
  const name = `colony-${size}`;
  const board: Board = { family: 'colony', name, width, height: size, tiles, scenarios: [] };
  for (let z = 0; z < FLOORS; z++) {
    floorOf(size, random).forEach((tile, cell) => {
      const point = { x: cell % size, y: Math.floor(cell / size), z };
      tiles[cellAt(board, onBoard(board, point))] = tile;
    });
    while (links.size < 2 * STAIRS * z) {
      const top = cellAt(
        board,
        onBoard(board, { x: random.below(size), y: random.below(size), z }),
      );
      const foot = top - size - 1;
      if (tiles[top] && tiles[foot] && !links.has(foot)) links.set(top, foot).set(foot, top);
    }
  }
  board.rules = { links };
  board.scenarios = scenariosOn(board, scenarios, random);
  return board;
}

/** Where a point of the floors lies on a colony's board. */
export function onBoard({ height }: Board, { x, y, z }: FloorPoint): Point {
  return { x: z * (height + 1) + x, y };
}

/** The other way round. On a wall between floors, `x` is the size of a floor. */
export function onFloors({ height }: Board, { x, y }: Point): FloorPoint {
  return { x: x % (height + 1), y, z: Math.floor(x / (height + 1)) };
}
