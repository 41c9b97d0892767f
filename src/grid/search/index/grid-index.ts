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
import type { SubgoalHierarchy } from './subgoal-hierarchy.js';
import { SubgoalSearch } from './subgoal-search.js';
import type { LandmarkTable } from './landmark-table.js';
import { estimateOf, Landmarks } from './landmarks.js';
import { decreasedEdgesFrom, type Snapshot } from './snapshot.js';

/** Changes whenever the meaning of {@link IndexData} or a move mask does, so stored ones are rebuilt. */
export const GRID_INDEX_VERSION = `grid 6, ${HIERARCHY_VERSION}`;

/** With decreased edges out of more positions than this, the index rests: it has little left to tell. */
const MOST_DECREASED = 4096;
/**
 * Where most subgoals have no label, a search is faster than the hierarchy for a fairly straight path
 * of fewer steps than this.
 */
const NEAR_WITHOUT_LABELS = 96;
/** Comparing the whole map can pause after this many positions. */
const STRIDE = 2048;

/** What `prepare()` builds: plain data that nothing writes to, so it can be stored and shared. */
export interface IndexData {
  readonly snapshot: Snapshot;
  readonly landmarks: LandmarkTable;
  readonly subgoals: SubgoalHierarchy | undefined;
}

/**
 * An index at work. It is never repaired: what it knows are lower bounds, which hold however costs
 * rise. Landmarks make allowance for *decreased edges*, the steps and links that are new or cheaper,
 * and the hierarchy is not asked while there are any.
 *
 * So what it says depends on the map as it was and the map as it is, and on nothing in between.
 */
export class GridIndex {
  readonly data: IndexData;
  /** False only if the map is known to be as it was. */
  isEdited = false;
  /** By the position that they lead out of. */
  private readonly decreased = new Map<number, CellLink[]>();
  private readonly landmarks: Landmarks;
  private readonly subgoalSearch: SubgoalSearch | undefined;
  /** Below this position, every decreased edge is listed. The list stops growing once it is too long. */
  private listedUpTo: number;
  private noticed: number[] = [];

  constructor(data: IndexData, movement: Movement) {
    const { snapshot, landmarks, subgoals } = data;
    this.data = data;
    this.landmarks = new Landmarks(landmarks, snapshot.isSymmetric, this.decreased);
    this.subgoalSearch = subgoals && new SubgoalSearch(subgoals, snapshot, movement);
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
    this.noticed = [...this.decreased.keys()];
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
    if (this.subgoalSearch === undefined || this.decreased.size > 0) return;
    if (goals.only === NONE || starts.length > 1) return;
    const { labelledCount, rankOf } = this.data.subgoals!.hierarchy;
    const isSlower =
      2 * labelledCount < rankOf.length &&
      estimateOf(task) < NEAR_WITHOUT_LABELS * heuristic.distance.step &&
      !this.landmarks.boundFor(task);
    const outcome = isSlower ? undefined : this.subgoalSearch.find(task);
    if (outcome === undefined) return;
    const { route, cost, expanded } = outcome;
    const most = allowing(cost);
    if (this.isEdited && walkedCost(new ExpansionPolicy(policy.movement), route!, 0) > most) return;
    return cost > allowing(maxCost) ? failure('max-cost', expanded) : outcome;
  }

  /** A landmark bound for the task's heuristic, where one pays. */
  boundFor(task: SearchTask): LandmarkBound | undefined {
    return this.isResting ? undefined : this.landmarks.boundFor(task);
  }

  private get isResting(): boolean {
    return this.decreased.size > MOST_DECREASED;
  }

  private review(movement: Movement, position: number): void {
    const found = decreasedEdgesFrom(this.data.snapshot, movement, position);
    if (!this.decreased.delete(position) && found.length === 0) return;
    this.landmarks.flattened = new Map();
    if (this.isResting) this.listedUpTo = Math.min(this.listedUpTo, position);
    else if (found.length > 0) this.decreased.set(position, found);
  }
}
