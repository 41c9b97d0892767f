import { lengthOf } from '../geometry.js';
import { type Place, placeAtStart } from '../triangulation/places.js';
import type { Regions } from '../triangulation/regions.js';
import { triangleOf } from '../triangulation/triangulation.js';
import { CornerGraph, RECORD, X, Y } from './corner-graph.js';
import { type Bound, CornerSearch, NO_NODE } from './corner-search.js';

const LANDMARKS = 16;

/**
 * True distances from a few corners of each region to all its others. By the triangle inequality
 * they bound every other distance from below (ALT: Goldberg and Harrelson, 2005).
 */
export class Landmarks implements Bound {
  private readonly graph: CornerGraph;
  /** For each corner, its distance from each landmark of its region. */
  private readonly distances: Float64Array;
  private readonly isLandmark: Uint8Array;
  /** The same for the place that a search is heading for. */
  private readonly target = new Float64Array(LANDMARKS);

  private constructor(graph: CornerGraph) {
    graph.reset(graph.mesh);
    graph.identifyAll();
    this.graph = graph;
    this.distances = new Float64Array(LANDMARKS * (graph.count + 1));
    this.isLandmark = new Uint8Array(graph.count + 1);
  }

  /** Landmarks for a graph, which is reset. There are none if its corners see too many others. */
  static measure(
    graph: CornerGraph,
    regions: Regions,
    onProgress?: (done: number) => void,
  ): Landmarks | undefined {
    const landmarks = new Landmarks(graph);
    // A distance must hold however a path arrives, so it is found in a graph that has every edge.
    const whole = new CornerGraph(graph.mesh, false);
    whole.identifyAll();
    const search = new CornerSearch(whole);
    const remoteness = new Float64Array(whole.count + 1).fill(Infinity);
    for (let landmark = 0; landmark < LANDMARKS; landmark++) {
      const chosen = remotest(search, regions, remoteness);
      for (const corner of chosen) landmarks.isLandmark[corner] = 1;
      search.begin(chosen.map((corner) => placeAtStart(whole.mesh, whole.wallOf(corner))));
      for (let node = search.pop(Infinity); node !== NO_NODE; node = search.pop(Infinity)) {
        if (whole.hasOverflowed) return undefined;
        if (node < 0) search.expandSource(node, 0);
        else {
          search.expandCorner(node);
          landmarks.distances[LANDMARKS * node + landmark] = search.costs[node];
          remoteness[node] = Math.min(remoteness[node], search.costs[node]);
        }
      }
      onProgress?.((landmark + 1) / (LANDMARKS + 1));
    }
    return landmarks;
  }

  get bytes(): number {
    return this.distances.byteLength + this.isLandmark.byteLength;
  }

  /** Makes the bound one for a place in one region, given the list of the corners that it sees. */
  aimAt({ x, y }: Place, start: number): void {
    const { graph, distances, target } = this;
    const { lists, records } = graph;
    target.fill(Infinity);
    for (let index = start; lists[index] !== 0; index++) {
      const corner = lists[index];
      const dx = records[RECORD * corner + X] - x;
      const dy = records[RECORD * corner + Y] - y;
      if (!graph.keeps(corner, dx, dy) && this.isLandmark[corner] === 0) continue;
      const length = lengthOf(dx, dy);
      for (let landmark = 0; landmark < LANDMARKS; landmark++)
        target[landmark] = Math.min(
          target[landmark],
          distances[LANDMARKS * corner + landmark] + length,
        );
    }
  }

  from(corner: number): number {
    const { distances, target } = this;
    let bound = 0;
    for (let landmark = 0; landmark < LANDMARKS; landmark++)
      bound = Math.max(
        bound,
        Math.abs(distances[LANDMARKS * corner + landmark] - target[landmark]),
      );
    return bound;
  }
}

/** The corner of each region that is farthest from the landmarks so far. */
function remotest(search: CornerSearch, regions: Regions, remoteness: Float64Array): number[] {
  const { graph } = search;
  const byRegion = new Map<number, number>();
  for (let corner = 1; corner <= graph.count; corner++) {
    const region = regions.of(triangleOf(graph.wallOf(corner)));
    const best = byRegion.get(region);
    const isTied = best !== undefined && remoteness[corner] === remoteness[best];
    if (!best || remoteness[corner] > remoteness[best] || (isTied && search.winsTie(corner, best)))
      byRegion.set(region, corner);
  }
  return [...byRegion.values()];
}
