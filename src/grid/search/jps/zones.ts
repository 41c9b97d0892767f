import { type Box, holds, shifted, widened } from '../../map/box.js';
import type { Lattice } from '../../map/lattice.js';
import type { Goals } from '../../query/goals.js';
import type { JumpLists } from './jump-lists.js';
import type { BoxPacker } from './packed-boxes.js';
import { NO_ZONES } from './scanner.js';

/**
 * What holds for one query alone lies in *zones*: boxes round its goals, and round any cells whose
 * steps it changes. A node whose kept list passes near a zone is scanned afresh, with every cell of
 * the zone as a stop. A few goals need no zones: each node that passes near looks if the way is clear.
 */
export class Zones {
  readonly boxes: readonly Box[] = NO_ZONES;
  /** The goals that have no zone. */
  readonly goals: readonly number[];
  /** The boxes of those goals and then the zones, packed. */
  readonly corners: number[];

  constructor(lattice: Lattice, packer: BoxPacker, goals: Goals, changed: readonly Box[]) {
    this.goals = goals.areFew ? goals.cells : [];
    if (!goals.areFew || changed.length > 0) {
      const round = goals.areFew ? [] : goals.cover().map((box) => widened(box, goals.within));
      this.boxes = [...round, ...changed].flatMap((box) =>
        lattice.wrapOffsets.map(({ x, y }) => shifted(box, x, y)),
      );
    }
    const corners = (this.corners = Array<number>(2 * (this.goals.length + this.boxes.length)));
    let at = 0;
    for (const goal of this.goals) {
      const { x, y } = lattice.axesOf(goal);
      corners[at] = corners[at + 1] = packer.cornerAt(x, y);
      at += 2;
    }
    for (const { left, top, right, bottom } of this.boxes) {
      corners[at++] = packer.cornerAt(left, top);
      corners[at++] = packer.cornerAt(right, bottom);
    }
  }

  /** Whether a place on the axes lies in a zone. */
  hold(x: number, y: number): boolean {
    for (const box of this.boxes) if (holds(box, x, y)) return true;
    return false;
  }

  /** The zones that the scan of a list may have passed. */
  near(lists: JumpLists, list: number): readonly Box[] {
    const { boxes, goals, corners } = this;
    let near = NO_ZONES;
    for (let zone = 0; zone < boxes.length; zone++) {
      if (lists.overlapsAt(list, corners, 2 * (goals.length + zone))) near = [...near, boxes[zone]];
    }
    return near;
  }

  /** Whether the scan of a list may have passed one of `goals`. */
  isGoalNear(lists: JumpLists, list: number, goal: number): boolean {
    return lists.overlapsAt(list, this.corners, 2 * goal);
  }
}
