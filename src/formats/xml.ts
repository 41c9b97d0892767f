import { startOf, textOf, type MapFile } from './file.js';

/** The text of an XML file, in the encoding that it declares. */
export function xmlTextOf(file: MapFile): string {
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(startOf(file.bytes, 100))?.[1];
  return declared ? new TextDecoder(declared).decode(file.bytes) : textOf(file).trimStart();
}
