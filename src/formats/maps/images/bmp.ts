import bmp from 'bmpimagejs';
import type { MapFile } from '../../file.js';
import { decoding } from '../../format-error.js';
import { checkSize } from '../limits.js';
import { pictureOfRgba, type Picture } from './picture.js';

/** The size of OS/2's header, whose width and height have 16 bits. */
const SHORT_HEADER = 12;
const RUN_LENGTH_CODINGS = [1, 2];
/** A run of up to 255 pixels takes two bytes. */
const MOST_PIXELS_PER_BYTE = 128;
/** Rows come to whole words of 4 bytes, which is up to 8 pixels. */
const MOST_PADDING = 7;

/** Decodes a BMP of any bit depth, with or without run-length coding. */
export function decodeBmp(file: MapFile): Picture {
  return decoding(file, 'it is not a valid BMP', () => {
    const { bytes } = file;
    const { width, height, depth, start, hasRuns } = headerOf(bytes);
    checkSize(file, width, height);
    const rowBytes = 4 * Math.ceil((width * depth) / 32);
    const end = start + (hasRuns ? (width * height) / MOST_PIXELS_PER_BYTE : rowBytes * height);
    if (end > bytes.length) throw new Error('it is cut off');
    if (hasRuns) return decodeRuns(bytes, width, height);

    // bmpimagejs shifts a 32-bit picture by any bytes that follow it, and wants one after 16 bits.
    const exact = new Uint8Array(end + Number(depth === 16));
    exact.set(bytes.subarray(0, end));
    return pictureOfRgba(width, height, bmp.decode(exact.buffer).pixels);
  });
}

/**
 * ImageMagick pads each row of runs, and ends the last row too. bmpimagejs refuses both, so it is
 * told of a picture that has room for them.
 */
function decodeRuns(bytes: Uint8Array, width: number, height: number): Picture {
  const roomy = new DataView(new Uint8Array(bytes).buffer);
  const stride = width + MOST_PADDING;
  const isTopDown = roomy.getInt32(22, true) < 0;
  roomy.setInt32(18, stride, true);
  roomy.setInt32(22, isTopDown ? -(height + 1) : height + 1, true);
  const { pixels } = bmp.decode(roomy.buffer);
  return pictureOfRgba(width, height, pixels.subarray(isTopDown ? 0 : 4 * stride), stride);
}

function headerOf(bytes: Uint8Array): {
  width: number;
  height: number;
  depth: number;
  start: number;
  hasRuns: boolean;
} {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isShort = view.getUint32(14, true) === SHORT_HEADER;
  if (bytes.length < (isShort ? 26 : 54)) throw new Error('it is cut off');
  return {
    width: isShort ? view.getInt16(18, true) : view.getInt32(18, true),
    // It is negative where the rows run from the top down.
    height: Math.abs(isShort ? view.getInt16(20, true) : view.getInt32(22, true)),
    depth: view.getUint16(isShort ? 24 : 28, true),
    start: view.getUint32(10, true),
    hasRuns: !isShort && RUN_LENGTH_CODINGS.includes(view.getUint32(30, true)),
  };
}
