import type { Point } from '../../grid/map/lattice.js';
import type { PolygonMap } from '../../mesh/index.js';
import type { MapFile } from '../file.js';
import { blaming } from '../format-error.js';
import { MAP_RULES, openMap } from './read-map.js';
import type { MapCoordinates, MapFormat, MapOptions } from './types.js';

/** The options of `readMap` that say what is a wall. A radius belongs to the `NavMesh`. */
export type PolygonOptions = Omit<MapOptions, 'costProperty' | 'radius' | 'wrap'>;

/** A map of polygons, in its file's own units. */
export interface LoadedPolygons extends PolygonMap, Pick<MapCoordinates, 'units' | 'cellSize'> {
  readonly format: MapFormat;
  /** Named positions: Tiled objects, LDtk entities, or the middles of `S` and `G` in a text map. */
  readonly points: ReadonlyMap<string, Point>;
}

/**
 * Reads a map of any format as polygons. Tiled's objects and collision shapes are taken as they are
 * drawn, and all other walls as whole cells. It rejects as {@link readMap} does.
 *
 * @example
 * const map = await readPolygons(file, { wallLayer: 'Walls' });
 * new NavMesh(map, { radius: 8 }).findPath(map.points.get('Spawn')!, map.points.get('Exit')!);
 */
export async function readPolygons(
  file: MapFile,
  options: PolygonOptions = {},
): Promise<LoadedPolygons> {
  const { costProperty: _cost, radius: _radius, wrap: _wrap, ...rules } = MAP_RULES;
  const { format, contents } = await openMap('readPolygons', file, options, rules);
  // Loaded only now, so that a program that reads grids does not load the mesh libraries.
  const { polygonsOf } = await import('./polygons.js');
  const { map, points } = blaming(file, () => polygonsOf(contents));
  const { units, cellSize } = contents.coordinates;
  return Object.assign(map, { format, units, cellSize, points });
}
