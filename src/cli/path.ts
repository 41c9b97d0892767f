import type { Command } from 'commander';
import type { Grid, PathResult, Point } from '../index.js';
import { distanceBetween } from '../grid/paths/waypoint.js';
import type { Cell } from '../render/geometry.js';
import { renderText } from '../render/text.js';
import type { MeshFlags } from './mesh.js';
import { counted, EXIT, json, print, terminalSize, tidy, usesColor } from './output.js';
import { listEnds, Places } from './places.js';
import { addQuery, oneOrAll, openQuery, type Query, savePicture, summarize } from './query.js';
import { picturePath } from './values.js';
import { addWaypointFlags, cellUnder, solveWaypoints, type WaypointFlags } from './waypoints.js';

type Flags = WaypointFlags & MeshFlags;

const HELP = `
Examples:
  wendway path map.txt --step-costs 10,14
  wendway path arena.map --from 1,11 --to 40,30 --points turns --json
  wendway path maze.png --from 1,0 --to 39,40 --out solved.png
  wendway path town.tmx --wall-layer Walls --from spawn --to 20,14
  wendway path floor.yaml --from -1.5,0.5 --to 1.8,0.6 --radius 0.2 --margin 6,3
  wendway path map.txt --from 0.2,3.9 --to 11.5,0.25 --waypoints --clearance 0.4
  wendway path map.txt --extra-cost danger.csv
  wendway path ground.txt attic.txt --stairs U:D --to 3,4,1
  wendway path park.tmx --wall-layer Walls --mesh --radius 8 --from Gate --to Well --out park.svg`;

/** Piped, a map is printed whole up to this many cells a side, and otherwise in a small view. */
const LARGEST_PIPED_SIDE = 256;
const PIPED_VIEW = { columns: 120, rows: 60 };
/** The lines of a terminal that are kept for the summary and the prompt. */
const SUMMARY_ROWS = 5;
const FEWEST_ROWS = 40;

/** Defines `wendway path`. */
export function define(command: Command): void {
  command
    .description('find the cheapest path on a map, and draw it')
    .option('--mesh', 'take the walls as polygons, and find the exact shortest path among them')
    .option('--out <picture>', 'also draw it in an .svg or .png file', picturePath)
    .option('--whole', 'print every cell and every point, however many')
    .option('--json', 'print only the result, as JSON')
    .addHelpText('after', HELP)
    .action(run);
  addWaypointFlags(addQuery(command));
}

async function solve(
  paths: string[],
  flags: Flags,
): Promise<Query & { result: PathResult<Point> }> {
  const query = await openQuery(paths, flags, Places);
  const { finder, start, goals, options } = query;
  const result = finder.findPath(start, oneOrAll(goals), options);
  return { ...query, result };
}

async function run(paths: string[], flags: Flags): Promise<void> {
  if (flags.mesh) return (await import('./mesh.js')).runOnMesh(paths, flags);
  const solver = flags.waypoints ? solveWaypoints : solve;
  const { result, ...query } = await solver(paths, flags);
  const { grid, places, scene } = query;
  const cells = flags.waypoints
    ? result.path.map((point) => cellUnder(grid, point, scene.size))
    : result.path;
  const solved = { ...scene, path: cells };
  if (flags.out) await savePicture(flags.out, grid, solved);
  process.exitCode = result.status === 'found' ? EXIT.found : EXIT.notFound;
  if (flags.json) return print([json(inUnits(result, places))]);

  const map = renderText(grid, {
    ...solved,
    ...(flags.whole ? {} : roomFor(grid)),
    color: usesColor(),
  });
  const points = result.path.length > 0 ? [listPoints(result.path, places, flags.whole)] : [];
  return print([map, '', summarize(result, places.spell, query.options), ...points]);
}

/** A map a little taller than the terminal is better scrolled than shrunk. */
function roomFor(grid: Grid): { columns?: number; rows?: number } {
  const terminal = terminalSize();
  const side = Math.max(grid.width * grid.floorCount, grid.height);
  if (!terminal) return side > LARGEST_PIPED_SIDE ? PIPED_VIEW : {};
  return { columns: terminal.columns, rows: Math.max(terminal.rows - SUMMARY_ROWS, FEWEST_ROWS) };
}

function inUnits(result: PathResult<Point>, places: Places): object {
  if (places.units === 'cells') return result;
  const path = result.path.map((cell) => places.positionOf(cell));
  return { ...result, path, units: places.units, length: lengthOf(path), cells: result.path };
}

function listPoints(path: Point[], places: Places, whole = false): string {
  const list = listEnds(path, places.spell, whole);
  const points = counted(path.length, 'point');
  if (places.units === 'cells') return `${points}: ${list}`;
  const length = lengthOf(path.map((cell) => places.positionOf(cell)));
  return `${points}, over ${Number(length.toFixed(3))} ${places.units}: ${list}`;
}

/** Over the ground: stairs add nothing. */
function lengthOf(path: Cell[]): number {
  const steps = path.slice(1).map((to, index) => [path[index], to]);
  const level = steps.filter(([from, to]) => from.z === to.z);
  return tidy(level.reduce((sum, [from, to]) => sum + distanceBetween(from, to), 0));
}
