import { NONE } from '../../search/bucket-queue.js';
import { type Box, shifted, widened } from '../map/box.js';
import type { Lattice, Point } from '../map/lattice.js';
import type { Goals } from '../query/goals.js';
import type { LinkClusters } from './link-clusters.js';
import type { OctileDistance } from './octile.js';

/** A box to walk to, and the least that is still to pay from there. */
interface Target {
  readonly box: Box;
  readonly onward: number;
}

/** A cost that no way from `x`, `y` on the axes to a goal can beat, as an index knows it. */
export interface LandmarkBound {
  readonly unit: number;
  /** That cost in whole units, which the engine can return without allocating. */
  unitsAt(x: number, y: number): number;
}

/**
 * The default heuristic: the cost to the nearest goal over open ground of the cheapest kind, by any
 * links and round any seams. It never overestimates, and without a floor it is consistent.
 */
export class Heuristic {
  readonly distance: OctileDistance;
  /** Set by an index. It is rounded down, so a search must be ready to open a node again. */
  floor: LandmarkBound | undefined = undefined;
  private readonly goalX: number = 0;
  private readonly goalY: number = 0;
  /** Least `onward` first, unless one cell is the only place to make for. Empty if there is nothing to go by. */
  private readonly targets: Target[] | undefined;

  constructor(
    lattice: Lattice,
    distance: OctileDistance,
    goals: Goals,
    hubs: LinkClusters | undefined,
  ) {
    this.distance = distance;
    this.targets = undefined;
    if (goals.only !== NONE && lattice.wrapOffsets.length === 1 && hubs === undefined) {
      const { x, y } = lattice.axesOf(goals.only);
      this.goalX = x;
      this.goalY = y;
    } else if (goals.within === Infinity) this.targets = [];
    else {
      const targets = withImages(lattice, goalTargets(distance, goals));
      this.targets = hubs
        ? targets.concat(withImages(lattice, hubTargets(distance, hubs, targets)))
        : targets;
    }
  }

  /** A cost that no way from `x`, `y` on the axes to a goal can beat. */
  at(x: number, y: number): number {
    const estimate = this.overOpenGround(x, y);
    return this.floor === undefined ? estimate : raised(estimate, this.floor, x, y);
  }

  /** The same without the floor. It also holds at a wall, and changes little from cell to cell. */
  overOpenGround(x: number, y: number): number {
    return this.targets === undefined
      ? this.distance.span(x - this.goalX, y - this.goalY)
      : this.toNearest(x, y);
  }

  /** Whether a cell with this estimate could be a goal. Rounding may leave a goal's above 0. */
  allowsGoal(estimate: number): boolean {
    return estimate < this.distance.step / 2;
  }

  private toNearest(x: number, y: number): number {
    const targets = this.targets!;
    let least = Infinity;
    for (let index = 0; index < targets.length && targets[index].onward < least; index++) {
      const { box, onward } = targets[index];
      least = Math.min(least, onward + this.distance.toBox(box, x, y));
    }
    return least > 0 && least < Infinity ? least : 0;
  }
}

function raised(estimate: number, floor: LandmarkBound, x: number, y: number): number {
  return Math.max(estimate, floor.unit * floor.unitsAt(x, y));
}

function goalTargets(distance: OctileDistance, goals: Goals): Target[] {
  const { within } = goals;
  return goals
    .cover()
    .map((box) =>
      distance.hasDiagonals
        ? { box: widened(box, within), onward: 0 }
        : { box, onward: 0 - within * distance.step },
    );
}

/** The hubs from which a link may beat walking, cheapest first. */
function hubTargets(distance: OctileDistance, hubs: LinkClusters, goals: Target[]): Target[] {
  const walkFrom = (hub: Box): number => {
    let least = Infinity;
    for (const { box, onward } of goals)
      least = Math.min(least, onward + distance.betweenBoxes(hub, box));
    return Math.max(least, 0);
  };
  const onwardCosts = hubs.costsOnward(distance, walkFrom);
  const targets: Target[] = [];
  hubs.boxes.forEach((box, hub) => {
    const diameter = distance.span(box.right - box.left, box.bottom - box.top);
    if (onwardCosts[hub] < walkFrom(box) + diameter)
      targets.push({ box, onward: onwardCosts[hub] });
  });
  return targets.toSorted((one, other) => one.onward - other.onward);
}

function withImages(lattice: Lattice, targets: Target[]): Target[] {
  return lattice.wrapOffsets.length > 1
    ? targets.flatMap((target) => imagesOf(lattice, target))
    : targets;
}

/** A target, and where it seems to be from over each seam. */
function imagesOf(lattice: Lattice, { box, onward }: Target): Target[] {
  // On squares, an image beyond the nearer side is farther from every cell than the target is.
  const isUseful = ({ x, y }: Point): boolean =>
    !lattice.isSquare ||
    lattice.isStacked ||
    (x * (box.left + box.right - lattice.width + 1) <= 0 &&
      y * (box.top + box.bottom - lattice.height + 1) <= 0);
  return lattice.wrapOffsets
    .filter(isUseful)
    .map(({ x, y }) => ({ box: shifted(box, x, y), onward }));
}
