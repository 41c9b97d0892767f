import type { Reason } from 'wendway';
import type { Answer, PathAnswer, UnitsAnswer } from './answers.js';
import { countOf, type LiveUnit } from './units.js';
import type { End } from './scene.js';
import { spellCount, spellNumber } from './spelling.js';

const CUT_OFF = { start: 'the start is walled in', goal: 'the goal is cut off' };

/** What an answer for a unit of this size comes to, in a few words. */
export function headlineOf(answer: Answer, unitSize: number): string {
  if (answer.kind === 'refusal') return 'These settings do not suit this map';
  if (answer.kind === 'units') return unitsHeadlineOf(answer);
  if (answer.kind === 'path') {
    const { result, walledIn } = answer;
    if (result.status === 'found') return `Cost ${spellNumber(result.cost)}`;
    const end = /^(start|goal)-is-wall/.exec(result.reason)?.[1];
    if (end && answer.mesh?.radius) return `No path: the ${end} is too near a wall`;
    return `No path: ${whyNot(result.reason, walledIn, unitSize)}`;
  }
  const places = spellCount(answer.cellCount, unitSize > 1 ? 'place' : 'cell');
  if (answer.kind === 'range') {
    if (answer.cellCount === 0) return `No range: ${noRoomAt('start', unitSize)}`;
    return `${places} within a cost of ${spellNumber(answer.budget)}`;
  }
  if (answer.cellCount === 0) return `No field: ${noRoomAt('goal', unitSize)}`;
  return `${places} ${answer.cellCount === 1 ? 'leads' : 'lead'} to the goal`;
}

function unitsHeadlineOf({ units }: UnitsAnswer): string {
  const all = spellCount(units.length, 'unit');
  const some = (what: string, ...statuses: LiveUnit['status'][]): string | false => {
    const count = countOf(units, ...statuses);
    return count > 0 && `${spellNumber(count)} of ${all} ${what}`;
  };
  return (
    some('on the move', 'moving', 'yielding') ||
    some('blocked', 'blocked') ||
    some('without room', 'no-room') ||
    `${all} at rest`
  );
}

function whyNot(reason: Reason, walledIn: End | undefined, unitSize: number): string {
  if (reason === 'start-is-wall') return noRoomAt('start', unitSize);
  if (reason === 'goal-is-wall') return noRoomAt('goal', unitSize);
  return walledIn ? CUT_OFF[walledIn] : 'nothing joins the start to the goal';
}

function noRoomAt(end: End, unitSize: number): string {
  if (unitSize === 1) return `the ${end} is in a wall`;
  return `a ${unitSize}×${unitSize} unit does not fit at the ${end}`;
}

/** Whether the path is a cheapest one, and whether it was bound to be. */
export function optimalityOf({ result, leastCost, isFree, mesh }: PathAnswer): string {
  if (result.status !== 'found') return '–';
  if (isFree) return mesh ? 'Exact' : 'Any angle';
  if (result.optimal) return 'Yes';
  const excess = result.cost === leastCost ? 0 : result.cost / leastCost - 1;
  if (Math.abs(excess) <= 1e-9) return 'This time';
  // Only a smoothed path, which leaves the grid, can cost less than the least on it.
  return excess > 0 ? `No, +${Number((excess * 100).toPrecision(2))}%` : 'Smoothed';
}
