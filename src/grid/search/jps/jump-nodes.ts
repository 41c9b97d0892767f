import { grown, roomFor } from '../../../search/arrays.js';
import { type Box, FAR } from '../../map/box.js';
import type { Movement } from '../../movement/movement.js';

// What is kept of each node: its place on the axes, and four slots for its lists of jumps.
const X = 0;
const Y = 1;
/** A list is in the slot of its key's low two bits, which most nodes have only one list for. */
const LISTS = 2;
const FIELDS = 6;

/** A reach of this many cells stands for any more. */
const ENDLESS = 255;

/** The cells at which scans have stopped, numbered from 1 as they are met. */
export class JumpNodes {
  readonly movement: Movement;
  /** One more than the last node. */
  count = 1;
  private fields: Int32Array = new Int32Array(64 * FIELDS);
  private reaches: Uint8Array = new Uint8Array(64);
  /** The node of each cell, or 0. */
  private readonly nodeAt: Int32Array;

  constructor(movement: Movement) {
    this.movement = movement;
    this.nodeAt = new Int32Array(movement.lattice.cellCount);
  }

  xOf(node: number): number {
    return this.fields[node * FIELDS + X];
  }

  yOf(node: number): number {
    return this.fields[node * FIELDS + Y];
  }

  /** The newest list in the slot of a key, or 0. */
  listOf(node: number, key: number): number {
    return this.fields[node * FIELDS + LISTS + (key & 3)];
  }

  setList(node: number, key: number, list: number): void {
    this.fields[node * FIELDS + LISTS + (key & 3)] = list;
  }

  /** No scan from a node has gone farther than this along either axis. */
  reachOf(node: number): number {
    return this.reaches[node] === ENDLESS ? FAR : this.reaches[node];
  }

  /** Notes a scan from a node that kept within a box, or that was not measured. */
  noteScan(node: number, box: Box | undefined): void {
    const x = this.xOf(node);
    const y = this.yOf(node);
    const reach = box
      ? Math.max(x - box.left, box.right - x, y - box.top, box.bottom - y)
      : ENDLESS;
    this.reaches[node] = Math.min(Math.max(reach, this.reaches[node]), ENDLESS);
  }

  dropLists(): void {
    for (let at = 0; at < this.fields.length; at += FIELDS)
      this.fields.fill(0, at + LISTS, at + FIELDS);
  }

  cellOf(node: number): number {
    return this.movement.lattice.cellOnAxes(this.xOf(node), this.yOf(node));
  }

  /** The node of a cell, or 0. */
  find(cell: number): number {
    return this.nodeAt[cell];
  }

  /** The node at `x`, `y` on the axes, which is made if there is none. */
  at(x: number, y: number): number {
    const cell = this.movement.lattice.cellOnAxes(x, y);
    return this.nodeAt[cell] || (this.nodeAt[cell] = this.add(x, y));
  }

  private add(x: number, y: number): number {
    const node = this.count++;
    if (node * FIELDS === this.fields.length) {
      this.fields = grown(this.fields, roomFor(node) * FIELDS);
      this.reaches = grown(this.reaches, roomFor(node));
    }
    this.fields[node * FIELDS + X] = x;
    this.fields[node * FIELDS + Y] = y;
    return node;
  }
}
