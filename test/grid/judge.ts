import { expect } from 'vitest';
import { isClose, key, type Model } from './model.js';

/** Holds the result of `findPath` to the model: right status and end, legal path, true cost. */
export function judge(model: Model, from, question, result, allCosts?) {
  const { goals, options = {}, isAvoided, extra } = question;
  const { closest, beyond, maxCost = Infinity, turnCost = 0 } = options;
  const costs = allCosts ?? model.costsFrom(from, { isAvoided, turnCost, extra });
  const costOf = (point) => costs.get(key(point)) ?? Infinity;
  const isAffordable = (point) =>
    costOf(point) < Infinity && costOf(point) <= maxCost * (1 + 1e-13);

  let ends = endsOf(model, goals, options).filter(isAffordable);
  const arrives = ends.length > 0;
  if (!arrives) expect(reasonsFor(model, from, question, costOf)).toContain(result.reason);
  if (!arrives && closest) {
    const tooNear = Array.from(
      { length: (beyond ?? -1) + 1 },
      (_, within) => new Set(endsOf(model, goals, { within }).map(key)),
    );
    const gap = (point) => {
      const steps = tooNear.findIndex((positions) => positions.has(key(point)));
      if (steps >= 0) return beyond + 1 - steps;
      const cells = cellsOf(model, point);
      return Math.min(...goals.flatMap((goal) => cells.map((cell) => model.distance(cell, goal))));
    };
    const inReach = model.points().filter(isAffordable);
    const gaps = inReach.map(gap);
    const least = Math.min(...gaps);
    ends = inReach.filter((_, index) => gaps[index] <= least + 1e-9);
  }
  if (ends.length === 0) {
    expect(result).toMatchObject({ status: 'no-path', path: [], cost: Infinity, optimal: false });
    return;
  }

  expect(result.status).toBe(arrives ? 'found' : 'partial');
  expect(result.path[0]).toEqual(from);
  expect(ends.map(key)).toContain(key(result.path.at(-1)));
  if (arrives && options.within !== undefined && 'goalIndex' in result) {
    const near = endsOf(model, [goals[result.goalIndex]], { within: options.within });
    expect(near.map(key)).toContain(key(result.path.at(-1)));
  }
  const walked = model.walk(result.path, { isAvoided, turnCost, extra });
  expect(
    walked.find((cost) => isClose(cost, result.cost)),
    `walking costs ${walked}, not ${result.cost}`,
  ).toBeDefined();
  const cheapest = Math.min(...ends.map(costOf));
  if (result.optimal)
    expect(isClose(result.cost, cheapest), `${result.cost} is not ${cheapest}`).toBe(true);
}

function cellsOf(model: Model, position) {
  return model.under(position).flatMap((cell) => model.wrap(cell) ?? []);
}

/** The positions at which a path may end, whether or not they can be reached. */
function endsOf(model: Model, goals, { within, beyond, closest }: any) {
  if (within === undefined && beyond === undefined && !closest) return goals;
  const isWithin = (steps) => {
    const near = new Set(goals.flatMap((goal) => model.near(goal, steps)).map(key));
    return (position) => cellsOf(model, position).some((cell) => near.has(key(cell)));
  };
  const isNearEnough =
    within === undefined && beyond !== undefined ? () => true : isWithin(within ?? 0);
  const isTooNear = beyond === undefined ? () => false : isWithin(beyond);
  return model.points().filter((position) => isNearEnough(position) && !isTooNear(position));
}

function reasonsFor(model: Model, from, { goals, options = {} as any, isAvoided }, costOf) {
  const { within = 0, beyond, maxCost = Infinity } = options;
  const ends = endsOf(model, goals, options);
  if (model.costAt(from) === Infinity) return ['start-is-wall'];
  const isWall = (end) => model.costAt(end, isAvoided) === Infinity;
  if (within === 0 && beyond === undefined && ends.every(isWall)) {
    return maxCost < Infinity ? ['goal-is-wall', 'max-cost'] : ['goal-is-wall'];
  }
  if (ends.some((end) => costOf(end) < Infinity)) return ['max-cost'];
  return maxCost < Infinity ? ['unreachable', 'max-cost'] : ['unreachable'];
}

/** Every cell of a path on a plain map, from its ends and bends. */
export function unfold(turns) {
  const cells = turns.slice(0, 1);
  for (const turn of turns.slice(1)) {
    const [across, down] = [turn.x - cells.at(-1).x, turn.y - cells.at(-1).y];
    expect(across === 0 || down === 0 || Math.abs(across) === Math.abs(down)).toBe(true);
    while (key(cells.at(-1)) !== key(turn)) {
      cells.push({ x: cells.at(-1).x + Math.sign(across), y: cells.at(-1).y + Math.sign(down) });
    }
  }
  return cells;
}
