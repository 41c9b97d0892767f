import { STRAIGHT } from '../../grid/map/directions.js';
import type { Distances } from './distances.js';

// A tile is 8 cells wide and 4 high, with a bit for each cell, row by row from the lowest bit.
const TILE_WIDTH = 8;
const TILE_HEIGHT = 4;
const WEST_EDGE = 0x01010101;
const EAST_EDGE = 0x80808080 | 0;

// The directions, as members of a set.
const EAST = 1;
const SOUTH = 2;
const WEST = 4;
const NORTH = 8;

/** The cells of a tile that lie in its first `count` columns. */
function firstColumns(count: number): number {
  return count <= 0 ? 0 : count >= TILE_WIDTH ? -1 : Math.imul((1 << count) - 1, WEST_EDGE);
}

/** The cells of a tile that lie in its first `count` rows. */
function firstRows(count: number): number {
  return count <= 0 ? 0 : count >= TILE_HEIGHT ? -1 : (1 << (count * TILE_WIDTH)) - 1;
}

/** A map cut into tiles, with a margin of closed ones. The bit tables of one plan share it. */
export class TiledMap {
  /** By cell: the set of legal steps, in the four lowest bits. It is 0 for a wall. */
  readonly steps: Uint16Array;
  readonly width: number;
  readonly tilesAcross: number;
  /** By cell: 32 times its tile, plus its bit. */
  readonly bits: Int32Array;
  /** By tile: its open cells. */
  readonly open: Int32Array;
  /** By tile: the cells from which the wave that is being spread has yet to go on. */
  readonly pending: Int32Array;
  /** The tiles that have such cells: a ring, as long as a power of two. */
  private readonly queue: Int32Array;
  private head = 0;
  private tail = 0;

  constructor(steps: Uint16Array, width: number) {
    const height = steps.length / width;
    this.steps = steps;
    this.width = width;
    this.tilesAcross = Math.ceil(width / TILE_WIDTH) + 1;
    this.bits = new Int32Array(steps.length);
    this.open = new Int32Array(this.tilesAcross * (Math.ceil(height / TILE_HEIGHT) + 2));
    this.pending = new Int32Array(this.open.length);
    this.queue = new Int32Array(1 << (32 - Math.clz32(this.open.length)));
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++) {
        const tile = ((y >> 2) + 1) * this.tilesAcross + (x >> 3);
        const bit = (y & 3) * TILE_WIDTH + (x & 7);
        this.bits[cell] = 32 * tile + bit;
        this.open[tile] |= +(steps[cell] !== 0) << bit;
      }
    }
  }

  /** Adds cells of a tile to those that are pending. */
  enqueue(tile: number, cells: number): void {
    const { pending, queue } = this;
    if (pending[tile] === 0) {
      queue[this.tail] = tile;
      this.tail = (this.tail + 1) & (queue.length - 1);
    }
    pending[tile] |= cells;
  }

  /** The next tile with pending cells, or 0. */
  dequeue(): number {
    if (this.head === this.tail) return 0;
    const tile = this.queue[this.head];
    this.head = (this.head + 1) & (this.queue.length - 1);
    return tile;
  }
}

/**
 * Distances in two bits a cell, for plain squares with four neighbours and one cost. With these, a
 * plan is six to nine times as fast as with a `DistanceTable` for each unit.
 *
 * It is filled as needed, by A* from the goal towards the unit's start. A step towards the start
 * keeps A*'s total and any other adds 2, so the search needs no heap. It goes in waves: each takes
 * one step away from the start, and then floods all that steps towards it reach, a tile at a time.
 *
 *     2 1 1 1 1 2     The wave of each cell. From a cell, a step away from S leads nearer to G
 *     1 0 0 0 G 1     if it stays in the wave, and a step towards S if it leaves the wave.
 *     1 S 0 0 0 1     So it is enough to know whether each cell's wave is even or odd.
 */
export class BitTable implements Distances {
  readonly goal: number;
  readonly fewestTicks: number;
  private readonly map: TiledMap;
  /** For each tile, the cells of even waves and then those of odd waves. */
  private readonly waves: Int32Array;
  private readonly startX: number;
  private readonly startY: number;
  /** Pairs of a tile and some of its cells: where the next wave begins. */
  private readonly seeds: number[];
  private seedCount = 2;
  private waveCount = 0;
  private lastCell: number;
  private lastSteps = 0;

