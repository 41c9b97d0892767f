import { grown } from '../search/arrays.js';
import { refuse, show, WendwayError } from '../search/errors.js';

/** What a caller calls a node. `1` and `'1'` are different nodes. */
export type NodeName = number | string;

/** The most nodes that a graph can have. */
export const MAX_NODES = 2 ** 24;

const A_NAME = 'a string or a finite number';

/** Whole-number names go in a table, far faster than a `Map`, while it stays this dense. */
const TABLE_SLOTS_PER_NODE = 16;

/** Numbers nodes from 0, in order of first mention. */
export class NodeNames<Node extends NodeName> {
  readonly list: Node[] = [];
  /** Each id plus 1, by name, so that 0 means none. */
  private table = new Int32Array(16);
  private readonly others = new Map<Node, number>();

  /** `expectedCount` is a guess at how many nodes there will be. It affects only speed. */
  constructor(private readonly expectedCount: number = 2 ** 18) {}

  /** The id of `node`, or -1 if it has none. */
  find(node: Node): number {
    const slot = isWholeBelow(node, this.table.length) ? this.table[node] : 0;
    return slot > 0 ? slot - 1 : (this.others.get(node) ?? -1);
  }

  /** The id of `node`. Throws if it has none. */
  idOf(node: Node): number {
    const id = this.find(node);
    if (id >= 0) return id;
    if (typeof node !== 'string' && typeof node !== 'number') refuse('A node', A_NAME, node);
    const twin = (typeof node === 'string' ? Number(node) : String(node)) as Node;
    const hasTwin = String(twin) === String(node) && this.find(twin) >= 0;
    const hint = hasTwin ? `; it has ${show(twin)}, which is a different name` : '';
    throw new WendwayError(`The graph has no node ${show(node)}${hint}`);
  }

  /** The id of `node`, which is given one if it is new. */
  add(node: Node): number {
    const known = this.find(node);
    if (known >= 0) return known;
    if (typeof node !== 'string' && !Number.isFinite(node)) refuse('A node', A_NAME, node);
    const id = this.list.length;
    if (id === MAX_NODES) throw new WendwayError(`A graph can have at most ${MAX_NODES} nodes`);
    this.list.push(node);
    if (isWholeBelow(node, TABLE_SLOTS_PER_NODE * Math.max(id, this.expectedCount))) {
      if (node >= this.table.length) this.table = grown(this.table, 2 * node + 1);
      this.table[node] = id + 1;
    } else {
      this.others.set(node, id);
    }
    return id;
  }

  namesOf(ids: ArrayLike<number>): Node[] {
    const { list } = this;
    const { length } = ids;
    // oxlint-disable-next-line unicorn/no-new-array -- sized once, it fills several times faster
    const names = new Array<Node>(length);
    for (let index = 0; index < length; index++) names[index] = list[ids[index]];
    return names;
  }
}

function isWholeBelow(node: NodeName, limit: number): node is number {
  return typeof node === 'number' && node >>> 0 === node && node < limit;
}
