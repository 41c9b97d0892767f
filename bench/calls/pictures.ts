import { type Grid, planFleet, type Point, type Step } from 'wendway';
import {
  describeStep,
  distanceBetween,
  Geometry,
  renderFleetSvg,
  renderPng,
  renderStepText,
  renderSvg,
  renderText,
  Replay,
  roundScores,
  spellPoint,
} from 'wendway/render';
import { samePoint } from '../grids/board.js';
import { type Call, often } from './call.js';
import { tasksOn } from './fleets.js';
import type { Town, Trip } from './town.js';

const TERMINAL = { columns: 120, rows: 40, color: true };

interface Lesson {
  grid: Grid;
  steps: Step[];
  search: Replay;
  path: Point[];
}

/** A search from one corner of the town to the other, with no step applied yet. */
function lessonOn(town: Town): Lesson {
  const finder = town.finder();
  const [from, to] = [
    { x: 0, y: 0 },
    { x: town.width - 2, y: town.height - 12 },
  ];
  const { path } = finder.findPath(from, to);
  return { grid: finder.grid, steps: [...finder.explain(from, to)], search: new Replay(), path };
}

function finishedOn(town: Town): Lesson {
  const lesson = lessonOn(town);
  for (const step of lesson.steps) lesson.search.apply(step);
  return lesson;
}

const stepCount = (town: Town): number => lessonOn(town).steps.length;
const stepOf = ({ steps }: Lesson, { from }: Trip): Step => steps[(from.x * from.y) % steps.length];
const beside = ({ x, y }: Point): Point => ({ x: x + 1, y });
const isPlace = ({ x, y }: Point): boolean => Number.isFinite(x + y);

/** A call on the geometry of hexagons that gives points, or lines of them. */
function onPlane(run: (geometry: Geometry, trip: Trip) => Point | Point[] | Point[][]): Call {
  return often(
    (town) => new Geometry(town.grid('hexagons')),
    run,
    (result) => [result].flat(2).every(isPlace),
  );
}

/** `wendway/render`. */
export const PICTURE_CALLS = {
  renderText: often(
    lessonOn,
    ({ grid, path }, { to }) => renderText(grid, { path, goals: [to] }),
    (text) => text.includes('*'),
  ),
  'renderText, to fit a terminal': often(
    lessonOn,
    ({ grid }, { from, near }) => renderText(grid, { path: [from, near], ...TERMINAL }),
    (text) => text.includes('S'),
  ),
  renderStepText: often(
    finishedOn,
    ({ grid, search }, { to }) => renderStepText(grid, { search, goals: [to], ...TERMINAL }),
    (text) => text.split('\n').length <= TERMINAL.rows,
  ),
  renderSvg: often(
    finishedOn,
    ({ grid, path, search }, { to }) => renderSvg(grid, { path, search, goals: [to] }),
    (svg) => svg.startsWith('<svg'),
  ),
  renderPng: often(
    lessonOn,
    ({ grid, path }, { to }) => renderPng(grid, { path, goals: [to] }),
    (bytes) => String.fromCharCode(...bytes.subarray(1, 4)) === 'PNG',
  ),
  renderFleetSvg: often(
    (town) => {
      const finder = town.finder('4 neighbours');
      const plan = planFleet(finder, tasksOn(town));
      return { grid: finder.grid, paths: plan.status === 'found' ? plan.paths : [] };
    },
    ({ grid, paths }) => renderFleetSvg(grid, paths),
    (svg) => svg.includes('<animate'),
  ),
  describeStep: often(
    lessonOn,
    (lesson, trip) => describeStep(stepOf(lesson, trip)),
    (words) => words.startsWith('Took'),
  ),
  roundScores: often(
    lessonOn,
    (lesson, trip) => roundScores(stepOf(lesson, trip).current),
    ({ f, g, h }) => Math.abs(g + h - f) < 1e-9,
  ),
  spellPoint: often(
    lessonOn,
    (lesson, trip) => spellPoint(stepOf(lesson, trip).current),
    (words) => /^\(\d+,\d+\)$/.test(words),
  ),
  distanceBetween: often(
    lessonOn,
    (_, { from, to }) => distanceBetween(from, to),
    (length, { from, to }) => Math.abs(length - Math.hypot(to.x - from.x, to.y - from.y)) < 1e-9,
  ),
  'Replay.apply': often(
    lessonOn,
    ({ search, steps }) => search.apply(steps[search.length]),
    (_, __, { search, steps }) => search.step === steps[search.length - 1],
    stepCount,
  ),
  'Replay.undo': often(finishedOn, ({ search }) => search.undo(), Boolean, stepCount),
  'Replay.cellAt': often(
    finishedOn,
    ({ search }, { from }) => search.cellAt(from),
    (cell, { from }) => !cell || samePoint(cell, from),
  ),
  'Replay.cells': often(
    finishedOn,
    ({ search }) => search.cells(),
    (cells, _, { steps }) => cells.length >= steps.length,
  ),
  'Replay.openList': often(
    finishedOn,
    ({ search }) => search.openList(),
    (cells) => cells[0].f <= cells.at(-1)!.f,
  ),
  'Geometry.shiftOf': onPlane((geometry, { from }) => geometry.shiftOf(from)),
  'Geometry.centerOf': onPlane((geometry, { from }) => geometry.centerOf(from)),
  'Geometry.cellAt': onPlane((geometry, { from }) => geometry.cellAt(from)),
  'Geometry.headingOf': onPlane((geometry, { from, to }) => geometry.headingOf(from, to)),
  'Geometry.sideOf': onPlane((geometry, { from }) => geometry.sideOf(from, beside(from))),
  'Geometry.gateOf': onPlane((geometry, { from }) => geometry.gateOf(from, beside(from))),
  'Geometry.arcOf': onPlane((geometry, { from, to }) => geometry.arcOf(from, to)),
};
