import type { Order } from '../orders/order.js';
import { type Moves, NONE } from './moves.js';
import type { Walker } from './walker.js';

/** How far round a goal with no room to look for the nearest position, before searching for it. */
const NEARBY = 12;

/** Where an order lets one kind of unit end, while goal and grid stay as they are. */
export class Destination {
  /** Whether it is an area: within some steps of the goal, or next to it. */
  readonly isArea: boolean;
  private readonly within: number | undefined;
  /** The moves of the unit that is followed, for its size. */
  private readonly leader: Moves | undefined;
  private knownEnds: readonly number[] | undefined = undefined;
  private knownTouching: readonly number[] | undefined = undefined;

  constructor(
    { within, leader, isToPoint }: Order<Walker>,
    readonly moves: Moves,
    readonly aim: number,
  ) {
    this.within = within;
    this.leader = leader?.moves;
    this.isArea = !isToPoint;
  }

  /** The open positions to make for: those that are accepted, or else the nearest to the goal. */
  get ends(): readonly number[] {
    return (this.knownEnds ??= this.findEnds());
  }

  /** Whether a unit at `position` is where it was sent. */
  accepts(position: number): boolean {
    const { moves, within, aim } = this;
    if (!this.isArea && moves.isOpen(aim)) return position === aim;
    const steps = this.stepsFrom(position);
    if (!this.isArea || within !== undefined)
      return steps <= (within ?? 0) && steps < Infinity && moves.isOpen(position);
    if (steps !== 1) return false;
    // The usual case, of a chase, is worth telling quickly.
    const isPlain = moves.isOneCell && this.leader?.isOneCell !== false && moves.isOpen(aim);
    return isPlain ? moves.directionOf(position, aim) !== NONE : this.touching.includes(position);
  }

  /** The steps over open ground from the nearest cell of a unit to that of the goal. */
  stepsFrom(position: number): number {
    const { moves, aim, leader } = this;
    if (!moves.isOneFloor(position, aim)) return Infinity;
    const { x, y } = moves.offsetBetween(position, aim);
    const across = gapOf(x, moves.width, leader?.width ?? 1);
    return moves.stepsOver(across, gapOf(y, moves.height, leader?.height ?? 1));
  }

  /** How far the middle of a unit is from the goal. Any position on a nearer floor is nearer. */
  gapAt(position: number): number {
    const { moves, aim } = this;
    const { lattice, width, height } = moves;
    const floors = lattice.floorOf(position) - lattice.floorOf(aim);
    const { x, y } = moves.offsetBetween(position, aim + floors * lattice.floorSize);
    const gap = lattice.beeline(x - (width - 1) / 2, y - (height - 1) / 2);
    return gap + Math.abs(floors) * lattice.floorSize;
  }

  private get touching(): readonly number[] {
    const { moves, leader, aim } = this;
    return (this.knownTouching ??= moves.positionsTouching(leader?.cellsUnder(aim) ?? [aim]));
  }

  private findEnds(): readonly number[] {
    const { moves, aim, within, leader, isArea } = this;
    if (!isArea && moves.isOpen(aim)) return [aim];
    const accepted =
      isArea && within === undefined
        ? this.touching
        : this.around((within ?? 0) + Math.max(moves.span, leader?.span ?? 1) - 1).filter(
            (position) => this.accepts(position),
          );
    if (accepted.length > 0) return accepted;
    for (const reach of [moves.span + 1, moves.span + NEARBY]) {
      const near = this.around(reach);
      const least = Math.min(...near.map((position) => this.gapAt(position)));
      if (least < reach - moves.span) return near.filter((each) => this.gapAt(each) === least);
    }
    return [];
  }

  /** The open positions that are at most so far from the goal along each axis. */
  private around(reach: number): number[] {
    const { moves } = this;
    const most = Math.min(reach, moves.lattice.width + moves.lattice.height);
    const positions: number[] = [];
    for (let down = -most; down <= most; down++) {
      for (let across = -most; across <= most; across++) {
        const position = moves.lattice.shifted(this.aim, across, down);
        if (position !== NONE && moves.isOpen(position)) positions.push(position);
      }
    }
    return positions;
  }
}

/** How far apart two stretches of cells are, the second of which starts at `offset` from the first. */
function gapOf(offset: number, length: number, otherLength: number): number {
  return offset > 0 ? Math.max(offset - length + 1, 0) : Math.min(offset + otherLength - 1, 0);
}

/** That of a unit that has an order. It is kept until the goal moves, or it is forgotten. */
export function destinationOf({ moves, aim, order }: Walker): Destination {
  const cached = order!.cache as Destination[] | undefined;
  const known = cached?.[0].aim === aim ? cached : [];
  for (const destination of known) if (destination.moves === moves) return destination;
  const destination = new Destination(order!, moves, aim);
  order!.cache = known.concat(destination);
  return destination;
}

/** Forgets the destinations of a unit's order. */
export function forgetDestinations({ order }: Walker): void {
  if (order) order.cache = undefined;
}
