import { NONE } from '../../../search/bucket-queue.js';
import { isCheaper } from '../../../search/costs.js';
import type { StatePool } from '../../../search/search-state.js';
import {
  type Box,
  boxAt,
  emptyBox,
  enclose,
  FAR,
  holds,
  overlap,
  shifted,
  widened,
} from '../../map/box.js';
import { lowestBit, NO_DIRECTION } from '../../map/directions.js';
import { IRREGULAR, LINKED, siteIn } from '../../movement/words.js';
import { Route } from '../../paths/route.js';
import type { Budget } from '../../query/budget.js';
import { Ruler } from '../../query/ruler.js';
import { isDirect } from '../direct.js';
import {
  arrivalIn,
  isOverSeamIn,
  LooseSearch,
  packOrigin,
  packOverSeam,
  parentIn,
} from '../loose-search.js';
import type { Outcome, Problem, Search } from '../strategy.js';
import { directionIn, type JumpGraph, nodeIn } from './jump-graph.js';
import { NO_ZONES } from './scanner.js';

const BUCKET_WIDTH = 1;

/**
 * Jump point search over a {@link JumpGraph}.
 *
 * What holds for this query alone lies in *zones*: boxes round its goals, and round any cells whose
 * steps it changes. A node whose kept list passes near a zone is scanned afresh, with every cell of
 * the zone as a stop. A single goal needs no zone: each node that passes near looks if the way is clear.
 */
export class JumpSearch implements Search {
  private readonly problem: Problem;
  private readonly graph: JumpGraph;
  private readonly loose: LooseSearch;
  /** Whether every step costs its length times the same. */
  private readonly isEven: boolean;
  /** Measures costs if the ground is even, and else lengths. */
  private readonly ruler: Ruler;
  private readonly zones: readonly Box[];
  private readonly goalX: number = FAR;
  private readonly goalY: number = FAR;
  /** The corners of a box round the goal and the zones, as spots. */
  private readonly firstSpot: number;
  private readonly lastSpot: number;
  /** The box round all that has been scanned, in a search that may pause. */
  private scanned: Box | undefined = undefined;
  private readonly extent: Box = emptyBox();
  /** The least that a path could cost which passes an edit in the scanned box. */
  private leastInDoubt = Infinity;

  /** The problem's steps may differ from the map's only within `changed`. */
  constructor(problem: Problem, pool: StatePool, graph: JumpGraph, changed: readonly Box[]) {
    const { steps, goals, starts, heuristic } = problem;
    const { lattice } = steps.movement;
    this.problem = problem;
    this.graph = graph;
    this.isEven = steps.movement.isEven && steps.extraCost === undefined;
    this.ruler = this.isEven ? heuristic.ruler : new Ruler(steps.movement, 1);
    this.zones = NO_ZONES;
    if (goals.only !== NONE) {
      const { x, y } = lattice.axesOf(goals.only);
      this.goalX = x;
      this.goalY = y;
    }
    if (goals.only === NONE || changed.length > 0) {
      const round =
        goals.only === NONE ? goals.cover().map((box) => widened(box, goals.within)) : [];
      this.zones = [...round, ...changed].flatMap((box) =>
        lattice.laps.map(({ x, y }) => shifted(box, x, y)),
      );
    }
    const { spots } = graph.stamps;
    this.firstSpot = this.lastSpot = spots.at(this.goalX, this.goalY);
    if (this.zones.length > 0) {
      const box = goals.only === NONE ? emptyBox() : boxAt(this.goalX, this.goalY);
      for (const zone of this.zones) enclose(box, zone);
      this.firstSpot = spots.at(box.left, box.top);
      this.lastSpot = spots.at(box.right, box.bottom);
    }
    this.loose = new LooseSearch(problem, pool, graph.nodes.count + starts.length, BUCKET_WIDTH);
    for (const start of starts) {
      const node = graph.nodeOf(start);
      this.loose.startAt(node, heuristic.at(graph.nodes.xOf(node), graph.nodes.yOf(node)));
    }
  }

  run(budget: Budget): Outcome | undefined {
    const { loose } = this;
    const { expanded } = loose;
    if (!this.graph.scanner.readMap(budget)) return undefined;
    if (budget.watchers) this.scanned ??= emptyBox();
    const hasEnded = this.expandUpTo(loose.limitFor(budget), budget);
    budget.expansions -= loose.expanded - expanded;
    return loose.outcome(hasEnded, this);
  }

