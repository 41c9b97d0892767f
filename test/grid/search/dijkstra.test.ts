import { expect, test, vi } from 'vitest';
import { Grid, Pathfinder, WALL } from 'wendway';
import { BestFirstSearch } from '../../../src/search/best-first.js';
import { ShortestPathTree } from '../../../src/grid/search/shortest-path-tree.js';
import { Atlas } from '../atlas.js';
import { at, openGrid } from '../drawn.js';
import { landscape } from '../trials.js';
import { forSeeds } from '../worlds.js';

test('a small field with negative costs of goals leads to the best of them', () => {
  const finder = new Pathfinder(openGrid(256, 256), { neighbors: 4 });
  const goals = [at(0, 0), at(3, 0), at(2, 0)];
  const field = finder.flowField(goals, { goalCosts: [-5, -5, -1], maxCost: 0 });
  expect([field.costAt(at(1, 0)), field.next(at(1, 0))]).toEqual([-4, at(0, 0)]);
});

test('negative costs of goals count once beside a very dear tile', () => {
  const finder = new Pathfinder(Grid.fromCosts(7, 1, [5, 5, 5, 1, 1, 1e20, 1]));
  const field = finder.flowField([at(2, 0), at(4, 0)], { goalCosts: [-8, -5] });
  expect(field.costAt(at(3, 0))).toBe(-4);
});

test('dense and sparse fields, by either search, have the true cost in every cell', () => {
  const byTextbook = vi.spyOn(BestFirstSearch.prototype, 'startAt');
  const parentOf = vi.spyOn(ShortestPathTree.prototype, 'parentOf');
  const reached = new Set();
  forSeeds(120, (random) => {
    const { world } = landscape(random, [50, 70], [40, 50]);
    const { model, finder } = world;
    const goals = random.some(1 + random.below(4), () => world.openPoint());
    const goalCosts = goals.map(() => random.pick([0, -0.5, -3, 2, 2, WALL]) * model.straight);
    if (random.chance(0.4)) goalCosts[0] = 1e15;
    const maxCost = random.pick([Infinity, 0, 0, 1]) * model.straight;
    // A goal that is far dearer, or cheaper, than any step needs costs in two parts.
    const shift = goalCosts[0] === 1e15 && maxCost < Infinity ? 1e12 : 0;
    byTextbook.mockClear();
    const field = finder.flowField(goals, {
      goalCosts: goalCosts.map((cost) => cost + shift),
      maxCost: maxCost + shift,
    });
    field.next(goals[0]);
    const isSparse = (parentOf.mock.contexts.at(-1) as ShortestPathTree).positions !== undefined;
    reached.add(`${isSparse} ${byTextbook.mock.calls.length > 0}`);

    // With no free loop, the only costs that each cell's best move agrees with are the true ones.
    const atlas = new Atlas(model, {});
    const rounding = 1e-9 + shift * 1e-12;
    const wrong = [...field.costs.keys()].filter((cell) => {
      const ends = goalCosts.filter((_, index) => atlas.cellOf(goals[index]) === cell);
      let best = atlas.isOpen(cell) ? Math.min(...ends) + shift : Infinity;
      if (atlas.isOpen(cell))
        atlas.forMoves(cell, (to, step) => (best = Math.min(best, step + field.costs[to])));
      if (field.costs[cell] === Infinity) return best <= maxCost + shift && best < Infinity;
      return !(Math.abs(field.costs[cell] - best) <= rounding + Math.abs(best) * 1e-12);
    });
    expect(wrong).toEqual([]);
  });
  vi.restoreAllMocks();
  expect(reached.size).toBe(4);
});
