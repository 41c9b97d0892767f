import { lengthOf, type Point } from '../geometry.js';
import { Layout, type Source } from '../triangulation/layout.js';
import { isOneSided, type Place, sees } from '../triangulation/places.js';
import { Regions } from '../triangulation/regions.js';
import type { Triangulation } from '../triangulation/triangulation.js';
import { CornerGraph } from './corner-graph.js';
import { CornerSearch, NO_NODE } from './corner-search.js';
import type { Landmarks } from './landmarks.js';

/** A shortest way: its points, and the index of the goal where it ends. */
export interface Way {
  readonly points: Point[];
  readonly goal: number;
}

/** Where a unit of one radius can be, with all that is known of it since the last edit. */
export class Floor {
  readonly graph: CornerGraph;
  readonly search: CornerSearch;
  landmarks: Landmarks | undefined;
  private readonly layout: Layout;
  private knownRegions: Regions | undefined;
  /** For each corner, the number of the last search whose start saw it. */
  private sightings: Float64Array = new Float64Array(0);
  private searches = 0;

  constructor(source: Source, radius: number) {
    this.layout = new Layout(source, radius);
    this.graph = new CornerGraph(this.mesh, true);
    this.search = new CornerSearch(this.graph);
  }

  get mesh(): Triangulation {
    return this.layout.mesh;
  }

  get regions(): Regions {
    return (this.knownRegions ??= new Regions(this.mesh));
  }

  /** Follows the edits of the map. It is due before each query. */
  catchUp(): this {
    if (this.layout.catchUp()) {
      this.graph.reset(this.mesh);
      this.knownRegions = this.landmarks = undefined;
    }
    return this;
  }

  /**
   * The shortest way from a place to any of the goals, each of which has a cost of its own. It is
   * no longer than `limit`. Both are in pixels. The search runs from the goals, so that there is one
   * place to estimate the way to, and a far goal is never looked at.
   */
  shortestWay(
    start: Place,
    goals: readonly Place[],
    goalCosts: readonly number[],
    limit: number,
  ): Way | undefined {
    const { search, mesh } = this;
    const sighting = ++this.searches;
    let hasLooked = false;
    let best = limit;
    let last = NO_NODE;
    search.begin(goals, goalCosts, start);
    for (let node = search.pop(best); node !== NO_NODE; node = search.pop(best)) {
      const cost = node > 0 ? search.costs[node] : goalCosts[~node];
      if (node > 0 ? this.sightings[node] === sighting : sees(mesh, start, goals[~node])) {
        const whole = cost + lengthOf(search.xOf(node) - start.x, search.yOf(node) - start.y);
        if (whole < best || (whole === best && (last === NO_NODE || search.winsTie(node, last)))) {
          best = whole;
          last = node;
        }
      } else if (node > 0) search.expandCorner(node);
      else if (this.regions.join(start, goals[~node])) {
        if (!hasLooked) this.lookFrom(start, sighting);
        hasLooked = true;
        search.expandSource(node, cost);
      }
    }
    if (last === NO_NODE) return undefined;
    const points = [start.point];
    return { points, goal: search.trace(last, points) };
  }

  private lookFrom(start: Place, sighting: number): void {
    const { graph, landmarks } = this;
    if (this.sightings.length !== graph.capacity) this.sightings = new Float64Array(graph.capacity);
    const first = graph.seenFrom(start);
    const { sightings } = this;
    const { lists } = graph;
    for (let index = first; lists[index] !== 0; index++) sightings[lists[index]] = sighting;
    // Where walls meet at a point, its sides may be far apart, and landmarks tell nothing of it.
    if (landmarks && isOneSided(this.mesh, start)) {
      landmarks.aimAt(start, first);
      this.search.bound = landmarks;
    }
  }
}
