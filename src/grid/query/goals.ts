import { NONE } from '../../search/bucket-queue.js';
import { type Box, boxAt, type FloorBox } from '../map/box.js';
import { CellMap } from '../map/cell-map.js';
import type { Metric, Point } from '../map/lattice.js';
import type { Movement } from '../movement/movement.js';
import { FARTHEST_OFF_MAP, type GoalList, sublist } from './goal-list.js';
import { PointTree } from './point-tree.js';
import type { Query } from './query.js';

/** Goals are covered by about this many boxes at most. More would cost a search more than they save. */
const MOST_BOXES = 12;
/** Up to this many goals are not worth sorting into a tree. */
const FEW = 6;

/** What besides their cells decides where a path may end. */
export interface Arrival extends Pick<Query, 'within' | 'beyond' | 'closest' | 'goalTest'> {
  /** What `closest` measures from, if not from the cells: the goals that they touch. */
  readonly touched?: Goals;
}

/** The path must end with the unit's position at a goal. */
export const AT_GOAL: Arrival = {
  within: undefined,
  beyond: undefined,
  closest: false,
  goalTest: undefined,
};

/** A box round some goals, and the least that `endCostAt` gives for any of them. */
export interface GoalBox extends FloorBox {
  readonly endCost: number;
}

/** The goals of one floor, each once and cheapest first, and the entry of each. */
interface FloorGoals {
  readonly tree: PointTree;
  readonly entries: number[];
}

/** Where a path may end, and what ending there costs. Nearness is on one floor. */
export class Goals {
  /** The one position at which a path may end, or `NONE` if there may be others. */
  readonly only: number;
  /** How many steps from a goal a path may end. `Infinity` if goals do not say where it ends. */
  readonly within: number;
  /** The least of the goals' own costs, which `endCostAt` leaves out. */
  readonly leastCost: number = 0;
  /** Whether some goals cost more than others. */
  readonly hasEndCosts: boolean = false;
  /** How far right and down from its position the unit is measured from. */
  private readonly moreWidth: number;
  private readonly moreHeight: number;
  private lookUp: CellMap | undefined = undefined;
  private byFloor: FloorGoals[] | undefined = undefined;
  private boxes: GoalBox[] | undefined = undefined;

  /** `list` holds the same `cells`, and says more of them. */
  constructor(
    private readonly movement: Movement,
    readonly cells: readonly number[],
    private readonly arrival: Arrival,
    private readonly list: GoalList = { cells },
  ) {
    const { within, beyond, closest, goalTest } = arrival;
    const { footprint } = movement;
    const isByAnyCell = within !== undefined || beyond !== undefined || closest;
    this.within = within ?? (beyond !== undefined || goalTest ? Infinity : 0);
    this.moreWidth = isByAnyCell ? footprint.width - 1 : 0;
    this.moreHeight = isByAnyCell ? footprint.height - 1 : 0;
    this.only = cells.length === 1 && this.areExact ? cells[0] : NONE;
    // A goal off the map sets no price for a path that has to end on a goal.
    const costs =
      list.costs &&
      (this.within === 0 ? cells : list.indices!).map((_, entry) => this.costOf(entry));
    if (costs?.length) {
      this.leastCost = costs.reduce((least, cost) => Math.min(least, cost));
      this.hasEndCosts = costs.some((cost) => cost > this.leastCost);
    }
  }

  /** Whether the cells are just the positions at which a path may end. */
  get areExact(): boolean {
    return this.within === 0 && this.moreWidth + this.moreHeight === 0;
  }

  /** Whether they are exact, and so few that `cover` gives each a box of its own, in their order. */
  get areFew(): boolean {
    return this.areExact && this.cells.length <= FEW;
  }

  /** Whether there are cells, and they are all of the goals. */
  get areOnMap(): boolean {
    return this.cells.length > 0 && !this.list.offMap?.length;
  }

  /** The goals on the map that pass `test`, unless none does. */
  filter(test: (goal: number) => boolean): Goals | undefined {
    const entries: number[] = [];
    this.cells.forEach((cell, entry) => test(cell) && entries.push(entry));
    if (entries.length === 0) return undefined;
    if (entries.length === this.cells.length) return this;
    const cells = entries.map((entry) => this.cells[entry]);
    return new Goals(this.movement, cells, this.arrival, sublist(this.list, cells, entries));
  }

  /** Whether a path may end at `position`. */
  accepts(position: number): boolean {
    if (this.only !== NONE) return position === this.only;
    if (this.areFew) return this.cells.includes(position);
    if (this.areExact) return (this.lookUp ??= CellMap.of(this.cells)).has(position);
    const { goalTest, within, beyond } = this.arrival;
    if (goalTest) return goalTest(position);
    const steps = this.stepsFrom(position, within ?? beyond ?? 0);
    return steps > (beyond ?? -1) && steps <= this.within;
  }

