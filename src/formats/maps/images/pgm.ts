import { startOf, textOf, type MapFile } from '../../file.js';
import { FormatError } from '../../format-error.js';
import { checkSize } from '../limits.js';
import { FULL, greys, type Picture } from './picture.js';

const LONGEST_HEADER = 2 ** 14;
const COMMENT = String.raw`#[^\r\n]*[\r\n]`;
const GAP = String.raw`(?:\s|${COMMENT})+`;
const HEADER = new RegExp(String.raw`^P([25])${GAP}(\d+)${GAP}(\d+)${GAP}(\d+)(\s|${COMMENT})`);
/** What may follow the pixels: a line ending, or the next picture of a series. */
const TRAILER = /^(\r?\n?$|P5\s)/;
const [LINE_FEED, SPACE, ZERO] = [0x0a, 0x20, 0x30];

/** Decodes a Netpbm grey map, binary (P5) or plain (P2). */
export function decodePgm(file: MapFile): Picture {
  const header = HEADER.exec(startOf(file.bytes, LONGEST_HEADER));
  if (header === null) throw new FormatError(file, 'its PGM header is damaged');
  const [kind, width, height, white] = header.slice(1).map(Number);
  checkSize(file, width, height);
  if (white < 1 || white > 0xffff) {
    throw new FormatError(file, `the largest grey must be from 1 to 65535, but is ${white}`);
  }
  const count = width * height;
  const body = file.bytes.subarray(header[0].length);
  const levels =
    kind === 2
      ? plainLevels({ ...file, bytes: body })
      : binaryLevels(body, white, count, header[5]);
  if (levels.length < count) {
    throw new FormatError(file, `it is cut off after ${levels.length} of ${count} pixels`);
  }
  if (levels.length > count) {
    const problem = `it has ${levels.length} pixels, but its header says ${width}×${height}`;
    throw new FormatError(file, problem);
  }
  const pixels = new Uint8Array(count);
  for (let index = 0; index < count; index++) {
    const level = levels[index];
    if (!(level <= white)) {
      const place = `pixel (${index % width}, ${Math.floor(index / width)})`;
      throw new FormatError(file, `expected a grey from 0 to ${white}`, place);
    }
    pixels[index] = white === FULL ? level : Math.round((level * FULL) / white);
  }
  return { width, height, pixels, palette: greys(FULL) };
}

/** Makes no string for a pixel, as there are millions. A word that is no number gives NaN. */
function plainLevels(body: MapFile): Float32Array {
  const text = `${textOf(body).replace(/#.*/g, '')} `;
  const levels = new Float32Array(text.length >> 1);
  let count = 0;
  for (let index = 0, isInWord = false; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const digit = code - ZERO;
    if (code > SPACE) levels[count] = digit >= 0 && digit <= 9 ? levels[count] * 10 + digit : NaN;
    else if (isInWord) count++;
    isInWord = code > SPACE;
  }
  return levels.subarray(0, count);
}

function binaryLevels(
  body: Uint8Array,
  white: number,
  count: number,
  headerEnding: string,
): ArrayLike<number> {
  const sampleBytes = white > FULL ? 2 : 1;
  const size = count * sampleBytes;
  // The header should end in one byte. Windows writes two, and a comment may bring its own.
  const mayRunOn = headerEnding === '\r' || headerEnding.startsWith('#');
  const rest = mayRunOn && body[0] === LINE_FEED && body.length > size ? body.subarray(1) : body;
  const raster = TRAILER.test(startOf(rest.subarray(size), 3)) ? rest.subarray(0, size) : rest;
  if (sampleBytes === 1) return raster;
  return new Uint16Array(
    raster.length > size ? Math.ceil(raster.length / 2) : raster.length >> 1,
  ).map((_, index) => (raster[2 * index] << 8) | raster[2 * index + 1]);
}
