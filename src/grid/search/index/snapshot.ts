import { EVERY_WAY, lowestBit } from '../../map/directions.js';
import type { CellLink } from '../../map/links.js';
import type { Movement } from '../../movement/movement.js';

/** The steps and links of a map when it was prepared. It is plain data that nothing writes to. */
export interface Snapshot {
  readonly masks: Uint16Array;
  /** The ground of each position, or just one if all cost the same. */
  readonly grounds: Float64Array;
  /** The cost of each link that could be taken, under the key `from to`. */
  readonly links: Record<string, number | undefined>;
  /** Whether each way cost the same in both directions. */
  readonly isSymmetric: boolean;
}

/** A copy of what a movement is now. */
export function snapshotOf(movement: Movement): Snapshot {
  const { masks, costs, isEven, isTwoWay, prices } = movement;
  const links: Snapshot['links'] = {};
  const open = openLinks(movement);
  for (const { from, to, cost } of open) links[`${from} ${to}`] = cost;
  return {
    masks: masks.slice(),
    grounds: isEven
      ? Float64Array.of(prices.cheapest)
      : new Float64Array(masks.length).map((_, position) => costs.at(position)),
    links,
    isSymmetric:
      isEven && isTwoWay && open.every(({ from, to, cost }) => links[`${to} ${from}`] === cost),
  };
}

/** The links whose ends are both open. */
export function openLinks({ links, masks }: Movement): CellLink[] {
  return links?.list().filter(({ from, to }) => masks[from] && masks[to]) ?? [];
}

/** What it cost to enter a position that was open. */
export function groundAt({ grounds }: Snapshot, position: number): number {
  return grounds[grounds.length > 1 ? position : 0];
}

/** The *decreased edges* out of a position: the steps and links that are new, or cheaper than they were. */
export function decreasedEdgesFrom(
  snapshot: Snapshot,
  movement: Movement,
  from: number,
): CellLink[] {
  const decreased: CellLink[] = [];
  const mask = movement.masks[from];
  const added = mask & ~snapshot.masks[from];
  for (let left = mask & EVERY_WAY; left !== 0; left &= left - 1) {
    const direction = lowestBit(left);
    const to = movement.after(from, direction);
    if ((added >> direction) & 1 || movement.costs.at(to) < groundAt(snapshot, to)) {
      decreased.push({ from, to, cost: movement.stepCost(to, direction) });
    }
  }
  for (const [to, cost] of movement.linksAt(from)) {
    const formerCost = snapshot.links[`${from} ${to}`] ?? Infinity;
    if (mask && movement.isOpen(to) && cost < formerCost) decreased.push({ from, to, cost });
  }
  return decreased;
}
