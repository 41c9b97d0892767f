import { EVERY_WAY, lowestBit, NO_DIRECTION, STRAIGHT } from '../../grid/map/directions.js';
import type { Box } from '../../grid/map/box.js';
import type { EditLog } from '../../grid/map/edit-log.js';
import type { Lattice, Point } from '../../grid/map/lattice.js';
import type { Movement } from '../../grid/movement/movement.js';
import { LINKED, offsetsStart } from '../../grid/movement/move-masks.js';
import type { SearchContext } from '../../grid/planner/context.js';
import { contextOf, type Pathfinder } from '../../grid/pathfinder.js';
import type { OctileDistance } from '../../grid/heuristics/octile.js';
import { positionsTouching } from '../../grid/query/touch.js';
import { NONE } from '../../search/bucket-queue.js';
import type { MoveList } from './move-list.js';

export { NONE };

/** The moves that other units make in one tick. */
export interface Others {
  /** The cell that the unit on `cell` moves to, or `NONE`. */
  leadsTo(cell: number): number;
}

/** The moves of one kind of unit, steps and links alike, as of the last `catchUp`. */
export class Moves {
  readonly lattice: Lattice;
  /** The unit's size in cells. */
  readonly width: number;
  readonly height: number;
  /** The larger of the two. */
  readonly span: number;
  readonly area: number;
  readonly isOneCell: boolean;
  movement: Movement;
  octile: OctileDistance;
  private readonly context: SearchContext;
  private masks: Uint16Array;

