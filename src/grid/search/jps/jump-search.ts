import { NONE } from '../../../search/bucket-queue.js';
import { isCheaper } from '../../../search/costs.js';
import type { StatePool } from '../../../search/search-state.js';
import { type Box, emptyBox, enclose, holds, overlap, widened } from '../../map/box.js';
import { lowestBit, NO_DIRECTION } from '../../map/directions.js';
import { IRREGULAR, LINKED, siteIn } from '../../movement/move-masks.js';
import { Route } from '../../paths/route.js';
import type { Budget } from '../../query/budget.js';
import { OctileDistance } from '../../heuristics/octile.js';
import { isDirect } from '../direct.js';
import {
  arrivalIn,
  type Expander,
  isOverSeamIn,
  BucketedAStar,
  packOrigin,
  packOverSeam,
  parentIn,
} from '../bucketed-astar.js';
import type { Outcome, SearchTask, Search } from '../task.js';
import { directionIn, type JumpGraph, nodeIn } from './jump-graph.js';
import { NO_ZONES } from './scanner.js';
import { Zones } from './zones.js';

const BUCKET_WIDTH = 1;

// What a visit to a node gives in place of a list of jumps.
const AT_GOAL = -1;
const RULED_OUT = -2;
const PAUSED = -3;
const ENDED = -4;

/** Jump point search over a {@link JumpGraph}, with the {@link Zones} of one query. */
export class JumpSearch implements Search, Expander {
  private readonly task: SearchTask;
  private readonly graph: JumpGraph;
  private readonly loose: BucketedAStar;
  /** Whether every step costs its length times the same. */
  private readonly isEven: boolean;
  /** Measures costs if the ground is even, and else lengths. */
  private readonly distance: OctileDistance;
  private readonly zones: Zones;
  /** Where the best path so far ends. It goes straight there from its last node. */
  private endCell = NONE;
  /** The box round all that has been scanned, in a search that may pause. */
  private scanned: Box | undefined = undefined;
  private readonly extent: Box = emptyBox();
  /** The least that a path could cost which passes an edit in the scanned box. */
  private leastInDoubt = Infinity;

  /** The task's steps may differ from the map's only within `changed`. */
  constructor(task: SearchTask, pool: StatePool, graph: JumpGraph, changed: readonly Box[]) {
    const { policy, goals, starts, heuristic } = task;
    this.task = task;
    this.graph = graph;
    this.isEven = policy.movement.isEven && policy.extraCost === undefined;
    this.distance = this.isEven ? heuristic.distance : new OctileDistance(policy.movement, 1);
    this.zones = new Zones(policy.movement.lattice, graph.stamps.packer, goals, changed);
    this.loose = new BucketedAStar(task, pool, graph.nodes.count, BUCKET_WIDTH);
    for (const start of starts) this.offer(start, 0);
  }

  run(budget: Budget): Outcome | undefined {
    if (budget.deadline < Infinity && !this.graph.scanner.runs.readAll(budget)) return undefined;
    if (budget.watchers) this.scanned ??= emptyBox();
    return this.loose.run(this, budget);
  }

  absorb(position: number): boolean {
    const { policy, heuristic, starts } = this.task;
    const { lattice, hasLinks } = policy.movement;
    const { x, y } = lattice.axesOf(position);
    const isLocal = !hasLinks && lattice.wrapOffsets.length === 1 && starts.length === 1;
    if (isLocal && !(this.scanned && holds(widened(this.scanned, 1), x, y))) return true;
    // An edit changes the scans that pass within a step of it.
    const { distance } = heuristic;
    const start = lattice.axesOf(starts[0]);
    const before = isLocal ? distance.span(x - start.x, y - start.y) : 0;
    const through = before + heuristic.overOpenGround(x, y) - 2 * distance.span(2, 2);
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
    const { nodes, movement } = this.graph;
    const origins = this.loose.state.parents;
    const route = new Route(this.endCell);
    let { x, y } = movement.lattice.axesOf(this.endCell);
    // The way from the last node to the end counts as a jump.
    for (
      let origin = packOrigin(end, 0);
      parentIn(origin) !== NONE;
      origin = origins[parentIn(origin)]
    ) {
      const across = x - nodes.xOf(parentIn(origin));
      const down = y - nodes.yOf(parentIn(origin));
      if (arrivalIn(origin) === NO_DIRECTION) route.prependLink(movement.lattice.cellOnAxes(x, y));
      else if (isOverSeamIn(origin)) route.prependSteps(arrivalIn(origin), 1);
      else route.prependCanonical(movement.ordering.sectorOf(across, down), across, down);
      x -= across;
      y -= down;
    }
    route.start = movement.lattice.cellOnAxes(x, y);
    return route;
  }

