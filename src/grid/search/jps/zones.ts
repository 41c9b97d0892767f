import { type Box, overlap, shifted, widened } from '../../map/box.js';
import type { Lattice } from '../../map/lattice.js';
import type { Goals } from '../../query/goals.js';
import { NO_ZONES } from './scanner.js';
import type { BoxPacker } from './packed-boxes.js';

/**
 * What holds for one query alone lies in *zones*: boxes round its goals, and round any cells whose
 * steps it changes. A node whose kept list passes near a zone is scanned afresh, with every cell of
 * the zone as a stop. A few goals need no zones: each node that passes near looks if the way is clear.
 */
export class Zones {
  readonly boxes: readonly Box[] = NO_ZONES;
  /** The box of each goal that has no zone. */
  readonly goals: readonly Box[];
  /** All those boxes, packed. */
  readonly corners: number[] = [];

  constructor(lattice: Lattice, packer: BoxPacker, goals: Goals, changed: readonly Box[]) {
    this.goals = goals.areFew ? goals.cover() : NO_ZONES;
    if (!goals.areFew || changed.length > 0) {
      const round = goals.areFew ? [] : goals.cover().map((box) => widened(box, goals.within));
      this.boxes = [...round, ...changed].flatMap((box) =>
        lattice.wrapOffsets.map(({ x, y }) => shifted(box, x, y)),
      );
    }
    for (const box of this.boxes.length > 0 ? this.goals.concat(this.boxes) : this.goals)
      this.corners.push(packer.cornerAt(box.left, box.top), packer.cornerAt(box.right, box.bottom));
  }

  /** The zones that share a cell with `box`. */
  meeting(box: Box): readonly Box[] {
    const { boxes } = this;
    for (let index = 0; index < boxes.length; index++) {
      if (overlap(boxes[index], box)) return boxes.filter((zone) => overlap(zone, box));
    }
    return NO_ZONES;
  }
}
