import type { Point } from '../index.js';
import { type Color, COLORS } from './colors.js';

/** Lines of one width and colour, with round ends, in pixels. A line of one point is a disc. */
export interface Stroke {
  lines: (readonly Point[])[];
  width: number;
  color: Color;
}

/** Polygons of one colour, in pixels, each filled on its own. */
export interface Fill {
  polygons: (readonly Point[])[];
  color: Color;
  /** The colour of a line one pixel wide round each. */
  edge: Color;
}

/** The discs on the start and the goals, in pixels. */
export interface Marks {
  start: Point | undefined;
  goals: Point[];
  diameter: number;
}

/** The side that a picture has if nothing speaks against it, in pixels. */
export const PREFERRED_SIDE = 1280;

/** The width of a line that stands out when the whole of a picture is in view. */
export function penFor({ width, height }: { width: number; height: number }): number {
  return Math.max(width, height, 800) / 400;
}

/** The discs, each on a pale rim, with the start on top. */
export function strokesOfMarks({ start, goals, diameter }: Marks): Stroke[] {
  const discs = (points: Point[], color: Color): Stroke[] => {
    const lines = points.map((point) => [point]);
    return [
      { lines, width: diameter + 3, color: COLORS.paper },
      { lines, width: diameter, color },
    ];
  };
  return [...discs(goals, COLORS.goal), ...discs(start ? [start] : [], COLORS.start)];
}
