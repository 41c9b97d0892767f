import type { SlicedSearch } from '../../grid/frames/sliced-search.js';
import { type Moves, NONE } from './moves.js';

// A tick's budget counts the positions of a field.
/** This many nodes of the pathfinder's search are as much work as one. */
const NODES_PER_POSITION = 2;
/** Listing a step of the path, and laying it into a field, is as much work as this many. */
const POSITIONS_PER_STEP = 2;
/** A scout gives up once edits have ended this many of its searches. */
const TRIES = 2;

/**
 * The pathfinder's own search for one path, which goes on as far as a budget allows. An edit ends
 * the search, since how soon it would recover can depend on what the pathfinder was asked before.
 */
export class Scout {
  isDone = false;
  /** The path, if it has found one. It finds none where the pathfinder has no quick search. */
  positions: number[] | undefined = undefined;
  private search: SlicedSearch | undefined = undefined;
  private version = NONE;
  private tries = 0;
  private expanded = 0;

  constructor(
    private readonly moves: Moves,
    private readonly from: number,
    private readonly to: number,
  ) {}

  /** Searches on in this version of the grid. Returns what is left of `budget`. */
  advance(budget: number, version: number): number {
    if (version !== this.version) {
      this.search?.cancel();
      this.search = this.tries++ < TRIES ? this.moves.quickSearch(this.from, this.to) : undefined;
      this.version = version;
      this.expanded = 0;
    }
    const nodes = Math.ceil(NODES_PER_POSITION * budget);
    const result = this.search?.step(nodes);
    this.isDone = result !== undefined || this.search === undefined;
    if (result === undefined) {
      this.expanded += nodes;
      return this.isDone ? budget : 0;
    }
    if (result.status === 'found') this.positions = this.moves.lattice.cellsAt(result.path);
    const searching = (result.expanded - this.expanded) / NODES_PER_POSITION;
    return budget - Math.max(searching, 0) - POSITIONS_PER_STEP * result.path.length;
  }
}
