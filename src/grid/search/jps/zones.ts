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
  /** The box of each goal that has no zone. */
  readonly goals: readonly Box[];
  /** The boxes of those goals and then the zones, packed. There is at least one. */
  readonly corners: number[] = [];

  constructor(lattice: Lattice, packer: BoxPacker, goals: Goals, changed: readonly Box[]) {
    this.goals = goals.areFew ? goals.cover() : NO_ZONES;
    if (!goals.areFew || changed.length > 0) {
      const round = goals.areFew ? [] : goals.cover().map((box) => widened(box, goals.within));
      this.boxes = [...round, ...changed].flatMap((box) =>
        lattice.wrapOffsets.map(({ x, y }) => shifted(box, x, y)),
      );
    }
    for (const box of this.goals) packer.add(box, this.corners);
    for (const box of this.boxes) packer.add(box, this.corners);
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
