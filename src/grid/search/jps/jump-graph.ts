import { type Box, boxAt, FAR, widened } from '../../map/box.js';
import { NO_DIRECTION, opposite } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR, LINKED, siteIn } from '../../movement/move-masks.js';
import { ExpansionPolicy } from '../../query/expansion-policy.js';
import { EditStamps } from './edit-stamps.js';
import { JumpLists } from './jump-lists.js';
import { JumpNodes } from './jump-nodes.js';
import { NO_ZONES, Scanner } from './scanner.js';
import { turnsAt } from './turns.js';

// The room for scan lines, nodes and lists, in numbers of four bytes. It holds a noisy map, with a
// node on every other cell, to 32 bytes a cell in all. Other maps need far less.
const ROOM_PER_CELL = 4.6;
const SPARE_ROOM = 32_768;
/** A node also takes room in a search's memory, and arrays have room to grow. */
const NODE_ROOM = 7.5;

/** The box of a node from which a link or a seam leads anywhere. */
const EVERYWHERE = /* @__PURE__ */ widened(boxAt(0, 0), FAR);

/** The node that a jump leads to. */
export function nodeIn(jump: number): number {
  return jump >> 3;
}

/** The direction in which a jump arrives. */
export function directionIn(jump: number): number {
  return jump & 7;
}

/**
 * The cells at which scans stop, as nodes, and for each way of arriving at one, the list of the
 * jumps that follow (Harabor, Uras, Stuckey and Koenig, 2019). Lists are found on first use and kept
 * until an edit comes near. What is kept is exactly what scanning would find again, so it never
 * changes which path comes back. A list lasts only until the next is asked for.
 */
export class JumpGraph {
  readonly movement: Movement;
  readonly nodes: JumpNodes;
  readonly lists: JumpLists;
  /** Set by each scan, for those who watch the clock. */
  hasScanned = false;
  readonly scanner: Scanner;
  readonly stamps: EditStamps;
  private readonly barePolicy: ExpansionPolicy;
  /** How many nodes were made for one query, and are unlikely to serve another. */
  private strayNodes = 0;

  /** A graph made from a `former` one starts with no nodes. Both then follow the same edits. */
  constructor(movement: Movement, former?: JumpGraph) {
    const room = SPARE_ROOM + ROOM_PER_CELL * movement.lattice.cellCount;
    this.movement = movement;
    this.scanner = former?.scanner ?? new Scanner(movement);
    this.stamps = former?.stamps ?? new EditStamps(movement.lattice);
    this.nodes = new JumpNodes(movement);
    this.lists = new JumpLists(this.nodes, this.stamps, () =>
      Math.floor(room - this.scanner.runs.size - NODE_ROOM * this.nodes.count),
    );
    this.barePolicy = new ExpansionPolicy(movement);
  }

  /** Whether edits and queries have left so much waste that a new graph pays. */
  get needsRebuild(): boolean {
    const waste = this.lists.waste + NODE_ROOM * this.strayNodes;
    return waste > SPARE_ROOM + this.movement.lattice.cellCount;
  }

  /** Follows a change to a position. */
  follow(position: number): void {
    this.stamps.stamp(position);
    this.scanner.runs.follow(position);
  }

  /** The node of a cell, which is made if there is none. */
  nodeOf(cell: number): number {
    const { nodes } = this;
    const { x, y } = this.movement.lattice.axesOf(cell);
    const { count } = nodes;
    const node = nodes.at(x, y);
    this.strayNodes += nodes.count - count;
    return node;
  }

  /** The jumps from `node` after this arrival, on the map as it is. */
  listAt(node: number, arrival: number): number {
    const { lists } = this;
    const kept = lists.find(node, arrival);
    if (kept !== 0 && lists.holds(kept)) return kept;
    return lists.keep(this.scanAt(node, arrival, this.barePolicy, NO_ZONES), node, arrival, kept);
  }

  /** The jumps from a start, which are not worth keeping. */
  scanBareAt(node: number): number {
    return this.scanAt(node, NO_DIRECTION, this.barePolicy, NO_ZONES);
  }

  /** The jumps from `node` for a query whose steps differ from the map's only within its zones. */
  scanAt(node: number, arrival: number, policy: ExpansionPolicy, zones: readonly Box[]): number {
    const { movement, scanner, nodes } = this;
    const { masks, ordering, lattice } = movement;
    const x = nodes.xOf(node);
    const y = nodes.yOf(node);
    const cell = lattice.cellOnAxes(x, y);
    const mask = masks[cell];
    const directions =
      mask & IRREGULAR || !policy.isBare || arrival === NO_DIRECTION
        ? turnsAt(policy, cell, arrival) & ~lattice.seamsAt(siteIn(mask))
        : ordering.successors(arrival, mask, masks[movement.after(cell, opposite(arrival))]);
    scanner.scan(x, y, cell, mask === 0 ? 0 : directions, zones);
    this.hasScanned = true;

    const { stops, stopsEnd } = scanner;
    const { count } = nodes;
    const hasPortal = mask & LINKED || lattice.seamsAt(siteIn(mask));
    const list = this.lists.draft((stopsEnd / 3) | 0, hasPortal ? EVERYWHERE : scanner.extent);
    const { jumps } = this.lists;
    for (let stop = 0, at = list; stop < stopsEnd; stop += 3) {
      jumps[at++] = (nodes.at(stops[stop], stops[stop + 1]) << 3) | stops[stop + 2];
    }
    if (zones !== NO_ZONES) this.strayNodes += nodes.count - count;
    return list;
  }
}
