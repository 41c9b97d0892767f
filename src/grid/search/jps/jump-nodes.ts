import { grown, roomFor } from '../../../search/arrays.js';
import type { Movement } from '../../movement/movement.js';

// What is kept of each node: its place on the axes, and the newest of its lists of jumps, or 0.
const X = 0;
const Y = 1;
const LIST = 2;
const FIELDS = 3;

/** The cells at which scans have stopped, numbered from 1 as they are met. */
export class JumpNodes {
  readonly movement: Movement;
  /** One more than the last node. */
  count = 1;
  private fields: Int32Array = new Int32Array(64 * FIELDS);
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

  listOf(node: number): number {
    return this.fields[node * FIELDS + LIST];
  }

  setList(node: number, list: number): void {
    this.fields[node * FIELDS + LIST] = list;
  }

  cellOf(node: number): number {
    return this.movement.lattice.cellOnAxes(this.xOf(node), this.yOf(node));
  }

  /** The node at `x`, `y` on the axes, which is made if there is none. */
  at(x: number, y: number): number {
    const cell = this.movement.lattice.cellOnAxes(x, y);
    return this.nodeAt[cell] || (this.nodeAt[cell] = this.add(x, y));
  }

  private add(x: number, y: number): number {
    const node = this.count++;
    if (node * FIELDS === this.fields.length)
      this.fields = grown(this.fields, roomFor(node) * FIELDS);
    this.fields[node * FIELDS + X] = x;
    this.fields[node * FIELDS + Y] = y;
    return node;
  }
}
