/** What an edit changed for one kind of unit. */
export class Change {
  /** The positions whose cost, edges or links changed. Only move masks within a step of them differ. */
  positions: number[];
  /** The positions that opened, or gained a step or a link. */
  readonly joined: number[] = [];
  /** The positions that closed, and those at either end of a step or a link that is gone. */
  readonly parted: number[] = [];
  hasNewMasks = false;

  constructor(positions: number[]) {
    this.positions = positions;
  }
}
