import { heightsOf } from '../bellman-ford.js';
import type { Network } from '../network.js';
import { largestOf } from '../precision.js';
import type { Chains } from './chains.js';
import type { Potential } from './junction-search.js';

/**
 * Johnson's reweighting, kept up with a graph's edits: a height for each node that makes every arc
 * level or uphill. As a potential, it lets a search that stops early cope with negative arcs.
 */
export class JohnsonPotential implements Potential {
  readonly isTight = false;
  /** The size of the lowest finite height. Sums may be off by what rounding does to this. */
  depth = 0;
  private heights: Float64Array = new Float64Array(0);
  private version = -Infinity;

  constructor(private readonly network: Network) {}

  /** Nothing if a negative cycle leads to one of the goals. */
  potentialFor(goals: readonly number[]): Potential | undefined {
    if (this.version !== this.network.version) this.catchUp();
    return goals.some((goal) => this.heights[goal] === -Infinity) ? undefined : this;
  }

  at({ junctions }: Chains, junction: number, isForward: boolean): number {
    const height = this.heights[junctions[junction]];
    return isForward ? -height : height;
  }

  private catchUp(): void {
    const { forward, version } = this.network;
    const { heights } = this;
    // Only near a negative arc is any height below 0, and edits elsewhere change none.
    const isUnchanged = this.network
      .editsSince(this.version)
      ?.every(
        ({ tail, arc }) =>
          forward.weights[arc] >= 0 && heights[tail] === 0 && heights[forward.heads[arc]] === 0,
      );
    this.version = version;
    if (isUnchanged) return;
    this.heights = heightsOf(forward).costs;
    this.depth = largestOf(this.heights);
  }
}
