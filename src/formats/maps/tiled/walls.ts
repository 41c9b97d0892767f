import { Grid } from '../../../grid/grid.js';
import { layOver, lookUp, type Tile, type TileCosts, WALL } from '../../../grid/map/tile-costs.js';
import { show } from '../../../search/errors.js';
import type { MapFile } from '../../file.js';
import { FormatError, listOf } from '../../format-error.js';
import { BLOCKED, WallsUnknown } from '../contents.js';
import { findNamed } from '../names.js';
import type { MapOptions } from '../types.js';
import { Canvas, HAS_COST, PLAIN, WALL_PAINT, type Paint } from './canvas.js';
import { paintShapes } from './collision-shapes.js';
import type { Geometry } from './geometry.js';
import { placeOf, shiftsOf, type Layer } from './layers.js';
import { countTilesWithShapes, type FilledLayer, type TiledMap } from './map.js';
import type { MapObject } from './objects.js';
import type { Classes } from './project.js';
import {
  checkNoneMissing,
  costReader,
  layerSources,
  objectSources,
  propertyNamesOf,
  tileSources,
  truthReader,
  type PropertyReader,
} from './properties.js';
import { cover } from './raster.js';
import { TILE_ID_BITS } from './tile-image.js';
import { needed, type Tilesets } from './tilesets.js';

/** Whether the options say what is a wall. */
export function namesWalls({
  wallLayer,
  wallProperty,
  wallShapes,
  costProperty,
  costs,
}: MapOptions): boolean {
  return (wallLayer ?? wallProperty ?? costProperty ?? costs) !== undefined || wallShapes === true;
}

/** What the options make of each tile and object. */
export class Walls {
  readonly hasWallShapes: boolean;
  private readonly wallLayers: ReadonlySet<Layer>;
  private readonly isWall: PropertyReader<boolean>;
  private readonly costOf: PropertyReader<number>;
  private readonly readsProperties: boolean;
  private readonly tileCost: (tile: Tile) => number | undefined;
  /** The tile that stands for each cost of an object or a layer. */
  private readonly tileByCost = new Map<number, number>();

  /** Throws unless the options say what is a wall. `geometry` has the cells of the grid to make. */
  constructor(
    private readonly file: MapFile,
    readonly map: TiledMap,
    readonly geometry: Geometry,
    private readonly classes: Classes,
    options: MapOptions,
  ) {
    const { wallLayer = [], wallProperty, wallShapes = false, costProperty, costs = {} } = options;
    if (!namesWalls(options)) throw new WallsUnknown(file, question(map, classes));
    if (wallShapes && countTilesWithShapes(map) === 0) {
      checkNoneMissing(map);
      throw new FormatError(file, 'no tile has a collision shape for wallShapes (--wall-shapes)');
    }
    this.hasWallShapes = wallShapes;
    this.wallLayers = new Set([wallLayer].flat().flatMap((name) => layersNamed(file, map, name)));
    this.isWall = truthReader(file, map, classes, wallProperty);
    this.costOf = costReader(file, map, classes, costProperty);
    this.readsProperties = (wallProperty ?? costProperty) !== undefined;
    this.tileCost = pricing(costs, map.tilesets, classes, this.costOf);
  }

  /**
   * The grid whose tiles are global tile ids, with 0 for nothing and {@link BLOCKED} for walls.
   * Below that is a tile for each cost that an object or a layer sets.
   */
  toGrid({ tracesShapes }: { tracesShapes: boolean }): Grid {
    const { map, geometry } = this;
    const canvas = new Canvas(this.file, geometry);
    for (const layer of map.layers) {
      layTiles(canvas, layer, (gid) => this.ofTile(gid, layer));
      if (!tracesShapes) continue;
      for (const object of layer.objects) {
        const paint = this.ofObject(object, layer);
        if (!paint || !object.shape) continue;
        canvas.allowFor(object.shape);
        cover(geometry, object.shape, canvas.brush(paint));
      }
      if (this.hasWallShapes) paintShapes(canvas, map.tilesets, layer);
    }
    return Grid.fromTiles(geometry.area.width, geometry.area.height, canvas.tiles, this.costs());
  }

