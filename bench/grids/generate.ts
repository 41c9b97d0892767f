import { Random } from '../harness/random.js';
import { type Board, openCells, pointOf, type Scenario } from './board.js';
import { costsFrom } from './reference.js';

const SCENARIOS = 2000;
const ROOM = 16;
const CORRIDOR = 4;

/** Gives the tile at a point of a square map. */
type Pattern = (x: number, y: number) => number;

/** Smooth hills and hollows between 0 and 1, about `scale` cells across. */
export function hills(size: number, scale: number, random: Random): Pattern {
  const side = Math.ceil(size / scale) + 1;
  const heights = Float32Array.from({ length: side * side }, () => random.fraction());
  return (x, y) => {
    const corner = Math.floor(y / scale) * side + Math.floor(x / scale);
    const along = (left: number): number =>
      heights[left] + ((heights[left + 1] - heights[left]) * (x % scale)) / scale;
    return along(corner) + ((along(corner + side) - along(corner)) * (y % scale)) / scale;
  };
}

/** Square rooms, with a door in most walls. */
function rooms(size: number, random: Random): Pattern {
  const side = Math.ceil(size / ROOM);
  const doors = Array.from({ length: 2 * side * side }, () => 1 + random.below(ROOM + 2));
  return (x, y) => {
    const room = 2 * (Math.floor(y / ROOM) * side + Math.floor(x / ROOM));
    if (x % ROOM === 0) return Number(y % ROOM === doors[room]);
    return Number(y % ROOM !== 0 || x % ROOM === doors[room + 1]);
  };
}

/** A maze without loops, dug depth first on a lattice of corridor-wide blocks. */
function maze(size: number, random: Random): Pattern {
  const side = 2 * Math.ceil(size / (CORRIDOR + 1)) + 1;
  const blocks = new Uint8Array(side * side);
  const trail = [side + 1];
  blocks[side + 1] = 1;
  while (trail.length > 0) {
    const block = trail[trail.length - 1];
    const ways = [1, -1, side, -side].filter(
      (way) => blocks[block + 2 * way] === 0 && ((block + 2 * way) % side) % 2 === 1,
    );
    if (ways.length === 0) {
      trail.pop();
      continue;
    }
    const way = random.pick(ways);
    blocks[block + way] = blocks[block + 2 * way] = 1;
    trail.push(block + 2 * way);
  }
  const blockOf = (position: number): number =>
    2 * Math.floor(position / (CORRIDOR + 1)) + Math.sign(position % (CORRIDOR + 1));
  return (x, y) => blocks[blockOf(y) * side + blockOf(x)];
}

function caves(size: number, random: Random): Pattern {
  const [coarse, fine] = [hills(size, 20, random), hills(size, 5, random)];
  return (x, y) => Number(3 * coarse(x, y) + fine(x, y) > 1.65);
}

/** Caves with swamp at cost 3 around water at cost 6. */
function terrain(size: number, random: Random): Pattern {
  const [open, depth] = [caves(size, random), hills(size, 32, random)];
  return (x, y) => open(x, y) * (depth(x, y) > 0.75 ? 6 : depth(x, y) > 0.55 ? 3 : 1);
}

function scatter(_size: number, random: Random): Pattern {
  return () => Number(random.fraction() >= 0.2);
}

const PATTERNS = { rooms, maze, random: scatter, caves, terrain };

/** The kinds of map that can be generated. */
export type Kind = keyof typeof PATTERNS;

/** The kinds whose open cells all cost 1. */
export const UNIFORM_KINDS: Kind[] = ['rooms', 'maze', 'random', 'caves'];

/** A square map, always the same for the same arguments, whose scenarios all have a path. */
export function generate(kind: Kind, size: number, seed = 1, scenarios = SCENARIOS): Board {
  const random = new Random(seed);
  const pattern = PATTERNS[kind](size, random);
  const tiles = new Uint8Array(size * size).map((_, cell) =>
    pattern(cell % size, Math.floor(cell / size)),
  );
  const name = `${kind}-${size}-${seed}`;
  const board: Board = { family: kind, name, width: size, height: size, tiles, scenarios: [] };
  board.scenarios = scenariosOn(board, scenarios, random);
  return board;
}

/** Random pairs of cells from one large connected region. */
export function scenariosOn(board: Board, count: number, random: Random): Scenario[] {
  const open = openCells(board);
  let region: number[] = [];
  // Ask less with each try, since a small map may have no region that holds most of it.
  for (let tries = 1; region.length * (tries + 1) < open.length; tries++) {
    const costs = costsFrom(board, 4, pointOf(board, random.pick(open)));
    region = open.filter((cell) => costs[cell] < Infinity);
  }
  const pairs = new Map<string, Scenario>();
  for (let tries = 0; tries < 2 * count && pairs.size < count; tries++) {
    const [from, to] = [random.pick(region), random.pick(region)];
    if (from === to) continue;
    pairs.set(`${from} ${to}`, { from: pointOf(board, from), to: pointOf(board, to) });
  }
  return [...pairs.values()];
}
