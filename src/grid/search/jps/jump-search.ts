import { NONE } from '../../../search/bucket-queue.js';
import { WITH_ROUNDING } from '../../../search/costs.js';
import type { StatePool } from '../../../search/search-state.js';
import { OctileDistance } from '../../heuristics/octile.js';
import type { Box } from '../../map/box.js';
import { lowestBit, NO_DIRECTION } from '../../map/directions.js';
import type { Point } from '../../map/point.js';
import { IRREGULAR, siteIn } from '../../movement/move-masks.js';
import { Route } from '../../paths/route.js';
import type { Budget } from '../../query/budget.js';
import { BucketedAStar } from '../bucketed-astar.js';
import { isDirect } from '../direct.js';
import { arrivalIn, AT_START, packOrigin, parentIn, UNPRUNED, wayIn } from '../origin.js';
import { affectedBy, type SearchTask } from '../task.js';
import { directionIn, type JumpGraph, nodeIn } from './jump-graph.js';
import { NO_ZONES } from './scanner.js';
import { Zones } from './zones.js';

const BUCKET_WIDTH = 2;

/** A biased search may open this many nodes again, and this share of those that it has expanded. */
const FREE_REOPENINGS = 256;
const REOPENING_SHARE = 0.4;

/** The way of a jump after which nothing is pruned. A direction plus `UNPRUNED` is a step over a seam. */
const UNPRUNED_JUMP = NO_DIRECTION + 1;

// What a visit to a node gives in place of a list of jumps.
const NO_JUMPS = -1;
const PAUSED = -2;
const ENDED = -3;

/** Jump point search over a {@link JumpGraph}, with the {@link Zones} of one query. */
export class JumpSearch extends BucketedAStar {
  private readonly graph: JumpGraph;
  /** Whether every step costs its length times the same. */
  private readonly isEven: boolean;
  /** Measures costs if the ground is even, and else lengths. */
  private readonly distance: OctileDistance;
  private readonly zones: Zones;
  /** Where the best path so far ends. It goes straight there from its last node. */
  private endCell = NONE;
  private reopenings = 0;

  /** The task's steps may differ from the map's only within `changed`. */
  constructor(task: SearchTask, pool: StatePool, graph: JumpGraph, changed: readonly Box[]) {
    super(task, pool, graph.nodes.count, BUCKET_WIDTH);
    const { policy, goals, starts, heuristic } = task;
    this.graph = graph;
    this.isEven = policy.movement.isEven && policy.extraCost === undefined;
    this.distance = this.isEven ? heuristic.distance : new OctileDistance(policy.movement, 1);
    this.zones = new Zones(policy.movement.lattice, graph.stamps.packer, goals, changed);
    for (const start of starts) this.offer(graph.nodeOf(start), 0);
  }

  repair(positions: readonly number[]): boolean {
    const { graph, state, zones } = this;
    const { nodes, stamps } = graph;
    const places = stamps.placesOf(positions);
    const edits = stamps.boxesRound(places);
    for (const node of this.nodesNear(places)) {
      const origin = state.parents[node];
      if (wayIn(origin) < NO_DIRECTION && graph.jumpPasses(parentIn(origin), node, edits)) {
        state.parents[node] = packOrigin(parentIn(origin), UNPRUNED_JUMP);
        this.reopen(node);
      } else if (state.marks[node] === state.closed) {
        // In a zone, the query's own steps may have led any way.
        const way = zones.hold(nodes.xOf(node), nodes.yOf(node)) ? NO_DIRECTION : wayIn(origin);
        if (graph.scanPasses(node, way, edits)) this.reopen(node);
      }
    }
    for (const cell of affectedBy(graph.movement, positions)) {
      if (state.has(nodes.find(cell))) this.reopen(nodes.find(cell));
    }
    return true;
  }

