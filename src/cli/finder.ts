import { unpacked } from '../formats/companions.js';
import type { MapFile } from '../formats/file.js';
import { blaming, flagOf, FormatError } from '../formats/format-error.js';
import { IN_CELLS } from '../formats/maps/contents.js';
import { Pathfinder } from '../grid/pathfinder.js';
import type { Grid, Layout, Point } from '../index.js';
import { isStored } from '../search/stored.js';
import { MAP_FLAGS, MOVEMENT_FLAGS, SEARCH_FLAGS } from './flags.js';
import { FLOOR_FLAGS, readFloors } from './floors.js';
import type { NamedGrid } from './places.js';

/** A pathfinder, and the map that it moves on. */
interface OpenFinder {
  map: NamedGrid;
  finder: Pathfinder;
}

/** The flags that shape a pathfinder and its grid, among those given. */
export function finderFlags(flags: object & { layout?: Layout }): object {
  const given = [MAP_FLAGS, FLOOR_FLAGS, MOVEMENT_FLAGS, SEARCH_FLAGS].map((group) =>
    group.pick(flags),
  );
  return Object.assign(flags.layout ? { layout: flags.layout } : {}, ...given);
}

/** Throws if any of `flags` was given, since `file` is of a kind that cannot take it. */
export function refuseFlags(file: MapFile, flags: object, why: string): void {
  const [name] = Object.keys(flags);
  if (name) throw new FormatError(file, `${why}, so ${flagOf(name)} does not apply`);
}

/** The pathfinder that the flags describe on a map or on floors, or one that was prepared. */
export async function openFinder(
  given: MapFile[],
  flags: object & { layout?: Layout },
): Promise<OpenFinder> {
  const files = await Promise.all(given.map(unpacked));
  const [file] = files;
  if (files.length === 1 && isStored(file.bytes)) {
    refuseFlags(file, finderFlags(flags), 'it was prepared with its own map and options');
    const { unpackPathfinder } = await import('../grid/pack-pathfinder.js');
    const finder = blaming(file, () => unpackPathfinder(file.bytes));
    return { map: inCells(finder.grid), finder };
  }
  const map = await readFloors(files, flags);
  const settings = { ...MOVEMENT_FLAGS.pick(flags), ...SEARCH_FLAGS.pick(flags) };
  return { map, finder: new Pathfinder(map.grid, settings) };
}

/** A packed grid keeps its tiles, `S` and `G` among them, but no other names and no units. */
function inCells(grid: Grid): NamedGrid {
  const points = new Map<string, Point>();
  const { palette, codes } = grid.board.tiles;
  for (const name of ['S', 'G']) {
    const code = palette.indexOf(name);
    const cell = codes?.indexOf(code) ?? -1;
    if (cell < 0 || cell !== codes?.lastIndexOf(code)) continue;
    points.set(name, grid.board.lattice.pointOf(cell));
  }
  return { ...IN_CELLS, grid, points };
}
