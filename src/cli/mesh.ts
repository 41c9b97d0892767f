import type { MapFile } from '../formats/file.js';
import { blaming, flagOf, FormatError } from '../formats/format-error.js';
import { type LoadedPolygons, readPolygons } from '../formats/maps/read-polygons.js';
import type { PathResult, Point } from '../index.js';
import { NavMesh } from '../mesh/index.js';
import { WendwayError } from '../search/errors.js';
import { openFile } from './files.js';
import { MAP_FLAGS, PLACE_FLAGS } from './flags.js';
import { counted, EXIT, json, print } from './output.js';
import { listEnds, noSuchPlace, spellPosition } from './places.js';
import { oneOrAll, savePicture, summarize } from './query.js';
import { numbersIn } from './values.js';

/** The flags of `wendway path --mesh`, besides those for places and for reading the map. */
export interface MeshFlags {
  mesh?: boolean;
  closest?: boolean;
  escape?: boolean;
  maxCost?: number;
  out?: string;
  json?: boolean;
  whole?: boolean;
}

const OWN_FLAGS = 'mesh radius from to units closest escape maxCost out json whole'.split(' ');

/** Runs `wendway path --mesh`. */
export async function runOnMesh(paths: string[], flags: MeshFlags): Promise<void> {
  const { radius, costProperty: _cost, wrap: _wrap, ...options } = MAP_FLAGS.pick(flags);
  const stray = Object.keys(flags).find((name) => !OWN_FLAGS.includes(name) && !(name in options));
  if (stray) throw new WendwayError(`${flagOf(stray)} is for grids, and does not go with --mesh`);
  if (paths.length > 1) throw new WendwayError('--mesh takes one map, since a mesh has no floors');
  const file = await openFile(paths[0]);
  const map = await readPolygons(file, options);

  const { from, to = [undefined], units = map.units } = PLACE_FLAGS.pick(flags);
  if (units !== map.units) {
    throw new FormatError(file, `its mesh is in ${map.units}, so --units cannot be ${units}`);
  }
  const start = positionOf(file, map, '--from', from, 'S');
  const goals = to.map((goal) => positionOf(file, map, '--to', goal, 'G'));
  const mesh = blaming(file, () => new NavMesh(map, { radius }));
  const { closest, escape, maxCost } = flags;
  const result = mesh.findPath(start, oneOrAll(goals), { closest, escape, maxCost });

  if (flags.out) await savePicture(flags.out, mesh, { path: result.path, start, goals });
  process.exitCode = result.status === 'found' ? EXIT.found : EXIT.notFound;
  return print(flags.json ? [json({ ...result, units })] : describe(result, units, flags.whole));
}

function positionOf(
  file: MapFile,
  { points, units }: LoadedPolygons,
  flag: string,
  text: string | undefined,
  usual: string,
): Point {
  const named = points.get(text ?? usual);
  if (named) return named;
  const numbers = numbersIn(text ?? '');
  if (numbers?.length === 2) return { x: numbers[0], y: numbers[1] };
  throw noSuchPlace(file, flag, text, usual, `X,Y in ${units}`, points);
}

function describe(result: PathResult<Point>, units: string, whole?: boolean): string[] {
  const { path } = result;
  const points = `${counted(path.length, 'point')}, in ${units}: ${listEnds(path, spellPosition, whole)}`;
  return [summarize(result, spellPosition), ...(path.length > 0 ? [points] : [])];
}
