import { BestFirstSearch } from '../search/best-first.js';
import { isCheaper } from '../search/costs.js';
import { refuse, WendwayError } from '../search/errors.js';
import {
  A_COST_LIMIT,
  A_COUNT_LIMIT,
  A_FUNCTION,
  check,
  checkOptions,
  type Rules,
} from '../search/options.js';
import { found, noPath, type PathResult } from '../search/result.js';
import { SearchState } from '../search/search-state.js';
import type { Successors } from '../search/successors.js';
import { checkedEstimate } from './estimate.js';

/** A search over states that are made as they are met. */
export interface StateProblem<State> {
  /** Where the path begins. */
  start: State;
  /** Each state one step on, with the cost of that step: 0 or more. It must not change `state`. */
  successors: (state: State) => Iterable<readonly [next: State, cost: number]>;
  /** Whether a path may end at `state`. The search stops at the cheapest that passes. */
  isGoal: (state: State) => boolean;
  /**
   * The cost still to come. If it is never too high, the path is the cheapest. `Infinity` means
   * that no goal can be reached from `state`, which is then left out.
   */
  heuristic?: (state: State) => number;
  /**
   * What makes two states the same. By default numbers and strings are compared as they are, and
   * arrays and plain objects by their contents. Other objects need this. Of states that differ but
   * share a key, the search goes on from the cheapest to reach.
   */
  key?: (state: State) => string | number | bigint;
  /** Gives up after this many expansions. By default 1,000,000, so that an endless space ends. */
  maxExpanded?: number;
  /** No path may cost more. */
  maxCost?: number;
}

/**
 * One way of coming to a state. States with one key may differ, so a cheaper way brings its own
 * state, and whatever was made from the state before it still leads back to that one.
 */
interface Arrival<State> {
  readonly state: State;
  readonly previous: Arrival<State> | null;
  readonly stepCost: number;
  /** Of the whole way from the start. */
  readonly cost: number;
  readonly estimate: number;
}

const DEFAULT_MAX_EXPANDED = 1_000_000;

/** As many as a `Map` can hold. */
const MAX_STATES = 2 ** 24;

const RULES: Rules<StateProblem<unknown>> = {
  start: { expected: 'a state', accepts: (value) => value !== undefined },
  successors: A_FUNCTION,
  isGoal: A_FUNCTION,
  heuristic: A_FUNCTION,
  key: A_FUNCTION,
  maxExpanded: A_COUNT_LIMIT,
  maxCost: A_COST_LIMIT,
};

/**
 * A* over states that are never listed, such as those of a puzzle; Dijkstra's algorithm without a
 * heuristic. `optimal` is true only without one, since the search cannot vouch for it.
 *
 * @example
 * // The fewest steps from 1 to 31, by adding 1 or trebling.
 * searchStates({
 *   start: 1,
 *   successors: (number) => [[number + 1, 1], [number * 3, 1]],
 *   isGoal: (number) => number === 31,
 * }).path; // [1, 3, 9, 10, 30, 31]
 *
 * @example
 * // A knight's way across the board. No move gains more than three squares.
 * const moves = [[1, 2], [2, 1], [-1, 2], [-2, 1], [1, -2], [2, -1], [-1, -2], [-2, -1]];
 * searchStates({
 *   start: { x: 0, y: 0 },
 *   successors: ({ x, y }) => moves.map(([dx, dy]) => [{ x: x + dx, y: y + dy }, 1] as const),
 *   heuristic: ({ x, y }) => (Math.abs(7 - x) + Math.abs(7 - y)) / 3,
 *   isGoal: ({ x, y }) => x === 7 && y === 7,
 * }).cost; // 6
 */
export function searchStates<State>(problem: StateProblem<State>): PathResult<State> {
  checkOptions('searchStates', problem, RULES);
  for (const name of ['start', 'successors', 'isGoal'] as const) {
    check(name, problem[name], RULES[name]);
  }
  const { successors, isGoal, heuristic, key = defaultKey, maxCost } = problem;
  const memory = new SearchState();
  const idsByKey = new Map<unknown, number>();
  /** By node: the arrival that the search has taken, and the best of the latest expansion. */
  const taken: Arrival<State>[] = [];
  const offered: Arrival<State>[] = [];

  const idOf = (state: State): number => {
    const name: unknown = key(state);
    let id = idsByKey.get(name);
    if (id !== undefined) return id;
    if (name === undefined || isObject(name)) refuse('A key', 'a string or a number', name);
    id = idsByKey.size;
    if (id === MAX_STATES) {
      throw new WendwayError(`A search can hold at most ${MAX_STATES} states; lower maxExpanded`);
    }
    idsByKey.set(name, id);
    memory.reserve(id);
    return id;
  };
  const estimateOf = (state: State): number => (heuristic ? checkedEstimate(heuristic(state)) : 0);
  const expand = (parent: number, listed: Successors): void => {
    const previous = taken[parent];
    const steps = successors(previous.state);
    if (!steps?.[Symbol.iterator]) refuse('The successors', 'a list of [state, cost]', steps);
    for (const step of steps) {
      if (!Array.isArray(step) || step.length !== 2 || !A_COST_LIMIT.accepts(step[1])) {
        refuse('A successor', '[state, cost], with a cost of 0 or more', step);
      }
      const [state, stepCost] = step;
      if (stepCost === Infinity) continue;
      const id = idOf(state);
      if (memory.has(id) && isCheaper(search.costOf(id), previous.cost + stepCost)) continue;
      if (offered[id]?.previous === previous && offered[id].stepCost <= stepCost) continue;
      const estimate = estimateOf(state);
      if (estimate === Infinity) continue;
      offered[id] = { state, previous, stepCost, cost: previous.cost + stepCost, estimate };
      listed.add(id, stepCost, 0);
    }
  };

  const space = { expand, isGoal: (id: number) => isGoal(taken[id].state) };
  const search = new BestFirstSearch(space, memory, {
    order: 'astar',
    estimate: heuristic && ((id) => offered[id].estimate),
    onOpen: (id) => (taken[id] = offered[id]),
    isAdmissible: false,
    reopens: heuristic !== undefined,
    maxExpanded: problem.maxExpanded ?? DEFAULT_MAX_EXPANDED,
    maxCost,
  });
  const { start } = problem;
  offered.push({ state: start, previous: null, stepCost: 0, cost: 0, estimate: estimateOf(start) });
  search.startAt(idOf(start));
  const ending = search.run(Infinity)!;
  const { current, expanded } = search;
  if (ending !== 'found') return noPath(ending, expanded);
  const path: State[] = [];
  for (let at: Arrival<State> | null = taken[current]; at; at = at.previous) path.push(at.state);
  return found(path.toReversed(), taken[current].cost, search.isOptimal(current), expanded);
}

function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null;
}

function defaultKey(state: unknown): unknown {
  return isObject(state) ? spell(state) : typeof state === 'string' ? `'${state}` : state;
}

/** Plain data as text that differs whenever the data does, whatever order its fields are in. */
function spell(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'function' && !isObject(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(spell).join()}]`;
  // A plain object may be of another realm, as one from `structuredClone` is in Jest.
  if (Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) !== null) {
    refuse('Without the option key, a state', 'made of plain objects and arrays', value);
  }
  const fields = value as Record<string, unknown>;
  const names = Object.keys(fields).toSorted();
  return `{${names.map((name) => `${name.length}:${name}${spell(fields[name])}`).join()}}`;
}
