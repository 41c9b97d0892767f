import { lowestBit, opposite } from '../map/directions.js';
import { WALL } from '../map/tile-costs.js';
import { type Avoided, type Movement, stepsAmong } from '../movement/movement.js';
import type { ExpansionPolicy } from './expansion-policy.js';
import { type GoalList, sublist } from './goal-list.js';
import { type Arrival, AT_GOAL, Goals } from './goals.js';

/** What a query says of its goals. */
interface Aim extends Arrival {
  readonly goalList: GoalList;
  readonly touch: boolean;
}

/** Where a path may end on the map as it is now. With `touch`, the goals are exact positions. */
export function goalsFor({ movement, avoided }: ExpansionPolicy, aim: Aim): Goals {
  const { goalList } = aim;
  const goals = new Goals(movement, goalList.cells, aim, goalList);
  if (!aim.touch) return goals;
  const positions: number[] = [];
  const entries: number[] = [];
  goalList.cells.forEach((cell, entry) => {
    for (const position of positionsTouching(movement, cell, avoided)) {
      positions.push(position);
      entries.push(entry);
    }
  });
  return new Goals(
    movement,
    positions,
    { ...AT_GOAL, touched: goals },
    sublist(goalList, positions, entries),
  );
}

/**
 * The open positions at which a unit touches `goal`: it does not cover that cell, and one of its own
 * cells could step into it if it were open. Only edits within a step of `goal`, or under such a
 * position, change the answer.
 */
export function positionsTouching(movement: Movement, goal: number, avoided?: Avoided): number[] {
  const { lattice, footprint, settings, prices, board } = movement;
  // These are steps of one cell, which the move masks of a big unit do not tell.
  const isAvoided = footprint.isOneCell ? avoided : undefined;
  const isOpen = (cell: number): boolean =>
    cell === goal || (prices.cells.at(cell) < WALL && !isAvoided?.(cell));
  const positions = new Set<number>();
  for (let left = lattice.directionsAt(goal) & settings.directions; left !== 0; left &= left - 1) {
    const cell = lattice.neighbor(goal, lowestBit(left));
    const inward = opposite(lowestBit(left));
    let open = 0;
    for (let ways = lattice.directionsAt(cell); ways !== 0; ways &= ways - 1)
      if (isOpen(lattice.neighbor(cell, lowestBit(ways)))) open |= ways & -ways;
    if ((stepsAmong(movement, board.edges, cell, open) >> inward) & 1)
      for (const position of footprint.positionsOver(cell)) positions.add(position);
  }
  for (const position of footprint.positionsOver(goal)) positions.delete(position);
  return [...positions].filter((position) => movement.isOpen(position));
}
