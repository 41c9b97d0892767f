import type { Point } from '../../../grid/map/lattice.js';
import { MissingFile } from '../../companions.js';
import type { MapFile } from '../../file.js';
import { checkCostKeys, countTiles, type MapContents } from '../contents.js';
import { namePositions } from '../names.js';
import type { LayerSummary, MapOptions, TileCount } from '../types.js';
import { countTilesWithShapes, decodeMap, type FilledLayer, type TiledMap } from './map.js';
import { NO_CLASSES, readClasses, type Classes } from './project.js';
import { propertyNamesOf, usesClasses } from './properties.js';
import { shapesOf } from './shapes.js';
import { TILE_ID_BITS } from './tile-image.js';
import { namesWalls, Walls } from './walls.js';

/** Reads a Tiled map, in XML or JSON. */
export async function read(file: MapFile, options: MapOptions): Promise<MapContents> {
  checkCostKeys(file, options.costs);
  const map = await decodeMap(file);
  const classes = await classesOf(file, map, options);
  const { layers } = map;
  const { x, y } = map.geometry.area;
  const geometry = map.geometry.splitFor(options.cellSize);
  const { width, height } = geometry.area;
  const walls = (): Walls => new Walls(file, map, geometry, classes, options);
  return {
    width,
    height,
    layout: geometry.layout,
    coordinates: geometry.coordinates,
    positions: positionsOf(map),
    countTiles: () => countGids(map),
    describe: () => ({
      origin: map.isInfinite ? { x, y } : undefined,
      layers: layers.map(summarise),
      properties: propertyNamesOf(map, classes),
      tilesWithShapes: countTilesWithShapes(map),
      missing: missingOf(map),
    }),
    toGrid: () => walls().toGrid({ tracesShapes: true }),
    toShapes: () => shapesOf(walls()),
  };
}

/** The project is read for a property that is asked for, or to list those that could be. */
async function classesOf(file: MapFile, map: TiledMap, options: MapOptions): Promise<Classes> {
  const { project, wallProperty, costProperty } = options;
  if (project === undefined && !usesClasses(map)) return NO_CLASSES;
  if ((project ?? wallProperty ?? costProperty) !== undefined) return readClasses(file, project);
  if (namesWalls(options)) return NO_CLASSES;
  return readClasses(file, project).catch((error) => {
    if (error instanceof MissingFile) return NO_CLASSES;
    throw error;
  });
}

/**
 * An object goes by its name. One without goes by its class, if it is the only one of it. Where a
 * tile object stands is not known without its tileset.
 */
function positionsOf({ geometry, layers }: TiledMap): Map<string, Point> {
  const objects = layers
    .flatMap((layer) => layer.objects)
    .filter(({ tile }) => !tile?.tileset.missing)
    .map(({ name, className, tile, position }) => ({
      isNamed: name !== '',
      label: name || className || (tile?.className ?? ''),
      position,
    }));
  const uses = new Map<string, number>();
  for (const { label } of objects) uses.set(label, (uses.get(label) ?? 0) + 1);
  const named = objects
    .filter(({ isNamed, label }) => isNamed || (label !== '' && uses.get(label) === 1))
    .map(({ label, position }) => [label, position] as const);
  return namePositions(named, geometry.coordinates, geometry.area);
}

function countGids({ layers }: TiledMap): TileCount[] {
  const withoutFlags = layers.flatMap(({ chunks }) =>
    chunks.map(({ gids }) => gids.map((gid) => gid & TILE_ID_BITS)),
  );
  return countTiles(withoutFlags).filter(({ tile }) => tile !== 0);
}

function missingOf({ tilesets, kinds }: TiledMap): string[] {
  const all = [...tilesets.all, ...Array.from(kinds, ({ tileset }) => tileset)];
  return [...new Set(all.flatMap(({ missing, source }) => (missing && source) ?? []))];
}

function summarise({ path, fields, chunks, objects }: FilledLayer): LayerSummary {
  if (fields.type === 'objectgroup') return { name: path, kind: 'objects', count: objects.length };
  let count = 0;
  for (const { gids } of chunks) {
    for (let index = 0; index < gids.length; index++) if (gids[index] !== 0) count++;
  }
  return { name: path, kind: 'tiles', count };
}
