import { lengthOf, type Point } from '../geometry.js';
import { closeOffBays } from '../triangulation/bays.js';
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

  constructor(mesh: Triangulation) {
    closeOffBays(mesh);
    this.mesh = mesh;
    this.graph = new CornerGraph(mesh, 'tangent');
    this.regions = this.graph.regions;
    this.search = new CornerSearch(this.graph);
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
    const { search, mesh } = this;
    let best = limit;
    let last = NO_NODE;
    search.begin(goals, goalCosts, start);
    for (let node: number; (node = search.pop(best)) !== NO_NODE;) {
      if (node > 0 ? search.seesTarget(node) : sees(mesh, start, goals[~node])) {
        const whole =
          search.costOf(node) + lengthOf(search.xOf(node) - start.x, search.yOf(node) - start.y);
        if (whole < best || (whole === best && (last === NO_NODE || search.winsTie(node, last)))) {
          best = whole;
          last = node;
        }
      } else if (node > 0 || this.regions.join(start, goals[~node])) {
        if (node < 0) search.aim(goals[~node], this.landmarks);
        search.expand(node);
      }
    }
    if (last === NO_NODE) return undefined;
    const points = [start.point];
    return { points, goal: search.trace(last, points) };
  }
}
