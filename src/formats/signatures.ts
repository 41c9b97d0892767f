import { headOf, startOf, type MapFile } from './file.js';
import { FormatError } from './format-error.js';

/** The kinds of picture that can be decoded. */
export type PictureFormat = 'png' | 'jpeg' | 'bmp' | 'pgm';

/** Far enough to reach the mark of a tar archive. */
const SIGNATURE_BYTES = 262;

// oxlint-disable no-control-regex -- signatures are bytes
const PICTURES: readonly (readonly [RegExp, PictureFormat])[] = [
  [/^\x89PNG/, 'png'],
  [/^\xff\xd8\xff/, 'jpeg'],
  [/^BM[^]{13}\0\0\0/, 'bmp'],
  [/^P[25](\s+#|\s+\d+\s+\d+\s*(#|\s\d+[\s#]))/, 'pgm'],
];

/** What people open by mistake, and what it is called. */
const FOREIGN: readonly (readonly [RegExp, string])[] = [
  [/^wendway\0/, 'a packed router or pathfinder, which unpackRouter or unpackPathfinder opens'],
  [/^%PDF-/, 'a PDF document'],
  [/^PK\x03\x04/, 'a zip archive, or a workbook or document, which is one inside'],
  [/^\xd0\xcf\x11\xe0/, 'an Office workbook or document'],
  [/^(7z\xbc\xaf|Rar!\x1a|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|[^]{257}ustar)/, 'an archive'],
  [/^GIF8[79]a/, 'a GIF picture'],
  [/^(II\*\0|MM\0\*)/, 'a TIFF picture'],
  [/^RIFF[^]{4}WEBP/, 'a WebP picture'],
  [/^P[1346]\s+[#\d]/, 'a PBM or PPM picture'],
  [/^\0\0\x27\x0a/, 'a shapefile'],
  [/^SQLite format/, 'a database or a GeoPackage'],
  [/^[^]{6}OSMHeader|<osm\s/, 'raw OpenStreetMap data'],
  [/^(<\?xml[^]*)?<svg\b/, 'an SVG drawing'],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer to a file that was not fetched'],
];
// oxlint-enable no-control-regex

/** The kind of picture that a file holds, whatever its name. */
export function pictureFormatOf(file: MapFile): PictureFormat | undefined {
  return firstMatch(PICTURES, startOf(file.bytes, SIGNATURE_BYTES));
}

/** Throws, saying what the file is and then what is `readable`, unless it may be text. */
export function checkIsText(file: MapFile, readable: string): void {
  const picture = pictureFormatOf(file);
  const kind =
    firstMatch(FOREIGN, startOf(file.bytes, SIGNATURE_BYTES)) ??
    (picture ? `a ${picture.toUpperCase()} picture` : undefined) ??
    (headOf(file).includes('\0') ? 'binary data, or UTF-16 with no byte-order mark' : undefined);
  if (kind !== undefined) throw new FormatError(file, `it is ${kind}. ${readable}`);
}

/** What the first of the patterns that `text` matches stands for. */
export function firstMatch<Value>(
  signs: readonly (readonly [RegExp, Value])[],
  text: string,
): Value | undefined {
  return signs.find(([sign]) => sign.test(text))?.[1];
}