  constructor(finder: Pathfinder) {
    this.context = contextOf(finder);
    this.movement = this.context.catchUp();
    this.masks = this.movement.masks;
    this.octile = this.context.distance;
    this.lattice = this.movement.lattice;
    this.width = this.movement.settings.unitWidth;
    this.height = this.movement.settings.unitHeight;
    this.span = Math.max(this.width, this.height);
    this.area = this.width * this.height;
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
   * On plain squares with four neighbours and one cost, a move mask for each cell, whose four lowest
   * bits are the legal steps east, south, west and north. Otherwise `undefined`.
   */
  get plainSteps(): Uint16Array | undefined {
    const { isPlain, settings } = this.movement;
    return isPlain && this.hasOneCost && settings.directions === STRAIGHT ? this.masks : undefined;
  }

  /** Whether all open ground costs the same. */
  get isEven(): boolean {
    return this.movement.isEven;
  }

  /** The positions that edits have changed. */
  get changes(): EditLog<number> {
    return this.context.changes;
  }

  /** Follows the edits of the grid. */
  catchUp(): void {
    this.movement = this.context.catchUp();
    this.masks = this.movement.masks;
    this.octile = this.context.distance;
  }

  isOpen(position: number): boolean {
    return this.masks[position] !== 0;
  }

  /** Whether moves join two open positions, one way or both. It may take a pass over the map. */
  areJoined(one: number, other: number): boolean {
    const { regions } = this.context;
    return regions.of(one) === regions.of(other);
  }

  /** Whether at most one move leads from `position`. */
  isNook(position: number): boolean {
    const steps = this.masks[position] & (EVERY_WAY | LINKED);
    return steps < LINKED && (steps & (steps - 1)) === 0;
  }

  hasDirection(direction: number): boolean {
    return (((this.movement.settings.directions & this.lattice.directions) >> direction) & 1) === 1;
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
    const mask = this.masks[position];
    const { offsets } = this.lattice;
    const first = offsetsStart(mask);
    list.count = 0;
    for (let left = mask & EVERY_WAY; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      list.add(position + offsets[first + direction], direction);
    }
    if (mask & LINKED) this.addLinks(position, list);
    return list;
  }

  /** What a move from a list costs. */
  cost(from: number, to: number, direction: number): number {
    const { movement } = this;
    if (direction === NO_DIRECTION) return movement.linksAt(from).get(to) ?? Infinity;
    return movement.stepCost(to, direction);
  }

  /** The direction of the legal step from one position to the other, or `NONE`. */
  directionOf(from: number, to: number): number {
    const mask = this.masks[from];
    const first = offsetsStart(mask);
    for (let left = mask & EVERY_WAY; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      if (from + this.lattice.offsets[first + direction] === to) return direction;
    }
    return NONE;
  }

  /** What the cheapest move from one position to the other costs; `Infinity` if there is none. */
  costOfMove(from: number, to: number): number {
    const direction = this.directionOf(from, to);
    const step = direction === NONE ? Infinity : this.movement.stepCost(to, direction);
    const mayLink = (this.masks[from] & LINKED) !== 0 && this.isOpen(to);
    return mayLink ? Math.min(step, this.cost(from, to, NO_DIRECTION)) : step;
  }

  /** What a straight step into `position` costs. */
  costInto(position: number): number {
    return this.movement.stepCost(position, 0);
  }

  /** The least that it costs to walk from one position to the other, by no link. */
  walkingCost(from: number, to: number): number {
    if (!this.isOneFloor(from, to)) return Infinity;
    const { x, y } = this.offsetBetween(from, to);
    return this.octile.span(x, y);
  }

  /**
   * A lower bound on the cost from `aim` to each position, times `weight`. A way by links walks to
   * and from some.
   */
  leastCostsFrom(aim: number, weight: number): (position: number) => number {
    const { lattice, octile } = this;
    const boxes = this.context.linkClusters?.clusters;
    if (!boxes) return (position) => weight * this.walkingCost(aim, position);
    const byFloor: Box[][] = [];
    for (const box of boxes) (byFloor[box.floor] ??= []).push(box);
    const toLinks = (position: number): number => {
      const { x, y } = lattice.axesOf(position);
      let least = Infinity;
      for (const box of byFloor[lattice.floorOf(position)] ?? [])
        for (const offset of lattice.wrapOffsets)
          least = Math.min(least, octile.toBox(box, x + offset.x, y + offset.y));
      return least;
    };
    const first = toLinks(aim);
    return (position) =>
      weight * Math.min(this.walkingCost(aim, position), first + toLinks(position));
  }

  /** The fewest steps from one position to the other, over open ground and by no link. */
  stepsBetween(from: number, to: number): number {
    const { x, y } = this.offsetBetween(from, to);
    return this.stepsOver(x, y);
  }

  /** The fewest steps that go so far along the axes, over open ground. */
  stepsOver(across: number, down: number): number {
    return this.movement.settings.stepCount(across, down);
  }

  /** How far one cell is from the other along each axis, the shorter way round the map. */
  offsetBetween(from: number, to: number): Point {
    const { lattice } = this;
    const offset = lattice.between(from, to);
    if (lattice.wrap === 'none') return offset;
    return lattice.wrapOffsets
      .map(({ x, y }) => ({ y: offset.y + y, x: offset.x + x }))
      .reduce((one, other) =>
        lattice.beeline(other.x, other.y) < lattice.beeline(one.x, one.y) ? other : one,
      );
  }

  /** How far apart two cells are in a straight line; `Infinity` on different floors. */
  distance(from: number, to: number): number {
    if (!this.isOneFloor(from, to)) return Infinity;
    const { x, y } = this.offsetBetween(from, to);
    return this.lattice.beeline(x, y);
  }

  /** About how many straight steps a walk from one position to the other is as long as. */
  length(from: number, to: number): number {
    const { x, y } = this.offsetBetween(from, to);
    return Math.max(this.lattice.beeline(x, y), this.stepsOver(x, y));
  }

  /** The positions from which one more step would enter one of `cells`. */
  positionsTouching(cells: readonly number[]): number[] {
    const over = cells.flatMap((cell) => this.positionsOver(cell));
    const touching = cells.flatMap((cell) => positionsTouching(this.movement, cell));
    return cells.length > 1 ? touching.filter((position) => !over.includes(position)) : touching;
  }

  /** The positions at which a unit covers `cell`. */
  positionsOver(cell: number): number[] {
    return this.movement.footprint.positionsOver(cell);
  }

  /** One of the `area` cells under a unit at `position`, row by row. */
  cellUnder(position: number, part: number): number {
    if (part === 0) return position;
    const { lattice, width } = this;
    const down = (part / width) | 0;
    const across = part - down * width;
    if (lattice.wrap === 'none') return position + down * lattice.width + across;
    return lattice.shifted(position, across, down);
  }

  /** All the cells under a unit at `position`. */
  cellsUnder(position: number): number[] {
    return this.movement.footprint.cellsUnder(position);
  }

  /** Whether a move from a list crosses the diagonal step of another unit. */
  crosses(from: number, to: number, direction: number, others: Others): boolean {
    const { lattice } = this;
    // A unit two cells wide and high would run into any unit that it crossed.
    if (direction < 4 || lattice.isHex || (this.width > 1 && this.height > 1)) return false;
    if (direction === NO_DIRECTION) {
      const diagonal = [4, 5, 6, 7].find((way) => lattice.neighbor(from, way) === to);
      return diagonal !== undefined && this.crosses(from, to, diagonal, others);
    }
    for (let part = 0; part < this.area; part++) {
      const cell = this.cellUnder(from, part);
      const left = this.beside(cell, direction - 4);
      const right = this.beside(cell, (direction - 3) & 3);
      if (left === NONE || right === NONE) continue;
      if (others.leadsTo(left) === right || others.leadsTo(right) === left) return true;
    }
    return false;
  }

  isOneFloor(one: number, other: number): boolean {
    const { lattice } = this;
    return lattice.floorCount === 1 || lattice.floorOf(one) === lattice.floorOf(other);
  }

  private beside(cell: number, direction: number): number {
    const isLegal = this.canStep(cell, direction);
    return isLegal ? this.neighbor(cell, direction) : this.lattice.neighbor(cell, direction);
  }

  private addLinks(position: number, list: MoveList): void {
    const links = this.movement.linksAt(position);
    list.reserve(links.size);
    for (const end of links.keys()) if (this.isOpen(end)) list.add(end, NO_DIRECTION);
  }
}
