import { Grid } from '../../../grid/grid.js';
import type { Point } from '../../../grid/map/lattice.js';
import { lookUp, type Tile, type TileCosts, WALL } from '../../../grid/map/tile-costs.js';
import { show } from '../../../search/errors.js';
import type { MapFile } from '../../file.js';
import { FormatError, listOf } from '../../format-error.js';
import {
  BLOCKED,
  countTiles,
  explaining,
  missingCosts,
  squareCoordinates,
  WallsUnknown,
  type MapContents,
} from '../contents.js';
import { findNamed, namePositions } from '../names.js';
import type { LayerSummary, MapCoordinates, MapOptions, TileCount } from '../types.js';
import { readLevel, type Layer } from './project.js';

/** The layers of a level, in the parts that the options give them. */
interface Roles {
  readonly intGrids: readonly Layer[];
  readonly tileLayers: readonly Layer[];
  readonly walls: readonly Layer[];
  /** The layer whose values become the grid's tiles, if the options settle it. */
  readonly terrain: Layer | undefined;
}

/** Reads one level of an LDtk project. */
export async function read(file: MapFile, options: MapOptions): Promise<MapContents> {
  const { layers, ...choices } = await readLevel(file, options);
  const roles = rolesOf(file, layers, options);
  const frame = roles.terrain ?? roles.walls.at(0) ?? roles.intGrids.at(0) ?? layers[0];
  const misfit = roles.walls.find((layer) => !sharesCells(layer, frame));
  if (misfit !== undefined) {
    throw new FormatError(
      file,
      `the cells of layers ${show(misfit.name)} and ${show(frame.name)} do not line up`,
    );
  }
  const coordinates = coordinatesOf(frame);
  const entities = layers.flatMap((layer) =>
    layer.entities.map(
      (entity) => [entity.name, positionOf(entity, layer, frame.cellSize)] as const,
    ),
  );
  return {
    width: frame.width,
    height: frame.height,
    coordinates,
    positions: namePositions(entities, coordinates, frame),
    countTiles: () => roles.intGrids.flatMap(countValues),
    describe: () => ({ ...choices, layers: layers.map(summarise) }),
    toGrid: () => gridOf(file, roles, options.costs),
  };
}

/**
 * The centre of the cell that the editor gives an entity, moved as far as it takes to lie well
 * inside the entity: that cell may be larger than the entity, or hold only its pivot.
 */
function positionOf(
  { cell, box }: Layer['entities'][number],
  layer: Layer,
  cellSize: number,
): Point {
  if (box === undefined) return coordinatesOf(layer).toWorld(cell);
  const inside = (index: number, start: number, length: number): number => {
    const inset = Math.min(length, cellSize) / 2;
    const centre = (index + 0.5) * layer.cellSize;
    return Math.min(Math.max(centre, start + inset), start + length - inset);
  };
  return {
    x: layer.left + inside(cell.x, box.left, box.width),
    y: layer.top + inside(cell.y, box.top, box.height),
  };
}

function rolesOf(file: MapFile, layers: readonly Layer[], options: MapOptions): Roles {
  const { wallLayer = [], costLayer, costs } = options;
  const intGrids = layers.filter(({ type }) => type === 'IntGrid');
  const find = (name: string, among: readonly Layer[], kind: string): Layer => {
    const [layer] = findNamed(among, name, (candidate) => [candidate.name]);
    if (layer !== undefined) return layer;
    const known = listOf(among.map((candidate) => candidate.name));
    throw new FormatError(file, `there is no ${kind} layer ${show(name)}; the level has ${known}`);
  };
  const ofCells = layers.filter(({ type }) => type !== 'Entities');
  const walls = [wallLayer]
    .flat()
    .map((name) => withValues(find(name, ofCells, 'IntGrid or tile')));
  const roles = { intGrids, tileLayers: ofCells.filter(({ type }) => type !== 'IntGrid'), walls };
  if (costLayer !== undefined) return { ...roles, terrain: find(costLayer, intGrids, 'IntGrid') };
  const priced = walls.filter(({ type }) => type === 'IntGrid');
  if (costs === undefined) return { ...roles, terrain: priced.at(0) ?? walls.at(0) };
  return { ...roles, terrain: [priced, intGrids].find(({ length }) => length === 1)?.[0] };
}