  expandUpTo(limit: number, budget: Budget): boolean {
    const { graph, loose, distance } = this;
    const { corners } = this.zones;
    const { nodes, lists } = graph;
    const { heuristic, onExpand } = this.task;
    const { state } = loose;
    const { queue, open, closed } = state;
    // Negated, these are known to the engine to be booleans, and take one test each.
    const isUneven = !this.isEven;
    const isUnbiased = !distance.isBiased;
    const isWatched = onExpand !== undefined || this.scanned !== undefined;
    // Most nodes need nothing but their kept list. Any other may make the arrays grow.
    let plainLimit = 0;
    let { costs, parents: origins, marks } = state;
    let { jumps } = lists;
    for (let node = queue.pop(); node !== NONE; node = queue.pop()) {
      if (marks[node] === closed) continue;
      let list =
        loose.expanded < plainLimit ? lists.findClear(node, arrivalIn(origins[node]), corners) : 0;
      if (list === 0) {
        list = this.visit(node, limit, budget);
        if (list === ENDED || list === PAUSED) return list === ENDED;
        if (list === RULED_OUT) continue;
        state.reserve(nodes.count);
        ({ costs, parents: origins, marks } = state);
        ({ jumps } = lists);
        plainLimit = isWatched || loose.bound < Infinity ? 0 : limit;
      }
      loose.expanded++;
      marks[node] = closed;
      if (list === AT_GOAL) continue;
      const x = nodes.xOf(node);
      const y = nodes.yOf(node);
      const cost = costs[node];
      for (let at = list, end = list + lists.lengthOf(list); at < end; at++) {
        const jump = jumps[at];
        const next = nodeIn(jump);
        const nextX = nodes.xOf(next);
        const nextY = nodes.yOf(next);
        let jumpCost = distance.span(nextX - x, nextY - y);
        if (isUneven) {
          // A jump is over ground that costs what its end does. One to an extra cost is a single step.
          const { policy } = this.task;
          const { lattice, costs: ground } = policy.movement;
          const cell = lattice.cellOnAxes(nextX, nextY);
          jumpCost *= ground.at(cell);
          if (policy.extraCost) jumpCost += policy.extra(lattice.cellOnAxes(x, y), cell);
          if (jumpCost === Infinity) continue;
        }
        const total = cost + jumpCost;
        const mark = marks[next];
        if (mark >= open && !isCheaper(total + loose.slack, costs[next])) continue;
        if (!isUnbiased && mark === closed) loose.noteReopening();
        marks[next] = open;
        costs[next] = total;
        origins[next] = packOrigin(node, directionIn(jump));
        queue.push(next, total + heuristic.at(nextX, nextY));
      }
    }
    return true;
  }

