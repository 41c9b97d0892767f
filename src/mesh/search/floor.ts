import { lengthOf, type Point } from '../geometry.js';
import { type Place, sees } from '../triangulation/places.js';
import type { Regions } from '../triangulation/regions.js';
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
  readonly mesh: Triangulation;
  readonly regions: Regions;
  readonly graph: CornerGraph;
  readonly search: CornerSearch;
  landmarks: Landmarks | undefined;
  /** For each corner, the pass of the last search whose start saw it. */
  private readonly sightings: Float64Array;

  constructor(mesh: Triangulation) {
    this.mesh = mesh;
    this.graph = new CornerGraph(mesh, 'tangent');
    this.regions = this.graph.regions;
    this.search = new CornerSearch(this.graph);
    this.sightings = new Float64Array(mesh.room);
  }

  /** The floor to use after an edit: this one, made blank, if its tables still fit. */
  renewed(mesh: Triangulation): Floor {
    if (mesh !== this.mesh || mesh.room !== this.graph.capacity) return new Floor(mesh);
    this.graph.reset();
    this.landmarks = undefined;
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
    const { search, mesh, sightings } = this;
    let best = limit;
    let last = NO_NODE;
    search.begin(goals, goalCosts, start);
    for (let node: number; (node = search.pop(best)) !== NO_NODE;) {
      if (node > 0 ? sightings[node] === search.pass : sees(mesh, start, goals[~node])) {
        const whole =
          search.costOf(node) + lengthOf(search.xOf(node) - start.x, search.yOf(node) - start.y);
        if (whole < best || (whole === best && (last === NO_NODE || search.winsTie(node, last)))) {
          best = whole;
          last = node;
        }
      } else if (node > 0 || this.regions.join(start, goals[~node])) {
        if (search.pass === 0) this.lookFrom(start, goals[~node]);
        search.expand(node);
      }
    }
    if (last === NO_NODE) return undefined;
    const points = [start.point];
    return { points, goal: search.trace(last, points) };
  }

  private lookFrom(start: Place, goal: Place): void {
    const { graph, search, sightings } = this;
    search.confineTo(start);
    const { pass } = search;
    const first = graph.neighborsOfPlace(start, pass);
    const { lists } = graph;
    for (let index = first; lists[index] !== 0; index++) sightings[lists[index]] = pass;
    search.bound = this.landmarks?.aimedAt(start, first, goal);
  }
}
