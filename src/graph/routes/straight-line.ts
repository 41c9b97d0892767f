import { grown } from '../../search/arrays.js';
import { forEachArc } from '../arcs.js';
import type { Network } from '../network.js';
import { aim, type Bound, type Portal } from './bounds.js';
import type { Chains } from './chains.js';
import type { Potential } from './junction-search.js';

/** Keeps rounding from lifting an estimate above the true cost. */
const SAFETY = 1 - 2 ** -40;

/** Each portal or goal slows every estimate. At about this many, they cost all that they gain. */
const MOST_ENDS = 32;
/** An arc is a portal if it costs less for its length than this share of what ordinary arcs do. */
const PORTAL_RATE = 0.8;
/** On a small graph, no more than this share of the arcs are portals. */
const MOST_PORTAL_SHARE = 1 / 8;
/** How many of the cheapest arcs are listed. The spare ones save a new scan after most edits. */
const MOST_LISTED = 4 * MOST_ENDS;

/** An arc, with its cost for a unit of length. */
interface RatedArc {
  readonly tail: number;
  readonly arc: number;
  readonly rate: number;
}

const PAST_EVERY_ARC: RatedArc = { tail: 0, arc: 0, rate: Infinity };

/** The distance to the nearest end, times a scale. */
class StraightBound implements Bound {
  scale = 0.5;
  /** x, y and the cost of each end in turn. */
  private ends = new Float64Array(3);
  private length = 0;

  constructor(private readonly positions: Float64Array) {}

  clear(): void {
    this.length = 0;
  }

  addEnd(node: number, cost: number): void {
    if (this.length === this.ends.length) this.ends = grown(this.ends);
    this.ends[this.length++] = this.positions[2 * node];
    this.ends[this.length++] = this.positions[2 * node + 1];
    this.ends[this.length++] = cost;
  }

  at(node: number): number {
    return this.atPoint(this.positions[2 * node], this.positions[2 * node + 1]);
  }

  atPoint(x: number, y: number): number {
    const { ends, scale, length } = this;
    let least = Infinity;
    for (let end = 0; end < length; end += 3) {
      const dx = x - ends[end];
      const dy = y - ends[end + 1];
      const cost = scale * Math.sqrt(dx * dx + dy * dy) + ends[end + 2];
      if (cost < least) least = cost;
    }
    return least;
  }
}

/**
 * A heuristic from the nodes' positions: their distance times the least that an ordinary arc costs
 * for its length, so it is consistent whatever the units. The few arcs that cost much less, such
 * as a ferry of weight 0, are portals.
 */
export class StraightLine implements Potential {
  readonly isTight = false;
  readonly fromStart: StraightBound;
  readonly toGoal: StraightBound;
  private version = -Infinity;
  /** Every arc that comes before `cutoff`, cheapest for its length first. */
  private cheapest: RatedArc[] = [];
  private cutoff = PAST_EVERY_ARC;
  private portals: Portal[] = [];

  constructor(
    private readonly network: Network,
    private readonly positions: Float64Array,
  ) {
    this.fromStart = new StraightBound(positions);
    this.toGoal = new StraightBound(positions);
  }

  /** Itself, aimed at a query's ends, or nothing if it would not help. */
  potentialFor(start: number, goals: readonly number[]): this | undefined {
    if (this.version !== this.network.version) this.catchUp();
    if (!(this.toGoal.scale > 0) || goals.length > MOST_ENDS) return undefined;
    aim(this, start, goals, this.portals);
    return this;
  }

  /** Half the difference of the two estimates. */
  at({ positions }: Chains, junction: number, isForward: boolean): number {
    const x = positions[2 * junction];
    const y = positions[2 * junction + 1];
    const half = (this.toGoal.atPoint(x, y) - this.fromStart.atPoint(x, y)) / 2;
    return isForward ? half : -half;
  }

  private catchUp(): void {
    const { forward, version } = this.network;
    const edits = this.network.editsSince(this.version);
    for (const { tail, arc } of edits ?? []) {
      this.cheapest = this.cheapest.filter((listed) => listed.arc !== arc);
      this.consider(tail, arc);
    }
    if (!edits || (this.cheapest.length <= MOST_ENDS && this.cutoff.rate < Infinity)) {
      this.cheapest = [];
      this.cutoff = PAST_EVERY_ARC;
      forEachArc(forward, (tail, arc) => this.consider(tail, arc));
    }
    this.version = version;

    const { cheapest } = this;
    const mostPortals = Math.min(MOST_ENDS, Math.ceil(forward.heads.length * MOST_PORTAL_SHARE));
    const ordinaryRate = (cheapest[mostPortals] ?? cheapest.at(-1))?.rate ?? 0;
    this.portals = cheapest
      .filter(({ rate }) => rate < PORTAL_RATE * ordinaryRate)
      .map(({ tail, arc }) => ({ tail, head: forward.heads[arc], weight: forward.weights[arc] }));
    const scale = SAFETY * (cheapest[this.portals.length]?.rate ?? 0);
    this.fromStart.scale = this.toGoal.scale = scale;
  }

  private consider(tail: number, arc: number): void {
    const { heads, weights } = this.network.forward;
    const rate = weights[arc] / distance(this.positions, tail, heads[arc]);
    if (!precedes(rate, arc, this.cutoff)) return;
    const { cheapest } = this;
    const place = cheapest.findLastIndex((listed) => !precedes(rate, arc, listed)) + 1;
    cheapest.splice(place, 0, { tail, arc, rate });
    if (cheapest.length > MOST_LISTED) this.cutoff = cheapest.pop()!;
  }
}

/** Ties go by the arcs' numbers, so that the list does not depend on the order of edits. */
function precedes(rate: number, arc: number, other: RatedArc): boolean {
  return rate < other.rate || (rate === other.rate && arc < other.arc);
}

/** How far apart two nodes lie. */
export function distance(positions: Float64Array, one: number, other: number): number {
  const dx = positions[2 * one] - positions[2 * other];
  const dy = positions[2 * one + 1] - positions[2 * other + 1];
  return Math.sqrt(dx * dx + dy * dy);
}