  /** The caller's index of the goal that a path reaches by ending at `position`, or `NONE`. */
  indexAt(position: number): number {
    const entry = this.entryAt(position);
    return this.list.indices?.[entry] ?? entry;
  }

  /** What ending at the goal with this entry costs. */
  costOf(entry: number): number {
    const { costs, indices } = this.list;
    return costs ? costs[indices![entry]] : 0;
  }

  /** That goal's own cost. A path must be allowed to end there. */
  ownCostAt(position: number): number {
    return this.hasEndCosts ? this.costOf(this.entryAt(position)) : this.leastCost;
  }

  /** The same less `leastCost`, so that it is 0 or more. */
  endCostAt(position: number): number {
    return this.ownCostAt(position) - this.leastCost;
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
    if (this.arrival.touched) return this.arrival.touched.distanceFrom(position, reach);
    const { lattice } = this.movement;
    const ownFloor = lattice.floorOf(position);
    const longestLine = 2 * (lattice.width + lattice.height + 2 * FARTHEST_OFF_MAP);
    let least = Infinity;
    const floors = this.floors();
    for (let floor = 0; floor < floors.length; floor++) {
      const tree = floors[floor]?.tree;
      const climb = Math.abs(floor - ownFloor) * longestLine;
      const place = this.placeOf(position + (floor - ownFloor) * lattice.floorSize);
      // The sum is rounded, so a goal just at `reach` may seem a little farther from its floor.
      if (tree && tree.nearest(place, lattice.beeline, Math.min(reach, least) - climb + 1) !== NONE)
        least = Math.min(least, climb + tree.distance);
    }
    return least <= reach ? least : Infinity;
  }

  /** A few boxes on the axes that hold every position from which the unit is at a goal. */
  cover(): GoalBox[] {
    return (this.boxes ??= this.findCover());
  }

  private findCover(): GoalBox[] {
    const { cells, list } = this;
    const { lattice } = this.movement;
    if (this.areFew || (cells.length <= FEW && !list.offMap?.length)) {
      return cells.map((cell, entry) => {
        const { x, y } = lattice.axesOf(cell);
        return this.goalBox(boxAt(x, y), lattice.floorOf(cell), this.costOf(entry));
      });
    }
    const floors = this.floors();
    const count = Math.ceil(MOST_BOXES / floors.filter(Boolean).length);
    return floors.flatMap(({ tree, entries }, floor) =>
      tree.cover(count).map((box) => this.goalBox(box, floor, this.costOf(entries[box.lowest]))),
    );
  }

  private goalBox({ left, top, right, bottom }: Box, floor: number, cost: number): GoalBox {
    const endCost = Math.max(cost - this.leastCost, 0);
    return {
      left: left - this.moreWidth,
      top: top - this.moreHeight,
      right,
      bottom,
      floor,
      endCost,
    };
  }

  /** The cheapest goal in reach of `position`; if they cost the same, the nearest. */
  private entryAt(position: number): number {
    if (this.areExact && !this.hasEndCosts) return this.cells.indexOf(position);
    const { within, hasEndCosts } = this;
    const goals = within < Infinity ? this.goalsBeside(position) : undefined;
    if (goals === undefined) return NONE;
    const { stepCount } = this.movement.settings;
    // If all in reach seem equally far, the first of them is found.
    const metric: Metric = hasEndCosts ? (x, y) => Math.max(stepCount(x, y), within) : stepCount;
    return goals.entries[goals.tree.nearest(this.placeOf(position), metric, within)] ?? NONE;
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
    return this.floors()[this.movement.lattice.floorOf(position)];
  }

  /** It has holes for the floors with no goals. */
  private floors(): FloorGoals[] {
    if (this.byFloor) return this.byFloor;
    const { cells } = this;
    const { offMap = [] } = this.list;
    const { lattice } = this.movement;
    const byFloor: number[][] = [];
    cells.forEach((cell, entry) => (byFloor[lattice.floorOf(cell)] ??= []).push(entry));
    offMap.forEach(({ z }, index) => (byFloor[z] ??= []).push(cells.length + index));
    const placeOf = (entry: number): Point =>
      entry < cells.length ? lattice.axesOf(cells[entry]) : offMap[entry - cells.length];
    const seen = new CellMap(cells.length);
    return (this.byFloor = byFloor.map((all) => {
      if (this.hasEndCosts) all.sort((one, other) => this.costOf(one) - this.costOf(other));
      const entries = all.filter((entry) => entry >= cells.length || seen.add(cells[entry]));
      return { tree: new PointTree(lattice, entries, placeOf), entries };
    }));
  }
}
