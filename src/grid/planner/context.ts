import { StatePool } from '../../search/search-state.js';
import type { Board } from '../map/board.js';
import { EditLog } from '../map/edit-log.js';
import { compile, follow } from '../movement/compile.js';
import { Movement } from '../movement/movement.js';
import { Regions } from '../movement/regions.js';
import type { Settings } from '../movement/settings.js';
import { type Budget, type Pausable, runToEnd, UNLIMITED } from '../query/budget.js';
import { LinkClusters } from '../heuristics/link-clusters.js';
import type { GridIndex } from '../search/index/grid-index.js';
import { JumpGraph } from '../search/jps/jump-graph.js';

/** Maps with up to this many cells share their search memory, which is slow to allocate. */
const SMALL_MAP = 64 * 64;
const smallPool = /* @__PURE__ */ new StatePool();

/** A paused search that has missed more changes than this starts over. */
const KEPT_CHANGES = 8192;

/** All that one pathfinder derives from its grid, each part made on first use and kept current. */
export class SearchContext {
  /** Tells pathfinders apart behind a proxy, where objects cannot be compared. */
  readonly id: symbol = Symbol();
  /** The pathfinders of a grid share their search memory. */
  readonly pool: StatePool;
  /** Current as of the last `catchUp`. */
  movement: Movement;
  /** The positions that edits have changed for this unit. It is reset by one that lowers a bound. */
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
  private knownHubs: LinkClusters | undefined = undefined;

  constructor(board: Board, settings: Settings) {
    this.pool = board.lattice.cellCount > SMALL_MAP ? (board.pool ??= new StatePool()) : smallPool;
    this.version = board.version;
    this.movement = new Movement(board, settings);
    runToEnd(compile(this.movement));
    // Vue and its like leave an object that cannot be extended, and all that it holds, unwrapped.
    Object.preventExtensions(this);
  }

  get hasRegions(): boolean {
    return this.knownRegions !== undefined;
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
  get hubs(): LinkClusters | undefined {
    const { movement } = this;
    if (!movement.hasLinks) return undefined;
    if (this.knownHubs?.version !== movement.linksVersion)
      this.knownHubs = new LinkClusters(movement);
    return this.knownHubs;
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
        else if (wantsRegions && this.knownRegions === undefined) this.chore = this.labelRegions();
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
    const regions = new Regions(this.movement);
    yield* regions.label();
    this.knownRegions = regions;
  }

  private *followEdits(): Pausable<void> {
    const { movement, changes } = this;
    const { board, prices } = movement;
    const edits = board.editsSince(this.version);
    if (edits === undefined) return yield* this.startOver();
    for (const edit of edits) {
      const { cheapest } = prices;
      const change = follow(movement, edit);
      if (change === undefined) return yield* this.startOver();
      this.version++;
      for (const position of change.positions) {
        changes.add(position);
        this.knownJumpGraph?.follow(position);
        this.index?.notice(position);
      }
      const isNewLink = edit.kind === 'link' && movement.linksAt(edit.from).has(edit.to);
      if (prices.cheapest < cheapest || isNewLink) changes.reset();
      if (this.knownRegions && change.joined.length + change.parted.length > 0) {
        const regions = this.knownRegions;
        const { merges } = regions;
        const maySplit = regions.follow(change);
        this.merges += regions.merges - merges;
        if (maySplit) yield* regions.split(change);
        if (regions.needsRebuild) {
          this.knownRegions = undefined;
          changes.reset();
        }
      }
      yield;
    }
  }

  private *startOver(): Pausable<void> {
    const { board, settings } = this.movement;
    const { version } = board;
    const movement = new Movement(board, settings);
    yield* compile(movement);
    this.movement = movement;
    this.version = version;
    this.knownRegions = this.knownJumpGraph = this.knownHubs = undefined;
    this.index?.noticeAll();
    this.changes.reset();
  }
}
