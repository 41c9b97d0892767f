import { NONE } from '../../search/bucket-queue.js';
import { type Box, boxAt, type FloorBox } from '../map/box.js';
import type { Movement } from '../movement/movement.js';
import { PointTree } from './point-tree.js';
import type { Query } from './query.js';

/** Goals are covered by at most this many boxes. More would cost a search more than they save. */
const MOST_BOXES = 12;
/** Up to this many goals are not worth sorting into a tree. */
const FEW = 6;

/** What besides their cells decides where a path may end. */
export type Arrival = Pick<Query, 'within' | 'beyond' | 'closest' | 'goalTest'>;

/** The path must end with the unit's position at a goal. */
export const AT_GOAL: Arrival = {
  within: undefined,
  beyond: undefined,
  closest: false,
  goalTest: undefined,
};

/** The goals on one floor, and the index that each has among all. */
interface FloorGoals {
  readonly tree: PointTree;
  readonly indices: number[];
}

/** Where a path may end. Nearness is on one floor. */
export class Goals {
  readonly cells: readonly number[];
  /** The one position at which a path may end, or `NONE` if there may be others. */
  readonly only: number;
  /** How many steps from a goal a path may end. `Infinity` if goals do not say where it ends. */
  readonly within: number;
  private readonly movement: Movement;
  private readonly arrival: Arrival;
  /** How far right and down from its position the unit is measured from. */
  private readonly moreWidth: number;
  private readonly moreHeight: number;
  private byFloor: Map<number, FloorGoals> | undefined = undefined;
  private boxes: FloorBox[] | undefined = undefined;

  constructor(movement: Movement, cells: readonly number[], arrival: Arrival) {
    const { within, beyond, closest, goalTest } = arrival;
    const { footprint } = movement;
    const isByAnyCell = within !== undefined || beyond !== undefined || closest;
    this.movement = movement;
    this.cells = cells;
    this.arrival = arrival;
    this.within = within ?? (beyond !== undefined || goalTest ? Infinity : 0);
    this.moreWidth = isByAnyCell ? footprint.width - 1 : 0;
    this.moreHeight = isByAnyCell ? footprint.height - 1 : 0;
    this.only = cells.length === 1 && this.areExact ? cells[0] : NONE;
  }

  /** Whether the cells are just the positions at which a path may end. */
  get areExact(): boolean {
    return this.within === 0 && this.moreWidth + this.moreHeight === 0;
  }

  /** Whether they are exact, and so few that `cover` gives each a box of its own, in their order. */
  get areFew(): boolean {
    return this.areExact && this.cells.length <= FEW;
  }

  /** The goals that pass `test`, unless none does. */
  filter(test: (goal: number) => boolean): Goals | undefined {
    const cells = this.cells.filter(test);
    if (cells.length === 0) return undefined;
    return cells.length < this.cells.length ? new Goals(this.movement, cells, this.arrival) : this;
  }

  /** Whether a path may end at `position`. */
  accepts(position: number): boolean {
    if (this.only !== NONE) return position === this.only;
    if (this.areFew) return this.cells.includes(position);
    const { goalTest, beyond } = this.arrival;
    if (goalTest) return goalTest(position);
    const steps = this.stepsFrom(position, this.farthest);
    return beyond === undefined
      ? steps <= this.within
      : steps > beyond && steps <= (this.arrival.within ?? Infinity);
  }

  /** The index of the goal that a path reaches by ending at `position`, or `NONE`. */
  indexAt(position: number): number {
    if (this.within === Infinity) return NONE;
    const { stepCount } = this.movement.settings;
    const goals = this.goalsBeside(position);
    return (
      goals?.indices[goals.tree.nearest(this.placeOf(position), stepCount, this.within)] ?? NONE
    );
  }

  /**
   * For `closest`: how far `position` is from arriving, to compare with others. It is
   * `distanceFrom`, but for a unit that flees, for which it falls with the steps from the goals.
   */
  remoteness(position: number, reach = Infinity): number {
    const { beyond } = this.arrival;
    if (beyond !== undefined) {
      const steps = this.stepsFrom(position, beyond);
      if (steps <= beyond) return beyond + 1 - steps;
    }
    return this.distanceFrom(position, reach);
  }

  /**
   * The straight line from `position` to the nearest goal, or `Infinity` past `reach`. Each floor
   * between them counts for more than any line.
   */
  distanceFrom(position: number, reach = Infinity): number {
    const { lattice } = this.movement;
    const ownFloor = lattice.floorOf(position);
    let least = Infinity;
    for (const [floor, { tree }] of this.floors()) {
      const climb = Math.abs(floor - ownFloor) * 2 * (lattice.width + lattice.height);
      if (climb > Math.min(reach, least)) continue;
      const place = this.placeOf(position + (floor - ownFloor) * lattice.floorSize);
      // The sum is rounded, so a goal just at `reach` may seem a little farther from its floor.
      if (tree.nearest(place, lattice.beeline, reach - climb + 1) !== NONE)
        least = Math.min(least, climb + tree.distance);
    }
    return least <= reach ? least : Infinity;
  }

  /** A few boxes on the axes that hold every position from which the unit is at a goal. */
  cover(): FloorBox[] {
    return (this.boxes ??= this.findCover());
  }

  private findCover(): FloorBox[] {
    const { cells, moreWidth, moreHeight } = this;
    const { lattice } = this.movement;
    const forUnit = ({ left, top, right, bottom }: Box, floor: number): FloorBox => ({
      left: left - moreWidth,
      top: top - moreHeight,
      right,
      bottom,
      floor,
    });
    if (cells.length <= FEW) {
      return cells.map((cell) => {
        const { x, y } = lattice.axesOf(cell);
        return forUnit(boxAt(x, y), lattice.floorOf(cell));
      });
    }
    const floors = [...this.floors()];
    const count = Math.ceil(MOST_BOXES / floors.length);
    return floors.flatMap(([floor, { tree }]) =>
      tree.cover(count).map((box) => forUnit(box, floor)),
    );
  }

  /** The most steps from a goal that tell anything. */
  private get farthest(): number {
    return this.arrival.within ?? this.arrival.beyond ?? 0;
  }

  /** The steps over open ground to the nearest goal, or `Infinity` if there are over `reach`. */
  private stepsFrom(position: number, reach: number): number {
    const tree = this.goalsBeside(position)?.tree;
    if (tree === undefined) return Infinity;
    const index = tree.nearest(this.placeOf(position), this.movement.settings.stepCount, reach);
    return index === NONE ? Infinity : tree.distance;
  }

  private placeOf(position: number): Box {
    const { x, y } = this.movement.lattice.axesOf(position);
    return { left: x, top: y, right: x + this.moreWidth, bottom: y + this.moreHeight };
  }

  private goalsBeside(position: number): FloorGoals | undefined {
    return this.floors().get(this.movement.lattice.floorOf(position));
  }

  private floors(): Map<number, FloorGoals> {
    if (this.byFloor) return this.byFloor;
    const { cells } = this;
    const { lattice } = this.movement;
    const indicesByFloor: number[][] = [];
    cells.forEach((cell, index) => (indicesByFloor[lattice.floorOf(cell)] ??= []).push(index));
    const byFloor = new Map<number, FloorGoals>();
    indicesByFloor.forEach((indices, floor) => {
      const tree = new PointTree(
        lattice,
        indices.map((index) => cells[index]),
      );
      byFloor.set(floor, { tree, indices });
    });
    return (this.byFloor = byFloor);
  }
}
