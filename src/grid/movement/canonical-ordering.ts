// Of the many equally short paths over even ground, a search needs only the canonical one
// (Sturtevant and Rabin, 2016). That path first *sweeps*, then *runs*, and sweeps again only where
// a wall has just ended beside it:
//
//     . . . . . B        A sweeps diagonally, then runs east. The run passes the end of the wall
//     . # # # / .        at J, which is a *jump point*: from there the path may sweep again.
//     . . - - J .
//     . / . . . .        With 4 neighbours, paths sweep up or down, and run left or right.
//     A . . . . .        On hexagons, every other direction is a sweep.

import {
  EVERY_WAY,
  HEXAGONAL,
  NO_DIRECTION,
  signOf,
  STEP_X,
  STEP_Y,
  STRAIGHT,
} from '../map/directions.js';
import type { Settings } from './settings.js';

/** The two directions of the canonical path to any place in one sector round its start. */
export class Sector {
  readonly sweep: number;
  readonly run: number;
  /** What each step along an axis adds to the length of the sweep, and of the run. */
  private readonly sweepPerX: number;
  private readonly sweepPerY: number;
  private readonly runPerX: number;
  private readonly runPerY: number;

  constructor(sweep: number, run: number) {
    const handedness = STEP_X[sweep] * STEP_Y[run] - STEP_Y[sweep] * STEP_X[run];
    this.sweep = sweep;
    this.run = run;
    this.sweepPerX = Math.imul(handedness, STEP_Y[run]);
    this.sweepPerY = Math.imul(-handedness, STEP_X[run]);
    this.runPerX = Math.imul(-handedness, STEP_Y[sweep]);
    this.runPerY = Math.imul(handedness, STEP_X[sweep]);
  }

  /** How many steps the path sweeps, to go this far along the axes. */
  sweepLength(across: number, down: number): number {
    return Math.imul(across, this.sweepPerX) + Math.imul(down, this.sweepPerY);
  }

  /** How many steps it then runs. */
  runLength(across: number, down: number): number {
    return Math.imul(across, this.runPerX) + Math.imul(down, this.runPerY);
  }
}

/** The canonical paths of one way of stepping. */
export class CanonicalOrdering {
  /** The set of directions that they take, and of those in which they sweep. */
  readonly directions: number;
  readonly sweeps: number;
  /** For each direction, the set of those that a path takes next on open ground. */
  readonly natural: Uint8Array = new Uint8Array(NO_DIRECTION + 1);
  /** If so, it is a wall beside a path that lets it turn, rather than the end of one. */
  readonly cutsCorners: boolean;
  /** For each direction of arrival and each set of telling sides, the turns that they force. */
  private readonly forced = new Uint8Array((NO_DIRECTION + 1) << 8);
  private readonly sectors: Sector[] = [];

  /** `circle` lists the directions in turn. Every other one is a sweep, the first among them. */
  constructor(circle: number[], cutsCorners = false) {
    const turned = (index: number, turns: number): number =>
      circle[(index + turns + circle.length) % circle.length];
    const sectors: Sector[] = [];
    this.directions = circle.reduce((set, direction) => set | (1 << direction), 0);
    this.sweeps = circle.reduce((set, direction, index) => set | ((~index & 1) << direction), 0);
    this.cutsCorners = cutsCorners;
    this.natural[NO_DIRECTION] = this.directions;
    circle.forEach((arrival, index) => {
      const isSweep = index % 2 === 0;
      this.natural[arrival] |= 1 << arrival;
      for (const hand of [-1, 1]) {
        const [next, square, behind] = [1, 2, 3].map((turns) => turned(index, turns * hand));
        if (isSweep) {
          this.natural[arrival] |= 1 << next;
          sectors.push(new Sector(arrival, next));
          if (cutsCorners) this.force(arrival, behind, 1 << square);
        } else if (cutsCorners) this.force(arrival, square, 1 << next);
        else if (circle.length === 8) this.force(arrival, square, (1 << square) | (1 << next));
        else this.force(arrival, next, 1 << next);
      }
    });
    for (let down = -2; down <= 2; down++) {
      for (let across = -2; across <= 2; across++) {
        this.sectors[sectorIndex(across, down)] = sectors.find(
          (sector) => sector.sweepLength(across, down) >= 0 && sector.runLength(across, down) >= 0,
        )!;
      }
    }
  }

  /** The sector that holds the place this far along the axes. */
  sectorOf(across: number, down: number): Sector {
    return this.sectors[sectorIndex(across, down)];
  }

  /** The turns that walls force on a path that arrives at a regular cell, given the two move masks. */
  forcedTurns(arrival: number, mask: number, maskBefore: number): number {
    const telling = (this.cutsCorners ? ~mask : mask & ~maskBefore) & EVERY_WAY;
    return this.forced[(arrival << 8) | telling] & mask;
  }

  /** The set of steps by which a canonical path goes on from a regular cell. */
  successors(arrival: number, mask: number, maskBefore: number): number {
    return (this.natural[arrival] & mask) | this.forcedTurns(arrival, mask, maskBefore);
  }

  private force(arrival: number, side: number, turns: number): void {
    for (let sides = 0; sides <= EVERY_WAY; sides++) {
      if ((sides >> side) & 1) this.forced[(arrival << 8) | sides] |= turns;
    }
  }
}

function sectorIndex(across: number, down: number): number {
  return 9 * signOf(Math.abs(across) - Math.abs(down)) + 3 * signOf(down) + signOf(across) + 13;
}

const CIRCLES: Record<number, number[]> = {
  [STRAIGHT]: [1, 2, 3, 0],
  [HEXAGONAL]: [0, 1, 5, 2, 3, 7],
  [EVERY_WAY]: [4, 1, 5, 2, 6, 3, 7, 0],
};

const orderings = new Map<number, CanonicalOrdering>();

/** The canonical ordering of a unit. Diagonals that cost two straight steps or more are no part of it. */
export function orderingFor({
  directions,
  corners,
  straight,
  diagonal,
}: Settings): CanonicalOrdering {
  const used = diagonal < 2 * straight ? directions : STRAIGHT;
  const cutsCorners = used === EVERY_WAY && corners !== 'avoid';
  const key = cutsCorners ? -used : used;
  if (!orderings.has(key)) orderings.set(key, new CanonicalOrdering(CIRCLES[used], cutsCorners));
  return orderings.get(key)!;
}
