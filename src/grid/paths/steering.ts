import { checkOptions } from '../../search/options.js';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import type { Point } from '../map/point.js';
import { IRREGULAR } from '../movement/move-masks.js';
import type { Settings } from '../movement/settings.js';
import type { ExpansionPolicy } from '../query/expansion-policy.js';
import { Frame, POSITION_RULES, type PositionOptions } from './frame.js';
import { inCells, requireSquares, standAt } from './positions.js';
import { HAIR, isInItsCell, lengthOf, middleOf, type Waypoint } from './waypoint.js';

/** A unit is asked again as it goes, so its own line is checked for only this many cells. */
const NEAR = 4;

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
}

/**
 * Leads free positions along a flow field. A line is no dearer than the path that it cuts short if
 * both lie on ground of one price. `lines.ts` cannot judge that, since it reads the map as it is
 * now.
 */
export class Steering {
  private readonly lattice: Lattice;
  private readonly settings: Settings;
  /** By slot, unless all are alike: each position's price, or `NaN` at a thin wall. */
  private readonly ground: Float32Array | undefined;
  /** The furthest bend in sight of each cell that has been asked about. */
  private readonly aims: Map<number, Aim> | undefined;

  constructor(
    { movement, extraCost }: ExpansionPolicy,
    private readonly tree: Flow,
  ) {
    const { lattice, costs, masks, blockedEdges } = movement;
    this.lattice = lattice;
    this.settings = movement.settings;
    if (extraCost || lattice.layout !== 'square') return;
    this.aims = new Map();
    if (movement.isEven && !movement.hasEdges) return;
    const cells = tree.positions?.cells;
    const ground = (this.ground = new Float32Array(cells?.length ?? lattice.cellCount));
    for (let slot = 0; slot < ground.length; slot++) {
      const cell = cells ? cells[slot] : slot;
      const isAtEdge = masks[cell] & IRREGULAR && blockedEdges?.exitsBarred(cell);
      ground[slot] = isAtEdge ? NaN : costs.at(cell);
    }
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
    // A line to the next middle stays in the cells that the step needs open. But a diagonal that
    // cuts a corner needs only the cell ahead, and the one line that is sure to enter it is by the
    // corner.
    const share = direction >= 4 && this.settings.corners !== 'avoid' ? 0.5 : 1;
    const middle = middleOf(this.lattice, unit.cell);
    const step = { x: STEP_X[direction], y: STEP_Y[direction] };
    const inward = { x: middle.x - unit.x, y: middle.y - unit.y };
    const way = { x: inward.x + share * step.x, y: inward.y + share * step.y };
    if (lengthOf(way.x, way.y) < HAIR) return step;
    const isAlongSide = share < 1 && way.x * way.y === 0;
    return isAlongSide || !isInItsCell(this.lattice, unit) ? inward : way;
  }

  /**
   * The way to the furthest bend in sight, if the unit can take it from where it is in its cell.
   */
  private shortcutFrom(unit: Waypoint): Point | undefined {
    const { aims } = this;
    const { cell } = unit;
    if (!aims || !isInItsCell(this.lattice, unit)) return undefined;
    if (!aims.has(cell)) aims.set(cell, this.aimFrom(cell));
    const aim = aims.get(cell)!;
    const x = unit.x - Math.floor(unit.x) - 0.5;
    const y = unit.y - Math.floor(unit.y) - 0.5;
    if (aim.cell === cell || !this.isClear(cell, x, y, aim, NEAR)) return undefined;
    return { x: aim.x - x, y: aim.y - y };
  }

  /** Tries the bends of a cell's path, up to where that turns back or leaves the cell's ground. */
  private aimFrom(first: number): Aim {
    const bends: Aim[] = [];
    for (let x = 0, y = 0, last = -1, cell = first; ;) {
      const direction = this.tree.stepFrom(cell);
      const isOnward = x * STEP_X[direction] >= 0 && y * STEP_Y[direction] >= 0;
      const next = isOnward ? this.enter(cell, direction) : -1;
      if (direction !== last || next < 0) bends.push({ x, y, cell });
      if (next < 0) break;
      x += STEP_X[direction];
      y += STEP_Y[direction];
      last = direction;
      cell = next;
    }
    // The last is first, since the goal is often in sight. The rest go by bisection.
    let [seen, unseen] = [0, bends.length];
    for (let index = unseen - 1; index > seen; index = (seen + unseen) >> 1) {
      if (this.isClear(first, 0, 0, bends[index], Infinity)) seen = index;
      else unseen = index;
    }
    return bends[seen];
  }

  /**
   * Whether the first `most` cells can be entered, on a line from `x`, `y` off a middle to `aim`.
   */
  private isClear(first: number, x: number, y: number, aim: Aim, most: number): boolean {
    const across = aim.x > 0 ? 0 : 2;
    const down = aim.y > 0 ? 1 : 3;
    for (let cell = first, columns = 0, rows = 0; cell !== aim.cell && columns + rows < most;) {
      const lead = shareTo(rows, aim.y, y) - shareTo(columns, aim.x, x);
      // Rounding may take a unit by either side of a corner.
      if (Math.abs(lead) < HAIR && this.enter(cell, lead > 0 ? down : across) < 0) return false;
      cell = this.enter(cell, lead > 0 ? across : down);
      if (cell < 0) return false;
      if (lead > 0) columns++;
      else rows++;
    }
    return true;
  }

  /**
   * Where a step leads, if that is on the same ground and nearer to the goal: so nobody circles.
   */
  private enter(cell: number, direction: number): number {
    const { tree, ground } = this;
    const next = this.lattice.neighbor(cell, direction);
    if (next < 0 || tree.costAt(next) >= tree.costAt(cell)) return -1;
    return !ground || ground[tree.slotOf(next)] === ground[tree.slotOf(cell)] ? next : -1;
  }
}

/**
 * At what share of a line from `offset` to `end`, along an axis, it crosses its next side of a
 * cell.
 */
function shareTo(crossed: number, end: number, offset: number): number {
  const gap = crossed + 0.5 - Math.sign(end) * offset;
  return crossed === Math.abs(end) ? Infinity : gap / Math.abs(end - offset);
}
