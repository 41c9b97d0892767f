import { MAX_CELLS } from '../../../grid/map/size.js';
import type { Point } from '../../../grid/map/lattice.js';
import { show } from '../../../search/errors.js';
import type { MapFile } from '../../file.js';
import { decoding, FormatError } from '../../format-error.js';
import { checkSize } from '../limits.js';
import type { LayerFields, MapFields } from './document.js';
import type { Area, Geometry } from './geometry.js';
import { plus } from './outlines.js';

/** A rectangle of a tile layer: global tile ids with their flags, row by row, with 0 for none. */
export interface Chunk extends Area {
  readonly gids: Uint32Array;
}

/** A tile or object layer, taken out of its groups. */
export interface Layer {
  /** With its groups: `Group/Layer`. */
  readonly path: string;
  /** All that select it: its name and path, and those of its groups. */
  readonly names: readonly string[];
  /** In pixels, with its groups' added. */
  readonly offset: Point;
  readonly fields: LayerFields;
  /** The group that holds it. */
  readonly group: Layer | undefined;
}

const MOST_CELLS_IN_ALL_LAYERS = 4 * MAX_CELLS;
/**
 * A map's size is only declared, so a few bytes could ask for seconds of work. No layer of tiles
 * packs more cells than this into a byte, even when it is blank.
 */
const CELLS_PER_BYTE = 2 ** 13;
const FREE_CELLS = 2 ** 22;
const DEEPEST_NESTING = 100;

/** The tile and object layers, from the bottom up. */
export function flatten(file: MapFile, layers: readonly LayerFields[], group?: Layer): Layer[] {
  return layers.flatMap((fields) => {
    const path = group ? `${group.path}/${fields.name}` : fields.name;
    const names = [...(group?.names ?? []), fields.name, path];
    if (names.length > 2 * DEEPEST_NESTING) {
      throw new FormatError(file, `its groups nest more than ${DEEPEST_NESTING} deep`);
    }
    const offset = {
      x: (group?.offset.x ?? 0) + fields.offsetx,
      y: (group?.offset.y ?? 0) + fields.offsety,
    };
    const layer = { path, names, offset, fields, group };
    if (fields.type === 'group') return flatten(file, fields.layers, layer);
    return fields.type === 'imagelayer' ? [] : [layer];
  });
}

/**
 * The map's cells: for an infinite map, the box around its chunks where they are drawn, and around
 * the cells that its objects have `reached`. Throws if they are too many.
 */
export function areaOf(
  file: MapFile,
  map: MapFields,
  layers: readonly Layer[],
  geometry: Geometry,
  reached: readonly Point[],
): Area {
  let [left, top, right, bottom, cells] = [Infinity, Infinity, -Infinity, -Infinity, 0];
  const include = ({ x, y }: Point, width: number, height: number): void => {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  };
  if (!map.infinite) checkSize(file, map.width, map.height);
  for (const layer of layers) {
    const shifts = map.infinite ? shiftsOf(layer, geometry) : [{ x: 0, y: 0 }];
    for (const chunk of storedChunks(map, layer)) {
      const { width, height } = chunk;
      checkSize(file, width, height, placeOf(layer));
      for (const shift of shifts) include(plus(chunk, shift), width, height);
      cells += width * height;
    }
  }
  if (cells > MOST_CELLS_IN_ALL_LAYERS) {
    throw new FormatError(
      file,
      `its layers have ${cells} cells in all, but the limit is ${MOST_CELLS_IN_ALL_LAYERS}`,
    );
  }
  if (!map.infinite || cells === 0) include({ x: 0, y: 0 }, map.width, map.height);
  for (const cell of reached) include(cell, 1, 1);
  const area = { x: left, y: top, width: right - left, height: bottom - top };
  if (!map.infinite && (area.width > map.width || area.height > map.height)) {
    throw new FormatError(file, `a layer reaches outside the ${map.width}×${map.height} map`);
  }
  checkSize(file, area.width, area.height, map.infinite ? 'with all its objects' : undefined);
  checkIsBacked(file, area);
  return area;
}

