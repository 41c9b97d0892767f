import { StatePool } from '../../search/search-state.js';
import { Heuristic } from '../heuristics/heuristic.js';
import { isShortcut, LinkClusters } from '../heuristics/link-clusters.js';
import { OctileDistance } from '../heuristics/octile.js';
import type { Board, Edit } from '../map/board.js';
import { EditLog } from '../map/edit-log.js';
import type { Change } from '../movement/change.js';
import { compile, follow } from '../movement/compile.js';
import { Movement } from '../movement/movement.js';
import { Regions } from '../movement/regions.js';
import type { Settings } from '../movement/settings.js';
import { type Budget, type Pausable, runToEnd, UNLIMITED } from '../query/budget.js';
import type { Goals } from '../query/goals.js';
import type { GridIndex } from '../search/index/grid-index.js';
import { JumpGraph } from '../search/jps/jump-graph.js';
import { isSpeckled } from '../search/jps/speckled.js';

/** Maps with up to this many cells share their search memory, which is slow to allocate. */
const SMALL_MAP = 64 * 64;
const smallPool = /* @__PURE__ */ new StatePool();

/** A paused search that has missed more changes than this starts over. */
const KEPT_CHANGES = 8192;

/** Among more links than this, a goal within so many steps is found sooner than they are summed up. */
const MANY_LINKS = 256;
const FEW_STEPS = 6;

/** All that one pathfinder derives from its grid, each part made on first use and kept current. */
export class SearchContext {
  /** Tells pathfinders apart behind a proxy, where objects cannot be compared. */
  readonly id: symbol = Symbol();
  /** The pathfinders of a grid share their search memory. */
  readonly pool: StatePool;
  /** Current as of the last `catchUp`. */
  movement: Movement;
  /** Over the cheapest ground. */
  distance: OctileDistance;
  /** The positions that edits have changed for this unit. It is reset by one that outdates heuristics. */
  readonly changes: EditLog<number> = new EditLog(KEPT_CHANGES);
  /** Rises when an edit may have joined two regions. */
  merges = 0;
  /** What `prepare` made. */
  index: GridIndex | undefined = undefined;
  /** Kept because the engine drops the code that it made for objects of which none is left. */
  lastSearch: unknown = undefined;
  /** The version of the board that all parts hold for, unless there is a chore. */
  private version: number;
  /** Work on the parts that has paused. No part may be used until it is done. */
  private chore: Pausable<void> | undefined = undefined;
  private knownRegions: Regions | undefined = undefined;
  private knownJumpGraph: JumpGraph | undefined = undefined;
  private knownClusters: LinkClusters | undefined = undefined;
  private knownSpeckled: boolean | undefined = undefined;

