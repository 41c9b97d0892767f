import type { Point } from 'wendway';
import type { Unit } from './fleet.js';
import { applies, DEFAULT_SETTINGS, type Settings } from './settings.js';
import type { Source } from './source.js';
import { sum, type Terrain } from './terrain.js';

/** The ways to look at a map, with their names on the page. */
export const VIEWS = {
  learn: 'Learn',
  compare: 'Compare',
  range: 'Range',
  crowd: 'Crowd',
  fleet: 'Fleet',
};

/** The largest movement range on offer, in straight steps over plain ground. */
export const MAX_REACH = 60;

/** What is asked of a map. */
export interface Question {
  readonly view: keyof typeof VIEWS;
  readonly start: Point;
  readonly goal: Point;
  /** How far each end stands from the middle of its cell. Only waypoints heed that. */
  readonly offsets: Readonly<Record<End, Point>>;
  /** The second are used only to compare. */
  readonly settings: readonly [Settings, Settings];
  /** The movement range, in straight steps over plain ground. */
  readonly reach: number;
  /** The fleet. If there is none, one is mustered round the start. */
  readonly units: readonly Unit[];
}

/** A map, what is asked of it, and where it came from. */
export interface Scene extends Question {
  readonly title: string;
  readonly terrain: Terrain;
  /** The name of the ready scene that it began as, and what to look for in that. */
  readonly ready?: { readonly name: string; readonly note: string };
  /** The files that it was read from. */
  readonly source?: Source;
}

/** One of the two ends of a path. */
export type End = 'start' | 'goal';

/** What is asked of a map that brings no question of its own. */
export const DEFAULT_QUESTION = {
  view: 'learn',
  offsets: { start: { x: 0, y: 0 }, goal: { x: 0, y: 0 } },
  settings: [DEFAULT_SETTINGS, { ...DEFAULT_SETTINGS, algorithm: 'auto' }],
  reach: 8,
  units: [],
} as const satisfies Partial<Question>;

/** The question alone, without the map. */
export function questionOf(scene: Question): Question {
  const { view, start, goal, offsets, settings, reach, units } = scene;
  return { view, start, goal, offsets, settings, reach, units };
}

/** The ends that the view shows. */
export function endsInUse({ view }: Question): End[] {
  if (view === 'fleet') return [];
  return view === 'crowd' ? ['goal'] : ['start', 'goal'];
}

/** Whether the view shows a search from the start to the goal. */
export function findsPath({ view }: Pick<Question, 'view'>): boolean {
  return view === 'learn' || view === 'compare';
}

/** The settings that the view uses: two to compare, else one. */
export function settingsInUse({ view, settings }: Question): readonly Settings[] {
  return view === 'compare' ? settings : [settings[0]];
}

/** The side of the unit in one pane. Only square cells take a big one. */
export function unitSizeOf({ settings, terrain }: Scene, pane: number): number {
  return applies('size', settings[pane], terrain) ? settings[pane].size : 1;
}

/** Whether the ends in one pane stand anywhere, and not only in the middles of cells. */
export function isFree(scene: Scene, pane: number): boolean {
  return (
    findsPath(scene) &&
    scene.settings[pane].path === 'waypoints' &&
    scene.terrain.layout === 'square'
  );
}

/** Where an end stands in one pane: its cell, with fractions if it is free. */
export function placeOf(scene: Scene, end: End, pane: number): Point {
  return isFree(scene, pane) ? sum(scene[end], scene.offsets[end]) : scene[end];
}

/** Where the middle of a unit at a free end is, as `findWaypoints` measures: from the map's corner. */
export function positionOf(question: Question, end: End, unitSize: number): Point {
  const { x, y } = sum(question[end], question.offsets[end], { x: unitSize / 2, y: unitSize / 2 });
  return { x: Number(x.toFixed(2)), y: Number(y.toFixed(2)) };
}