  absorb(position: number): boolean {
    const { steps, heuristic, starts } = this.problem;
    const { lattice, hasLinks } = steps.movement;
    const { x, y } = lattice.axesOf(position);
    const isLocal = !hasLinks && lattice.laps.length === 1 && starts.length === 1;
    if (isLocal && !(this.scanned && holds(widened(this.scanned, 2), x, y))) return true;
    // An edit changes the scans that pass within two cells of it.
    const { ruler } = heuristic;
    const start = lattice.axesOf(starts[0]);
    const before = isLocal ? ruler.span(x - start.x, y - start.y) : 0;
    const through = before + heuristic.overOpenGround(x, y) - 2 * ruler.span(2, 2);
    this.leastInDoubt = Math.min(this.leastInDoubt, through);
    return true;
  }

  doubts(cost: number): boolean {
    return this.leastInDoubt < cost;
  }

  release(): void {
    this.loose.release();
  }

  trace(end: number): Route {
    const { graph } = this;
    const { gait } = graph.movement;
    const { only } = this.problem.goals;
    const origins = this.loose.state.parents;
    const route = new Route(only === NONE ? graph.nodes.cellOf(end) : only);
    if (only !== NONE) {
      const [across, down] = [this.goalX - graph.nodes.xOf(end), this.goalY - graph.nodes.yOf(end)];
      route.prependCanonical(gait.sectorOf(across, down), across, down);
    }
    let node = end;
    for (; parentIn(origins[node]) !== NONE; node = parentIn(origins[node])) {
      const origin = origins[node];
      const across = graph.nodes.xOf(node) - graph.nodes.xOf(parentIn(origin));
      const down = graph.nodes.yOf(node) - graph.nodes.yOf(parentIn(origin));
      if (arrivalIn(origin) === NO_DIRECTION) route.prependLink(graph.nodes.cellOf(node));
      else if (isOverSeamIn(origin)) route.prependSteps(arrivalIn(origin), 1);
      else route.prependCanonical(gait.sectorOf(across, down), across, down);
    }
    route.start = graph.nodes.cellOf(node);
    return route;
  }

  /** Expands nodes until `limit` have been, or it is late. Returns whether the search has ended. */
  private expandUpTo(limit: number, budget: Budget): boolean {
    const { graph, loose, ruler, firstSpot, lastSpot } = this;
    const { nodes, lists } = graph;
    const { heuristic, onExpand } = this.problem;
    const { state } = loose;
    const { queue, open, closed } = state;
    const isUneven = !this.isEven;
    const isWatched = onExpand !== undefined || this.scanned !== undefined;
    // Most nodes need nothing but their kept list. Any other may make the arrays grow.
    let plainLimit = 0;
    let { costs, parents: origins, marks } = state;
    let { jumps } = lists;
    for (let node = queue.pop(); node !== NONE; node = queue.pop()) {
      if (marks[node] === closed) continue;
      let list = loose.expanded < plainLimit ? lists.find(node, arrivalIn(origins[node])) : 0;
      if (list === 0 || !lists.isClear(list, firstSpot, lastSpot)) {
        if (loose.bound < Infinity && loose.rulesOut(this.keyOf(node))) {
          if (loose.isOver) return true;
          continue;
        }
        if (loose.expanded === limit || this.isLate(budget)) {
          queue.push(node, this.keyOf(node));
          return false;
        }
        list = this.visit(node);
        state.reserve(nodes.count);
        ({ costs, parents: origins, marks } = state);
        ({ jumps } = lists);
        plainLimit = isWatched || loose.bound < Infinity ? 0 : limit;
      }
      loose.expanded++;
      marks[node] = closed;
      if (list === NONE) continue;
      const x = nodes.xOf(node);
      const y = nodes.yOf(node);
      const cost = costs[node];
      for (let at = list, end = list + lists.lengthOf(list); at < end; at++) {
        const jump = jumps[at];
        const next = nodeIn(jump);
        const nextX = nodes.xOf(next);
        const nextY = nodes.yOf(next);
        let jumpCost = ruler.span(nextX - x, nextY - y);
        if (isUneven) {
          // A jump is over ground that costs what its end does. One to an extra cost is a single step.
          const { steps } = this.problem;
          const { lattice, costs: ground } = steps.movement;
          const cell = lattice.cellOnAxes(nextX, nextY);
          jumpCost *= ground.at(cell);
          if (steps.extraCost) jumpCost += steps.extra(lattice.cellOnAxes(x, y), cell);
          if (jumpCost === Infinity) continue;
        }
        const total = cost + jumpCost;
        if (marks[next] >= open && !isCheaper(total, costs[next])) continue;
        marks[next] = open;
        costs[next] = total;
        origins[next] = packOrigin(node, directionIn(jump));
        queue.push(next, total + heuristic.at(nextX, nextY));
      }
    }
    return true;
  }

