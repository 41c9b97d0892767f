import type { Board } from '../map/board.js';
import { EVERY_WAY, lowestBit, opposite, STRAIGHT } from '../map/directions.js';
import type { Lattice } from '../map/lattice.js';
import { type LinkCosts, type Links, NO_LINKS } from '../map/links.js';
import type { BlockedEdges } from './blocked-edges.js';
import { Footprint } from './footprint.js';
import { type CanonicalOrdering, orderingFor } from './canonical-ordering.js';
import { Ground } from './ground.js';
import type { Settings } from './settings.js';
import { type CellCosts, TilePrices } from './tile-prices.js';
import { IRREGULAR, legalSteps, offsetsStart } from './move-masks.js';

/** Says which positions are walls for one query. */
export type Avoided = (position: number) => boolean;

/**
 * The one meaning of a move: which steps are legal for a kind of unit, and what they cost. Every
 * query reads this, so corners, size, thin walls and costs hold without any query knowing them.
 */
export class Movement {
  readonly board: Board;
  readonly lattice: Lattice;
  readonly settings: Settings;
  readonly footprint: Footprint;
  readonly ordering: CanonicalOrdering;
  readonly prices: TilePrices;
  /** What it costs to enter each position, for each unit of a step's length. */
  readonly costs: CellCosts;
  /** The set of directions whose steps tell the regions. Other diagonals join nothing more. */
  readonly joining: number;
  /** The move mask of each position: see `move-masks.ts`. */
  readonly masks: Uint16Array;
  /** How many move masks are `IRREGULAR`. */
  irregularCount = 0;
  /** The board's links as last followed, once it has had any. */
  links: Links | undefined = undefined;
  /** The board's edges as last followed, once it has had any. */
  blockedEdges: BlockedEdges | undefined = undefined;
  /** Where a position does not simply cost what its tile does. */
  readonly ground: Ground | undefined;

  /** It has no steps until `compile` has run. */
  constructor(board: Board, settings: Settings) {
    const { lattice } = board;
    this.board = board;
    this.lattice = lattice;
    this.settings = settings;
    this.footprint = new Footprint(lattice, settings.unitWidth, settings.unitHeight);
    this.ordering = orderingFor(settings);
    this.prices = new TilePrices(board, settings.costs);
    this.ground =
      this.footprint.isOneCell && !settings.margin
        ? undefined
        : new Ground(lattice, this.prices.cells, this.footprint, settings.margin);
    this.costs = this.ground?.costs ?? this.prices.cells;
    this.joining = lattice.isHex || settings.corners === 'squeeze' ? EVERY_WAY : STRAIGHT;
    this.masks = new Uint16Array(lattice.cellCount);
  }

  get hasLinks(): boolean {
    return this.links?.isEmpty === false;
  }

  get hasEdges(): boolean {
    return this.blockedEdges !== undefined && this.blockedEdges.count > 0;
  }

  /** Whether the map is plain squares with no edges or links. */
  get isPlain(): boolean {
    return this.lattice.isPlain && !this.hasLinks && !this.hasEdges;
  }

  /** Whether every step and link can be taken both ways. */
  get isTwoWay(): boolean {
    return !this.board.edges?.oneWayCount && !this.links?.oneWayCount;
  }

  /** Whether every open position costs the same. */
  get isEven(): boolean {
    return this.prices.isUniform && this.settings.margin === undefined;
  }

  /** Whether every step costs the same, so that the fewest steps are the cheapest. */
  get hasOneStepCost(): boolean {
    const { directions, straight, diagonal } = this.settings;
    return this.isEven && !this.hasLinks && (directions === STRAIGHT || diagonal === straight);
  }

  /** Whether there are diagonals, and they cost what straight steps do. */
  get hasCheapDiagonals(): boolean {
    const { directions, straight, diagonal } = this.settings;
    return directions === EVERY_WAY && diagonal === straight;
  }

  /** No step on the map costs less. */
  get cheapestStep(): number {
    return this.settings.straight * this.prices.cheapest;
  }

  /** Whether some cheapest path is always one of the canonical ordering's canonical paths. */
  get isCanonical(): boolean {
    const { directions, corners } = this.settings;
    // Diagonals that the canonical ordering leaves out may still slip between walls, or skip dear ground.
    return directions === this.ordering.directions || (this.isEven && corners !== 'squeeze');
  }

  isOpen(position: number): boolean {
    return this.masks[position] !== 0;
  }

  /** What a step in `direction` costs that enters the open position `to`. */
  stepCost(to: number, direction: number): number {
    return this.settings.stepLengths[direction] * this.costs.at(to);
  }

  /** Where a step in `direction` leads from an open position that has a neighbour there. */
  after(position: number, direction: number): number {
    return position + this.lattice.offsets[offsetsStart(this.masks[position]) + direction];
  }

  /** The set of steps that the corner rule allows from `position`, diagonals included. */
  stepsFrom(position: number, avoided?: Avoided): number {
    const { lattice } = this;
    const site = lattice.siteOf(position);
    const open = this.openAround(position, site, lattice.directionsAt(position), avoided);
    return this.stepsAmong(position, open);
  }

  /** Those of `directions` in which the neighbour of a position at this site is open. */
  openAround(position: number, site: number, directions: number, avoided?: Avoided): number {
    const { lattice, masks } = this;
    let open = 0;
    for (let left = directions; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = position + lattice.offsets[8 * site + direction];
      if (masks[next] !== 0 && !avoided?.(next)) open |= 1 << direction;
    }
    return open;
  }

  /** The set of steps that the corner rule and any edges allow, if these neighbours are open. */
  stepsAmong(position: number, open: number): number {
    return stepsAmong(this, this.blockedEdges, position, open);
  }

  /** The set of directions from which a legal step leads into the open `position`. */
  entriesOf(position: number): number {
    const { masks } = this;
    if (this.blockedEdges === undefined || (masks[position] & IRREGULAR) === 0)
      return masks[position] & EVERY_WAY;
    let entries = 0;
    for (let left = this.lattice.directionsAt(position); left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      entries |= ((masks[this.after(position, direction)] >> opposite(direction)) & 1) << direction;
    }
    return entries;
  }

  /** The links out of `position`, or into it. Their other ends may be closed. */
  linksAt(position: number, inward = false): LinkCosts {
    return this.links?.at(position, inward) ?? NO_LINKS;
  }
}

/** `Movement.stepsAmong`, by any edges: those of the unit's positions, or those of single cells. */
export function stepsAmong(
  { lattice, settings: { corners } }: Movement,
  edges: Pick<BlockedEdges, 'exitsBarred'> | undefined,
  position: number,
  open: number,
): number {
  if (edges === undefined) return lattice.isHex ? open : legalSteps(open, corners);
  if (lattice.isHex) return open & ~edges.exitsBarred(position);
  const first = 8 * lattice.siteOf(position);
  let barredAfter = 0;
  let barredBefore = 0;
  for (let left = lattice.directionsAt(position) & STRAIGHT; left !== 0; left &= left - 1) {
    const side = lowestBit(left);
    const barredThere = edges.exitsBarred(position + lattice.offsets[first + side]);
    barredAfter |= ((barredThere >> ((side + 1) & 3)) & 1) << side;
    barredBefore |= ((barredThere >> ((side + 3) & 3)) & 1) << side;
  }
  return legalSteps(open, corners, edges.exitsBarred(position), barredAfter, barredBefore);
}
