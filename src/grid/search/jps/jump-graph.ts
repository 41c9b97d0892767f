import type { Box } from '../../map/box.js';
import { NO_DIRECTION, opposite } from '../../map/directions.js';
import type { Movement } from '../../movement/movement.js';
import { IRREGULAR, LINKED, siteIn } from '../../movement/move-masks.js';
import { ExpansionPolicy } from '../../query/expansion-policy.js';
import { EditStamps } from './edit-stamps.js';
import { successorsAt } from './irregular.js';
import { JumpLists } from './jump-lists.js';
import { JumpNodes } from './jump-nodes.js';
import { packedOverlap } from './packed-boxes.js';
import { NO_ZONES, Scanner, STOPS } from './scanner.js';

// The room for scan lines, nodes and lists, in numbers of four bytes. It holds a noisy map, with a
// node on every other cell, to 32 bytes a cell in all. Other maps need far less.
const ROOM_PER_CELL = 4.6;
const SPARE_ROOM = 32_768;
/** A node also takes room in a search's memory, and arrays have room to grow. */
const NODE_ROOM = 10.5;

/** A list's tag has room for twice this many edits. */
const MOST_EDITS = 2 ** 24;

/** Added to the key of a list if a link or a seam leads from its node, so that `findClear` misses it. */
const WITH_PORTAL = 32;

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
      Math.floor(room - this.scanner.straights.size - NODE_ROOM * this.nodes.count),
    );
    this.barePolicy = new ExpansionPolicy(movement);
  }

  /** Whether edits and queries have left so much waste that a new graph pays. */
  get needsRebuild(): boolean {
    const waste = this.lists.waste + NODE_ROOM * this.strayNodes;
    return waste > SPARE_ROOM + this.movement.lattice.cellCount;
  }

  /** Follows a change to a position. Returns false if the graph is then too old to be used. */
  follow(position: number): boolean {
    this.stamps.stamp(position);
    this.scanner.straights.follow(position);
    return this.stamps.now < MOST_EDITS;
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

  /** The jumps from `node` after a way there, as an origin has it, on the map as it is. */
  listAt(node: number, way: number): number {
    const { lists } = this;
    const key = this.keyOf(node, way);
    const kept = lists.find(node, key);
    if (kept !== 0 && lists.holds(kept)) return kept;
    const draft = this.scanAt(node, way, this.barePolicy, NO_ZONES, true);
    lists.setBox(draft, this.scanner.extent);
    lists.keep(draft, node, key, kept);
    return draft;
  }

  /**
   * Whether the scan from a node passes any of some packed boxes round recent edits. The scans from
   * before and after those edits are the same up to the first of them, so the box of either tells.
   */
  scanPasses(node: number, way: number, corners: readonly number[]): boolean {
    const { lists } = this;
    return lists.overlaps(
      lists.find(node, this.keyOf(node, way)) || this.listAt(node, way),
      corners,
    );
  }

  /** Whether a jump between two nodes may pass any of some packed boxes. */
  jumpPasses(from: number, to: number, corners: readonly number[]): boolean {
    const { nodes } = this;
    const { packer } = this.stamps;
    const [x, y, endX, endY] = [nodes.xOf(from), nodes.yOf(from), nodes.xOf(to), nodes.yOf(to)];
    const first = packer.cornerAt(Math.min(x, endX), Math.min(y, endY));
    const last = packer.cornerAt(Math.max(x, endX), Math.max(y, endY));
    for (let at = 0; at < corners.length; at += 2) {
      if (packedOverlap(first, last, corners[at], corners[at + 1])) return true;
    }
    return false;
  }

  /**
   * A draft of the jumps from `node`, for a query whose steps differ from the map's only within its
   * zones. `way` is as an origin has it.
   */
  scanAt(
    node: number,
    way: number,
    policy: ExpansionPolicy,
    zones: readonly Box[],
    measures = false,
  ): number {
    const { movement, scanner, nodes } = this;
    const { masks, ordering, lattice } = movement;
    const cell = nodes.cellOf(node);
    const mask = masks[cell];
    const directions =
      mask & IRREGULAR || !policy.isBare || way >= NO_DIRECTION
        ? successorsAt(policy, cell, Math.min(way, NO_DIRECTION)) & ~lattice.seamsAt(siteIn(mask))
        : ordering.successors(way, mask, masks[movement.after(cell, opposite(way))]);
    scanner.scan(nodes.xOf(node), nodes.yOf(node), mask && directions, zones, measures);
    this.hasScanned = true;
    nodes.noteScan(node, measures ? scanner.extent : undefined);
    const { stopsEnd } = scanner;
    const { count } = nodes;
    const list = this.lists.draft((stopsEnd / 3) | 0);
    const { jumps } = this.lists;
    for (let stop = 0, at = list; stop < stopsEnd; stop += 3) {
      jumps[at++] = (nodes.at(STOPS[stop], STOPS[stop + 1]) << 3) | STOPS[stop + 2];
    }
    if (zones !== NO_ZONES) this.strayNodes += nodes.count - count;
    return list;
  }

  private keyOf(node: number, way: number): number {
    const { masks, lattice } = this.movement;
    const mask = masks[this.nodes.cellOf(node)];
    const hasPortal = ((mask & LINKED) | lattice.seamsAt(siteIn(mask))) !== 0;
    return Math.min(way, NO_DIRECTION) + (hasPortal ? WITH_PORTAL : 0);
  }
}
