import { companionOf, MissingFile } from '../../companions.js';
import type { MapFile } from '../../file.js';
import {
  readDocument,
  TILESET,
  type ObjectFields,
  type Properties,
  type TileFields,
  type TilesetFields,
} from './document.js';

/** What a tileset says about one of its tiles. */
export interface TileKind {
  readonly className: string;
  /** Its own, without those of its class. */
  readonly properties: Properties;
  /** Its collision shapes, in the pixels of its image. */
  readonly shapes: readonly ObjectFields[];
  /** The size of its image. */
  readonly width: number;
  readonly height: number;
  readonly tileset: Tileset;
}

/** A tileset. If its file was not supplied it is empty, and `missing` says so. */
type Tileset = TilesetFields & { readonly missing?: MissingFile };

/** The tilesets of a map or a template. */
export interface Tilesets {
  readonly all: readonly Tileset[];
  /** The tiles that their tilesets say something about, by global tile id. */
  readonly described: ReadonlyMap<number, TileKind>;
  /** Any tile, by its global id without flags. `undefined` if no tileset holds it. */
  readonly kindOf: (gid: number) => TileKind | undefined;
}

const NO_PROPERTIES: Properties = new Map();

/** Loads the tilesets that have files of their own, and indexes all by global tile id. */
export async function readTilesets(
  file: MapFile,
  entries: readonly TilesetFields[],
): Promise<Tilesets> {
  const all: Tileset[] = [];
  for (const entry of entries) all.push(await readTileset(file, entry));
  all.sort((a, b) => a.firstgid - b.firstgid);

  const described = new Map<number, TileKind>();
  all.forEach((tileset, index) => {
    const { firstgid, tiles, tileproperties } = tileset;
    const byId = new Map<number, Partial<TileFields>>(tiles.map((tile) => [tile.id, tile]));
    for (const [id, properties] of Object.entries(tileproperties)) {
      byId.set(Number(id), { ...byId.get(Number(id)), properties });
    }
    // A tileset that has grown since the map was saved overlaps the next one, which wins.
    const nextFirstGid = all.at(index + 1)?.firstgid ?? Infinity;
    for (const [id, tile] of byId) {
      if (firstgid + id < nextFirstGid) described.set(firstgid + id, kindIn(tileset, tile));
    }
  });
  const kindOf = (gid: number): TileKind | undefined => {
    if (described.has(gid)) return described.get(gid);
    const tileset = all.findLast(({ firstgid }) => firstgid <= gid);
    return tileset && kindIn(tileset, {});
  };
  return { all, described, kindOf };
}

/** `kind`, for a use that cannot do without its tileset. Throws if that was not supplied. */
export function needed(kind: TileKind | undefined): TileKind | undefined {
  if (kind?.tileset.missing) throw kind.tileset.missing;
  return kind;
}

async function readTileset(file: MapFile, entry: TilesetFields): Promise<Tileset> {
  const { source, firstgid } = entry;
  // A path that starts with a colon names a tileset built into the editor.
  if (source === undefined || source.startsWith(':')) return entry;
  try {
    const own = await readDocument(await companionOf(file, 'tileset', source), 'tileset', TILESET);
    return { ...own, firstgid };
  } catch (error) {
    if (error instanceof MissingFile) return { ...entry, missing: error };
    throw error;
  }
}

function kindIn(tileset: Tileset, tile: Partial<TileFields>): TileKind {
  return {
    className: tile.class || tile.type || '',
    properties: tile.properties ?? NO_PROPERTIES,
    shapes: tile.objectgroup?.objects.filter(isSolid) ?? [],
    width: tile.width || tile.imagewidth || tileset.tilewidth,
    height: tile.height || tile.imageheight || tileset.tileheight,
    tileset,
  };
}

/** A point in a tile is an anchor, and a shape of no size is a stray click. */
function isSolid({ polygon, polyline, point, width, height, text }: ObjectFields): boolean {
  return !point && !text && Boolean(polygon ?? polyline ?? (width || height));
}
