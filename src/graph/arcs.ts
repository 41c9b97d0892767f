/**
 * A graph of nodes numbered from 0, as compressed sparse rows: the arcs that leave `node` are
 * those from `first[node]` up to, but not including, `first[node + 1]`.
 */
export interface Arcs {
  /** One more item than there are nodes. */
  readonly first: Int32Array;
  /** The node that each arc leads to. */
  readonly heads: Int32Array;
  readonly weights: Float64Array;
}

/** Whether a query forbids the step from one node to the next. */
export type Barrier = (from: number, to: number) => boolean;

/** Arcs in any order, as many as there are tails. */
interface ArcList {
  readonly tails: Int32Array;
  readonly heads: Int32Array;
  readonly weights: Float64Array;
}

/**
 * Sorts a list of arcs into rows, keeping their order within each row. With `addsTwins`, each row
 * goes on with the arcs that enter its node, turned round.
 */
export function groupArcs(nodeCount: number, list: ArcList, addsTwins = false): Arcs {
  const count = list.tails.length;
  const twins = { tails: list.heads, heads: list.tails, weights: list.weights };
  const lists = addsTwins ? [twins, list] : [list];
  const first = new Int32Array(nodeCount + 1);
  const total = count * lists.length;
  const arcs = { first, heads: new Int32Array(total), weights: new Float64Array(total) };
  for (const { tails } of lists) for (let arc = 0; arc < count; arc++) first[tails[arc]]++;
  for (let node = 0; node < nodeCount; node++) first[node + 1] += first[node];
  // Each row fills from its end, which leaves `first` pointing at its start.
  for (const { tails, heads, weights } of lists) {
    for (let arc = count - 1; arc >= 0; arc--) {
      const place = --first[tails[arc]];
      arcs.heads[place] = heads[arc];
      arcs.weights[place] = weights[arc];
    }
  }
  return arcs;
}

/** The same graph with every arc turned round. */
export function reversed({ first, heads, weights }: Arcs): Arcs {
  const nodeCount = first.length - 1;
  const tails = new Int32Array(heads.length);
  for (let node = 0; node < nodeCount; node++) {
    for (let arc = first[node]; arc < first[node + 1]; arc++) tails[arc] = node;
  }
  return groupArcs(nodeCount, { tails: heads, heads: tails, weights });
}

/** The same graph with the barred steps closed. */
export function withoutBarred(arcs: Arcs, isBarred: Barrier | undefined): Arcs {
  if (!isBarred) return arcs;
  const { first, heads } = arcs;
  const weights = arcs.weights.slice();
  forEachArc(arcs, (tail, arc) => {
    if (isBarred(tail, heads[arc])) weights[arc] = Infinity;
  });
  return { first, heads, weights };
}

/** The weight of the lightest arc from `tail` to `head`, or `Infinity` if there is none. */
export function weightBetween({ first, heads, weights }: Arcs, tail: number, head: number): number {
  let lightest = Infinity;
  for (let arc = first[tail]; arc < first[tail + 1]; arc++) {
    if (heads[arc] === head && weights[arc] < lightest) lightest = weights[arc];
  }
  return lightest;
}

/** Calls `visit` for every arc, in order. */
export function forEachArc({ first }: Arcs, visit: (tail: number, arc: number) => void): void {
  for (let tail = 0; tail < first.length - 1; tail++) {
    for (let arc = first[tail]; arc < first[tail + 1]; arc++) visit(tail, arc);
  }
}
