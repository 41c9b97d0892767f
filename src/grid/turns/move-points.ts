import { allowing, gapBetween, roundingOf } from '../../search/costs.js';
import { refuse } from '../../search/errors.js';
import {
  A_BOOLEAN,
  A_COUNT_LIMIT,
  A_FUNCTION,
  aNumber,
  check,
  type Rules,
} from '../../search/options.js';
import type { Board } from '../map/board.js';
import type { Callback, Point } from '../map/point.js';
import { AN_AMOUNT, MAX_COST, MIN_COST } from '../map/tile-costs.js';
import { byCells } from '../query/query.js';

/** How a unit of a turn-based game spends its movement points. */
export interface MovePointOptions<P extends Point = Point> {
  /** What the unit can spend in a turn. A step takes as many points as it costs. */
  movePoints: number;
  /** What it has left in the first turn: `movePoints` by default, and at most that. */
  pointsLeft?: number;
  /**
   * Lets a unit with any points left take a step that costs more, which uses them up. By default the
   * step waits for the next turn, so one that costs more than `movePoints` is never taken.
   */
  overspend?: boolean;
  /** Whether a step uses up the rest of the turn, as entering a zone of control or a ship does. */
  endsTurn?: Callback<[from: P, to: P], boolean>;
  /** The last turn to arrive in: 1 by default for a range. For a path that needs more, the reason is `'max-cost'`. */
  maxTurns?: number;
}

/** The rules for {@link MovePointOptions}. */
export const MOVE_POINT_RULES: Rules<MovePointOptions> = {
  movePoints: /* @__PURE__ */ aNumber(
    'a number above 0, from 1e-100 to 1e+100',
    (value) => value >= MIN_COST && value <= MAX_COST,
  ),
  pointsLeft: AN_AMOUNT,
  overspend: A_BOOLEAN,
  endsTurn: A_FUNCTION,
  maxTurns: /* @__PURE__ */ aNumber(
    'a whole number, 1 or more',
    (value) => value >= 1 && A_COUNT_LIMIT.accepts(value),
  ),
};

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
  /** When the unit sets off, and the latest that it may arrive. */
  readonly startTime: number;
  readonly lastTime: number;
  readonly partsPerPoint: number = PARTS_PER_POINT;
  private readonly endsTurn: ((from: number, to: number) => boolean) | undefined;

  /** Throws if `movePoints` is missing, or fewer than `pointsLeft`. */
  constructor(board: Board, options: MovePointOptions) {
    const { movePoints, pointsLeft = movePoints, endsTurn, maxTurns = Infinity } = options;
    check('movePoints', movePoints, MOVE_POINT_RULES.movePoints);
    if (pointsLeft > movePoints)
      refuse('pointsLeft', `at most movePoints, ${movePoints}`, pointsLeft);
    while (movePoints * this.partsPerPoint < PARTS_PER_POINT) this.partsPerPoint *= 10;
    this.overspends = options.overspend ?? false;
    this.turnLength = this.inParts(movePoints);
    this.startTime = this.turnLength - this.inParts(pointsLeft);
    this.lastTime = allowing(maxTurns * this.turnLength);
    this.endsTurn = endsTurn && byCells(board, endsTurn);
  }

  /** So many points as a length of time: a whole number, if only rounding keeps it from being one. */
  inParts(points: number): number {
    const parts = points * this.partsPerPoint;
    const whole = Math.round(parts);
    return Math.abs(parts - whole) <= roundingOf(parts) ? whole : parts;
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
    return gapBetween(this.endOf(time), time);
  }

  /** The end of the turn that holds `time`. */
  endOf(time: number): number {
    return this.turnAt(time) * this.turnLength;
  }

  /** When a step of this cost, due at `time`, is taken. `Infinity` if no turn is long enough. */
  after(time: number, cost: number, end = this.endOf(time)): number {
    const { turnLength } = this;
    const parts = this.inParts(cost);
    if (time + parts <= allowing(end)) return time + parts;
    if (!this.overspends || cost === Infinity)
      return parts <= allowing(turnLength) ? end + parts : Infinity;
    return gapBetween(end, time) > 0 ? end : end + Math.min(parts, turnLength);
  }

  /** When the unit is done with a step that it has taken by `time`, which may end its turn. */
  finish(from: number, to: number, time: number): number {
    return this.endsTurn?.(from, to) ? this.endOf(time) : time;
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
