import { Grid } from '../../../grid/grid.js';
import { lookUp, type Tile, WALL } from '../../../grid/map/tile-costs.js';
import { companionOf, MissingFile } from '../../companions.js';
import { baseNameOf, type MapFile } from '../../file.js';
import { checkCostKeys, countTiles, type MapContents } from '../contents.js';
import { decodePicture } from '../images/decode.js';
import { alphaOf, classify, FULL, lumaOf, type Color } from '../images/picture.js';
import { dearestCells, sizeAt } from '../resample.js';
import type { MapCoordinates, MapOptions } from '../types.js';
import { cellsNearWalls } from './clearance.js';
import { readMetadata, type Metadata } from './metadata.js';

// A cell's tile is its occupancy from 0 to 100, or one of the two values above those.
const FREE = 0;
const OCCUPIED = 100;
const TOO_NEAR_A_WALL = 254;
const UNKNOWN = 255;

const NAMES = new Map<Tile, string>([
  [FREE, 'free'],
  [OCCUPIED, 'occupied'],
  [UNKNOWN, 'unknown'],
]);
/** Positions are rounded to this many parts of a metre or a cell, to shed binary noise. */
const PRECISION = 1e9;

/** Reads a ROS occupancy map: a YAML file and the image that it names. */
export async function read(file: MapFile, options: MapOptions): Promise<MapContents> {
  checkCostKeys(file, options.costs, [...NAMES.values()]);
  const metadata = readMetadata(file);
  const picture = await decodePicture(await imageOf(file, metadata.image), { upright: false });
  const pixels = classify(picture, (color) => occupancyOf(color, metadata));
  const costOf = pricing(options);
  const costs = (): Float64Array =>
    Float64Array.from({ length: UNKNOWN + 1 }, (_, tile) => costOf(tile) ?? 1);
  // Cells are resized here, from the origin's corner, so that the radius is kept on the new ones.
  const { cellSize: resolution = metadata.resolution, radius = 0 } = options;
  const ratio = { x: resolution / metadata.resolution, y: resolution / metadata.resolution };
  const { width, height } = sizeAt(file, picture, ratio);
  const resizedTiles = (table: Float64Array): Uint8Array => {
    const costAt = (x: number, y: number): number => table[pixels[y * picture.width + x]];
    return new Uint8Array(dearestCells(picture, ratio, costAt, 'bottom').map((at) => pixels[at]));
  };
  return {
    width,
    height,
    coordinates: coordinatesOf({ ...metadata, resolution }, height),
    countTiles: () =>
      countTiles([pixels]).map((entry) => ({ ...entry, name: NAMES.get(entry.tile) })),
    toGrid: () => {
      const occupancy = ratio.x === 1 ? pixels : resizedTiles(costs());
      const cells = radius / resolution;
      const tiles = cells > 0.5 ? withClearance(occupancy, width, cells, costs()) : occupancy;
      return Grid.fromTiles(width, height, tiles, costOf);
    },
  };
}

/** A table of costs may call a tile by its name. */
function pricing({ costs = {}, unknown = 'wall' }: MapOptions): (tile: Tile) => number | undefined {
  return (tile) => {
    if (tile === TOO_NEAR_A_WALL) return WALL;
    const name = typeof costs === 'object' ? NAMES.get(tile) : undefined;
    const isWall = tile === OCCUPIED || (tile === UNKNOWN && unknown === 'wall');
    const usual = typeof tile === 'number' ? (isWall ? WALL : 1) : undefined;
    return lookUp(costs, tile) ?? lookUp(costs, name ?? tile) ?? usual;
  };
}

/** The map saver writes the image's path on the robot, so a map that was copied has it beside it. */
async function imageOf(file: MapFile, path: string): Promise<MapFile> {
  try {
    return await companionOf(file, 'image', path);
  } catch (error) {
    if (!(error instanceof MissingFile && /^([\\/~]|[a-z]+:)/i.test(path))) throw error;
    return companionOf(file, 'image', baseNameOf(path));
  }
}

/** The occupancy that Nav2's map server gives a pixel. Like it, this works in single precision. */
function occupancyOf(color: Color, metadata: Metadata): number {
  const grey = lumaOf(color);
  if (metadata.mode === 'raw') return grey <= OCCUPIED ? grey : UNKNOWN;
  if (alphaOf(color) < FULL) return UNKNOWN;
  const shade = Math.fround(grey / FULL);
  const chance = metadata.negate ? shade : Math.fround(1 - shade);
  const free = Math.fround(metadata.free_thresh);
  const occupied = Math.fround(metadata.occupied_thresh);
  if (chance <= free) return FREE;
  if (chance >= occupied) return OCCUPIED;
  if (metadata.mode === 'trinary') return UNKNOWN;
  return Math.round((OCCUPIED * (chance - free)) / (occupied - free));
}

function withClearance(
  occupancy: Uint8Array,
  width: number,
  radius: number,
  costs: Float64Array,
): Uint8Array {
  const walls = occupancy.map((tile) => Number(costs[tile] === WALL));
  const near = cellsNearWalls(walls, width, radius);
  return occupancy.map((tile, index) => (near[index] > walls[index] ? TOO_NEAR_A_WALL : tile));
}

/** The origin is the pose of the image's lower left corner, and y points up. */
function coordinatesOf({ origin, resolution }: Metadata, height: number): MapCoordinates {
  const [originX, originY, yaw] = origin;
  const cos = Math.cos(yaw);
  const sin = Math.sin(yaw);
  return {
    units: 'metres',
    cellSize: resolution,
    toWorld: ({ x, y }) => {
      const right = (x + 0.5) * resolution;
      const up = (height - y - 0.5) * resolution;
      return {
        x: tidy(originX + right * cos - up * sin),
        y: tidy(originY + right * sin + up * cos),
      };
    },
    toCell: ({ x, y }) => {
      const right = ((x - originX) * cos + (y - originY) * sin) / resolution;
      const up = ((y - originY) * cos - (x - originX) * sin) / resolution;
      return { x: Math.floor(tidy(right)), y: height - 1 - Math.floor(tidy(up)) };
    },
  };
}

function tidy(value: number): number {
  // Adding 0 turns -0 into 0.
  return Math.round(value * PRECISION) / PRECISION + 0;
}
