import { grown } from '../../search/arrays.js';
import { groupArcs } from '../arcs.js';
import { UpwardSearch } from './upward-search.js';
import type { Hierarchy } from './hierarchy.js';

const NO_BUCKET = -1;

/**
 * The memory for asking a hierarchy for many costs at once. The search from each node of one list leaves its
 * costs in buckets at the ranks that it reaches, and the search from each of the other reads those it meets.
 */
export class TableQuery {
  private readonly rankOf: Int32Array;
  private readonly forward: UpwardSearch;
  private readonly backward: UpwardSearch;
  private readonly bucketOf: Int32Array;

  constructor(hierarchy: Hierarchy) {
    this.rankOf = hierarchy.rankOf;
    this.forward = new UpwardSearch(hierarchy, 0);
    this.backward = new UpwardSearch(hierarchy, 1);
    this.bucketOf = new Int32Array(this.rankOf.length).fill(NO_BUCKET);
  }

  /** A row for each source, with the cost to each target. */
  costs(sources: readonly number[], targets: readonly number[]): number[][] {
    // The shorter list fills the buckets, which keeps them small.
    if (targets.length <= sources.length)
      return this.join(this.forward, sources, this.backward, targets);
    return transposed(this.join(this.backward, targets, this.forward, sources), sources.length);
  }

  /** A row for each of `readers`, with the cost between it and each of `writers`. */
  private join(
    reading: UpwardSearch,
    readers: readonly number[],
    writing: UpwardSearch,
    writers: readonly number[],
  ): number[][] {
    const { bucketOf } = this;
    // A bucket is a row of arcs, whose heads are columns of the table.
    const bucketRanks: number[] = [];
    let buckets = new Int32Array(0);
    let columns = new Int32Array(0);
    let costs = new Float64Array(0);
    let count = 0;
    writers.forEach((writer, column) => {
      this.searchFrom(writing, writer);
      const room = count + writing.reachedCount;
      if (room > buckets.length) {
        buckets = grown(buckets, 2 * room);
        columns = grown(columns, 2 * room);
        costs = grown(costs, 2 * room);
      }
      for (let index = 0; index < writing.reachedCount; index++) {
        const rank = writing.reached[index];
        if (bucketOf[rank] === NO_BUCKET) bucketOf[rank] = bucketRanks.push(rank) - 1;
        buckets[count] = bucketOf[rank];
        columns[count] = column;
        costs[count++] = writing.costs[rank];
      }
    });
    const entries = { tails: buckets.subarray(0, count), heads: columns, weights: costs };
    const { first, heads, weights } = groupArcs(bucketRanks.length, entries);

    const blankRow = writers.map(() => Infinity);
    const table = readers.map((reader) => {
      const row = blankRow.slice();
      this.searchFrom(reading, reader);
      for (let index = 0; index < reading.reachedCount; index++) {
        const rank = reading.reached[index];
        const bucket = bucketOf[rank];
        if (bucket === NO_BUCKET) continue;
        const costUp = reading.costs[rank];
        for (let entry = first[bucket], end = first[bucket + 1]; entry < end; entry++) {
          const cost = costUp + weights[entry];
          if (cost < row[heads[entry]]) row[heads[entry]] = cost;
        }
      }
      return row;
    });
    for (const rank of bucketRanks) bucketOf[rank] = NO_BUCKET;
    return table;
  }

  private searchFrom(search: UpwardSearch, node: number): void {
    search.clear();
    search.addEnd(this.rankOf[node], 0, 0);
    search.finish();
  }
}

/** The columns of a table, as rows. */
export function transposed(rows: readonly number[][], columnCount: number): number[][] {
  return Array.from({ length: columnCount }, (_, column) => rows.map((row) => row[column]));
}
