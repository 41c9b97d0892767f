import { MinHeap } from '../../../search/min-heap.js';
import { type Contracted, DIRECT, type ViaArcs } from '../hierarchy.js';
import { ARC_BYTES, ArcWriter, makeSides } from './arc-writer.js';
import { ARC, type Row, ShortcutFinder } from './shortcuts.js';

/** A node with more ways through it than this is too costly to contract. */
const MOST_PAIRS = 500 * 500;
/** A node's shortcuts are estimated from at most this many of its arcs in. */
const SAMPLED_ARCS = 8;
/** How many levels it is worth to add one arc fewer for each that is removed. */
const GROWTH_WEIGHT = 2.5;
/**
 * On roads and grids, the arcs among the nodes that are left only dwindle. Where they outgrow
 * the graph's own arcs by this factor, as in a random graph, they go on to grow without bound.
 */
const MOST_GROWTH = 1.05;
/** So few nodes can be finished however tangled they are. */
const SMALL_CORE = 1000;

const TOO_LARGE = 'An index would take too much memory';
const TOO_TANGLED = 'There are too many ways between places for an index to pay';

/** Takes an arc, whose weight must not be negative. */
export type AddArc = (tail: number, head: number, weight: number) => void;

/** A graph to index, and the limits on doing so. */
export interface IndexPlan {
  nodeCount: number;
  /** Whether every arc has a twin the other way, which halves the time and the memory. */
  isSymmetric: boolean;
  /** Calls `add` for each arc. */
  listArcs: (add: AddArc) => void;
  /** The most that the index may take. */
  maxBytes: number;
  /** How many numbers contraction may read, about a nanosecond each. */
  maxWork: number;
  /** Called now and then with the share of the work that is done, which stays below 1. */
  onProgress: (done: number) => void;
}

/**
 * Removes nodes one by one, least important first, adding shortcuts that keep every cost among
 * the rest (Geisberger, Sanders, Schultes and Vetter, 2012). Gives up, and says why, if the
 * arcs would take more than `arcBytes`, or the work would pass the plan's limit.
 */
export function contract(plan: IndexPlan, arcBytes: number): Contracted | string {
  const { nodeCount, isSymmetric, maxWork } = plan;
  const sides = makeSides(isSymmetric, () => Array.from({ length: nodeCount }, (): Row => []));
  const [outward, inward] = sides;
  const finder = new ShortcutFinder(sides);
  let arcCount = 0;
  const isOverLimit = (): boolean => finder.work > maxWork || arcCount * ARC_BYTES > arcBytes;

  /** Where `row` has its arc to `head`, or else its end. */
  const find = (row: Row, head: number): number => {
    let arc = 0;
    while (arc < row.length && row[arc] !== head) arc += ARC;
    finder.work += arc;
    return arc;
  };
  const put = (row: Row, head: number, weight: number, via: number): void => {
    const arc = find(row, head);
    // An arc is listed at both its ends until one of them is contracted.
    if (arc === row.length) arcCount += 0.5;
    else if (row[arc + 1] <= weight) return;
    row[arc] = head;
    row[arc + 1] = weight;
    row[arc + 2] = via;
  };
  const connect = (tail: number, head: number, weight: number, via = DIRECT): void => {
    if (tail === head || weight === Infinity || isOverLimit()) return;
    put(outward[tail], head, weight, via);
    put(inward[head], tail, weight, via);
  };

  // Low for a node whose removal adds few arcs for those it takes away, in a part of the graph
  // that has been contracted little.
  const levels = new Int32Array(nodeCount);
  const importance = (node: number): number => {
    const arcsIn = inward[node].length / ARC;
    const arcsOut = outward[node].length / ARC;
    if (arcsIn * arcsOut > MOST_PAIRS || isOverLimit()) return Infinity;
    const stride = 1 + Math.floor(arcsIn / SAMPLED_ARCS);
    const added = (finder.find(node, true, stride).length / ARC) * stride;
    return levels[node] + (GROWTH_WEIGHT * added) / (arcsOut + (isSymmetric ? 0 : arcsIn) || 1);
  };

  const queue = new MinHeap();
  plan.listArcs(connect);
  for (let node = 0; node < nodeCount; node++) queue.push(node, importance(node));

  const nodeAt = new Int32Array(nodeCount);
  const rankOf = new Int32Array(nodeCount);
  const mostArcsLeft = arcCount * MOST_GROWTH;
  let finishedArcs = 0;
  while (queue.size > 0) {
    const node = queue.pop();
    // Importance is brought up to date only when a node's turn seems to have come.
    const key = importance(node);
    if (key > queue.lowestKey && !isOverLimit()) {
      queue.push(node, key);
      continue;
    }
    if (key === Infinity) return arcCount * ARC_BYTES > arcBytes ? TOO_LARGE : TOO_TANGLED;
    if (arcCount - finishedArcs > mostArcsLeft && queue.size > SMALL_CORE) return TOO_TANGLED;
    const shortcuts = finder.find(node, false);
    for (let at = 0; at < shortcuts.length; at += ARC) {
      connect(shortcuts[at] | 0, shortcuts[at + 1] | 0, shortcuts[at + 2], node);
    }
    // The neighbours forget the node, which keeps its own rows.
    makeSides(isSymmetric, (side) => {
      const row = sides[side][node];
      finishedArcs += row.length / ARC;
      for (let arc = 0; arc < row.length; arc += ARC) {
        const neighbor = row[arc] | 0;
        const back = sides[1 - side][neighbor];
        const place = find(back, node);
        for (let part = ARC - 1; part >= 0; part--) {
          back[place + part] = back[back.length - 1];
          back.pop();
        }
        levels[neighbor] = Math.max(levels[neighbor], levels[node] + 1);
      }
    });
    nodeAt[(rankOf[node] = queue.size)] = node;
    if (queue.size % 1024 === 0) plan.onProgress(0.7 * (1 - queue.size / nodeCount) ** 3);
  }

  const upward = makeSides(isSymmetric, (side) => arcsByRank(sides[side], nodeAt, rankOf));
  return { nodeAt, rankOf, upward };
}

function arcsByRank(rows: Row[], nodeAt: Int32Array, rankOf: Int32Array): ViaArcs {
  const arcs = new ArcWriter(nodeAt.length);
  nodeAt.forEach((node, rank) => {
    const row = rows[node];
    for (let arc = 0; arc < row.length; arc += ARC) {
      const via = row[arc + 2];
      arcs.add(rankOf[row[arc]], row[arc + 1], via === DIRECT ? DIRECT : rankOf[via]);
    }
    arcs.endRow(rank);
  });
  return arcs.finish(nodeAt.length);
}
