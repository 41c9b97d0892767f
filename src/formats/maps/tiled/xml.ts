import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { show } from '../../../search/errors.js';
import type { MapFile } from '../../file.js';
import { decoding, FormatError } from '../../format-error.js';
import { xmlTextOf } from '../../xml.js';

type Fields = Record<string, unknown>;

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['group', 'group'],
]);

/** A file of Tiled's in XML, rearranged as its JSON has it. Numbers stay text. */
export function fieldsOfXml(file: MapFile, kind: string): Fields | Fields[] {
  return decoding(file, 'it is not valid XML', () => {
    // A document without a root does not parse.
    const root = parseXml(xmlTextOf(file)).root!;
    if (root.name !== kind) {
      throw new FormatError(file, `expected a Tiled ${kind}, but its XML holds ${show(root.name)}`);
    }
    if (kind === 'objecttypes') return childrenOf(root, 'objecttype').map(objectTypeOf);
    if (kind === 'tileset') return tilesetOf(root);
    const tilesets = childrenOf(root, 'tileset').map(tilesetOf);
    if (kind === 'template') return { tileset: tilesets[0], object: objectsOf(root)[0] };
    return { ...root.attributes, tilesets, layers: layersOf(root) };
  });
}

/** The elements directly inside `parent`: those called `name`, or all. */
function childrenOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && child.name === (name ?? child.name),
  );
}

function objectTypeOf(type: XmlElement): Fields {
  const properties = childrenOf(type, 'property').map(({ attributes }) => ({
    name: attributes.name,
    value: attributes.default,
  }));
  return { name: type.attributes.name, properties };
}

function tilesetOf(tileset: XmlElement): Fields {
  return {
    ...tileset.attributes,
    tileoffset: childrenOf(tileset, 'tileoffset').at(0)?.attributes,
    grid: childrenOf(tileset, 'grid').at(0)?.attributes,
    tiles: childrenOf(tileset, 'tile').map(tileOf),
  };
}

function tileOf(tile: XmlElement): Fields {
  const image = childrenOf(tile, 'image').at(0)?.attributes;
  return {
    ...tile.attributes,
    imagewidth: image?.width,
    imageheight: image?.height,
    properties: propertiesOf(tile),
    objectgroup: { objects: childrenOf(tile, 'objectgroup').flatMap(objectsOf) },
  };
}

function propertiesOf(owner: XmlElement): Fields[] {
  return childrenOf(owner, 'properties')
    .flatMap((properties) => childrenOf(properties, 'property'))
    .map(({ attributes, text }) => ({ name: attributes.name, value: attributes.value ?? text }));
}

function objectsOf(parent: XmlElement): Fields[] {
  return childrenOf(parent, 'object').map(objectOf);
}

function layersOf(parent: XmlElement): Fields[] {
  return childrenOf(parent)
    .filter(({ name }) => LAYER_TYPES.has(name))
    .map((layer) => ({
      ...layer.attributes,
      ...childrenOf(layer, 'data').map(dataOf)[0],
      type: LAYER_TYPES.get(layer.name),
      layers: layersOf(layer),
      properties: propertiesOf(layer),
      objects: objectsOf(layer),
    }));
}

function dataOf(data: XmlElement): Fields {
  const { encoding, compression } = data.attributes;
  const tilesOf = (holder: XmlElement): string | number[] =>
    encoding
      ? holder.text
      : childrenOf(holder, 'tile').map(({ attributes }) => Number(attributes.gid ?? 0));
  const chunks = childrenOf(data, 'chunk').map((chunk) => ({
    ...chunk.attributes,
    data: tilesOf(chunk),
  }));
  return { encoding, compression, ...(chunks.length > 0 ? { chunks } : { data: tilesOf(data) }) };
}

function objectOf(object: XmlElement): Fields {
  const fields: Fields = { ...object.attributes, properties: propertiesOf(object) };
  for (const { name, attributes } of childrenOf(object)) {
    if (name === 'polygon' || name === 'polyline') {
      const pairs = (attributes.points?.match(/\S+/g) ?? []).map((pair) => pair.split(','));
      fields[name] = pairs.map(([x, y]) => ({ x, y }));
    } else if (['ellipse', 'capsule', 'point', 'text'].includes(name)) {
      fields[name] = true;
    }
  }
  return fields;
}
