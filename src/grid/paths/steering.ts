import { checkOptions } from '../../search/options.js';
import { NO_DIRECTION, STEP_X, STEP_Y } from '../map/directions.js';
import type { Lattice, Point } from '../map/lattice.js';
import type { Settings } from '../movement/settings.js';
import { Frame, POSITION_RULES, type PositionOptions } from './frame.js';
import { inCells, requireSquares, standAt } from './positions.js';
import { HAIR, isInItsCell, lengthOf, middleOf } from './waypoint.js';

/** What steering needs of a flow field. */
export interface Flow {
  costAt(cell: number): number;
  /** The direction of the first step from `cell`, or `NO_DIRECTION` if there is none to walk. */
  stepFrom(cell: number): number;
}

/** The way in which a field leads a unit whose middle is at `position`, as a vector of length 1. */
export function steer(
  lattice: Lattice,
  settings: Settings,
  flow: Flow,
  position: Point,
  options: PositionOptions,
): Point | null {
  checkOptions('directionAt', options, POSITION_RULES);
  requireSquares(lattice, 'directionAt');
  const frame = new Frame(options);
  const point = inCells(lattice, frame, position, 'The position');
  const unit = standAt(lattice, settings, point, (cell) => flow.costAt(cell) < Infinity);
  const direction = flow.stepFrom(unit.cell);
  if (direction === NO_DIRECTION) return null;
  // A line to the next middle stays in the cells that the step needs open. But a diagonal that cuts
  // a corner needs only the cell ahead, and the one line that is sure to enter it is by the corner.
  const share = direction >= 4 && settings.corners !== 'avoid' ? 0.5 : 1;
  const middle = middleOf(lattice, unit.cell);
  const step = { x: STEP_X[direction], y: STEP_Y[direction] };
  const inward = { x: middle.x - unit.x, y: middle.y - unit.y };
  let way = { x: inward.x + share * step.x, y: inward.y + share * step.y };
  const isAlongSide = share < 1 && way.x * way.y === 0;
  if (lengthOf(way.x, way.y) < HAIR) way = step;
  else if (isAlongSide || !isInItsCell(lattice, unit)) way = inward;
  const { x, y } = frame.fromGrid(way, { x: 0, y: 0 });
  return { x: x / lengthOf(x, y), y: y / lengthOf(x, y) };
}
