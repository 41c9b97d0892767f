// Tells which of its strategies the library took for a call, and how much work that was.

import { afterEach, vi } from 'vitest';
import { contextOf } from '../../src/grid/pathfinder.js';
import { CellAStar } from '../../src/grid/search/astar.js';
import { GridIndex } from '../../src/grid/search/index/grid-index.js';
import { JumpSearch } from '../../src/grid/search/jps/jump-search.js';
import { TextbookSearch } from '../../src/grid/search/textbook.js';
import { TurnCostAStar } from '../../src/grid/search/turn-cost.js';

afterEach(() => vi.restoreAllMocks());

const SEARCHES = new Map<unknown, string>([
  [JumpSearch, 'jumps'],
  [CellAStar, 'cells'],
  [TurnCostAStar, 'turns'],
  [TextbookSearch, 'textbook'],
]);

/** Calls `findPath`. Returns its result, and the names of the strategies that gave it. */
export function observedPath(finder, from, goals, options?) {
  const context = contextOf(finder);
  const answer = vi.spyOn(GridIndex.prototype, 'answer').mockClear();
  context.lastSearch = undefined;
  const result = finder.findPath(from, goals, options);
  const search: any = context.lastSearch;
  const strategies: string[] = [];
  if (search) {
    strategies.push(SEARCHES.get(search.constructor)!);
    if (search.task.heuristic.bound) strategies.push('landmarks');
    // Jumps heed no obstacle of the query until an earlier round has met one.
    if (search instanceof JumpSearch && !search['task'].policy.isBare) strategies.push('lazy');
  } else if (answer.mock.results.some(({ value }) => value)) strategies.push('hierarchy');
  else if (result.status === 'found') strategies.push('direct');
  return { result, strategies };
}

/** How often `act` calls a method of a class. */
export function callsOf({ prototype }, method: string, act: () => unknown) {
  const original = prototype[method];
  if (!original) throw new Error(`no method ${method}`);
  let calls = 0;
  // A spy would keep the arguments of what may be millions of calls.
  prototype[method] = function (...values) {
    calls++;
    return original.apply(this, values);
  };
  try {
    act();
  } finally {
    prototype[method] = original;
  }
  return calls;
}
