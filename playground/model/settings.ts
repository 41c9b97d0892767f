import type { FindPathOptions, Layout, PathfinderOptions } from 'wendway';
import { type Choices, choicesOf } from './choices.js';
import { spellCount, spellMetres } from './spelling.js';
import { isPlain, type Terrain } from './terrain.js';

/** The algorithms on offer, with their names on the page. */
export const ALGORITHMS = {
  astar: 'A*',
  dijkstra: 'Dijkstra',
  greedy: 'Greedy',
  bfs: 'Breadth first',
  dfs: 'Depth first',
  jps: 'Jump points',
  auto: 'Fast default',
};

/** How one search is set up, in the terms of the page's controls. */
export interface Settings {
  readonly algorithm: keyof typeof ALGORITHMS;
  /** `'derived'` leaves the choice to the library. */
  readonly heuristic: 'derived' | Extract<PathfinderOptions['heuristic'], string>;
  readonly weight: number;
  readonly neighbors: 4 | 8;
  readonly corners: NonNullable<PathfinderOptions['corners']>;
  readonly stepCosts: keyof typeof STEP_LENGTHS;
  /** The side of the unit, in cells. */
  readonly size: number;
  /** How many cells from a wall the ground begins to cost more. */
  readonly margin: number;
  /** The last two let the ends stand anywhere in their cells. */
  readonly path: 'cells' | 'smooth' | 'waypoints' | 'exact';
  readonly ties: 'any' | NonNullable<FindPathOptions['ties']>;
  /** How far waypoints or an exact path keep from walls, in cells. */
  readonly radius: number;
}

/** The values on offer for each setting, with their names on the page. */
export const CHOICES: { readonly [Name in keyof Settings]: Choices<Settings[Name]> } = {
  algorithm: choicesOf(ALGORITHMS),
  heuristic: choicesOf({
    derived: 'Automatic',
    manhattan: 'Manhattan',
    euclidean: 'Euclidean',
    diagonal: 'Diagonal',
  }),
  weight: [0, 0.5, 1, 1.1, 1.25, 1.5, 2, 3, 5].map((weight) => [weight, `${weight}×`]),
  neighbors: ([8, 4] as const).map((count) => [count, `${count}`]),
  corners: choicesOf({ avoid: 'Avoid', cut: 'Cut', squeeze: 'Squeeze' }),
  stepCosts: choicesOf({ exact: '1 and √2', rounded: '10 and 14', equal: '1 and 1' }),
  size: [1, 2, 3, 4].map((side) => [side, `${side}×${side}`]),
  margin: lengths(0, 2, 3, 5, 10, 20),
  path: choicesOf({
    cells: 'Cell by cell',
    smooth: 'Smoothed',
    waypoints: 'Waypoints',
    exact: 'Exact',
  }),
  ties: choicesOf({ any: 'Any', 'fewer-turns': 'Fewer turns', 'straight-line': 'Straight line' }),
  radius: lengths(0, 0.1, 0.25, 0.4, 0.75, 1.5, 3),
};

/** Waypoints lead from cell to cell, so a larger clearance than this takes a larger unit. */
const MOST_CLEARANCE = 0.5;

const ON_HEXAGONS: Partial<typeof CHOICES> = {
  heuristic: CHOICES.heuristic.filter(([name]) => name === 'derived' || name === 'euclidean'),
  stepCosts: choicesOf({ exact: '1', rounded: '10' }),
};

const CROWD_PATHS = choicesOf({ cells: 'On the grid', exact: 'Exact' });

/** The settings that only cells with four sides have, and those that only squares have. */
const FOR_FOUR_SIDES: (keyof Settings)[] = ['neighbors', 'corners'];
const FOR_SQUARES: (keyof Settings)[] = ['size', 'radius'];

function lengths(...counts: number[]): Choices<number> {
  return counts.map((cells) => [cells, cells > 0 ? spellCount(cells, 'cell') : 'None']);
}

/** The textbook's A*, with the library's defaults. */
export const DEFAULT_SETTINGS: Settings = {
  algorithm: 'astar',
  heuristic: 'derived',
  weight: 1,
  neighbors: 8,
  corners: 'avoid',
  stepCosts: 'exact',
  size: 1,
  margin: 0,
  path: 'cells',
  ties: 'any',
  radius: 0,
};

/** How much more the ground costs right beside a wall, where there is a margin. */
const MARGIN_COST = 4;

const STEP_LENGTHS = {
  exact: undefined,
  rounded: { straight: 10, diagonal: 14 },
  equal: { straight: 1, diagonal: 1 },
};

/** The cost of a straight step over plain ground. */
export function straightCost({ stepCosts }: Settings): number {
  return STEP_LENGTHS[stepCosts]?.straight ?? 1;
}

/** Whether `explain` shows this very algorithm. The accelerated ones keep no F, G and H. */
export function isTextbook({ algorithm }: Settings): boolean {
  return algorithm !== 'auto' && algorithm !== 'jps';
}