function checkIsBacked(file: MapFile, { width, height }: Area): void {
  const { length } = file.bytes;
  const limit = FREE_CELLS + CELLS_PER_BYTE * length;
  if (width * height <= limit) return;
  const problem = `it is ${width}×${height} cells, but a map of ${length} bytes may have at most ${limit}`;
  throw new FormatError(
    file,
    `${problem}; if that size is meant, add a tile layer, even a blank one, to a map of fixed size`,
  );
}

/**
 * How many cells a layer's offset moves a tile: to the cell that its centre falls in. That differs
 * between the even and the odd lanes of a staggered map, so there are two answers, in that order.
 */
export function shiftsOf({ offset }: Layer, geometry: Geometry): Point[] {
  return [0, 1].map((parity) => {
    const cell = { x: parity - geometry.area.x, y: parity - geometry.area.y };
    const moved = geometry.toCell(plus(geometry.toWorld(cell), geometry.fromScreen(offset)));
    return { x: moved.x - cell.x, y: moved.y - cell.y };
  });
}

/** The tiles of a layer, in any encoding and compression. An object layer has none. */
export async function decodeChunks(file: MapFile, map: MapFields, layer: Layer): Promise<Chunk[]> {
  const { encoding, compression } = layer.fields;
  const unpack = await unpackerFor(compression);
  const decode = (data: string | unknown[], count: number): Uint32Array => {
    if (typeof data !== 'string') return gidsOfList(data, count);
    if (encoding === 'csv')
      return gidsOfList(JSON.parse(`[${data.trim().replace(/,$/, '')}]`), count);
    return gidsOfBytes(unpack(bytesOfBase64(data), 4 * count), count);
  };
  return storedChunks(map, layer).map(({ data, ...area }) => ({
    ...area,
    gids: decoding(
      file,
      'its tile data is damaged',
      () => decode(data, area.width * area.height),
      placeOf(layer),
    ),
  }));
}

/** How a message names a layer. */
export function placeOf(layer: Layer): string {
  return `layer ${show(layer.path)}`;
}

function storedChunks(map: MapFields, { fields }: Layer): (Area & { data: string | unknown[] })[] {
  if (fields.type !== 'tilelayer') return [];
  if (fields.chunks !== undefined) return fields.chunks;
  const { x, y, width = map.width, height = map.height, data = [] } = fields;
  const isBlank = (typeof data === 'string' ? data.trim() : data).length === 0;
  return map.infinite && isBlank
    ? []
    : [{ x: Math.trunc(x), y: Math.trunc(y), width, height, data }];
}

async function unpackerFor(
  compression: LayerFields['compression'],
): Promise<(packed: Uint8Array, size: number) => Uint8Array> {
  if (compression === '') return (bytes) => bytes;
  if (compression === 'zstd') return (await import('./zstd.js')).unzstd;
  const { checkedInflate } = await import('../../inflate.js');
  return (packed, size) => checkedInflate(packed, compression, size);
}

function bytesOfBase64(text: string): Uint8Array {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

function gidsOfBytes(bytes: Uint8Array, count: number): Uint32Array {
  if (bytes.length !== 4 * count) throw new Error(`${bytes.length} bytes for ${count} cells`);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const gids = new Uint32Array(count);
  for (let index = 0; index < count; index++) gids[index] = view.getUint32(4 * index, true);
  return gids;
}

function gidsOfList(list: unknown[], count: number): Uint32Array {
  if (list.length !== count) throw new Error(`${list.length} tiles for ${count} cells`);
  const gids = new Uint32Array(count);
  for (let index = 0; index < count; index++) {
    const gid = list[index];
    if (typeof gid !== 'number' || gid !== gid >>> 0)
      throw new Error(`${show(gid)} is not a tile id`);
    gids[index] = gid;
  }
  return gids;
}
