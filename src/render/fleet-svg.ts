import type { Grid, Point } from '../index.js';
import { refuse } from '../search/errors.js';
import { Drawing } from './drawing.js';
import { type Cell, LONGEST_STEP } from './geometry.js';
import { completeScene, SCENE_RULES } from './scene.js';
import { renderSvg, round } from './svg.js';

const TICKS_PER_SECOND = 5;
/** A long plan plays faster, so as to take no longer than this many seconds. */
const LONGEST_PLAY = 60;
/** How many seconds the last tick stays before the plan plays again. */
const PAUSE = 1.5;
/** Hues this many degrees apart never repeat, and neighbours differ well. */
const GOLDEN_ANGLE = 137.508;

/** Where a unit is in the picture at a tick. */
interface Frame extends Point {
  tick: number;
}

/**
 * Draws the `paths` of a plan as an animated SVG document, which plays over and over in a browser
 * and has no script. Each unit is a disc, and its goal a ring of the same colour.
 *
 * @example
 * const plan = planFleet(finder, units);
 * const svg = await renderFleetSvg(finder.grid, plan.paths);
 */
export async function renderFleetSvg(
  grid: Grid,
  paths: readonly (readonly Cell[])[],
): Promise<string> {
  if (!Array.isArray(paths) || !paths.every((path) => path?.length > 0))
    refuse('paths', 'an array with a path of one point or more for each unit', paths);
  for (const path of paths) completeScene('renderFleetSvg', grid, { path }, SCENE_RULES);
  const map = await renderSvg(grid);
  const drawing = new Drawing(grid, completeScene('renderFleetSvg', grid, {}, SCENE_RULES));
  const radius = round(Math.max(drawing.scale * 0.36, 1));
  const makespan = paths.reduce((latest, path) => Math.max(latest, path.length - 1), 1);
  const tickTime = Math.min(1 / TICKS_PER_SECOND, LONGEST_PLAY / makespan);
  const duration = makespan * tickTime + PAUSE;

  const rings = paths.map((path, unit) => {
    const { x, y } = drawing.centerOf(path[path.length - 1]);
    return `<circle cx="${round(x)}" cy="${round(y)}" r="${radius}" stroke="${colorOf(unit)}"/>`;
  });
  const discs = paths.map((path, unit) => {
    const frames = framesOf(drawing, path);
    const places = [...frames, frames[frames.length - 1]].map(
      ({ x, y }) => `${round(x)} ${round(y)}`,
    );
    const times = [...frames.map(({ tick }) => round((tick * tickTime) / duration, 6)), 1];
    const motion = `<animateTransform attributeName="transform" type="translate" dur="${round(duration)}s" repeatCount="indefinite" keyTimes="${times.join(';')}" values="${places.join(';')}"/>`;
    return `<circle r="${radius}" fill="${colorOf(unit)}" transform="translate(${places[0]})"><title>Unit ${unit}</title>${motion}</circle>`;
  });
  return [
    map.slice(0, map.lastIndexOf('</svg>')).trimEnd(),
    `<g fill="none" stroke-width="${round(radius / 4)}" opacity="0.55">`,
    ...rings,
    '</g>',
    ...discs,
    '</svg>\n',
  ].join('\n');
}

/** Only the ticks at which a unit turns, stops or starts. */
function framesOf(drawing: Drawing, path: readonly Cell[]): Frame[] {
  const centers = path.map((point) => drawing.centerOf(point));
  return centers.flatMap(({ x, y }, tick) => {
    const [before, after] = [centers[tick - 1], centers[tick + 1]];
    // A move over a link or a seam is shown as a leap.
    const isLeap = (end?: Point): boolean =>
      end !== undefined && Math.hypot(end.x - x, end.y - y) > LONGEST_STEP * drawing.scale;
    if (isLeap(after))
      return [
        { x, y, tick },
        { x, y, tick: tick + 1 },
      ];
    const isSteady =
      before && after && Math.hypot(before.x + after.x - 2 * x, before.y + after.y - 2 * y) < 1e-6;
    return isSteady ? [] : [{ x, y, tick }];
  });
}

function colorOf(unit: number): string {
  return `hsl(${Math.round(unit * GOLDEN_ANGLE) % 360},70%,${unit % 2 ? 38 : 50}%)`;
}
