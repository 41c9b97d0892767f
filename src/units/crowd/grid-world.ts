import { lengthOf } from '../../grid/paths/waypoint.js';
import { costsAlong } from '../../grid/costs-along.js';
import { boardOf, type Grid } from '../../grid/grid.js';
import type { Board } from '../../grid/map/board.js';
import { STEP_X, STEP_Y, STRAIGHT } from '../../grid/map/directions.js';
import type { Point } from '../../grid/map/point.js';
import type { Movement } from '../../grid/movement/movement.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import { Frame } from '../../grid/paths/frame.js';
import { inCells, requireSquares } from '../../grid/paths/positions.js';
import { findWaypoints } from '../../grid/waypoints.js';
import { NONE } from '../../search/bucket-queue.js';
import { WendwayError } from '../../search/errors.js';
import {
  type Disc,
  discAt,
  type Route,
  type Spot,
  spotAt,
  type Terrain,
  waypointAt,
  type World,
} from './terrain.js';

/** Stands for a wall among sets of sides. */
const CLOSED = 255;

/** A grid of squares, as the map of a crowd. */
export class GridWorld implements World {
  readonly board: Board;
  private readonly frame: Frame;
  private readonly terrains = new Map<symbol, GridTerrain>();

  constructor(
    grid: Grid,
    readonly cellSize: number,
  ) {
    this.board = boardOf(grid);
    this.frame = new Frame({ cellSize });
    requireSquares(this.board.lattice, 'A crowd');
    if (grid.wrap !== 'none') throw new WendwayError('A crowd needs a grid that does not wrap');
  }

  get version(): number {
    return this.board.version;
  }

  changesSince(version: number): Disc[] | undefined {
    const { board, cellSize } = this;
    const discs: Disc[] = [];
    for (const edit of board.editsSince(version) ?? [undefined]) {
      if (edit === undefined || edit.kind === 'cost') return undefined;
      const cell = edit.kind === 'tile' ? edit.cell : edit.from;
      const { x, y } = board.lattice.pointOf(cell);
      const middle = spotAt(
        (x + 0.5) * cellSize,
        (y + 0.5) * cellSize,
        board.lattice.floorOf(cell),
      );
      discs.push(discAt(middle, 2 * cellSize));
    }
    return discs;
  }

  terrainOf(finder: Pathfinder): Terrain {
    const { id, movement } = contextOf(finder);
    if (movement.board.id !== this.board.id)
      throw new WendwayError("The pathfinder of a unit must be one for the crowd's own grid");
    if (!this.terrains.has(id)) this.terrains.set(id, new GridTerrain(this, finder));
    return this.terrains.get(id)!;
  }

  read(point: Point, role: string): Spot {
    const { lattice } = this.board;
    inCells(lattice, this.frame, point, role);
    return spotAt(point.x, point.y, lattice.floorAt(point));
  }

  pointOf({ x, y, z }: Spot): Point {
    return this.board.lattice.isStacked ? ({ x, y, z } as Point) : { x, y };
  }
}

class GridTerrain implements Terrain {
  private movement: Movement;
  private readonly cellSize: number;

  constructor(
    private readonly world: GridWorld,
    private readonly finder: Pathfinder,
  ) {
    this.cellSize = world.cellSize;
    this.movement = contextOf(finder).catchUp();
    // This labels the regions now, and not in the middle of a game.
    contextOf(finder).regions.of(0);
  }

  get isTwoWay(): boolean {
    return this.movement.isTwoWay;
  }

  get isEven(): boolean {
    return this.movement.prices.isUniform;
  }

  catchUp(): void {
    this.movement = contextOf(this.finder).catchUp();
  }

  checkRadius(radius: number): void {
    const { cellSize } = this;
    const { x, y } = this.movement.lattice.origin;
    const point = this.world.pointOf(spotAt((x + 0.5) * cellSize, (y + 0.5) * cellSize, 0));
    findWaypoints(this.finder, point, point, { cellSize, radius });
  }

  wallsIn(z: number, minX: number, minY: number, maxX: number, maxY: number): number[] {
    const { cellSize } = this;
    const [left, top] = [Math.floor(minX / cellSize), Math.floor(minY / cellSize)];
    const width = Math.floor(maxX / cellSize) - left + 1;
    const height = Math.floor(maxY / cellSize) - top + 1;
    const sides = this.closedSidesIn(z, left, top, width, height);
    const walls: number[] = [];
    for (let at = 0; at < width * height; at++) {
      for (let side = 0; sides[at] !== 0; side++) {
        const bit = 1 << side;
        if ((sides[at] & bit) === 0) continue;
        // One wall goes on, to the right or down, for as long as it is straight.
        const [outX, outY] = [STEP_X[side], STEP_Y[side]];
        const [column, row] = [at % width, Math.floor(at / width)];
        const stride = outX === 0 ? 1 : width;
        const most = outX === 0 ? width - column : height - row;
        let length = 0;
        for (; length < most && sides[at + length * stride] & bit; length++)
          sides[at + length * stride] ^= bit;
        const x = left + column + Math.max(outX, 0);
        const y = top + row + Math.max(outY, 0);
        const [endX, endY] = outX === 0 ? [x + length, y] : [x, y + length];
        // Walls run clockwise round open ground.
        if (outX > outY) walls.push(x * cellSize, y * cellSize, endX * cellSize, endY * cellSize);
        else walls.push(endX * cellSize, endY * cellSize, x * cellSize, y * cellSize);
      }
    }
    return walls;
  }