/** A layer of tiles as one of values: each cell that holds the middle of a tile is blocked. */
function withValues(layer: Layer): Layer {
  const { type, width, height, cellSize, tiles } = layer;
  if (type === 'IntGrid') return layer;
  const values = Array<number>(width * height).fill(0);
  for (const { px } of tiles) {
    const [x, y] = px.map((pixels) => Math.round(pixels / cellSize));
    if (x >= 0 && x < width && y >= 0 && y < height) values[y * width + x] = BLOCKED;
  }
  return { ...layer, values };
}

function gridOf(
  file: MapFile,
  { intGrids, tileLayers, walls, terrain }: Roles,
  costs: TileCosts | undefined,
): Grid {
  if (terrain === undefined) {
    const held = listOf(intGrids, (layer) => `${show(layer.name)} (${valuesOf(layer)})`);
    const drawn = listOf(tileLayers.map(({ name }) => name));
    const advice =
      costs === undefined
        ? 'Name one with the option wallLayer (--wall-layer NAME), or give costs (--costs)'
        : 'Name the one that the costs describe with the option costLayer (--cost-layer NAME)';
    throw new WallsUnknown(
      file,
      `nothing says what is a wall. The IntGrid layers are ${held}; the tile layers are ${drawn}. ${advice}`,
    );
  }
  const given = costsByValue(file, terrain, costs);
  const isWallLayer = walls.includes(terrain);
  const costOf = (tile: Tile): number | undefined => {
    if (tile === BLOCKED) return WALL;
    return given(tile) ?? (tile === 0 ? 1 : isWallLayer ? WALL : undefined);
  };
  const tiles = Int32Array.from(terrain.values);
  for (const { values } of walls.filter((layer) => layer !== terrain)) {
    for (let index = 0; index < values.length; index++) {
      if (values[index] !== 0) tiles[index] = BLOCKED;
    }
  }
  return explaining(
    () => Grid.fromTiles(terrain.width, terrain.height, tiles, costOf),
    () => missingCosts(file, countValues(terrain), costOf, () => `layer ${show(terrain.name)}`),
  );
}

/** A table may call a value by its name. A function is asked about the number, then the name. */
function costsByValue(
  file: MapFile,
  layer: Layer,
  costs: TileCosts = {},
): (tile: Tile) => number | undefined {
  if (typeof costs === 'function') {
    return (tile) => costs(tile) ?? costs(layer.valueNames.get(Number(tile)) ?? tile);
  }
  const entries = Object.entries(costs).map(([key, cost]) => {
    const [named] = findNamed([...layer.valueNames], key, ([, name]) => [name]);
    if (named !== undefined || /^\d+$/.test(key)) return [named?.[0] ?? Number(key), cost];
    const problem = `costs (--costs) names ${show(key)}, but the values are ${valuesOf(layer)}`;
    throw new FormatError(file, problem, `layer ${show(layer.name)}`);
  });
  const table: TileCosts = Object.fromEntries(entries);
  return (tile) => lookUp(table, tile);
}

function countValues({ name: layer, values, valueNames }: Layer): TileCount[] {
  return countTiles([values]).map((entry) => ({
    ...entry,
    name: valueNames.get(Number(entry.tile)),
    layer,
  }));
}

function valuesOf(layer: Layer): string {
  return listOf(countValues(layer), ({ tile, name }) =>
    name ? `${tile} ${show(name)}` : `${tile}`,
  );
}

function summarise({ name, type, values, entities, tiles }: Layer): LayerSummary {
  if (type === 'IntGrid') return { name, kind: 'intgrid', count: values.filter(Boolean).length };
  if (type === 'Entities') return { name, kind: 'entities', count: entities.length };
  return { name, kind: 'tiles', count: tiles.length };
}

function sharesCells(a: Layer, b: Layer): boolean {
  return (['width', 'height', 'cellSize', 'left', 'top'] as const).every(
    (key) => a[key] === b[key],
  );
}

/** Pixels from the top left corner of the level. */
function coordinatesOf({ cellSize, left, top }: Layer): MapCoordinates {
  return squareCoordinates('pixels', cellSize, { x: left, y: top });
}