  /** The known nodes whose own scans, or whose parent's, may have come within a step of any place. */
  private nodesNear(places: readonly Point[]): number[] {
    const { nodes } = this.graph;
    const { marks, parents: origins, open } = this.state;
    const near: number[] = [];
    for (let node = 1, end = Math.min(nodes.count, marks.length); node < end; node++) {
      if (marks[node] < open) continue;
      const parent = Math.max(parentIn(origins[node]), 0);
      const reach = 1 + Math.max(nodes.reachOf(node), nodes.reachOf(parent));
      const x = nodes.xOf(node);
      const y = nodes.yOf(node);
      for (let index = 0; index < places.length; index++) {
        if (Math.abs(places[index].y - y) > reach || Math.abs(places[index].x - x) > reach)
          continue;
        near.push(node);
        break;
      }
    }
    return near;
  }

  protected trace(end: number): Route {
    const { nodes, movement } = this.graph;
    const origins = this.state.parents;
    const route = new Route(this.endCell);
    let { x, y } = movement.lattice.axesOf(this.endCell);
    // The way from the last node to the end counts as a jump.
    let origin = packOrigin(end, 0);
    for (; parentIn(origin) !== NONE; origin = origins[parentIn(origin)]) {
      const across = x - nodes.xOf(parentIn(origin));
      const down = y - nodes.yOf(parentIn(origin));
      if (wayIn(origin) === NO_DIRECTION) route.prependLink(movement.lattice.cellOnAxes(x, y));
      else if (origin & UNPRUNED) route.prependSteps(arrivalIn(origin), 1);
      else route.prependCanonical(movement.ordering.sectorOf(across, down), across, down);
      x -= across;
      y -= down;
    }
    route.start = movement.lattice.cellOnAxes(x, y);
    return route;
  }

  protected estimateAt(node: number): number {
    const { nodes } = this.graph;
    return this.task.heuristic.at(nodes.xOf(node), nodes.yOf(node));
  }

  protected expandUpTo(limit: number, budget: Budget): boolean {
    const { graph, state, distance } = this;
    const { corners } = this.zones;
    const { nodes, lists } = graph;
    const { heuristic, onExpand } = this.task;
    const { queue, open, closed } = state;
    // Compared, these are known to the engine to be booleans, and take one test each.
    const isUneven = !this.isEven;
    const isBiased = distance.bias > 0;
    if (budget.clock && !graph.scanner.straights.readAll(budget)) return false;
    // Most nodes need nothing but their kept list. A visit to any other may make the arrays grow.
    let plainLimit = 0;
    let { expanded } = this;
    let { costs, parents: origins, marks } = state;
    let { jumps } = lists;
    for (let node = queue.pop(); node !== NONE; node = queue.pop()) {
      if (marks[node] === closed) continue;
      let list = expanded < plainLimit ? lists.findClear(node, wayIn(origins[node]), corners) : 0;
      if (list !== 0) expanded++;
      else {
        this.expanded = expanded;
        list = this.visit(node, limit, budget);
        ({ expanded } = this);
        if (list === ENDED || list === PAUSED) return list === ENDED;
        state.reserve(nodes.count);
        ({ costs, parents: origins, marks } = state);
        ({ jumps } = lists);
        plainLimit = onExpand || this.bound < Infinity ? 0 : limit;
        if (list === NO_JUMPS) continue;
      }
      marks[node] = closed;
      const x = nodes.xOf(node);
      const y = nodes.yOf(node);
      const cost = costs[node];
      for (let at = list, end = lists.endOf(list); at < end; at++) {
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
        if (marks[next] >= open && total * WITH_ROUNDING >= costs[next]) continue;
        if (isBiased && marks[next] >= open) {
          if (total + this.slack >= costs[next]) continue;
          if (marks[next] === closed) this.noteReopening(expanded);
        }
        marks[next] = open;
        costs[next] = total;
        origins[next] = packOrigin(node, directionIn(jump));
        queue.push(next, total + heuristic.at(nextX, nextY));
      }
    }
    this.expanded = expanded;
    return true;
  }

