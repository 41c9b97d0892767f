/** A lower bound on some cost, for each node. */
export interface LowerBound {
  at(node: number): number;
}

/** A lower bound on the cost between any node and the nearest of some ends. */
export interface Bound extends LowerBound {
  /** Forgets every end. */
  clear(): void;
  /** Adds an end, at which `cost` more is to pay. */
  addEnd(node: number, cost: number): void;
}

/** The bounds for one query. */
interface Bounds {
  readonly fromStart: Bound;
  readonly toGoal: Bound;
}

/** An arc that costs less than a bound allows for, as a tunnel or a teleporter may. */
export interface Portal {
  readonly tail: number;
  readonly head: number;
  readonly weight: number;
}

/**
 * Sets the ends of both bounds. A portal that helps becomes one more end, with the cost through
 * it, so the bounds hold with the portals too, and lose nothing away from them.
 */
export function aim(
  { fromStart, toGoal }: Bounds,
  start: number,
  goals: readonly number[],
  portals: readonly Portal[] = [],
): void {
  fromStart.clear();
  fromStart.addEnd(start, 0);
  toGoal.clear();
  for (const goal of goals) toGoal.addEnd(goal, 0);
  // One portal may lead to another, so this goes round as Bellman-Ford does.
  for (let hasFallen = portals.length > 0; hasFallen;) {
    hasFallen = false;
    for (const { tail, head, weight } of portals) {
      if (lower(fromStart, head, fromStart.at(tail) + weight)) hasFallen = true;
      if (lower(toGoal, tail, toGoal.at(head) + weight)) hasFallen = true;
    }
  }
}

function lower(bound: Bound, node: number, cost: number): boolean {
  if (cost >= bound.at(node)) return false;
  bound.addEnd(node, cost);
  return true;
}