  /** Does all but take the jumps from `node`, and returns their list for this query. */
  private visit(node: number, limit: number, budget: Budget): number {
    const { graph, loose } = this;
    // A first scan can take far longer than a node usually does, so the clock is read after each.
    const mustPause = loose.expanded === limit || (graph.hasScanned && budget.isLate);
    graph.hasScanned = false;
    if (mustPause || loose.bound < Infinity) {
      const estimate = this.task.heuristic.at(graph.nodes.xOf(node), graph.nodes.yOf(node));
      const key = loose.state.costs[node] + estimate;
      if (loose.rulesOut(key)) return loose.isOver ? ENDED : RULED_OUT;
      if (mustPause) {
        loose.state.queue.push(node, key);
        return PAUSED;
      }
    }
    return this.listAmongZones(node);
  }

  private listAmongZones(node: number): number {
    const { graph, loose, extent, scanned, zones } = this;
    const { nodes, lists } = graph;
    const { policy, goals, onExpand } = this.task;
    const cell = nodes.cellOf(node);
    const origin = loose.state.parents[node];
    onExpand?.(cell);
    extent.left = extent.right = nodes.xOf(node);
    extent.top = extent.bottom = nodes.yOf(node);
    const isInZone = zones.meeting(extent) !== NO_ZONES;
    if ((isInZone || goals.areFew) && goals.accepts(cell)) {
      this.arrive(node, cell, loose.state.costs[node]);
      return AT_GOAL;
    }
    let list = 0;
    let near = zones.boxes;
    if (!isInZone) {
      list =
        parentIn(origin) === NONE ? graph.scanBareAt(node) : graph.listAt(node, arrivalIn(origin));
      if (scanned === undefined && !lists.overlaps(list, zones.corners)) return list;
      lists.readExtent(list, extent);
      near = zones.meeting(extent);
    }
    if (near !== NO_ZONES) {
      list = graph.scanAt(node, arrivalIn(origin), policy, near.concat(zones.goals));
      lists.readExtent(list, extent);
    } else {
      for (let goal = 0; goal < zones.goals.length; goal++) {
        if (overlap(extent, zones.goals[goal])) this.lookAt(node, cell, goal);
      }
    }
    if (scanned) enclose(scanned, extent);
    if (graph.movement.masks[cell] & IRREGULAR) this.takePortals(node, cell);
    return list;
  }

  /** Goes straight from a node to one of a few goals, if that way is clear. */
  private lookAt(node: number, cell: number, goal: number): void {
    const { graph, loose } = this;
    const { movement } = graph;
    const end = this.task.goals.cells[goal];
    const across = this.zones.goals[goal].left - graph.nodes.xOf(node);
    const down = this.zones.goals[goal].top - graph.nodes.yOf(node);
    const ground = this.isEven ? movement.prices.cheapest : movement.costs.at(end);
    const span = this.distance.span(across, down);
    const total = loose.state.costs[node] + (this.isEven ? span : span * ground);
    if (!loose.rulesOut(total) && isDirect(movement, cell, across, down, ground))
      this.arrive(node, end, total);
  }

  private arrive(lastNode: number, endCell: number, cost: number): void {
    this.endCell = endCell;
    this.loose.arrive(lastNode, cost);
  }

  /** Takes the links of a node, and its steps over a seam. */
  private takePortals(node: number, cell: number): void {
    const { policy } = this.task;
    const { movement } = policy;
    const mask = movement.masks[cell];
    const cost = this.loose.state.costs[node];
    const overSeam = policy.from(cell) & movement.lattice.seamsAt(siteIn(mask));
    for (let left = overSeam & movement.ordering.directions; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = movement.after(cell, direction);
      this.offer(next, cost + policy.cost(cell, next, direction), packOverSeam(node, direction));
    }
    if ((mask & LINKED) === 0) return;
    for (const [end, linkCost] of policy.linksAt(cell)) {
      this.offer(end, cost + policy.linkCost(cell, end, linkCost), packOrigin(node, NO_DIRECTION));
    }
  }

  private offer(cell: number, cost: number, origin?: number): void {
    const { nodes } = this.graph;
    const node = this.graph.nodeOf(cell);
    this.loose.offer(node, cost, this.task.heuristic.at(nodes.xOf(node), nodes.yOf(node)), origin);
  }
}
