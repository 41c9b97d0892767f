import type { Command } from 'commander';
import type { FindPathOptions, Grid, Pathfinder, PathResult, Point } from '../index.js';
import type { NavMesh } from '../mesh/index.js';
import { isOnGrid } from '../render/geometry.js';
import type { MeshScene } from '../render/mesh-drawing.js';
import type { Scene } from '../render/scene.js';
import { EXTRA_COST_FLAG, readExtraCosts } from './extra-cost.js';
import { openFiles, saveFile } from './files.js';
import { openFinder } from './finder.js';
import { MAP_FLAGS, MOVEMENT_FLAGS, PLACE_FLAGS, QUERY_FLAGS, SEARCH_FLAGS } from './flags.js';
import { FLOOR_FLAGS } from './floors.js';
import { LAYOUT_FLAG } from './layout.js';
import { counted } from './output.js';
import type { Places } from './places.js';

/** What `path` and `explain` are asked. */
export interface Query<Kind extends Places = Places> {
  grid: Grid;
  finder: Pathfinder;
  places: Kind;
  start: Point;
  goals: Point[];
  options: FindPathOptions;
  /** The query, to draw. */
  scene: Scene;
}

const REASONS = {
  'start-is-wall': 'the start is a wall, or has no room for the unit',
  'goal-is-wall': 'the goal is a wall, or has no room for the unit',
  unreachable: 'the goal is cut off from the start',
  'max-cost': 'none costs as little as --max-cost',
  'max-expanded': 'the search stopped at --max-expanded',
};

const NOWHERE_TO_FLEE = 'no cell within reach is as far away as --beyond asks';

/** Adds the map and the flags that make a query. */
export function addQuery(command: Command): Command {
  for (const group of [
    PLACE_FLAGS,
    QUERY_FLAGS,
    MOVEMENT_FLAGS,
    SEARCH_FLAGS,
    MAP_FLAGS,
    FLOOR_FLAGS,
  ]) {
    group.addTo(command);
  }
  return command
    .addOption(EXTRA_COST_FLAG)
    .addOption(LAYOUT_FLAG)
    .argument('<map...>', 'a map, a prepared one, or a map for each floor; - for standard input');
}

/** Reads the map, and makes sense of the flags on it with the given kind of {@link Places}. */
export async function openQuery<Kind extends Places>(
  paths: string[],
  flags: object & { extraCost?: string },
  KindOfPlaces: new (...parts: ConstructorParameters<typeof Places>) => Kind,
): Promise<Query<Kind>> {
  const files = await openFiles(paths);
  const { map, finder } = await openFinder(files, flags);
  const extraCost =
    flags.extraCost === undefined ? undefined : await readExtraCosts(flags.extraCost, map.grid);
  const { from, to = [undefined], avoid: avoided, units } = PLACE_FLAGS.pick(flags);
  const places = new KindOfPlaces(files[0], map, units);
  const start = places.cellOf('--from', from, { usual: 'S' });
  const options = QUERY_FLAGS.pick(flags);
  const goals = to.map((goal) =>
    places.cellOf('--to', goal, { usual: 'G', mayBeOffMap: options.closest }),
  );
  const avoid = avoided?.map((place) => places.cellOf('--avoid', place));
  const { unitWidth, unitHeight } = finder.context.movement.settings;
  return {
    grid: map.grid,
    finder,
    places,
    start,
    goals,
    options: { ...options, avoid, extraCost },
    scene: {
      start,
      goals: goals.filter((goal) => isOnGrid(map.grid, goal)),
      avoid,
      size: { width: unitWidth, height: unitHeight },
    },
  };
}

/** Goals as a search takes them. A single one is no list, so that its result has no `goalIndex`. */
export function oneOrAll(goals: Point[]): Point | Point[] {
  return goals.length === 1 ? goals[0] : goals;
}

/** A result in one line. */
export function summarize(
  result: PathResult<Point>,
  spell: (point: Point) => string,
  options: FindPathOptions = {},
): string {
  const reasons =
    options.beyond === undefined ? REASONS : { ...REASONS, unreachable: NOWHERE_TO_FLEE };
  const effort = `${counted(result.expanded, 'node')} expanded`;
  if (result.status === 'no-path') return `No path: ${reasons[result.reason]}. ${effort}.`;
  const cost = Number(result.cost.toFixed(3)) || Number(result.cost.toPrecision(3));
  const [first, last] = [0, result.path.length - 1].map((end) => spell(result.path[end]));
  const route = `from ${first} to ${last}: cost ${cost}`;
  if (result.status === 'partial') {
    return `Partial path ${route}. It stops short, as ${reasons[result.reason]}. ${effort}.`;
  }
  return `Path ${route}, ${result.optimal ? 'the' : 'maybe not the'} cheapest. ${effort}.`;
}

/** Draws a scene in the file at `path`, as SVG or PNG by its name. */
export async function savePicture(
  path: string,
  subject: Grid | NavMesh,
  scene: Scene | MeshScene,
): Promise<void> {
  const render = /\.svg$/i.test(path)
    ? (await import('../render/svg.js')).renderSvg
    : (await import('../render/png.js')).renderPng;
  saveFile(path, await render(subject, scene));
}
