import { HierarchyQuery } from '../../../graph/hierarchy/query.js';
import { opposite } from '../../map/directions.js';
import type { Lattice, Point } from '../../map/lattice.js';
import type { CanonicalOrdering } from '../../movement/canonical-ordering.js';
import type { Movement } from '../../movement/movement.js';
import { Route } from '../../paths/route.js';
import { OctileDistance } from '../../heuristics/octile.js';
import { arrival, type Outcome, type SearchTask } from '../task.js';
import type { SubgoalHierarchy } from './subgoal-hierarchy.js';
import { View } from './jump-table.js';
import { groundAt, type Snapshot } from './snapshot.js';

/** Joins both ends of a path to the jump points that they see, and asks the hierarchy for the rest. */
export class SubgoalSearch {
  private readonly subgoals: SubgoalHierarchy;
  private readonly snapshot: Snapshot;
  private readonly lattice: Lattice;
  private readonly ordering: CanonicalOrdering;
  private readonly distance: OctileDistance;
  private readonly query: HierarchyQuery;
  private readonly startView: View;
  private readonly goalView: View;

  constructor(subgoals: SubgoalHierarchy, snapshot: Snapshot, movement: Movement) {
    this.subgoals = subgoals;
    this.snapshot = snapshot;
    this.lattice = movement.lattice;
    this.ordering = movement.ordering;
    this.distance = new OctileDistance(movement, 1, subgoals.bias);
    this.query = new HierarchyQuery(subgoals.hierarchy);
    this.startView = new View(subgoals.jumps, subgoals.subgoalAt, movement);
    this.goalView = new View(subgoals.jumps, subgoals.subgoalAt, movement);
  }

  /** The cheapest route on the map as it was prepared, if any. There must be one start and one goal. */
  find({ starts, goals, maxExpanded }: SearchTask): Outcome | undefined {
    const { query, startView, goalView, lattice, distance } = this;
    const { places, leastGround, bias } = this.subgoals;
    const start = starts[0];
    const from = lattice.axesOf(start);
    const to = lattice.axesOf(goals.only);
    const startGround = groundAt(this.snapshot, start);
    const goalGround = groundAt(this.snapshot, goals.only);
    startView.standAt(start);
    goalView.standAt(goals.only);

    query.clear();
    for (let side = 0; side < 2; side++) {
      const { subgoals, count } = side === 0 ? startView : goalView;
      for (let index = 0; index < count; index++) {
        const subgoal = subgoals[index];
        const x = places[2 * subgoal];
        const y = places[2 * subgoal + 1];
        const before = distance.span(x - from.x, y - from.y);
        const after = distance.span(x - to.x, y - to.y);
        if (side === 0) query.addEnd(0, subgoal, before * startGround, after * leastGround);
        // The goal may see a jump point of the start's, by a straight scan that does not stop there.
        if (side === 1 || goalView.reaches(x - to.x, y - to.y))
          query.addEnd(1, subgoal, after * goalGround, before * leastGround);
      }
    }
    const isDirect = startView.reaches(to.x - from.x, to.y - from.y);
    const cost = query.search(
      isDirect ? startGround * distance.span(to.x - from.x, to.y - from.y) : Infinity,
    );
    const expanded = query.expanded + 1;
    if (!(cost < Infinity) || expanded > maxExpanded) return undefined;
    const route = new Route(goals.only);
    this.trace(route, from, to);
    route.start = start;
    const step = distance.step * leastGround;
    const isTaut = bias > 0;
    return arrival(route, isTaut ? step * Math.round(cost / step) : cost, true, expanded, isTaut);
  }

  private trace(route: Route, from: Point, to: Point): void {
    const { ordering } = this;
    const { places } = this.subgoals;
    const { path, length } = this.query.unpacker;
    let { x, y } = to;
    for (let index = length - 1; index >= -1; index--) {
      const isLink = index > 0 && 2 * path[index] >= places.length;
      if (isLink) index--;
      const across = x - (index < 0 ? from.x : places[2 * path[index]]);
      const down = y - (index < 0 ? from.y : places[2 * path[index] + 1]);
      if (isLink) route.prependLink(this.lattice.cellOnAxes(x, y));
      else if (index >= 0 && index === length - 1) {
        // The last leg was seen from the goal.
        const back = ordering.sectorOf(0 - across, 0 - down);
        route.prependSteps(opposite(back.diagonal), 0 - back.diagonalLength(across, down));
        route.prependSteps(opposite(back.straight), 0 - back.straightLength(across, down));
      } else route.prependCanonical(ordering.sectorOf(across, down), across, down);
      x -= across;
      y -= down;
    }
  }
}
