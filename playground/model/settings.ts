import type { FindPathOptions, Layout, PathfinderOptions } from 'wendway';
import { type Choices, choicesOf } from './choices.js';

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
  /** `'waypoints'` lets the ends stand anywhere in their cells. */
  readonly path: 'cells' | 'smooth' | 'waypoints';
  readonly ties: 'any' | NonNullable<FindPathOptions['ties']>;
  /** How far waypoints keep from walls, in cells. */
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
  margin: [0, 2, 3, 5, 10, 20].map((cells) => [cells, cells > 0 ? `${cells} cells` : 'None']),
  path: choicesOf({ cells: 'Cell by cell', smooth: 'Smoothed', waypoints: 'Waypoints' }),
  ties: choicesOf({ any: 'Any', 'fewer-turns': 'Fewer turns', 'straight-line': 'Straight line' }),
  radius: [0, 0.1, 0.25, 0.4].map((cells) => [cells, cells > 0 ? `${cells} cells` : 'None']),
};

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

/** Whether a setting has any meaning, given the others and the shape of the cells. */
export function applies(name: keyof Settings, settings: Settings, layout: Layout): boolean {
  const isHex = layout.startsWith('hex');
  switch (name) {
    case 'heuristic':
      return settings.algorithm === 'astar' || settings.algorithm === 'greedy';
    case 'weight':
      return settings.algorithm === 'astar';
    case 'neighbors':
      return !isHex;
    case 'corners':
      return !isHex && settings.neighbors === 8;
    case 'ties':
      return settings.path === 'cells';
    case 'radius':
      return settings.path === 'waypoints';
    case 'size':
      return layout === 'square';
    default:
      return true;
  }
}

/** The library's options for these settings, without those that are moot or the default. */
export function optionsOf(settings: Settings, layout: Layout): PathfinderOptions {
  const { algorithm, heuristic, weight, neighbors, corners, stepCosts, size, margin } = settings;
  const matters = (name: keyof Settings): boolean =>
    settings[name] !== DEFAULT_SETTINGS[name] && applies(name, settings, layout);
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
