import { costsAlong } from '../../grid/costs-along.js';
import { boardOf, type Grid } from '../../grid/grid.js';
import type { Board } from '../../grid/map/board.js';
import { STEP_X, STEP_Y } from '../../grid/map/directions.js';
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
  lengthOf,
  type Route,
  type Spot,
  spotAt,
  type Terrain,
  waypointAt,
  type World,
} from './terrain.js';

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
    const { edges } = this.world.board;
    const [left, right] = [Math.floor(minX / cellSize), Math.floor(maxX / cellSize)];
    const [top, bottom] = [Math.floor(minY / cellSize), Math.floor(maxY / cellSize)];
    const walls: number[] = [];
    for (let side = 0; side < 4; side++) {
      const [outX, outY] = [STEP_X[side], STEP_Y[side]];
      const [lines, length] =
        outX === 0 ? [bottom - top, right - left] : [right - left, bottom - top];
      for (let line = 0; line <= lines; line++) {
        // Walls run clockwise round open ground, and one goes on for as long as it is straight.
        let column = outX === 0 ? (outY < 0 ? left : right) : left + line;
        let row = outY === 0 ? (outX > 0 ? top : bottom) : top + line;
        let isRunning = false;
        for (let step = 0; step <= length; step++, column -= outY, row += outX) {
          const cell = this.openCell(column, row, z);
          const isWall =
            cell >= 0 &&
            (this.openCell(column + outX, row + outY, z) < 0 ||
              (edges !== undefined && ((edges.exitsBarred(cell) >> side) & 1) === 1));
          if (isWall) {
            const x = column + (1 + outX + outY) / 2;
            const y = row + (1 + outY - outX) / 2;
            if (isRunning) walls.length -= 2;
            else walls.push(x * cellSize, y * cellSize);
            walls.push((x - outY) * cellSize, (y + outX) * cellSize);
          }
          isRunning = isWall;
        }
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
