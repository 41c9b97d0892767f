/** The cost of the link to, or from, each cell that has one with a given cell. */
export type LinkCosts = ReadonlyMap<number, number>;

/** One direction of a link, by cell numbers. */
export interface CellLink {
  from: number;
  to: number;
  cost: number;
}

/** The links of a cell that has none. */
export const NO_LINKS: LinkCosts = new Map();

/** The links at one end of each: those out of each cell, or those into it. */
class Ends {
  /** The cells whose links have changed since they were read. Those of the others may be shared. */
  private readonly changed = new Set<number>();

  constructor(readonly byCell = new Map<number, Map<number, number>>()) {}

  /** The links are sorted by cell, so that the order in which they were made breaks no tie. */
  at(cell: number): LinkCosts {
    const costs = this.byCell.get(cell) ?? NO_LINKS;
    if (!this.changed.delete(cell) || costs.size < 2) return costs;
    const sorted = new Map([...costs].toSorted(([one], [other]) => one - other));
    this.byCell.set(cell, sorted);
    return sorted;
  }

  set(cell: number, other: number, cost: number): void {
    const known = this.byCell.get(cell);
    const costs = known && this.changed.has(cell) ? known : new Map(known);
    this.changed.add(cell);
    if (cost < Infinity) costs.set(other, cost);
    else costs.delete(other);
    if (costs.size > 0) this.byCell.set(cell, costs);
    else {
      this.byCell.delete(cell);
      this.changed.delete(cell);
    }
  }

  copy(): Ends {
    for (const cell of this.changed) this.at(cell);
    return new Ends(new Map(this.byCell));
  }
}

/** The links of a map. Each direction of a link has its own cost. */
export class Links {
  /** How many links have none in the opposite direction. */
  oneWayCount = 0;
  /** How many there are, counting each direction. */
  count = 0;
  private outgoing = new Ends();
  private incoming = new Ends();

  get isEmpty(): boolean {
    return this.outgoing.byCell.size === 0;
  }

  /** The cells that a link leads to or from. Some are there twice. */
  get ends(): number[] {
    return [...this.outgoing.byCell.keys(), ...this.incoming.byCell.keys()];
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
    const links: CellLink[] = [];
    for (const from of Int32Array.from(this.outgoing.byCell.keys()).toSorted())
      for (const [to, cost] of this.at(from)) links.push({ from, to, cost });
    return links;
  }

  /** A copy that later changes to either leave alone. */
  copy(): Links {
    const copy: Links = Object.assign(new Links(), this);
    copy.outgoing = this.outgoing.copy();
    copy.incoming = this.incoming.copy();
    return copy;
  }
}
