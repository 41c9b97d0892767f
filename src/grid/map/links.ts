/** The cost of the link to, or from, each cell that has one with a given cell. */
export type LinkCosts = ReadonlyMap<number, number>;

/** One direction of a link, by cell numbers. */
export interface CellLink {
  from: number;
  to: number;
  cost: number;
}

const NO_LINKS: LinkCosts = new Map();

/** The links at one end of each: those out of each cell, or those into it. */
class Ends {
  readonly byCell = new Map<number, Map<number, number>>();
  private readonly unsorted = new Set<number>();

  /** The links are sorted by cell, so that the order in which they were made breaks no tie. */
  at(cell: number): LinkCosts {
    const costs = this.byCell.get(cell);
    if (costs === undefined) return NO_LINKS;
    if (!this.unsorted.delete(cell)) return costs;
    const sorted = new Map([...costs].toSorted(([one], [other]) => one - other));
    this.byCell.set(cell, sorted);
    return sorted;
  }

  set(cell: number, other: number, cost: number): void {
    const costs = this.byCell.get(cell) ?? new Map<number, number>();
    if (cost < Infinity) costs.set(other, cost);
    else costs.delete(other);
    if (costs.size > 1) this.unsorted.add(cell);
    if (costs.size > 0) this.byCell.set(cell, costs);
    else this.byCell.delete(cell);
  }
}

/** The links of a map. Each direction of a link has its own cost. */
export class Links {
  /** How many links have none in the opposite direction. */
  oneWayCount = 0;
  /** How many there are, counting each direction. */
  count = 0;
  private readonly outgoing = new Ends();
  private readonly incoming = new Ends();

  get isEmpty(): boolean {
    return this.outgoing.byCell.size === 0;
  }

  /** The links out of `cell`, or into it. */
  at(cell: number, inward = false): LinkCosts {
    return (inward ? this.incoming : this.outgoing).at(cell);
  }

  /** Whether a link leads to or from `cell`. */
  touches(cell: number): boolean {
    return this.outgoing.byCell.has(cell) || this.incoming.byCell.has(cell);
  }

  /** The cost of the link from one cell to the other; `Infinity` if there is none. */
  costOf(from: number, to: number): number {
    return this.outgoing.byCell.get(from)?.get(to) ?? Infinity;
  }

  /** Sets one direction of a link, or with `Infinity` removes it. Returns whether that changed it. */
  set(from: number, to: number, cost: number): boolean {
    const before = this.costOf(from, to);
    const added = Number(cost < Infinity) - Number(before < Infinity);
    this.count += added;
    this.oneWayCount += this.costOf(to, from) < Infinity ? -added : added;
    this.outgoing.set(from, to, cost);
    this.incoming.set(to, from, cost);
    return cost !== before;
  }

  /** Each direction of every link, in an order that does not depend on how they were made. */
  list(): CellLink[] {
    return [...this.outgoing.byCell.keys()]
      .toSorted((one, other) => one - other)
      .flatMap((from) => Array.from(this.at(from), ([to, cost]) => ({ from, to, cost })));
  }
}
