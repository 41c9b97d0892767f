import type { Point } from '../../grid/map/lattice.js';

/**
 * What a unit is doing.
 *
 * - `'moving'`: it is on its way, or waits its turn.
 * - `'arrived'`: it stands at its goal, or in its place round it. A new unit has arrived.
 * - `'yielding'`: it had arrived, has stepped aside for another, and will go back.
 * - `'blocked'`: walls or other units keep it from its goal. It goes on by itself when it can.
 * - `'holding'`: it was told to hold, and makes way for nobody.
 */
export type UnitStatus = 'moving' | 'arrived' | 'yielding' | 'blocked' | 'holding';

/** What the units of a fleet and of a crowd have in common. These fields are kept current. */
export interface Unit<Finder = unknown> {
  /** Counts from 0, in the order in which units were added. */
  readonly id: number;
  readonly finder: Finder;
  readonly position: Point;
  /** Where it was last sent, or where the unit that it follows is; or else where it was stopped. */
  readonly goal: Point;
  readonly status: UnitStatus;
}

/** A unit as its owner sees it. */
export type Writable<Fields> = { -readonly [Name in keyof Fields]: Fields[Name] };