  private ofTile(gid: number, layer: Layer): Paint {
    if (this.wallLayers.has(layer)) return WALL_PAINT;
    const kind = this.readsProperties ? needed(this.map.tilesets.kindOf(gid)) : undefined;
    const fromLayer = layerSources(layer, this.classes);
    const isWall =
      this.isWall(tileSources(kind, this.classes), `tile ${gid}`) ??
      this.isWall(fromLayer, placeOf(layer));
    if (isWall) return WALL_PAINT;
    if (this.tileCost(gid) !== undefined) return { tile: gid, claim: HAS_COST };
    return this.ofCost(this.costOf(fromLayer, placeOf(layer))) ?? { tile: gid, claim: PLAIN };
  }

  /** What an object leaves in the cells that it covers, if anything. */
  ofObject(object: MapObject, layer: Layer): Paint | undefined {
    const isInWallLayer = this.wallLayers.has(layer);
    if (!isInWallLayer && !this.readsProperties) return undefined;
    // Its tileset says where a tile object stands, as well as what it is.
    needed(object.tile);
    const sources = [...objectSources(object, this.classes), ...layerSources(layer, this.classes)];
    const place = object.name ? `object ${show(object.name)}` : placeOf(layer);
    if (isInWallLayer || this.isWall(sources, place)) return WALL_PAINT;
    return this.ofCost(this.costOf(sources, place));
  }

  /** The cost of every tile that has been painted with, and of any other global id. */
  private costs(): TileCosts {
    const own = Array.from(this.tileByCost, ([cost, tile]) => [tile, cost]);
    const table = { ...Object.fromEntries(own), [BLOCKED]: WALL };
    return layOver(table, layOver(this.tileCost, usualCost));
  }

  private ofCost(cost: number | undefined): Paint | undefined {
    if (cost === undefined) return undefined;
    const tile = this.tileByCost.get(cost) ?? BLOCKED - 1 - this.tileByCost.size;
    this.tileByCost.set(cost, tile);
    return { tile, claim: HAS_COST };
  }
}

/** What the options say that a tile costs. The grid keeps this, so it must not hold the layers. */
function pricing(
  costs: TileCosts,
  { described }: Tilesets,
  classes: Classes,
  costOf: PropertyReader<number>,
): (tile: Tile) => number | undefined {
  return (tile) =>
    lookUp(costs, tile) ??
    costOf(tileSources(described.get(Number(tile)), classes), `tile ${tile}`);
}

function usualCost(tile: Tile): number | undefined {
  return typeof tile === 'number' ? 1 : undefined;
}

function layTiles(canvas: Canvas, layer: FilledLayer, paintOf: (gid: number) => Paint): void {
  const { geometry } = canvas;
  const { area, parts, lanesAreColumns } = geometry;
  const shifts = shiftsOf(layer, geometry);
  const paints = new Map<number, Paint>();
  let lastGid = 0;
  let paint = WALL_PAINT;
  for (const { x: left, y: top, width, height, gids } of layer.chunks) {
    for (let y = top, index = 0; y < top + height; y++) {
      for (let x = left; x < left + width; x++) {
        const gid = gids[index++] & TILE_ID_BITS;
        if (gid === 0) continue;
        if (gid !== lastGid) {
          const known = paints.get(gid);
          paint = known ?? paintOf(gid);
          if (known === undefined) paints.set(gid, paint);
          lastGid = gid;
        }
        const shift = shifts[(lanesAreColumns ? x : y) & 1];
        canvas.setTile(x * parts.x + shift.x - area.x, y * parts.y + shift.y - area.y, paint);
      }
    }
  }
}

function question(map: TiledMap, classes: Classes): string {
  const shapes =
    countTilesWithShapes(map) > 0
      ? '. Or use the collision shapes that its tiles have, with wallShapes (--wall-shapes)'
      : '';
  return (
    `nothing says what is a wall. Name a layer with the option wallLayer (--wall-layer NAME): ${layerList(map)}. ` +
    `Or name a property with wallProperty (--wall-property NAME): ${listOf(propertyNamesOf(map, classes))}${shapes}`
  );
}

function layerList({ layers }: TiledMap): string {
  return listOf(layers.map(({ path }) => path));
}

function layersNamed(file: MapFile, map: TiledMap, name: string): Layer[] {
  const layers = findNamed(map.layers, name, ({ names }) => names);
  if (layers.length > 0) return layers;
  throw new FormatError(file, `there is no layer ${show(name)}; the layers are ${layerList(map)}`);
}
