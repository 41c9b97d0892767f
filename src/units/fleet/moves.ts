// All that the fleet knows of a grid's insides is in this file.
import { SlicedSearch } from '../../grid/frames/sliced-search.js';
import { boardOf, type Grid } from '../../grid/grid.js';
import {
  EVERY_WAY,
  lowestBit,
  NO_DIRECTION,
  opposite,
  STRAIGHT,
} from '../../grid/map/directions.js';
import type { Lattice } from '../../grid/map/lattice.js';
import type { Movement } from '../../grid/movement/movement.js';
import { LINKED, offsetsStart } from '../../grid/movement/move-masks.js';
import type { SearchContext } from '../../grid/planner/context.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import { Problem } from '../../grid/planner/problem.js';
import { runToEnd, UNLIMITED } from '../../grid/query/budget.js';
import { readQuery } from '../../grid/query/query.js';
import { OctileDistance } from '../../grid/heuristics/octile.js';
import { Nearest } from '../../grid/search/nearest.js';
import { NONE } from '../../search/bucket-queue.js';
import type { MoveList } from './move-list.js';

export { NONE };

/** The moves that other units make in one tick. */
export interface Others {
  /** The cell that the unit on `cell` moves to, or `NONE`. */
  leadsTo(cell: number): number;
}

/** How many edits a grid has had. */
export function versionOf(grid: Grid): number {
  return grid.board.version;
}

/** Which cells of a grid lie next to which. Throws unless it is a grid. */
export function latticeOf(grid: Grid): Lattice {
  return boardOf(grid).lattice;
}

/** Whether a pathfinder was made for this grid. */
export function belongsTo(finder: Pathfinder, grid: Grid): boolean {
  return contextOf(finder).movement.board.id === grid.board.id;
}

/** The moves of one kind of unit, steps and links alike, as of the last `catchUp`. */
export class Moves {
  /** The same for all that are made from one pathfinder. */
  readonly id: symbol;
  readonly lattice: Lattice;
  /** The unit's size in cells. */
  readonly width: number;
  readonly height: number;
  /** The larger of the two. */
  readonly span: number;
  readonly isOneCell: boolean;
  private readonly finder: Pathfinder;
  private readonly context: SearchContext;
  private movement: Movement;
  private masks: Uint16Array;
  private ruler: OctileDistance;

  constructor(finder: Pathfinder) {
    this.finder = finder;
    this.context = contextOf(finder);
    this.id = this.context.id;
    this.movement = this.context.catchUp();
    this.masks = this.movement.masks;
    this.ruler = new OctileDistance(this.movement, this.movement.prices.cheapest);
    this.lattice = this.movement.lattice;
    this.width = this.movement.settings.unitWidth;
    this.height = this.movement.settings.unitHeight;
    this.span = Math.max(this.width, this.height);
    this.isOneCell = this.span === 1;
  }

  /** What the cheapest step on the map costs. */
  get cheapestStep(): number {
    return this.movement.cheapestStep;
  }

  /** Whether every move costs the same, so that the cheapest way is also the quickest. */
  get hasOneCost(): boolean {
    return this.movement.hasOneStepCost;
  }

  /** Whether every move can be taken back. */
  get isTwoWay(): boolean {
    return this.movement.isTwoWay;
  }

  /** Whether some moves are diagonal, and so can cross. */
  get hasDiagonals(): boolean {
    const { settings, hasLinks } = this.movement;
    return !this.lattice.isHex && (settings.directions !== STRAIGHT || hasLinks);
  }

  /**
   * On plain squares with four neighbours and one cost, a word for each cell, whose four lowest
   * bits are the legal steps east, south, west and north. Otherwise `undefined`.
   */
  get plainSteps(): Uint16Array | undefined {
    const { isPlain, settings } = this.movement;
    return isPlain && this.hasOneCost && settings.directions === STRAIGHT ? this.masks : undefined;
  }

  private get hasQuickPaths(): boolean {
    const { algorithm, heuristic, heuristicWeight } = this.movement.settings;
    return this.movement.isEven && algorithm === 'auto' && !heuristic && heuristicWeight === 1;
  }

  /** Builds the pathfinder's tables now, which the first order would otherwise wait for. */
  buildTables(): void {
    if (this.hasQuickPaths) this.context.jumpGraph.scanner.straights.readAll(UNLIMITED);
  }

  /** Follows the edits of the grid. */
  catchUp(): void {
    this.movement = this.context.catchUp();
    this.masks = this.movement.masks;
    this.ruler = new OctileDistance(this.movement, this.movement.prices.cheapest);
  }

  isOpen(position: number): boolean {
    return this.masks[position] !== 0;
  }

  /** A number shared by positions that moves join, one way or both; 0 for a wall. */
  regionOf(position: number): number {
    return this.context.regions.of(position);
  }

  /** Whether at most one move leads from `position`. */
  isNook(position: number): boolean {
    const steps = this.masks[position] & (EVERY_WAY | LINKED);
    return steps < LINKED && (steps & (steps - 1)) === 0;
  }

  canStep(position: number, direction: number): boolean {
    return ((this.masks[position] >> direction) & 1) === 1;
  }

  /** Where a legal step leads. */
  neighbor(position: number, direction: number): number {
    return this.movement.after(position, direction);
  }

  /** Fills `list` with the moves out of `position`. */
  listFrom(position: number, list: MoveList): MoveList {
    const word = this.masks[position];
    const { offsets } = this.lattice;
    const first = offsetsStart(word);
    list.count = 0;
    for (let left = word & EVERY_WAY; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      list.add(position + offsets[first + direction], direction);
    }
    if (word & LINKED) this.addLinks(position, false, list);
    return list;
  }

