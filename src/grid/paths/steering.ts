import { NONE } from '../../search/bucket-queue.js';
import { checkOptions } from '../../search/options.js';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import type { Point } from '../map/point.js';
import type { Settings } from '../movement/settings.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { Frame, POSITION_RULES, type PositionOptions } from './frame.js';
import { inCells, requireSquares, standAt } from './positions.js';
import { HAIR, isInItsCell, lengthOf, middleOf, type Waypoint } from './waypoint.js';

/** A unit is asked again as it goes, so its own line is checked for only this many cells. */
const NEAR = 4;
/** Prices are kept with this much error. */
const ROUNDING = 1e-6;

/** What steering needs of a flow field's tree of paths. */
interface Flow {
  /** The cell of each slot, unless every cell has the slot of its own number. */
  readonly positions: { readonly cells: readonly number[] } | undefined;
  slotOf(cell: number): number;
  costAt(cell: number): number;
  /** The direction of the first step from `cell`, or `NO_DIRECTION` if there is none to walk. */
  stepFrom(cell: number): number;
}

/** A cell further on along a field's path, by how far it lies from the first. */
interface Aim extends Point {
  readonly cell: number;
  /** The highest price on the path up to it. */
  readonly dearest: number;
}

/** Leads free positions along a flow field, on the map as it was when the field was made. */
export class Steering {
  private readonly lattice: Lattice;
  private readonly settings: Settings;
  /** What a cell's length costs on ground of price 1; `Infinity` if extra costs make that unknown. */
  private readonly rate: number;
  /** By the tree's slots, on uneven ground: each position's price. Otherwise all have `price`. */
  private readonly prices: Float32Array | undefined;
  private readonly price: number;
  /** By the tree's slots, if there are edges: each position's move mask. */
  private readonly masks: Uint8Array | undefined;
  private readonly aims = new Map<number, Aim>();

  constructor(
    { movement, extraCost }: ExpansionPolicy,
    private readonly tree: Flow,
  ) {
    const { lattice, settings, costs, masks } = movement;
    this.lattice = lattice;
    this.settings = settings;
    this.rate = extraCost ? Infinity : settings.straight;
    this.price = movement.prices.cheapest;
    if (lattice.layout !== 'square') return;
    const cells = tree.positions?.cells;
    const count = cells?.length ?? lattice.cellCount;
    if (!movement.isEven) {
      const prices = (this.prices = new Float32Array(count));
      for (let slot = 0; slot < count; slot++) prices[slot] = costs.at(cells ? cells[slot] : slot);
    }
    if (movement.hasEdges)
      this.masks = cells ? Uint8Array.from(cells, (cell) => masks[cell]) : new Uint8Array(masks);
  }

  /** The way for a unit whose middle is at `position`, as a vector of length 1. */
  directionAt(position: Point, options: PositionOptions): Point | null {
    const { lattice, settings, tree } = this;
    checkOptions('directionAt', options, POSITION_RULES);
    requireSquares(lattice, 'directionAt');
    const frame = new Frame(options);
    const point = inCells(lattice, frame, position, 'The position');
    const unit = standAt(lattice, settings, point, (cell) => tree.costAt(cell) < Infinity);
    const direction = tree.stepFrom(unit.cell);
    if (direction === NO_DIRECTION) return null;
    const way = this.shortcutFrom(unit) ?? this.stepFrom(unit, direction);
    const { x, y } = frame.fromGrid(way, { x: 0, y: 0 });
    return { x: x / lengthOf(x, y), y: y / lengthOf(x, y) };
  }

  /** The way into the next cell. */
  private stepFrom(unit: Waypoint, direction: number): Point {
    // A line to the next middle stays in the cells that the step needs open. But a diagonal that cuts
    // a corner needs only the cell ahead, and the one line that is sure to enter it is by the corner.
    const share = direction >= 4 && this.settings.corners !== 'avoid' ? 0.5 : 1;
    const middle = middleOf(this.lattice, unit.cell);
    const step = { x: STEP_X[direction], y: STEP_Y[direction] };
    const inward = { x: middle.x - unit.x, y: middle.y - unit.y };
    const way = { x: inward.x + share * step.x, y: inward.y + share * step.y };
    if (lengthOf(way.x, way.y) < HAIR) return step;
    const isAlongSide = share < 1 && way.x * way.y === 0;
    return isAlongSide || !isInItsCell(this.lattice, unit) ? inward : way;
  }

