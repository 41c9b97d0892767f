import { grown, roomFor } from '../../../search/arrays.js';
import type { Box } from '../../map/box.js';
import type { EditStamps } from './edit-stamps.js';
import type { JumpNodes } from './jump-nodes.js';
import { packedOverlap } from './packed-boxes.js';

// Each list follows this header.
/** A list of the same node, whose key shares a slot with this one's. */
const NEXT_LIST = -5;
const END = -4;
/** `64 * time + key`, with the time at which the list was last known to hold. */
const TAG = -3;
/** The packed box round all that the list's scan passed. */
const FIRST_CORNER = -2;
const LAST_CORNER = -1;
const HEADER = 5;

/** Lists stop being kept at this share of their room, so that new nodes seldom crowd them out. */
const FULL = 0.85;

/** Copying more numbers than this would hold up a frame, so then lists get all their room at once. */
const LONGEST_COPY = 2 ** 18;

/**
 * Lists of jumps, each with a box round all that its scan passed. A list is known by the place of
 * its first jump. The newest is a *draft*, which the next overwrites unless it is kept.
 */
export class JumpLists {
  jumps: Int32Array = new Int32Array(256);
  /** How many numbers are spent on lists that others have replaced. */
  waste = 0;
  private keptEnd = 0;
  private readonly nodes: JumpNodes;
  private readonly stamps: EditStamps;
  /** How many numbers the lists may take. */
  private readonly room: () => number;

  constructor(nodes: JumpNodes, stamps: EditStamps, room: () => number) {
    this.nodes = nodes;
    this.stamps = stamps;
    this.room = room;
  }

  /** The place after the last jump of a list. */
  endOf(list: number): number {
    return this.jumps[list + END];
  }

  /** The list that is kept for a node and a key, which is below 64, or 0. An edit may have outdated it. */
  find(node: number, key: number): number {
    const { jumps } = this;
    let list = this.nodes.listOf(node, key);
    while (list !== 0 && (jumps[list + TAG] & 63) !== key) list = jumps[list + NEXT_LIST];
    return list;
  }

  /** As `find`, but 0 if an edit has come near the list, or it overlaps any of some packed boxes. */
  findClear(node: number, key: number, corners: readonly number[]): number {
    const list = this.find(node, key);
    return list !== 0 && !this.overlaps(list, corners) && this.holds(list) ? list : 0;
  }

  /** Whether the box of a list overlaps any of some packed boxes. */
  overlaps(list: number, corners: readonly number[]): boolean {
    for (let at = 0; at < corners.length; at += 2)
      if (this.overlapsAt(list, corners, at)) return true;
    return false;
  }

  /** Whether it overlaps the one whose corners begin at `at`. */
  overlapsAt(list: number, corners: readonly number[], at: number): boolean {
    const { jumps } = this;
    const first = jumps[list + FIRST_CORNER];
    return packedOverlap(first, jumps[list + LAST_CORNER], corners[at], corners[at + 1]);
  }

  /** Begins a draft. Its jumps are for the caller to write. */
  draft(length: number): number {
    const list = this.keptEnd + HEADER;
    if (list + length > this.jumps.length) this.grow(list + length);
    this.jumps[list + END] = list + length;
    return list;
  }

  /** Notes that the scan of a draft kept within a box. */
  setBox(draft: number, { left, top, right, bottom }: Box): void {
    this.jumps[draft + FIRST_CORNER] = this.stamps.packer.cornerAt(left, top);
    this.jumps[draft + LAST_CORNER] = this.stamps.packer.cornerAt(right, bottom);
  }

  /** Keeps the draft if there is room. It hides the `old` list, if that is not 0. */
  keep(draft: number, node: number, key: number, old: number): void {
    const { jumps, nodes } = this;
    if (old !== 0) this.waste += HEADER + this.endOf(old) - old;
    if (draft > FULL * this.room()) return;
    jumps[draft + NEXT_LIST] = nodes.listOf(node, key);
    jumps[draft + TAG] = (this.stamps.now << 6) | key;
    nodes.setList(node, key, draft);
    this.keptEnd = this.endOf(draft);
  }

  /** Drops all lists if they no longer have room. No search may be in the middle of one. */
  makeRoom(): void {
    if (this.keptEnd === 0 || this.jumps.length <= this.room()) return;
    this.nodes.dropLists();
    this.jumps = new Int32Array(256);
    this.keptEnd = 0;
  }

  /** Whether no edit has come near a kept list. */
  holds(list: number): boolean {
    return this.jumps[list + TAG] >> 6 === this.stamps.now || this.renew(list);
  }

  private renew(list: number): boolean {
    const { jumps, stamps } = this;
    const tag = jumps[list + TAG];
    if (stamps.hasEditSince(tag >> 6, jumps[list + FIRST_CORNER], jumps[list + LAST_CORNER])) {
      return false;
    }
    jumps[list + TAG] = (stamps.now << 6) | (tag & 63);
    return true;
  }

  private grow(length: number): void {
    const all = length > LONGEST_COPY ? Math.floor(FULL * this.room()) + LONGEST_COPY / 64 : 0;
    this.jumps = grown(this.jumps, all >= length ? all : roomFor(length));
  }
}
