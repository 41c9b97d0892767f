import type { Point } from 'wendway';
import type { Motion, Unit } from './units.js';
import { applies, DEFAULT_SETTINGS, type Settings } from './settings.js';
import type { Source } from './source.js';
import { sum, type Terrain } from './terrain.js';

/** The ways to look at a map, with their names on the page. */
export const VIEWS = {
  learn: 'Learn',
  compare: 'Compare',
  range: 'Range',
  field: 'Field',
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
  /** How far each end stands from the middle of its cell. Only paths at any angle heed that. */
  readonly offsets: Readonly<Record<End, Point>>;
  /** The second are used only to compare. */
  readonly settings: readonly [Settings, Settings];
  /** The movement range, in straight steps over plain ground. */
  readonly reach: number;
  /** Those of the fleet and the crowd. If there are none, some are mustered round the start. */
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
  if (motionOf({ view })) return [];
  return view === 'field' ? ['goal'] : ['start', 'goal'];
}

/** How units move, if the view shows any. */
export function motionOf({ view }: Pick<Question, 'view'>): Motion | undefined {
  return view === 'fleet' || view === 'crowd' ? view : undefined;
}

/** Whether the view shows a search from the start to the goal. */
export function findsPath({ view }: Pick<Question, 'view'>): boolean {
  return view === 'learn' || view === 'compare';
}

/** The settings that the view uses: two to compare, else one. */
export function settingsInUse(question: Pick<Question, 'view' | 'settings'>): readonly Settings[] {
  return (question.view === 'compare' ? [0, 1] : [0]).map((pane) => settingsOf(question, pane));
}

/** The settings of one pane. The choice of path counts where one is found, and a crowd may take exact ones. */
function settingsOf(question: Pick<Question, 'view' | 'settings'>, pane: number): Settings {
  const settings = question.settings[pane];
  const counts = findsPath(question) || (question.view === 'crowd' && settings.path === 'exact');
  return counts ? settings : { ...settings, path: 'cells' };
}

/** The side of the unit in one pane. Only square cells take a big one. */
export function unitSizeOf(scene: Scene, pane: number): number {
  const settings = settingsOf(scene, pane);
  return applies('size', settings, scene.terrain) ? settings.size : 1;
}

/** Whether the ends in one pane stand anywhere, and not only in the middles of cells. */
export function isFree(scene: Scene, pane: number): boolean {
  const { path } = settingsOf(scene, pane);
  return (path === 'waypoints' || path === 'exact') && scene.terrain.layout === 'square';
}

/** Whether the view shows exact paths. */
export function usesMesh(question: Question): boolean {
  return settingsInUse(question).some(({ path }) => path === 'exact');
}

/** Where an end stands in one pane: its cell, with fractions if it is free. */
export function placeOf(scene: Scene, end: End, pane: number): Point {
  return isFree(scene, pane) ? sum(scene[end], scene.offsets[end]) : scene[end];
}

/** Where the middle of a unit at a free end is, as `findWaypoints` measures: from the map's corner. */
export function positionOf(question: Question, end: End, unitSize: number): Point {
  const at = sum(question[end], question.offsets[end], { x: unitSize / 2, y: unitSize / 2 });
  return { ...at, x: Number(at.x.toFixed(2)), y: Number(at.y.toFixed(2)) };
}
