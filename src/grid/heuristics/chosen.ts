// The heuristics that a caller can name or supply, for the textbook's searches.

import type { Estimate } from '../../search/best-first.js';
import { allowing } from '../../search/costs.js';
import { refuse } from '../../search/errors.js';
import type { Metric } from '../map/lattice.js';
import { MAX_COST } from '../map/tile-costs.js';
import type { Movement } from '../movement/movement.js';
import { octile } from '../movement/settings.js';
import type { Goals } from '../query/goals.js';
import type { Heuristic } from './heuristic.js';
import { requireUnedited } from '../query/query.js';

/** The pathfinder's heuristic by position, with its weight. `usual` is the default one. */
export function chosenEstimate(movement: Movement, goals: Goals, usual: Heuristic): Estimate {
  const { lattice, settings } = movement;
  const { heuristic, heuristicWeight } = settings;
  const estimate: Estimate =
    heuristic === undefined || goals.within === Infinity || !goals.areOnMap
      ? (position) => {
          const { x, y } = lattice.axesOf(position);
          return usual.at(x, y);
        }
      : callersEstimate(movement, goals);
  if (heuristicWeight === 1) return estimate;
  return (position) => {
    const value = estimate(position);
    return value === Infinity ? value : heuristicWeight * value;
  };
}

/** Whether the pathfinder's heuristic, with its weight, is known never to overestimate. */
export function isAdmissible(movement: Movement): boolean {
  const { heuristic, heuristicWeight, openGround } = movement.settings;
  if (heuristic && (typeof heuristic === 'function' || movement.hasLinks)) return false;
  // Every way is a mix of these steps, and no named metric grows faster in between.
  const metric = metricOf(movement);
  return [-1, 0, 1].every(
    (down) => heuristicWeight * metric(1, down) <= allowing(openGround(1, down)),
  );
}

function metricOf({ settings, lattice }: Movement): Metric {
  const { heuristic, straight, diagonal, openGround } = settings;
  if (heuristic === 'euclidean') return (across, down) => straight * lattice.beeline(across, down);
  return heuristic
    ? octile(straight, heuristic === 'manhattan' ? 2 * straight : diagonal)
    : openGround;
}

function callersEstimate(movement: Movement, goals: Goals): Estimate {
  const { lattice, settings, board, footprint } = movement;
  const { heuristic, openGround, stepCount } = settings;
  const { cheapest } = movement.prices;
  const metric = metricOf(movement);
  const toGoal = (position: number, goal: number): number => {
    if (typeof heuristic !== 'function') return cheapest * lattice.measure(position, goal, metric);
    const { version } = board;
    const value = heuristic(lattice.pointOf(position), lattice.pointOf(goal));
    requireUnedited(board, version);
    if (typeof value === 'number' && value >= 0 && (value <= MAX_COST || value === Infinity))
      return value;
    return refuse('The value of the heuristic', `from 0 to ${MAX_COST}, or Infinity`, value);
  };
  // A path may end this much short of a goal.
  const overUnit = goals.areExact ? 0 : openGround(footprint.width - 1, footprint.height - 1);
  const slack = cheapest * (overUnit + (goals.within * openGround(1, 1)) / stepCount(1, 1));
  return (position) => {
    let least = Infinity;
    for (const goal of goals.cells) least = Math.min(least, toGoal(position, goal));
    return Math.max(least - slack, 0);
  };
}