/** Whether a setting can mean anything for cells of this shape. */
export function suits(name: keyof Settings, layout: Layout): boolean {
  if (FOR_SQUARES.includes(name)) return layout === 'square';
  return !FOR_FOUR_SIDES.includes(name) || !layout.startsWith('hex');
}

/** Whether a setting has any meaning, given the others and the map. */
export function applies(
  name: keyof Settings,
  settings: Settings,
  { layout, isWidened }: Pick<Terrain, 'layout' | 'isWidened'>,
): boolean {
  if (!suits(name, layout)) return false;
  if (settings.path === 'exact') return name === 'path' || name === 'radius';
  switch (name) {
    case 'heuristic':
      return settings.algorithm === 'astar' || settings.algorithm === 'greedy';
    case 'weight':
      return settings.algorithm === 'astar';
    case 'corners':
      return settings.neighbors === 8;
    case 'ties':
      return settings.path === 'cells';
    case 'radius':
      return settings.path === 'waypoints' && settings.size === 1 && !isWidened;
    default:
      return true;
  }
}

/** The values of a setting that suit a map, and the one in use. Lengths are in the map's units. */
export function choicesFor(
  name: keyof Settings,
  settings: Settings,
  terrain: Terrain,
  isForCrowd: boolean,
): Choices<Settings[keyof Settings]> {
  const { layout, cellMetres } = terrain;
  let offered: Choices<Settings[keyof Settings]> = CHOICES[name];
  if (layout.startsWith('hex')) offered = ON_HEXAGONS[name] ?? offered;
  if (name === 'path') {
    offered = (isForCrowd ? CROWD_PATHS : CHOICES.path).filter(([path]) => allows(terrain, path));
  }
  if (name === 'radius' && settings.path !== 'exact') {
    offered = CHOICES.radius.filter(([radius]) => radius <= MOST_CLEARANCE);
  }
  const isInUse = ([value]: (typeof offered)[number]): boolean => value === settings[name];
  if (!offered.some(isInUse)) offered = [...offered, ...CHOICES[name].filter(isInUse)];
  if (!cellMetres || (name !== 'margin' && name !== 'radius')) return offered;
  return offered.map(([cells, text]) => [
    cells,
    cells ? spellMetres(Number(cells), cellMetres) : text,
  ]);
}

/** A mesh is one plane with no links, and keeps a radius by itself. */
function allows(terrain: Terrain, path: Settings['path']): boolean {
  if (path === 'exact') return isPlain(terrain) && terrain.links.length === 0 && !terrain.isWidened;
  return path !== 'waypoints' || terrain.layout === 'square';
}

/** The settings with some changed, and without a clearance that no longer suits. */
export function changed(settings: Settings, change: Partial<Settings>): Settings {
  const next = { ...settings, ...change };
  return next.path !== 'exact' && next.radius > MOST_CLEARANCE ? { ...next, radius: 0 } : next;
}

/** How far the middle of the unit keeps from walls, on a path of waypoints. */
export function clearanceOf(settings: Settings, { isWidened }: Terrain): number {
  const { size, radius, corners, neighbors } = settings;
  // A big unit keeps its whole body clear, unless it is to squeeze through gaps of no width.
  if (size > 1) return (corners === 'squeeze' && neighbors === 8 ? size - 1 : size) / 2;
  // Widened walls leave room for the robot in the middle of each open cell, but not at its sides.
  return isWidened ? 0.5 : radius;
}

/** The library's options for these settings, without those that are moot or the default. */
export function optionsOf(settings: Settings, layout: Layout): PathfinderOptions {
  const { algorithm, heuristic, weight, neighbors, corners, stepCosts, size, margin } = settings;
  const matters = (name: keyof Settings): boolean =>
    settings[name] !== DEFAULT_SETTINGS[name] && applies(name, settings, { layout });
  return {
    ...(algorithm !== 'auto' && { algorithm }),
    ...(matters('heuristic') && heuristic !== 'derived' && { heuristic }),
    ...(matters('weight') && { heuristicWeight: weight }),
    ...(matters('neighbors') && { neighbors }),
    ...(matters('corners') && { corners }),
    ...(matters('stepCosts') && { stepCosts: STEP_LENGTHS[stepCosts] }),
    ...(matters('size') && { size: { width: size, height: size } }),
    ...(matters('margin') && { margin: { distance: margin, cost: MARGIN_COST } }),
  };
}

/** Just the options that say how the unit moves, which leave the search to the fast default. */
export function movementOf(settings: Settings, layout: Layout): PathfinderOptions {
  return optionsOf({ ...settings, algorithm: 'auto' }, layout);
}

/** The options of `findPath` for these settings, without those that are the default. */
export function queryOf({ path, ties }: Settings): FindPathOptions {
  if (path === 'smooth') return { points: 'smooth' };
  return path === 'cells' && ties !== 'any' ? { ties } : {};
}