  constructor(board: Board, settings: Settings) {
    this.pool = board.lattice.cellCount > SMALL_MAP ? (board.pool ??= new StatePool()) : smallPool;
    this.version = board.version;
    this.movement = new Movement(board, settings);
    this.distance = new OctileDistance(this.movement, this.movement.prices.cheapest);
    runToEnd(compile(this.movement));
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  /** Whether `regions` would take no work. */
  get hasRegions(): boolean {
    return this.knownRegions?.areExact === true;
  }

  get regions(): Regions {
    this.update(UNLIMITED, true);
    return this.knownRegions!;
  }

  get jumpGraph(): JumpGraph {
    const known = this.knownJumpGraph;
    known?.lists.makeRoom();
    if (known !== undefined && !known.needsRebuild) return known;
    return (this.knownJumpGraph = new JumpGraph(this.movement, known));
  }

  /** `undefined` if there are no links. */
  get linkClusters(): LinkClusters | undefined {
    if (!this.movement.hasLinks) return undefined;
    return (this.knownClusters ??= new LinkClusters(this.movement, this.distance));
  }

  /** See {@link isSpeckled}. */
  get isSpeckled(): boolean {
    return (this.knownSpeckled ??= isSpeckled(this.movement));
  }

  /** The heuristic for a path from `start`. */
  heuristicFor(start: number, goals: Goals): Heuristic {
    const { lattice, links, settings } = this.movement;
    const isNear = (goal: number): boolean =>
      lattice.measure(start, goal, settings.stepCount) <= FEW_STEPS;
    const hasManyLinks = links !== undefined && links.count > MANY_LINKS;
    const isBlind =
      goals.within === Infinity || (hasManyLinks && goals.areOnMap && goals.cells.every(isNear));
    if (isBlind) return new Heuristic(lattice, this.distance, undefined);
    return new Heuristic(lattice, this.distance, goals, this.linkClusters, start);
  }

  /** Follows the edits since the last call. Every query begins with this, or with `update`. */
  catchUp(): Movement {
    this.update(UNLIMITED, false);
    return this.movement;
  }

  /** Follows edits, and labels the regions if asked, until it is late. Says whether that is all done. */
  update(budget: Budget, wantsRegions: boolean): boolean {
    for (;;) {
      if (this.chore === undefined) {
        if (this.version !== this.movement.board.version) this.chore = this.followEdits();
        else if (this.index?.isBehind) this.chore = this.index.follow(this.movement);
        else if (wantsRegions && !this.hasRegions) this.chore = this.labelRegions();
        else return true;
      }
      // If the unit's costs throw on a new tile, the next query follows these edits again.
      const { chore } = this;
      this.chore = undefined;
      while (!chore.next().done) {
        if (!budget.isLate) continue;
        this.chore = chore;
        return false;
      }
    }
  }

  private *labelRegions(): Pausable<void> {
    if (this.knownRegions && (yield* this.knownRegions.settle())) return;
    this.knownRegions = undefined;
    const regions = new Regions(this.movement);
    yield* regions.label();
    this.knownRegions = regions;
  }

  private *followEdits(): Pausable<void> {
    const { movement } = this;
    const edits = movement.board.editsSince(this.version);
    if (edits === undefined) return yield* this.startOver();
    for (const edit of edits) {
      const { cheapest } = movement.prices;
      const { hasOneStepCost, isEven } = movement;
      const changes = follow(movement, edit);
      if (changes === undefined) return yield* this.startOver();
      for (const change of changes) yield this.spread(change);
      this.version++;
      if (movement.prices.cheapest !== cheapest) this.measureAgain();
      if (edit.kind === 'link') this.knownClusters = undefined;
      const isUneven = (isEven && !movement.isEven) || (hasOneStepCost && !movement.hasOneStepCost);
      if (movement.prices.cheapest < cheapest || isUneven || this.isShortcut(edit))
        this.changes.reset();
    }
  }

  /** Tells each part of a change. */
  private spread(change: Change): void {
    for (const position of change.positions) {
      this.changes.add(position);
      if (this.knownJumpGraph?.follow(position) === false) this.knownJumpGraph = undefined;
      this.index?.notice(position);
      this.knownSpeckled = undefined;
    }
    if (this.knownRegions?.needsRebuild) this.knownRegions = undefined;
    // With no regions to tell, any opening may have joined two.
    if (this.knownRegions?.follow(change) ?? change.joined.length > 0) this.merges++;
  }

  private isShortcut(edit: Edit): boolean {
    if (edit.kind !== 'link') return false;
    const { lattice, links } = this.movement;
    return isShortcut(lattice, this.distance, { ...edit, cost: links!.costOf(edit.from, edit.to) });
  }

  private measureAgain(): void {
    this.distance = new OctileDistance(this.movement, this.movement.prices.cheapest);
    this.knownClusters = undefined;
  }

  private *startOver(): Pausable<void> {
    const { board, settings } = this.movement;
    const { version } = board;
    const movement = new Movement(board, settings);
    yield* compile(movement);
    this.movement = movement;
    this.version = version;
    this.measureAgain();
    this.knownRegions = this.knownJumpGraph = undefined;
    this.knownSpeckled = undefined;
    this.index?.noticeAll();
    this.changes.reset();
  }
}
