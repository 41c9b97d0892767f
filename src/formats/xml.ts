import { parseXml, XmlElement } from '@rgrove/parse-xml';
import { textOf, type MapFile } from './file.js';
import { decoding } from './format-error.js';

/** What `read` makes of the root of an XML file. What either throws names the file. */
export function readXml<Value>(file: MapFile, read: (root: XmlElement) => Value): Value {
  return decoding(file, 'it is not valid XML', () =>
    // A document without a root does not parse.
    read(parseXml(textOf(file).trimStart()).root as XmlElement),
  );
}

/** The elements directly inside `parent`: those called `name`, or all. */
export function childrenOf(parent: XmlElement, name?: string): XmlElement[] {
  return parent.children.filter(
    (child): child is XmlElement =>
      child instanceof XmlElement && child.name === (name ?? child.name),
  );
}
