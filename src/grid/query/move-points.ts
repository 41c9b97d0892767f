import { allowing, gapBetween } from '../../search/costs.js';

/** Halves to sixteenths, tenths, hundredths and thousandths of a point are whole numbers of these. */
const PARTS_PER_POINT = 720_720 * 100;

/**
 * The rules of movement points, as a clock. A *time* counts the parts of a point that have been spent
 * or lost since the first turn began, so an earlier time is an earlier turn, or more points left in
 * the same one. The end of a turn still belongs to it. Leaving earlier never arrives later, which is
 * why a best-first search by time is exact.
 */
export class MovePoints {
  readonly overspends: boolean;
  /** How long a turn is. */
  readonly turnLength: number;
  private readonly partsPerPoint: number;

  constructor(movePoints: number, overspends: boolean) {
    let partsPerPoint = PARTS_PER_POINT;
    while (movePoints * partsPerPoint < PARTS_PER_POINT) partsPerPoint *= 10;
    this.overspends = overspends;
    this.partsPerPoint = partsPerPoint;
    this.turnLength = this.inParts(movePoints);
  }

  /** So many points as a length of time: a whole number, if only rounding keeps it from being one. */
  inParts(points: number): number {
    const parts = points * this.partsPerPoint;
    const whole = Math.round(parts);
    return gapBetween(parts, whole) === 0 ? whole : parts;
  }

  inPoints(parts: number): number {
    return parts / this.partsPerPoint;
  }

  /** The turn that holds `time`, from 1. */
  turnAt(time: number): number {
    const turn = Math.max(Math.ceil(time / this.turnLength), 1);
    return turn > 1 && time <= allowing((turn - 1) * this.turnLength) ? turn - 1 : turn;
  }

  /** The parts that are left of that turn. */
  leftAt(time: number): number {
    return gapBetween(this.turnAt(time) * this.turnLength, time);
  }

  /** When a step of so many parts, due at `time`, is done. `Infinity` if no turn is long enough. */
  after(time: number, parts: number): number {
    const { turnLength } = this;
    const end = this.turnAt(time) * turnLength;
    if (time + parts <= allowing(end)) return time + parts;
    if (!this.overspends) return parts <= allowing(turnLength) ? end + parts : Infinity;
    return gapBetween(end, time) > 0 ? end : end + Math.min(parts, turnLength);
  }

  /** The end of the turn that holds `time`. */
  endOfTurn(time: number): number {
    return this.turnAt(time) * this.turnLength;
  }

  /** For a unit that overspends: when `count` steps of so many parts each are done, or just before. */
  afterMany(time: number, parts: number, count: number): number {
    const { turnLength } = this;
    const left = this.leftAt(time);
    const later = count - Math.ceil(left / parts);
    if (later <= 0) return time + Math.min(count * parts, left);
    const perTurn = Math.ceil(turnLength / parts);
    const fullTurns = Math.ceil(later / perTurn) - 1;
    const last = Math.min((later - fullTurns * perTurn) * parts, turnLength);
    return time + left + fullTurns * turnLength + last;
  }
}
