/** What an edit changed for one kind of unit. */
export class Change {
  /** The positions that opened, or gained a step or a link. */
  readonly joined: number[] = [];
  /** The positions that closed, and those at either end of a step or a link that is gone. */
  readonly parted: number[] = [];
  hasNewMasks = false;

  /** `positions` are those whose cost, edges or links changed. Only masks within a step of them differ. */
  constructor(public positions: number[]) {}
}
