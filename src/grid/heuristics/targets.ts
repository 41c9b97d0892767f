import { type Box, type FloorBox, shifted, widened } from '../map/box.js';
import type { Lattice, Point } from '../map/lattice.js';
import type { Goals } from '../query/goals.js';
import type { OctileDistance } from './octile.js';

/** A box to walk to, and the least that is still to pay from there. */
interface Target extends Box {
  readonly onward: number;
}

const NO_TARGETS: readonly Target[] = [];

/** The places that a heuristic makes for, floor by floor: goals, and the links that lead to them. */
export class Targets {
  /** No estimate is higher. A target that would tell more may be left out. */
  cap = Infinity;
  /** The floors that have goals. */
  readonly goalFloors: number[] = [];
  private readonly lattice: Lattice;
  private readonly distance: OctileDistance;
  /** Least `onward` first. */
  private readonly byFloor: Target[][] = [];

  constructor(lattice: Lattice, distance: OctileDistance, goals: Goals | undefined) {
    this.lattice = lattice;
    this.distance = distance;
    const within = goals?.within ?? 0;
    for (const box of goals?.cover() ?? []) {
      if (distance.hasDiagonals) this.add(widened(box, within), box.floor, box.endCost);
      else this.add(box, box.floor, box.endCost - within * distance.step);
      if (!this.goalFloors.includes(box.floor)) this.goalFloors.push(box.floor);
    }
  }

  /** Adds a target, and where it seems to be from over each seam. */
  add(box: Box, floor: number, onward: number): void {
    const { lattice } = this;
    const targets = (this.byFloor[floor] ??= []);
    for (const offset of lattice.wrapOffsets) {
      if (!isUseful(lattice, box, offset)) continue;
      const { left, top, right, bottom } = shifted(box, offset.x, offset.y);
      let at = targets.length;
      for (; at > 0 && targets[at - 1].onward > onward; at--) targets[at] = targets[at - 1];
      targets[at] = { left, top, right, bottom, onward };
    }
  }

  /** The least cost by way of a target from `x`, `y` on the axes; 0 if none tells anything. */
  leastFrom(x: number, y: number): number {
    const { lattice, distance } = this;
    const floor = lattice.isStacked ? lattice.floorOf(lattice.cellOnAxes(x, y)) : 0;
    const targets = this.byFloor[floor] ?? NO_TARGETS;
    let least = this.cap;
    for (let index = 0; index < targets.length && targets[index].onward < least; index++) {
      least = Math.min(least, targets[index].onward + distance.toBox(targets[index], x, y));
    }
    return least > 0 && least < Infinity ? least : 0;
  }

  /** The same from the nearest cell of a box; `Infinity` if its floor has no target. */
  leastFromBox(box: FloorBox): number {
    let least = Infinity;
    for (const target of this.byFloor[box.floor] ?? NO_TARGETS) {
      least = Math.min(least, target.onward + this.distance.betweenBoxes(box, target));
    }
    return Math.max(least, 0);
  }
}

/** On a floor of squares, an image beyond the nearer side is farther from every cell than the box is. */
function isUseful(lattice: Lattice, box: Box, { x, y }: Point): boolean {
  if (!lattice.isSquare || lattice.isStacked) return true;
  return (
    x * (box.left + box.right - lattice.width + 1) <= 0 &&
    y * (box.top + box.bottom - lattice.height + 1) <= 0
  );
}
