import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { startOf, textOf, type MapFile } from './file.js';
import { decoding } from './format-error.js';

/** The text of an XML file, in the encoding that it declares. */
export function xmlTextOf(file: MapFile): string {
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(startOf(file.bytes, 100))?.[1];
  return declared ? new TextDecoder(declared).decode(file.bytes) : textOf(file).trimStart();
}

/** What `read` makes of the root of an XML file. What either throws names the file. */
export function readXml<Value>(file: MapFile, read: (root: XmlElement) => Value): Value {
  return decoding(file, 'it is not valid XML', () =>
    // A document without a root does not parse.
    read(parseXml(xmlTextOf(file)).root as XmlElement),
  );
}

/** The elements directly inside `parent`: those called `name`, or all. */
export function childrenOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && child.name === (name ?? child.name),
  );
}