  private keyOf(node: number): number {
    const { nodes } = this.graph;
    return (
      this.loose.state.costs[node] + this.problem.heuristic.at(nodes.xOf(node), nodes.yOf(node))
    );
  }

  /** A first scan can take far longer than a node usually does, so the clock is read after each. */
  private isLate(budget: Budget): boolean {
    const { hasScanned } = this.graph;
    this.graph.hasScanned = false;
    return hasScanned && budget.isLate;
  }

  /** Does all but take the jumps from `node`. Returns their list for this query, or `NONE` at a goal. */
  private visit(node: number): number {
    const { graph, loose, extent, scanned, zones } = this;
    const { nodes, lists } = graph;
    const { goals, onExpand } = this.problem;
    const cell = nodes.cellOf(node);
    const origin = loose.state.parents[node];
    onExpand?.(cell);
    extent.left = extent.right = nodes.xOf(node);
    extent.top = extent.bottom = nodes.yOf(node);
    const isInZone = this.meetsZone(extent);
    if ((isInZone || cell === goals.only) && goals.accepts(cell)) {
      loose.arrive(node, loose.state.costs[node]);
      return NONE;
    }
    let list: number;
    if (isInZone) list = this.scanAmong(node, zones);
    else {
      list =
        parentIn(origin) === NONE ? graph.scanBareAt(node) : graph.listAt(node, arrivalIn(origin));
      lists.readExtent(list, extent);
      if (this.meetsZone(extent)) list = this.scanAmong(node, this.zonesMeeting(extent));
      else if (holds(extent, this.goalX, this.goalY)) this.lookAtGoal(node);
    }
    if (scanned) enclose(scanned, extent);
    if (graph.movement.words[cell] & IRREGULAR) this.takePortals(node, cell);
    return list;
  }

  private meetsZone(box: Box): boolean {
    const { zones } = this;
    for (let index = 0; index < zones.length; index++) if (overlap(zones[index], box)) return true;
    return false;
  }

  private zonesMeeting(box: Box): Box[] {
    return this.zones.filter((zone) => overlap(zone, box));
  }

  private scanAmong(node: number, zones: readonly Box[]): number {
    const { goals, steps } = this.problem;
    const stops = goals.only === NONE ? zones : zones.concat(goals.cover());
    const list = this.graph.scanAt(node, arrivalIn(this.loose.state.parents[node]), steps, stops);
    this.graph.lists.readExtent(list, this.extent);
    return list;
  }

  private lookAtGoal(node: number): void {
    const { graph, loose } = this;
    const { movement } = graph;
    const across = this.goalX - graph.nodes.xOf(node);
    const down = this.goalY - graph.nodes.yOf(node);
    const ground = movement.costs.at(this.problem.goals.only);
    const span = this.ruler.span(across, down);
    const total = loose.state.costs[node] + (this.isEven ? span : span * ground);
    if (loose.rulesOut(total)) return;
    if (isDirect(movement, graph.nodes.cellOf(node), across, down, ground))
      loose.arrive(node, total);
  }

  /** Takes the links of a node, and its steps over a seam. */
  private takePortals(node: number, cell: number): void {
    const { steps } = this.problem;
    const { movement } = steps;
    const word = movement.words[cell];
    const overSeam = steps.from(cell) & movement.lattice.seamsAt(siteIn(word));
    for (let left = overSeam & movement.gait.directions; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = movement.after(cell, direction);
      this.offer(next, steps.cost(cell, next, direction), packOverSeam(node, direction));
    }
    if ((word & LINKED) === 0) return;
    for (const [end, cost] of steps.linksAt(cell)) {
      this.offer(end, steps.linkCost(cell, end, cost), packOrigin(node, NO_DIRECTION));
    }
  }

  private offer(cell: number, stepCost: number, origin: number): void {
    const { graph } = this;
    const { state } = this.loose;
    const node = graph.nodeOf(cell);
    const total = state.costs[parentIn(origin)] + stepCost;
    state.reserve(node);
    if (!isCheaper(total, state.has(node) ? state.costs[node] : Infinity)) return;
    state.record(node, total, origin);
    state.queue.push(
      node,
      total + this.problem.heuristic.at(graph.nodes.xOf(node), graph.nodes.yOf(node)),
    );
  }
}