  /** Fills `list` with the moves into `position`. */
  listInto(position: number, list: MoveList): MoveList {
    const word = this.masks[position];
    const { offsets } = this.lattice;
    const first = offsetsStart(word);
    list.count = 0;
    for (let left = word && this.movement.entriesOf(position); left !== 0; left &= left - 1) {
      const side = lowestBit(left);
      list.add(position + offsets[first + side], opposite(side));
    }
    if (word & LINKED) this.addLinks(position, true, list);
    return list;
  }

  /** What a move from a list costs. */
  cost(from: number, to: number, direction: number): number {
    const { movement } = this;
    if (direction === NO_DIRECTION) return movement.linksAt(from).get(to) ?? Infinity;
    return movement.stepCost(to, direction);
  }

  /** What a straight step into `position` costs. */
  costInto(position: number): number {
    return this.movement.stepCost(position, 0);
  }

  /** The least that it costs to walk from one position to the other, by no link. */
  walkingCost(from: number, to: number): number {
    const { lattice } = this;
    if (!lattice.isPlain) return lattice.measure(from, to, (x, y) => this.ruler.span(x, y));
    const start = lattice.placeOf(from);
    const end = lattice.placeOf(to);
    return this.ruler.span(end.x - start.x, end.y - start.y);
  }

  /** A lower bound on the cost from `aim` to each position. A way by links walks to and from some. */
  leastCostsFrom(aim: number): (position: number) => number {
    const { lattice, ruler } = this;
    const boxes = this.context.linkClusters?.clusters;
    if (boxes === undefined) return (position) => this.walkingCost(aim, position);
    const toLinks = (position: number): number => {
      const { x, y } = lattice.axesOf(position);
      let least = Infinity;
      for (const box of boxes)
        for (const lap of lattice.wrapOffsets)
          least = Math.min(least, ruler.toBox(box, x + lap.x, y + lap.y));
      return least;
    };
    const first = toLinks(aim);
    return (position) => Math.min(this.walkingCost(aim, position), first + toLinks(position));
  }

  /** A lower bound on the number of moves from one position to the other. */
  leastTicks(from: number, to: number): number {
    const { hasLinks, settings } = this.movement;
    return hasLinks ? 0 : this.lattice.measure(from, to, settings.stepCount);
  }

  /** How far apart two cells are in a straight line. */
  distance(from: number, to: number): number {
    return this.lattice.measure(from, to, this.lattice.beeline);
  }

  /** A search for a cheapest path, if the pathfinder can jump and so needs far less than a field. */
  quickSearch(from: number, to: number): SlicedSearch | undefined {
    const { finder, lattice } = this;
    if (!this.hasQuickPaths) return undefined;
    return new SlicedSearch(finder, lattice.pointOf(from), lattice.pointOf(to));
  }

  /** Of the positions in the region of `from`, the one at which a unit is nearest to `goal`. */
  nearestTo(goal: number, from: number): number {
    const { movement, lattice } = this;
    const region = this.regionOf(from);
    const isInRegion = (position: number): boolean => this.regionOf(position) === region;
    if (isInRegion(goal)) return goal;
    let best = this.positionsOver(goal).filter(isInRegion);
    if (best.length === 0) {
      const query = readQuery(movement.board, lattice.pointOf(from), lattice.pointOf(goal), {
        closest: true,
      });
      const trip = new Problem(this.context, query);
      const nearest = new Nearest(trip.pose(trip.goals), isInRegion);
      runToEnd(nearest.find(UNLIMITED));
      best = nearest.positions;
    }
    return best.reduce((one, other) =>
      this.distance(from, other) < this.distance(from, one) ? other : one,
    );
  }

  /** The positions at which a unit covers `cell`. */
  positionsOver(cell: number): number[] {
    return this.movement.footprint.positionsOver(cell);
  }

  /** The cells under a unit at `position`, written over `cells`. */
  cover(position: number, cells: number[]): number[] {
    const { lattice, width, height } = this;
    if (cells.length !== width * height) cells.length = width * height;
    cells[0] = position;
    if (this.isOneCell) return cells;
    const { x, y } = lattice.placeOf(position);
    for (let down = 0, index = 0; down < height; down++) {
      for (let across = 0; across < width; across++)
        cells[index++] = lattice.locate(x + across, y + down);
    }
    return cells;
  }

  /** Whether a move from a list crosses the diagonal step of another unit. */
  crosses(from: number, to: number, direction: number, others: Others): boolean {
    const { lattice } = this;
    if (direction < 4 || lattice.isHex) return false;
    if (direction === NO_DIRECTION) {
      const diagonal = [4, 5, 6, 7].find((way) => lattice.neighbor(from, way) === to);
      return diagonal !== undefined && this.crosses(from, to, diagonal, others);
    }
    const left = lattice.neighbor(from, direction - 4);
    const right = lattice.neighbor(from, (direction - 3) & 3);
    return (
      left !== NONE &&
      right !== NONE &&
      (others.leadsTo(left) === right || others.leadsTo(right) === left)
    );
  }

  private addLinks(position: number, inward: boolean, list: MoveList): void {
    const links = this.movement.linksAt(position, inward);
    list.reserve(links.size);
    for (const end of links.keys()) if (this.isOpen(end)) list.add(end, NO_DIRECTION);
  }
}