  /** Does all but take the jumps from `node`, and returns their list for this query. */
  private visit(node: number, limit: number, budget: Budget): number {
    const { graph, state } = this;
    // A first scan can take far longer than a node usually does, so the clock is read after each.
    const mustPause = this.expanded === limit || (graph.hasScanned && budget.isLate);
    graph.hasScanned = false;
    if (mustPause || this.bound < Infinity) {
      const key = state.costs[node] + this.estimateAt(node);
      if (this.rulesOut(key)) return this.isOver ? ENDED : NO_JUMPS;
      if (mustPause) {
        state.queue.push(node, key);
        return PAUSED;
      }
    }
    this.expanded++;
    state.marks[node] = state.closed;
    const cell = graph.nodes.cellOf(node);
    this.task.onExpand?.(cell);
    const { goals } = this.task;
    const isInZone = this.zones.hold(graph.nodes.xOf(node), graph.nodes.yOf(node));
    if ((isInZone || goals.areFew) && goals.accepts(cell)) {
      if (this.arrive(node, cell, state.costs[node])) this.endCell = cell;
      if (!goals.hasEndCosts) return NO_JUMPS;
    }
    if (graph.movement.masks[cell] & IRREGULAR) this.takePortals(node, cell);
    return this.listAmongZones(node, cell, isInZone);
  }

  private listAmongZones(node: number, cell: number, isInZone: boolean): number {
    const { graph, zones } = this;
    const origin = this.state.parents[node];
    const way = wayIn(origin);
    // The jumps from a start are unlikely to serve another query, and are not kept.
    const kept = isInZone || origin === AT_START ? 0 : graph.listAt(node, way);
    const near = kept === 0 ? zones.boxes : zones.near(graph.lists, kept);
    if (near !== NO_ZONES) {
      const { goals, policy } = this.task;
      return graph.scanAt(node, way, policy, goals.areFew ? near.concat(goals.cover()) : near);
    }
    for (let goal = 0; goal < zones.goals.length; goal++) {
      if (kept === 0 || zones.isGoalNear(graph.lists, kept, goal))
        this.lookAt(node, cell, zones.goals[goal]);
    }
    return kept || graph.scanAt(node, way, this.task.policy, NO_ZONES);
  }

  /** Goes straight from a node to one of a few goals, if that way is clear. */
  private lookAt(node: number, cell: number, end: number): void {
    const { movement, nodes } = this.graph;
    const { x, y } = movement.lattice.axesOf(end);
    const across = x - nodes.xOf(node);
    const down = y - nodes.yOf(node);
    const ground = this.isEven ? movement.prices.cheapest : movement.costs.at(end);
    if (!isDirect(movement, cell, end, across, down, ground)) return;
    const span = this.distance.span(across, down);
    const cost = this.state.costs[node] + (this.isEven ? span : span * ground);
    if (this.arrive(node, end, cost)) this.endCell = end;
  }

  /**
   * Among scattered walls, a search with a diagonal bias can do little but open nodes again, so it then
   * gives up breaking ties. The bias of a whole path is under half a step.
   */
  private noteReopening(expanded: number): void {
    if (++this.reopenings < FREE_REOPENINGS + expanded * REOPENING_SHARE || this.slack > 0) return;
    this.slack = this.distance.step / 2;
    if (this.bestEnd !== NONE) this.bound -= this.slack;
  }

  /** Takes the links of a node, and its steps over a seam. */
  private takePortals(node: number, cell: number): void {
    const { graph } = this;
    const { policy } = this.task;
    const { movement } = policy;
    const cost = this.state.costs[node];
    const seams = movement.lattice.seamsAt(siteIn(movement.masks[cell]));
    let left = seams && seams & policy.from(cell) & movement.ordering.directions;
    for (; left !== 0; left &= left - 1) {
      const direction = lowestBit(left);
      const next = movement.after(cell, direction);
      const total = cost + policy.cost(cell, next, direction);
      this.offer(graph.nodeOf(next), total, packOrigin(node, direction + UNPRUNED));
    }
    for (const [end, linkCost] of policy.linksAt(cell)) {
      const total = cost + policy.linkCost(cell, end, linkCost);
      this.offer(graph.nodeOf(end), total, packOrigin(node, NO_DIRECTION));
    }
  }
}