  isOpen(spot: Spot): boolean {
    return this.cellAt(spot) >= 0;
  }

  costAt(spot: Spot): number {
    const { prices } = this.movement;
    const cell = prices.isUniform ? -1 : this.cellAt(spot);
    return cell < 0 ? prices.cheapest : prices.cells.at(cell);
  }

  findRoute(from: Disc, to: Spot, touch: boolean, avoid: readonly Disc[]): Route {
    const { world, cellSize } = this;
    const { path, status } = findWaypoints(this.finder, world.pointOf(from), world.pointOf(to), {
      cellSize,
      radius: from.radius,
      closest: true,
      escape: true,
      touch,
      avoid:
        avoid.length > 0 ? avoid.flatMap((disc) => this.cellsUnder(disc, from.radius)) : undefined,
    });
    const spots = path.map(({ x, y, z }: Point & { z?: number }) => spotAt(x, y, z ?? 0));
    const waypoints = spots.map((spot, index) =>
      waypointAt(spot, index > 0 ? this.linkBetween(spots[index - 1], spot) : undefined),
    );
    if (waypoints[1]?.link === undefined) waypoints.shift();
    return { waypoints, fallsShort: status !== 'found' };
  }

  /**
   * For each cell of a box, row by row: if it is open, the set of sides by which it cannot be left.
   */
  private closedSidesIn(
    z: number,
    left: number,
    top: number,
    width: number,
    height: number,
  ): Uint8Array {
    const { edges } = this.world.board;
    const sides = new Uint8Array(width * height);
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const at = row * width + column;
        const cell = this.openCell(left + column, top + row, z);
        sides[at] = cell === NONE ? CLOSED : (edges?.exitsBarred(cell) ?? 0) & STRAIGHT;
      }
    }
    return sides.map((own, at) => {
      if (own === CLOSED) return 0;
      const column = at % width;
      const east = column + 1 < width && sides[at + 1] === CLOSED;
      const south = at + width < sides.length && sides[at + width] === CLOSED;
      const west = column > 0 && sides[at - 1] === CLOSED;
      const north = at >= width && sides[at - width] === CLOSED;
      return own | +east | (+south << 1) | (+west << 2) | (+north << 3);
    });
  }

  /** How long a leg takes, if it is a link: if one joins its ends, and walking is no cheaper. */
  private linkBetween(from: Spot, to: Spot): number | undefined {
    const { movement, cellSize } = this;
    if (!movement.hasLinks) return undefined;
    const { lattice, settings } = movement;
    const [start, end] = [from, to].map(({ x, y, z }) => {
      const column = x / cellSize - settings.unitWidth / 2;
      const row = y / cellSize - settings.unitHeight / 2;
      const isMiddle = lengthOf(column - Math.round(column), row - Math.round(row)) < 1e-6;
      return isMiddle ? this.openCell(Math.round(column), Math.round(row), z) : NONE;
    });
    const cost = movement.linksAt(start).get(end);
    if (cost === undefined) return undefined;
    const ends = [lattice.pointOf(start), lattice.pointOf(end)];
    const isWalked =
      from.z === to.z && costsAlong(this.finder, ends, { points: 'smooth' })[1] < cost;
    return isWalked ? undefined : (cost * cellSize) / settings.straight;
  }

  /** The cell that a disc is in, and those at whose middles a unit would run into it. */
  private cellsUnder({ x, y, z, radius }: Disc, unitRadius: number): Point[] {
    const { cellSize } = this;
    const reach = Math.max((radius + Math.min(unitRadius, cellSize / 2)) / cellSize, Math.SQRT1_2);
    const [middleX, middleY] = [x / cellSize - 0.5, y / cellSize - 0.5];
    const cells: Point[] = [];
    for (let row = Math.ceil(middleY - reach); row <= middleY + reach; row++) {
      for (let column = Math.ceil(middleX - reach); column <= middleX + reach; column++) {
        const isCovered = lengthOf(column - middleX, row - middleY) <= reach;
        if (isCovered && this.openCell(column, row, z) !== NONE) cells.push(spotAt(column, row, z));
      }
    }
    return cells;
  }

  private cellAt({ x, y, z }: Spot): number {
    return this.openCell(Math.floor(x / this.cellSize), Math.floor(y / this.cellSize), z);
  }

  /** The number of a cell, or `NONE` if it is a wall or off the map. */
  private openCell(x: number, y: number, z: number): number {
    const { lattice, prices } = this.movement;
    const { width, height, origin } = lattice;
    const column = x - origin.x;
    const row = y - origin.y;
    if (column < 0 || column >= width || row < 0 || row >= height) return NONE;
    const cell = (z * height + row) * width + column;
    return prices.cells.at(cell) < Infinity ? cell : NONE;
  }
}
