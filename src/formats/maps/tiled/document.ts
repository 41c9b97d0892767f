import * as v from 'valibot';
import { headOf, jsonOf, type MapFile } from '../../file.js';
import { FormatError } from '../../format-error.js';
import { conform, INTEGER, keyword, NUMBER, POSITIVE } from '../schema.js';

const POINT = v.object({ x: v.optional(NUMBER, 0), y: v.optional(NUMBER, 0) });
const POINTS = v.array(v.object({ x: NUMBER, y: NUMBER }));

/** A list of names and values since Tiled 1.2, and an object before. */
const PROPERTIES = v.pipe(
  v.union([
    v.array(v.object({ name: v.string(), value: v.optional(v.unknown()) })),
    v.record(v.string(), v.unknown()),
  ]),
  v.transform((properties) =>
    Array.isArray(properties)
      ? new Map<string, unknown>(properties.map(({ name, value }) => [name, value]))
      : new Map(Object.entries(properties)),
  ),
);

/** Without defaults, so that a template can fill in what an object leaves out. */
const OBJECT = v.partial(
  v.object({
    name: v.string(),
    type: v.string(),
    class: v.string(),
    template: v.string(),
    x: NUMBER,
    y: NUMBER,
    width: NUMBER,
    height: NUMBER,
    rotation: NUMBER,
    gid: INTEGER,
    ellipse: v.boolean(),
    capsule: v.boolean(),
    point: v.boolean(),
    polygon: POINTS,
    polyline: POINTS,
    text: v.unknown(),
    properties: PROPERTIES,
  }),
);

/** Its items are checked as they are decoded, which is many times faster. */
const TILE_DATA = v.custom<string | unknown[]>(
  (data) => typeof data === 'string' || Array.isArray(data),
  'text or a list of tiles',
);

const LAYER = v.object({
  type: keyword('tilelayer', 'objectgroup', 'imagelayer', 'group'),
  name: v.optional(v.string(), ''),
  class: v.optional(v.string(), ''),
  properties: v.optional(PROPERTIES, []),
  x: v.optional(NUMBER, 0),
  y: v.optional(NUMBER, 0),
  width: v.optional(INTEGER),
  height: v.optional(INTEGER),
  offsetx: v.optional(NUMBER, 0),
  offsety: v.optional(NUMBER, 0),
  encoding: v.optional(keyword('csv', 'base64'), 'csv'),
  compression: v.optional(keyword('', 'zlib', 'gzip', 'zstd'), ''),
  data: v.optional(TILE_DATA),
  chunks: v.optional(
    v.array(v.object({ x: INTEGER, y: INTEGER, width: INTEGER, height: INTEGER, data: TILE_DATA })),
  ),
  objects: v.optional(v.array(OBJECT), []),
});

const NESTED_LAYER: v.GenericSchema<unknown, LayerFields> = v.object({
  ...LAYER.entries,
  layers: v.optional(v.array(v.lazy(() => NESTED_LAYER)), []),
});

/** Its class is `class` in Tiled 1.9, and `type` before and since. */
const TILE = v.object({
  id: INTEGER,
  type: v.optional(v.string()),
  class: v.optional(v.string()),
  properties: v.optional(PROPERTIES, []),
  imagewidth: v.optional(NUMBER),
  imageheight: v.optional(NUMBER),
  width: v.optional(NUMBER),
  height: v.optional(NUMBER),
  objectgroup: v.optional(v.object({ objects: v.optional(v.array(OBJECT), []) })),
});

/** The schema of a tileset, in a map or in a file of its own. */
export const TILESET = v.object({
  firstgid: v.optional(INTEGER, 1),
  source: v.optional(v.string()),
  tilewidth: v.optional(NUMBER, 0),
  tileheight: v.optional(NUMBER, 0),
  objectalignment: v.optional(v.string(), 'unspecified'),
  tilerendersize: v.optional(v.string(), 'tile'),
  fillmode: v.optional(v.string(), 'stretch'),
  tileoffset: v.optional(POINT, {}),
  grid: v.optional(v.object({ orientation: v.string(), width: POSITIVE, height: POSITIVE })),
  tiles: v.pipe(
    v.optional(v.unknown(), []),
    // Before Tiled 1.2 this was an object by id, and the properties stood in `tileproperties`.
    v.transform((tiles): unknown[] =>
      Array.isArray(tiles)
        ? tiles
        : Object.entries(tiles ?? {}).map(([id, tile]) => ({ ...Object(tile), id })),
    ),
    v.array(TILE),
  ),
  tileproperties: v.optional(v.record(v.string(), PROPERTIES), {}),
});

/** The schema of an object template. */
export const TEMPLATE = v.object({ tileset: v.optional(TILESET), object: OBJECT });

/** The schema of a map. */
export const MAP = v.object({
  orientation: keyword('orthogonal', 'isometric', 'staggered', 'hexagonal', 'oblique'),
  width: INTEGER,
  height: INTEGER,
  tilewidth: POSITIVE,
  tileheight: POSITIVE,
  infinite: v.pipe(
    v.optional(v.unknown(), false),
    v.transform((flag) => Number(flag) === 1),
  ),
  hexsidelength: v.optional(v.pipe(NUMBER, v.minValue(0)), 0),
  skewx: v.optional(NUMBER, 0),
  skewy: v.optional(NUMBER, 0),
  staggeraxis: v.optional(keyword('x', 'y'), 'y'),
  staggerindex: v.optional(keyword('odd', 'even'), 'odd'),
  tilesets: v.optional(v.array(TILESET), []),
  layers: v.array(NESTED_LAYER),
});

/** The schema of a project, which defines classes among its other types. */
export const PROJECT = v.object({
  objectTypesFile: v.optional(v.string(), ''),
  propertyTypes: v.optional(
    v.array(
      v.object({
        name: v.string(),
        useAs: v.optional(v.array(v.string()), []),
        members: v.optional(PROPERTIES, []),
      }),
    ),
    [],
  ),
});

/** The schema of the file in which Tiled kept classes, then called object types, up to 1.8. */
export const OBJECT_TYPES = v.array(
  v.object({ name: v.string(), properties: v.optional(PROPERTIES, []) }),
);

/** Custom properties, by name. */
export type Properties = ReadonlyMap<string, unknown>;
/** The fields of a map that bear on pathfinding, named as in Tiled's JSON. */
export type MapFields = v.InferOutput<typeof MAP>;
/** Those of a layer or a group. */
export type LayerFields = v.InferOutput<typeof LAYER> & { layers: LayerFields[] };
/** Those of an object. */
export type ObjectFields = v.InferOutput<typeof OBJECT>;
/** Those of a tileset. */
export type TilesetFields = v.InferOutput<typeof TILESET>;
/** Those of a tile that its tileset says something about. */
export type TileFields = v.InferOutput<typeof TILE>;

/** A Tiled file, in XML or in JSON, as `schema` reads it. */
export async function readDocument<Fields>(
  file: MapFile,
  kind: string,
  schema: v.GenericSchema<unknown, Fields>,
): Promise<Fields> {
  const fields = headOf(file).startsWith('<')
    ? (await import('./xml.js')).fieldsOfXml(file, kind)
    : jsonOf(file);
  if (kind === 'map' && Object(fields).type === 'tileset') {
    throw new FormatError(file, 'it is a Tiled tileset; open a map that uses it');
  }
  return conform(file, `Tiled ${kind}`, schema, fields);
}
