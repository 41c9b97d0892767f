import { dirname, join } from 'node:path';
import type { MapFile } from '../formats/file.js';
import { FormatError } from '../formats/format-error.js';
import type { Scenario } from '../formats/maps/types.js';
import type { Grid } from '../index.js';
import { show } from '../search/errors.js';
import { isFile } from './files.js';

/** The path of a query's map. The one in the scenario is often wrong, so it is tried last. */
export function findMap(file: MapFile, path: string, { map, line }: Scenario): string {
  const parts = map.split(/[\\/]/);
  const beside = join(dirname(path), ...parts.slice(-1));
  const namesake = /\.scen$/i.test(path) ? path.replace(/(\.map)?\.scen$/i, '.map') : beside;
  const found = [beside, namesake, join(dirname(path), ...parts), map].find(isFile);
  if (found !== undefined) return found;
  const remedy = `put it at ${beside}, or name it with --map`;
  throw new FormatError(file, `cannot find the map ${show(map)}; ${remedy}`, line);
}

/** Throws unless a query of `file` is for a map of the size of the one in `mapFile`. */
export function checkFits(
  file: MapFile,
  { line, width, height }: Scenario,
  mapFile: MapFile,
  grid: Grid,
): void {
  if (width === grid.width && height === grid.height) return;
  const sizes = `${width}x${height}, but ${mapFile.name} is ${grid.width}x${grid.height}`;
  throw new FormatError(file, `the query is for a map of ${sizes}`, line);
}
