import * as v from 'valibot';
import { show } from '../../../search/errors.js';
import { companionOf } from '../../companions.js';
import { jsonOf, type MapFile } from '../../file.js';
import { FormatError, listOf } from '../../format-error.js';
import { findNamed } from '../names.js';
import { checkSize } from '../limits.js';
import { conform, INTEGER, NUMBER, POSITIVE } from '../schema.js';
import type { MapOptions } from '../types.js';

const INT_GRID = v.custom<number[]>(
  (values) => Array.isArray(values) && values.every((value) => value >= 0 && value === (value | 0)),
  'a list of whole numbers',
);

const PAIR = v.tuple([NUMBER, NUMBER]);

/** `px` is a tile's top left corner, in pixels from its layer's. */
const TILES = v.array(v.object({ px: PAIR }));

/** `cell` counts in the entity's own layer, and the box is in pixels from that layer's corner. */
const ENTITY = v.pipe(
  v.object({
    __identifier: v.string(),
    __grid: PAIR,
    __pivot: v.optional(PAIR, [0, 0]),
    px: v.optional(PAIR),
    width: v.optional(NUMBER, 0),
    height: v.optional(NUMBER, 0),
  }),
  v.transform(({ __identifier: name, __grid: [x, y], __pivot: pivot, px, width, height }) => ({
    name,
    cell: { x, y },
    box: px && { left: px[0] - pivot[0] * width, top: px[1] - pivot[1] * height, width, height },
  })),
);

const LAYER = v.pipe(
  v.object({
    __identifier: v.string(),
    __type: v.string(),
    __cWid: INTEGER,
    __cHei: INTEGER,
    __gridSize: POSITIVE,
    __pxTotalOffsetX: v.optional(NUMBER, 0),
    __pxTotalOffsetY: v.optional(NUMBER, 0),
    intGridCsv: v.optional(INT_GRID, []),
    gridTiles: v.optional(TILES, []),
    autoLayerTiles: v.optional(TILES, []),
    entityInstances: v.optional(v.array(ENTITY), []),
  }),
  v.transform((layer) => ({
    name: layer['__identifier'],
    type: layer['__type'],
    width: layer['__cWid'],
    height: layer['__cHei'],
    cellSize: layer['__gridSize'],
    left: layer['__pxTotalOffsetX'],
    top: layer['__pxTotalOffsetY'],
    values: layer.intGridCsv,
    tiles: layer.gridTiles.concat(layer.autoLayerTiles),
    entities: layer.entityInstances,
  })),
);

/** Only the chosen level's layers are checked. */
const LEVEL = v.object({
  identifier: v.string(),
  externalRelPath: v.nullish(v.string()),
  layerInstances: v.nullish(v.unknown()),
});

const LEVEL_LAYERS = v.object({ layerInstances: v.array(LAYER) });

const LAYER_DEFINITION = v.object({
  identifier: v.string(),
  intGridValues: v.optional(
    v.array(v.object({ value: INTEGER, identifier: v.nullish(v.string()) })),
    [],
  ),
});

const PROJECT = v.object({
  defs: v.object({ layers: v.array(LAYER_DEFINITION) }),
  levels: v.optional(v.array(LEVEL), []),
  worlds: v.optional(v.array(v.object({ identifier: v.string(), levels: v.array(LEVEL) })), []),
});

/** A layer of a level. `values` is filled in IntGrid layers, row by row. */
export type Layer = v.InferOutput<typeof LAYER> & {
  readonly valueNames: ReadonlyMap<number, string>;
};

/** A level, and the others that could have been chosen. */
interface ChosenLevel {
  readonly worlds: string[];
  readonly levels: string[];
  readonly level: string;
  /** The topmost first. */
  readonly layers: Layer[];
}

/** The level that the options choose, from the project's file or from its own. */
export async function readLevel(file: MapFile, options: MapOptions): Promise<ChosenLevel> {
  const json = jsonOf(file);
  checkVersion(file, Object(json).jsonVersion);
  const isLoneLevel = Object.hasOwn(Object(json), 'layerInstances');
  const project = conform(
    file,
    'LDtk project',
    PROJECT,
    isLoneLevel ? { defs: { layers: [] }, levels: [json] } : json,
  );
  const worlds =
    project.worlds.length > 0 ? project.worlds : [{ identifier: 'World', levels: project.levels }];
  const worldWithLevel = worlds.find(
    ({ levels }) => findNamed(levels, String(options.level), namesOf).length > 0,
  );
  const world =
    options.world === undefined
      ? (worldWithLevel ?? worlds[0])
      : choose(file, 'world', worlds, options.world);
  const level = choose(file, 'level', world.levels, options.level ?? 0);

  const path = level.layerInstances ? undefined : level.externalRelPath;
  const source = path ? await companionOf(file, 'level file', path) : file;
  const { layerInstances } = conform(
    source,
    'LDtk level',
    LEVEL_LAYERS,
    path ? jsonOf(source) : level,
  );
  const definitions = new Map(project.defs.layers.map((layer) => [layer.identifier, layer]));
  const layers = layerInstances.map((layer): Layer => {
    const { name, type, width, height, values } = layer;
    const place = `layer ${show(name)}`;
    checkSize(source, width, height, place);
    if (type === 'IntGrid' && values.length !== width * height) {
      throw new FormatError(
        source,
        `intGridCsv has ${values.length} values for ${width}×${height} cells`,
        place,
      );
    }
    const named = definitions
      .get(name)
      ?.intGridValues.flatMap(({ value, identifier }) =>
        identifier ? [[value, identifier] as const] : [],
      );
    return { ...layer, valueNames: new Map(named) };
  });
  if (layers.length === 0)
    throw new FormatError(source, `level ${show(level.identifier)} has no layers`);
  return {
    worlds: project.worlds.flatMap(namesOf),
    levels: world.levels.flatMap(namesOf),
    level: level.identifier,
    layers,
  };
}

/** Version 0.8 brought the lists of IntGrid values and the sizes of entities. */
function checkVersion(file: MapFile, version: unknown): void {
  if (typeof version !== 'string' || !/^0\.[0-7](\.|$)/.test(version)) return;
  const problem = `it is from LDtk ${show(version)}, and only 0.8 and later are read`;
  throw new FormatError(file, `${problem}; open it in LDtk and save it again`);
}

function namesOf({ identifier }: { identifier: string }): string[] {
  return [identifier];
}

function choose<Item extends { identifier: string }>(
  file: MapFile,
  option: 'world' | 'level',
  items: readonly Item[],
  wanted: string | number,
): Item {
  const name = String(wanted);
  const item = /^\d+$/.test(name) ? items.at(Number(name)) : findNamed(items, name, namesOf).at(0);
  if (item !== undefined) return item;
  const known = listOf(items.flatMap(namesOf));
  throw new FormatError(
    file,
    `there is no ${option} ${show(wanted)}; the option ${option} (--${option}) takes ${known}`,
  );
}