  /** A way must lead from `start` to `goal`. */
  constructor(map: TiledMap, start: number, goal: number) {
    const { bits, width } = map;
    this.goal = this.lastCell = goal;
    this.map = map;
    this.waves = new Int32Array(2 * map.open.length);
    this.startX = start % width;
    this.startY = (start / width) | 0;
    this.seeds = [bits[goal] >> 5, 1 << bits[goal]];
    this.parityOf(start);
    const across = Math.abs((goal % width) - this.startX);
    const down = Math.abs(((goal / width) | 0) - this.startY);
    this.fewestTicks = across + down + 2 * (this.waveCount - 1);
  }

  bestSteps(cell: number): number {
    if (cell === this.lastCell) return this.lastSteps;
    const { steps, width } = this.map;
    const legal = steps[cell] & STRAIGHT;
    const parity = this.parityOf(cell);
    // Where there is no step, the cell itself stands in for the neighbour.
    const inWave =
      this.isIn(cell + (legal & EAST), parity) * EAST +
      this.isIn(cell + ((legal >> 1) & 1) * width, parity) * SOUTH +
      this.isIn(cell - ((legal >> 2) & 1), parity) * WEST +
      this.isIn(cell - (legal >> 3) * width, parity) * NORTH;
    const y = (cell / width) | 0;
    const across = this.startX - (cell - y * width);
    const down = this.startY - y;
    const towardsStart =
      +(across > 0) * EAST + +(down > 0) * SOUTH + +(across < 0) * WEST + +(down < 0) * NORTH;
    this.lastCell = cell;
    return (this.lastSteps = (inWave ^ towardsStart) & legal);
  }

  detour(from: number, _to: number, direction: number): number {
    return 2 - 2 * ((this.bestSteps(from) >> direction) & 1);
  }

  isOnward(from: number, to: number): boolean {
    const { width } = this.map;
    const offset = to - from;
    const way = offset === width ? SOUTH : offset === -width ? NORTH : offset === 1 ? EAST : WEST;
    return (this.bestSteps(from) & way) !== 0;
  }

  /** 1 if a cell is in a wave of this parity, and otherwise 0. */
  private isIn(cell: number, parity: number): number {
    const bit = this.map.bits[cell];
    return (this.waves[2 * (bit >> 5) + parity] >> bit) & 1;
  }

  private parityOf(cell: number): number {
    while ((this.isIn(cell, 0) | this.isIn(cell, 1)) === 0) this.spread();
    return this.isIn(cell, 1);
  }

  /** Adds the next wave. */
  private spread(): void {
    const { map, waves, seeds } = this;
    const { pending, tilesAcross } = map;
    const parity = this.waveCount++ & 1;
    for (let seed = 0; seed < this.seedCount; seed += 2)
      this.offer(seeds[seed], seeds[seed + 1], true);
    this.seedCount = 0;
    for (let tile = map.dequeue(); tile !== 0; tile = map.dequeue()) {
      const row = (tile / tilesAcross) | 0;
      const across = this.startX - (tile - row * tilesAcross) * TILE_WIDTH;
      const down = this.startY - (row - 1) * TILE_HEIGHT;
      // The cells from which a step in each direction is towards the start, and stays in the tile.
      const eastward = firstColumns(across) & ~EAST_EDGE;
      const westward = ~firstColumns(across + 1) & ~WEST_EDGE;
      const southward = firstRows(down);
      const northward = ~firstRows(down + 1);
      const free = this.unreached(tile);
      let cells = pending[tile];
      pending[tile] = 0;
      for (let before = 0; cells !== before;) {
        before = cells;
        cells |= (((cells & eastward) << 1) | ((cells & westward) >>> 1)) & free;
        cells |= (((cells & southward) << 8) | ((cells & northward) >>> 8)) & free;
      }
      waves[2 * tile + parity] |= cells;
      const beside = ((cells & ~EAST_EDGE) << 1) | ((cells & ~WEST_EDGE) >>> 1);
      this.offer(tile, beside | (cells << 8) | (cells >>> 8), false);
      this.offer(tile + 1, (cells & EAST_EDGE) >>> 7, across >= TILE_WIDTH);
      this.offer(tile - 1, (cells & WEST_EDGE) << 7, across < 0);
      this.offer(tile + tilesAcross, cells >>> 24, down >= TILE_HEIGHT);
      this.offer(tile - tilesAcross, cells << 24, down < 0);
    }
  }

  /** Hands those of some cells that are unreached to this wave, or else to the next. */
  private offer(tile: number, cells: number, isThisWave: boolean): void {
    const fresh = cells & this.unreached(tile);
    if (fresh === 0) return;
    if (isThisWave) return this.map.enqueue(tile, fresh);
    this.seeds[this.seedCount++] = tile;
    this.seeds[this.seedCount++] = fresh;
  }

  private unreached(tile: number): number {
    return this.map.open[tile] & ~(this.waves[2 * tile] | this.waves[2 * tile + 1]);
  }
}