  /** The way to the furthest bend in sight, if the unit can take it from where it is in its cell. */
  private shortcutFrom(unit: Waypoint): Point | undefined {
    const { cell } = unit;
    if (this.rate === Infinity || !isInItsCell(this.lattice, unit)) return undefined;
    let aim = this.aims.get(cell);
    if (!aim) this.aims.set(cell, (aim = this.aimFrom(cell)));
    const offset = { x: unit.x - Math.floor(unit.x) - 0.5, y: unit.y - Math.floor(unit.y) - 0.5 };
    if (aim.cell === cell || this.lineCost(cell, offset, aim, NEAR) === Infinity) return undefined;
    return { x: aim.x - offset.x, y: aim.y - offset.y };
  }

  /** The cell itself, if no line from its middle will do. */
  private aimFrom(cell: number): Aim {
    const { tree } = this;
    const bends = this.bendsFrom(cell);
    let [seen, unseen] = [0, bends.length];
    // The last is tried first, since the goal is often in sight, and the rest by bisection.
    for (let index = unseen - 1; index > seen; index = (seen + unseen) >> 1) {
      const saved = tree.costAt(cell) - tree.costAt(bends[index].cell);
      const cost = this.lineCost(cell, { x: 0, y: 0 }, bends[index], Infinity);
      // A step pays for the cell that it enters, and a line for half of each end.
      const ends = (this.rate * (this.priceOf(cell) - this.priceOf(bends[index].cell))) / 2;
      if (cost - ends <= saved * (1 + ROUNDING)) seen = index;
      else unseen = index;
    }
    return bends[seen];
  }

  /** A cell, and the bends of its path up to where that ends, takes a link or turns back. */
  private bendsFrom(first: number): Aim[] {
    const { tree, lattice } = this;
    const bends: Aim[] = [];
    let [x, y, last, dearest] = [0, 0, -1, 0];
    for (let cell = first; ; cell = lattice.neighbor(cell, last)) {
      const direction = tree.stepFrom(cell);
      dearest = Math.max(dearest, this.priceOf(cell));
      if (direction !== last) bends.push({ x, y, cell, dearest });
      if (direction === NO_DIRECTION || x * STEP_X[direction] < 0 || y * STEP_Y[direction] < 0)
        return bends;
      x += STEP_X[direction];
      y += STEP_Y[direction];
      last = direction;
    }
  }

  /**
   * The cost of a line from `offset` off a cell's middle to the middle of `aim`, over at most `most`
   * cells. `Infinity` if it enters dearer ground than the path does, or a cell that is no nearer to
   * the goal than the last, which could lead a unit in circles.
   */
  private lineCost(first: number, offset: Point, aim: Aim, most: number): number {
    const [wide, high] = [Math.abs(aim.x - offset.x), Math.abs(aim.y - offset.y)];
    const [across, down] = [aim.x > 0 ? 0 : 2, aim.y > 0 ? 1 : 3];
    let cell = first;
    let [columns, rows, shareDone, cost] = [0, 0, 0, 0];
    while (cell !== aim.cell && columns + rows < most) {
      const toColumn = toSide(columns, aim.x, offset.x) / wide;
      const toRow = toSide(rows, aim.y, offset.y) / high;
      const share = Math.min(toColumn, toRow);
      cost += (share - shareDone) * this.priceOf(cell);
      shareDone = share;
      if (Math.abs(toColumn - toRow) < HAIR) {
        // Rounding may take a unit by either side of a corner.
        const other = this.enter(this.enter(cell, down), across);
        cell = Math.min(this.enter(this.enter(cell, across), down), other);
        columns++;
        rows++;
      } else if (toColumn < toRow) [cell, columns] = [this.enter(cell, across), columns + 1];
      else [cell, rows] = [this.enter(cell, down), rows + 1];
      if (cell === NONE || this.priceOf(cell) > aim.dearest) return Infinity;
    }
    return (cost + (1 - shareDone) * this.priceOf(cell)) * lengthOf(wide, high) * this.rate;
  }

  /** Where a straight step leads, if it is allowed and comes nearer to the goal; else `NONE`. */
  private enter(cell: number, direction: number): number {
    const { tree, masks } = this;
    if (cell === NONE || (masks && ((masks[tree.slotOf(cell)] >> direction) & 1) === 0))
      return NONE;
    const next = this.lattice.neighbor(cell, direction);
    return next >= 0 && tree.costAt(next) < tree.costAt(cell) ? next : NONE;
  }

  private priceOf(cell: number): number {
    return this.prices ? this.prices[this.tree.slotOf(cell)] : this.price;
  }
}

/** How far along an axis a line goes from `offset` to the next side, having crossed `crossed` of `all`. */
function toSide(crossed: number, all: number, offset: number): number {
  return crossed === Math.abs(all) ? Infinity : crossed + 0.5 - Math.sign(all) * offset;
}
