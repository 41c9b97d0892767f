import { EdgeList } from '../load.js';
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
    const entries = new EdgeList();
    writers.forEach((writer, column) => {
      this.searchFrom(writing, writer);
      for (let index = 0; index < writing.reachedCount; index++) {
        const rank = writing.reached[index];
        if (bucketOf[rank] === NO_BUCKET) bucketOf[rank] = bucketRanks.push(rank) - 1;
        entries.add(bucketOf[rank], column, writing.costs[rank]);
      }
    });
    const { first, heads, weights } = entries.toArcs(bucketRanks.length);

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
