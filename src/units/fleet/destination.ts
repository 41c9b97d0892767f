import type { Order } from '../orders/order.js';
import { type Moves, NONE } from './moves.js';
import type { Walker } from './walker.js';

/** How far round a goal that is cut off to look for the nearest position, before searching for it. */
const NEARBY = 12;

/** Where an order lets one kind of unit end, from one region, while goal and grid stay as they are. */
export class Destination {
  readonly moves: Moves;
  readonly region: number;
  /** Whether it is an area: within some steps of the goal, or next to it. */
  readonly isArea: boolean;
  /** How many nodes it took to find the ends. */
  effort = 0;
  readonly aim: number;
  private readonly from: number;
  private readonly within: number | undefined;
  /** The size of the goal. */
  private readonly width: number;
  private readonly height: number;
  /** The positions that touch the goal, or that cover it, unless `within` decides. */
  private readonly listed: readonly number[] = [];
  private knownEnds: readonly number[] | undefined = undefined;

  constructor({ within, touch, leader }: Order<Walker>, { moves, position, aim }: Walker) {
    this.moves = moves;
    this.region = moves.regionOf(position);
    this.aim = aim;
    this.from = position;
    this.within = within;
    this.width = leader?.moves.width ?? 1;
    this.height = leader?.moves.height ?? 1;
    this.isArea = within !== undefined || touch || leader !== undefined;
    if (touch || (leader && within === undefined))
      this.listed = moves.positionsTouching(leader?.moves.cellsUnder(aim) ?? [aim]);
    else if (!this.isArea) this.listed = this.isInReach(aim) ? [aim] : moves.positionsOver(aim);
  }

  /** The positions to make for: those that are accepted, or failing that the nearest to the goal. */
  get ends(): readonly number[] {
    return (this.knownEnds ??= this.findEnds());
  }

  /** Whether walls keep a unit from every position that is accepted. */
  get isCutOff(): boolean {
    return !this.accepts(this.ends[0]);
  }

  /** Whether a unit at `position` is where it was sent. */
  accepts(position: number): boolean {
    const { moves, within, aim } = this;
    if (this.listed.includes(position)) return true;
    if (within === undefined || moves.distance(position, aim) === Infinity) return false;
    const { x, y } = moves.offsetBetween(position, aim);
    const across = gapOf(x, moves.width, this.width);
    return moves.stepsOver(across, gapOf(y, moves.height, this.height)) <= within;
  }

  /** Whether a way could lead to any position that is accepted. It takes no search. */
  get isOpen(): boolean {
    return (this.within !== undefined && this.isInReach(this.aim)) || this.accepted().length > 0;
  }

  isInReach(position: number): boolean {
    return position !== NONE && this.moves.regionOf(position) === this.region;
  }

  private accepted(): number[] {
    const { moves, within, width, height } = this;
    const reach = within === undefined ? NONE : within + Math.max(moves.span, width, height) - 1;
    const inRange = this.around(reach).filter((position) => this.accepts(position));
    return [...this.listed.filter((position) => this.isInReach(position)), ...inRange];
  }

  private findEnds(): number[] {
    const { moves, aim, from } = this;
    const accepted = this.accepted();
    if (accepted.length > 0) return accepted;
    // A large unit is as near as its middle is.
    const [left, top] = [(moves.width - 1) / 2, (moves.height - 1) / 2];
    const gapAt = (position: number): number => {
      const { x, y } = moves.offsetBetween(position, aim);
      return moves.lattice.beeline(x - left, y - top);
    };
    for (const reach of [moves.span + 1, moves.span + NEARBY]) {
      const near = this.around(reach);
      const least = Math.min(...near.map(gapAt));
      if (least < reach - moves.span) return near.filter((position) => gapAt(position) === least);
    }
    const { lattice, finder } = moves;
    const result = finder.findPath(lattice.pointOf(from), lattice.pointOf(aim), { closest: true });
    this.effort += result.expanded;
    return [result.path.length > 0 ? lattice.cellAt(result.path.at(-1)!) : from];
  }

  /** The positions in reach that are at most so far from the goal along each axis. */
  private around(reach: number): number[] {
    const { moves } = this;
    const most = Math.min(reach, moves.lattice.width + moves.lattice.height);
    const positions: number[] = [];
    for (let down = -most; down <= most; down++) {
      for (let across = -most; across <= most; across++) {
        const position = moves.lattice.shifted(this.aim, across, down);
        if (this.isInReach(position)) positions.push(position);
      }
    }
    this.effort += positions.length >> 2;
    return positions;
  }
}

/** How far apart two stretches of cells are, the second of which starts at `offset` from the first. */
function gapOf(offset: number, length: number, otherLength: number): number {
  return offset > 0 ? Math.max(offset - length + 1, 0) : Math.min(offset + otherLength - 1, 0);
}

/** The destinations that have been asked for since the last edit. */
export class Destinations {
  private known = new WeakMap<Order<Walker>, Destination[]>();

  /** That of a unit that has an order. */
  of(walker: Walker): Destination {
    const { moves, position, aim, order } = walker;
    const region = moves.regionOf(position);
    let list = this.known.get(order!);
    if (list?.[0].aim !== aim) this.known.set(order!, (list = []));
    const known = list.find((other) => other.moves === moves && other.region === region);
    return known ?? list[list.push(new Destination(order!, walker)) - 1];
  }

  forget(): void {
    this.known = new WeakMap();
  }
}
