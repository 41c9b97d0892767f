// Of the many equally short paths over even ground, a search needs only the canonical one
// (Sturtevant and Rabin, 2016). That path goes diagonally first, then straight, and turns again only
// where a wall has just ended beside it:
//
//     . . . . . B        A goes diagonally, then east. It passes the end of the wall at J, which
//     . # # # / .        is a *jump point*: from there the path may go diagonally again.
//     . . - - J .
//     . / . . . .        With 4 neighbours, up and down play the part of the diagonals.
//     A . . . . .        On hexagons, every other direction does.

import {
  EVERY_WAY,
  HEXAGONAL,
  NO_DIRECTION,
  signOf,
  STEP_X,
  STEP_Y,
  STRAIGHT,
} from '../map/directions.js';
import { IRREGULAR } from './move-masks.js';
import type { Settings } from './settings.js';

/** The two directions of the canonical path to any place in one sector round its start. */
export class Sector {
  readonly diagonal: number;
  readonly straight: number;
  /** What each step along an axis adds to the number of diagonal steps, and of straight ones. */
  private readonly diagonalPerX: number;
  private readonly diagonalPerY: number;
  private readonly straightPerX: number;
  private readonly straightPerY: number;

  constructor(diagonal: number, straight: number) {
    const handedness = STEP_X[diagonal] * STEP_Y[straight] - STEP_Y[diagonal] * STEP_X[straight];
    this.diagonal = diagonal;
    this.straight = straight;
    this.diagonalPerX = Math.imul(handedness, STEP_Y[straight]);
    this.diagonalPerY = Math.imul(-handedness, STEP_X[straight]);
    this.straightPerX = Math.imul(-handedness, STEP_Y[diagonal]);
    this.straightPerY = Math.imul(handedness, STEP_X[diagonal]);
  }

  /** How many diagonal steps the path takes, to go this far along the axes. */
  diagonalLength(across: number, down: number): number {
    return Math.imul(across, this.diagonalPerX) + Math.imul(down, this.diagonalPerY);
  }

  /** How many straight ones follow. */
  straightLength(across: number, down: number): number {
    return Math.imul(across, this.straightPerX) + Math.imul(down, this.straightPerY);
  }
}

/** The canonical paths of one way of stepping. */
export class CanonicalOrdering {
  /** The set of directions that they take, and its two halves. */
  readonly directions: number;
  readonly diagonals: number;
  readonly straights: number;
  /** For each direction, the set of those that a path takes next on open ground. */
  readonly natural: Uint8Array = new Uint8Array(NO_DIRECTION + 1);
  /** If so, it is a wall beside a path that lets it turn, rather than the end of one. */
  readonly cutsCorners: boolean;
  /** For each direction of arrival and each set of telling sides, the turns that they force. */
  private readonly forced = new Uint8Array((NO_DIRECTION + 1) << 8);
  private readonly sectors: Sector[] = [];

  /** `circle` lists the directions in turn. Every other one is a diagonal, the first among them. */
  constructor(circle: number[], cutsCorners = false) {
    const turned = (index: number, turns: number): number =>
      circle[(index + turns + circle.length) % circle.length];
    const sectors: Sector[] = [];
    this.directions = circle.reduce((set, direction) => set | (1 << direction), 0);
    this.diagonals = circle.reduce((set, direction, index) => set | ((~index & 1) << direction), 0);
    this.straights = this.directions & ~this.diagonals;
    this.cutsCorners = cutsCorners;
    this.natural[NO_DIRECTION] = this.directions;
    circle.forEach((arrival, index) => {
      const isDiagonal = index % 2 === 0;
      this.natural[arrival] |= 1 << arrival;
      for (const hand of [-1, 1]) {
        const [next, square, behind] = [1, 2, 3].map((turns) => turned(index, turns * hand));
        if (isDiagonal) {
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
          (sector) =>
            sector.diagonalLength(across, down) >= 0 && sector.straightLength(across, down) >= 0,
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

  /** Whether a scan must stop at a cell: it is a jump point for this arrival, or it is irregular. */
  stopsAt(arrival: number, mask: number, maskBefore: number): boolean {
    return ((mask & IRREGULAR) | this.forcedTurns(arrival, mask, maskBefore)) !== 0;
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
