import { NONE } from '../../../search/bucket-queue.js';
import { allowing } from '../../../search/costs.js';
import { HIERARCHY_VERSION } from '../../../graph/hierarchy/hierarchy.js';
import type { CellLink } from '../../map/links.js';
import type { Movement } from '../../movement/movement.js';
import { walkedCost } from '../../paths/route-cost.js';
import type { LandmarkBound } from '../../heuristics/heuristic.js';
import type { Pausable } from '../../query/budget.js';
import { ExpansionPolicy } from '../../query/expansion-policy.js';
import { affectedBy, failure, type Outcome, type SearchTask } from '../task.js';
import type { CornerHierarchy } from './corner-hierarchy.js';
import { CornerSearch } from './corner-search.js';
import type { LandmarkTable } from './landmark-table.js';
import { estimateOf, Landmarks } from './landmarks.js';
import { bargainsFrom, type Snapshot } from './snapshot.js';

/** Changes whenever the meaning of {@link IndexData} or a move mask does, so stored ones are rebuilt. */
export const GRID_INDEX_VERSION = `grid 5, ${HIERARCHY_VERSION}`;

/** With bargains at more positions than this, the index rests: it would have little left to tell. */
const MOST_BARGAINS = 4096;
/** With more than these, it takes too long to show that none beats the hierarchy's route. */
const FEW_BARGAINS = 256;
/** The hierarchy is not asked if a bargain could beat a route this much over the estimate. */
const USUAL_DETOUR = 1.05;
/**
 * A search is faster than the hierarchy for a fairly straight path of fewer steps than this. A
 * hierarchy is far slower where most corners have no label.
 */
const NEAR_WITH_LABELS = 16;
const NEAR_WITHOUT_LABELS = 96;
/** Comparing the whole map can pause after this many positions. */
const STRIDE = 2048;

/** What `prepare()` builds: plain data that nothing writes to, so it can be stored and shared. */
export interface IndexData {
  readonly snapshot: Snapshot;
  readonly landmarks: LandmarkTable;
  readonly corners: CornerHierarchy | undefined;
}

/**
 * An index at work. It is never repaired: what it knows are lower bounds, which hold however costs
 * rise, and it makes allowance for the *bargains*, the steps and links that have become cheaper.
 *
 * So what it says depends on the map as it was and the map as it is, and on nothing in between.
 */
export class GridIndex {
  readonly data: IndexData;
  /** False only if the map is known to be as it was. */
  isEdited = false;
  /** By the position that they lead out of. */
  private readonly bargains = new Map<number, CellLink[]>();
  private readonly landmarks: Landmarks;
  private readonly cornerSearch: CornerSearch | undefined;
  /** Below this position, every bargain is listed. The list stops growing once it is too long. */
  private listedUpTo: number;
  private noticed: number[] = [];

  constructor(data: IndexData, movement: Movement) {
    const { snapshot, landmarks, corners } = data;
    this.data = data;
    this.landmarks = new Landmarks(landmarks, snapshot.isSymmetric, this.bargains);
    this.cornerSearch = corners && new CornerSearch(corners, snapshot, movement);
    this.listedUpTo = snapshot.masks.length;
  }

  /** Whether `follow` is due. Until then, the index must not be asked. */
  get isBehind(): boolean {
    return (
      this.noticed.length > 0 ||
      (this.listedUpTo < this.data.snapshot.masks.length && !this.isResting)
    );
  }

  /** Hears that an edit has changed a position. */
  notice(position: number): void {
    this.isEdited = true;
    this.noticed.push(position);
  }

  /** Hears that any position may have changed. */
  noticeAll(): void {
    this.isEdited = true;
    this.noticed = [...this.bargains.keys()];
    this.listedUpTo = 0;
  }

  /** Takes in what it has heard of, unless an edit comes first. It yields where it can pause. */
  *follow(movement: Movement): Pausable<void> {
    const { board, lattice } = movement;
    const { version } = board;
    while (this.isBehind && version === board.version) {
      if (this.noticed.length > 0) {
        for (const cell of affectedBy(movement, [this.noticed.pop()!])) this.review(movement, cell);
      } else {
        const end = Math.min(this.listedUpTo + STRIDE, lattice.cellCount);
        while (this.listedUpTo < end && !this.isResting) this.review(movement, this.listedUpTo++);
      }
      yield;
    }
  }

  /** The outcome without the query's `avoid` and `extraCost`, if the hierarchy can tell it. */
  answer(task: SearchTask): Outcome | undefined {
    const { policy, starts, goals, heuristic, maxCost } = task;
    if (this.cornerSearch === undefined || goals.only === NONE || starts.length > 1) return;
    const estimate = estimateOf(task);
    const { labelledCount, rankOf } = this.data.corners!.hierarchy;
    const nearSteps = 2 * labelledCount < rankOf.length ? NEAR_WITHOUT_LABELS : NEAR_WITH_LABELS;
    if (estimate < nearSteps * heuristic.distance.step && !this.landmarks.boundFor(task)) return;
    const byBargain = this.bargains.size > 0 ? this.leastByBargain(task) : Infinity;
    if (byBargain <= USUAL_DETOUR * estimate) return;
    const outcome = this.cornerSearch.find(task);
    if (outcome === undefined) return;
    const { route, cost, expanded } = outcome;
    const most = allowing(cost);
    if (byBargain <= most) return;
    if (this.isEdited && walkedCost(new ExpansionPolicy(policy.movement), route!, 0) > most) return;
    return cost > allowing(maxCost) ? failure('max-cost', expanded) : outcome;
  }

  /** A landmark bound for the task's heuristic, where one pays. */
  boundFor(task: SearchTask): LandmarkBound | undefined {
    return this.isResting ? undefined : this.landmarks.boundFor(task);
  }

  private get isResting(): boolean {
    return this.bargains.size > MOST_BARGAINS;
  }

  private review(movement: Movement, position: number): void {
    const found = bargainsFrom(this.data.snapshot, movement, position);
    if (!this.bargains.delete(position) && found.length === 0) return;
    this.landmarks.flattened = new Map();
    if (this.isResting) this.listedUpTo = Math.min(this.listedUpTo, position);
    else if (found.length > 0) this.bargains.set(position, found);
  }

  /** A cost that no path which takes a bargain can beat. */
  private leastByBargain({ policy: { movement }, starts, heuristic }: SearchTask): number {
    if (this.bargains.size > FEW_BARGAINS || movement.hasLinks) return 0;
    const start = movement.lattice.axesOf(starts[0]);
    let least = Infinity;
    for (const position of this.bargains.keys()) {
      const { x, y } = movement.lattice.axesOf(position);
      const before = heuristic.distance.span(x - start.x, y - start.y);
      least = Math.min(least, before + heuristic.overOpenGround(x, y));
    }
    return least;
  }
}
