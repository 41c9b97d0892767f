import type { Moves } from '../fleet/moves.js';
import type { Distances } from './distances.js';

/** Units of one cell, each with a start and a goal of its own that a way joins. */
export interface Problem {
  readonly moves: Moves;
  readonly starts: Int32Array;
  readonly goals: Int32Array;
  readonly tables: readonly Distances[];
  /** Whether a ring of units may move at once. */
  readonly rotations: boolean;
}

/** The cell of a unit at each tick, up to its last arrival. */
export type Path = Int32Array;
