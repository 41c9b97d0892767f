import { show } from '../../../search/errors.js';
import type { MapFile } from '../../file.js';
import { FormatError, listOf } from '../../format-error.js';
import { findNamed } from '../names.js';
import type { Properties } from './document.js';
import type { Layer } from './layers.js';
import type { TiledMap } from './map.js';
import type { MapObject } from './objects.js';
import type { Classes } from './project.js';
import { needed, type TileKind } from './tilesets.js';

/** Where a property is looked for. The first that has it decides. */
type Sources = readonly (Properties | undefined)[];

/** Reads one property of a tile, an object or a layer. `place` names that in a message. */
export type PropertyReader<Value> = (sources: Sources, place: string) => Value | undefined;

/** A tile's own properties, and then its class's. */
export function tileSources(kind: TileKind | undefined, classes: Classes): Sources {
  return kind ? [kind.properties, classes(kind.className, 'tile')] : [];
}

/** As Tiled resolves them: the object's and its template's, its tile's, and then its class's. */
export function objectSources(object: MapObject, classes: Classes): Sources {
  const { properties, className, tile } = object;
  const inherited = tile?.className ?? '';
  const defaults = className
    ? classes(className, 'object')
    : (classes(inherited, 'object') ?? classes(inherited, 'tile'));
  return [properties, tile?.properties, defaults];
}

/** A layer's own properties and its class's, and then those of the groups around it. */
export function layerSources({ fields, group }: Layer, classes: Classes): Sources {
  const outer = group ? layerSources(group, classes) : [];
  return [fields.properties, classes(fields.class, 'layer'), ...outer];
}

/** Whether anything on the map has a class, and so may take properties from a project. */
export function usesClasses({ kinds, layers }: TiledMap): boolean {
  const hasClass = (layer: Layer | undefined): boolean =>
    layer !== undefined && (layer.fields.class !== '' || hasClass(layer.group));
  return (
    [...kinds].some(({ className }) => className) ||
    layers.some((layer) => hasClass(layer) || layer.objects.some(({ className }) => className))
  );
}

/** The names of the properties of the map's tiles, layers and objects. */
export function propertyNamesOf({ kinds, layers }: TiledMap, classes: Classes): string[] {
  const sources = new Set([
    ...[...kinds].flatMap((kind) => tileSources(kind, classes)),
    ...layers.flatMap((layer) => layerSources(layer, classes)),
    ...layers.flatMap(({ objects }) => objects.flatMap((object) => objectSources(object, classes))),
  ]);
  return [...new Set([...sources].flatMap((properties) => [...(properties?.keys() ?? [])]))];
}

/** Returns a function that reads a property that is true or false. */
export function truthReader(
  file: MapFile,
  map: TiledMap,
  classes: Classes,
  name: string | undefined,
): PropertyReader<boolean> {
  // Before Tiled 0.16 every property was text.
  return readerOf(file, spellingsOf(file, map, classes, name), 'true or false', (text) => {
    if (/^(true|yes|1)$/i.test(text)) return true;
    return /^(false|no|0)$/i.test(text) ? false : undefined;
  });
}

/** Returns a function that reads a property that is a cost. */
export function costReader(
  file: MapFile,
  map: TiledMap,
  classes: Classes,
  name: string | undefined,
): PropertyReader<number> {
  return readerOf(file, spellingsOf(file, map, classes, name), 'a number above 0', (text) => {
    const cost = Number(text.replace(',', '.'));
    return cost > 0 ? cost : undefined;
  });
}

/** The map's names for the property that is `wanted`. Throws if it has none. */
function spellingsOf(
  file: MapFile,
  map: TiledMap,
  classes: Classes,
  wanted: string | undefined,
): string[] {
  if (wanted === undefined) return [];
  const known = propertyNamesOf(map, classes);
  const names = findNamed(known, wanted, (name) => [name]);
  if (names.length > 0) return names;
  checkNoneMissing(map);
  const hint = usesClasses(map)
    ? '. The defaults of classes are in a .tiled-project or objecttypes.xml file: the option project (--project FILE) names it'
    : '';
  throw new FormatError(
    file,
    `no tile, object or layer has the property ${show(wanted)}; the properties are ${listOf(known)}${hint}`,
  );
}

/** Throws if a tileset was not supplied, where that may be why something is not found. */
export function checkNoneMissing({ tilesets, kinds }: TiledMap): void {
  for (const { missing } of tilesets.all) if (missing) throw missing;
  kinds.forEach(needed);
}

/** `convert` gives `undefined` to refuse a value. */
function readerOf<Value>(
  file: MapFile,
  names: readonly string[],
  expected: string,
  convert: (text: string) => Value | undefined,
): PropertyReader<Value> {
  return (sources, place) => {
    const raw = sources
      .flatMap((properties) => names.map((name) => properties?.get(name)))
      .find((value) => value !== undefined);
    if (raw === undefined) return undefined;
    const value = convert(typeof raw === 'string' ? raw.trim() : show(raw));
    if (value !== undefined) return value;
    const problem = `the property ${show(names[0])} must be ${expected}, but is ${show(raw)}`;
    throw new FormatError(file, problem, place);
  };
}
