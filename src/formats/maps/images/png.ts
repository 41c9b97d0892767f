import { decode, type DecodedPng } from 'fast-png';
import { zlibSync } from 'fflate';
import type { MapFile } from '../../file.js';
import { decoding } from '../../format-error.js';
import { checkSize } from '../limits.js';
import { inflate, joinBytes } from '../../inflate.js';
import { colorOf, FULL, greys, type Color, type Picture } from './picture.js';
import { chunkOf, pixelChunks, pngOf, uint32At, type Chunk } from './png-chunks.js';

/** The pixels that one pass of an image holds, and their size when unpacked. */
interface Pass {
  readonly left: number;
  readonly top: number;
  readonly stepX: number;
  readonly stepY: number;
  readonly columns: number;
  readonly rows: number;
  readonly bytes: number;
}

/** Each as left, top, step in x and step in y. */
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7_PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** By colour type: grey, RGB, palette, grey with alpha, RGB with alpha. */
const COLOR_TYPES: Partial<Record<number, { channels: number; depths: number[] }>> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  3: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};
const PALETTE_TYPE = 3;

/** Decodes a PNG of any colour type and bit depth, interlaced or not. */
export function decodePng(file: MapFile): Picture {
  return decoding(file, 'it is not a valid PNG', () => {
    const chunks = pixelChunks(file.bytes);
    const header = chunks[0].data;
    const width = uint32At(header, 0);
    const height = uint32At(header, 4);
    checkSize(file, width, height);
    const [depth, colorType, , , interlaced] = header.subarray(8);
    const { channels = 0, depths = [] } = COLOR_TYPES[colorType] ?? {};
    if (!depths.includes(depth)) throw new Error('its header is damaged');

    // fast-png unpacks without limit, and takes missing bytes for black: measure the data first.
    const passes = passesOf(width, height, channels * depth, interlaced === 1);
    const packed = joinBytes(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
    const rows = inflate(
      packed,
      'zlib',
      passes.reduce((total, pass) => total + pass.bytes, 0),
    );

    const png =
      depth < 8 && interlaced === 1
        ? decodeEachPass(chunks, passes, rows, { width, height })
        : withBytePixels(decode(pngOf(chunks), { checkCrc: true }));
    if (channels > 1 || depth > 8) return { width, height, pixels: colorsOf(png) };
    const pixels = png.data as Uint8Array;
    const palette = colorType === PALETTE_TYPE ? paletteOf(png) : greysOf(png);
    if (palette.length < 2 ** depth && pixels.some((index) => index >= palette.length)) {
      throw new Error('a pixel is not in its palette');
    }
    return { width, height, pixels, palette };
  });
}

function passesOf(width: number, height: number, pixelBits: number, interlaced: boolean): Pass[] {
  return (interlaced ? ADAM7_PASSES : ONE_PASS)
    .map(([left, top, stepX, stepY]): Pass => {
      const columns = Math.ceil((width - left) / stepX);
      const rows = Math.ceil((height - top) / stepY);
      const bytes = rows * (1 + Math.ceil((columns * pixelBits) / 8));
      return { left, top, stepX, stepY, columns, rows, bytes };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
}

/** fast-png misreads interlaced images below 8 bits, so each pass goes to it as a plain image. */
function decodeEachPass(
  chunks: readonly Chunk[],
  passes: readonly Pass[],
  unpacked: Uint8Array,
  { width, height }: { width: number; height: number },
): DecodedPng {
  const data = new Uint8Array(width * height);
  const colors = chunks.filter(({ type }) => type === 'PLTE' || type === 'tRNS');
  let offset = 0;
  const images = passes.map(({ left, top, stepX, stepY, columns, rows, bytes }) => {
    const header = new DataView(Uint8Array.from(chunks[0].data).buffer);
    header.setUint32(0, columns);
    header.setUint32(4, rows);
    header.setUint8(12, 0);
    const body = zlibSync(unpacked.subarray(offset, (offset += bytes)), { level: 0 });
    const plain = pngOf([
      chunkOf('IHDR', new Uint8Array(header.buffer)),
      ...colors,
      chunkOf('IDAT', body),
      chunkOf('IEND', new Uint8Array()),
    ]);
    const image = withBytePixels(decode(plain));
    for (let y = 0; y < rows; y++) {
      const rowStart = (top + y * stepY) * width + left;
      for (let x = 0; x < columns; x++) data[rowStart + x * stepX] = image.data[y * columns + x];
    }
    return image;
  });
  return { ...images[0], width, height, data };
}

/** The image with a byte for each pixel, where it had several pixels in a byte. */
function withBytePixels(png: DecodedPng): DecodedPng {
  const { width, height, depth, data: packed } = png;
  if (depth >= 8) return png;
  const data = new Uint8Array(width * height);
  const rowBytes = Math.ceil((width * depth) / 8);
  const mask = (1 << depth) - 1;
  for (let y = 0, index = 0; y < height; y++) {
    for (let bit = 0; bit < width * depth; bit += depth) {
      data[index++] = (packed[y * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & mask;
    }
  }
  return { ...png, data };
}

function paletteOf({ palette = [] }: DecodedPng): Color[] {
  return palette.map(([red, green, blue, alpha]) => colorOf(red, green, blue, alpha));
}

function greysOf({ depth, transparency }: DecodedPng): Color[] {
  return greys(2 ** depth - 1).map((grey, level) =>
    level === transparency?.[0] ? grey - FULL : grey,
  );
}

function colorsOf({ width, height, channels, depth, data, transparency }: DecodedPng): Uint32Array {
  const colors = new Uint32Array(width * height);
  const toByte = (sample: number): number => (depth === 8 ? sample : Math.round(sample / 257));
  const stride = channels >= 3 ? 1 : 0;
  const hasAlpha = channels % 2 === 0;
  const [clearRed = -1, clearGreen = clearRed, clearBlue = clearRed] = transparency ?? [];
  for (let index = 0, start = 0; index < colors.length; index++, start += channels) {
    const red = data[start];
    const green = data[start + stride];
    const blue = data[start + 2 * stride];
    const isClear = red === clearRed && green === clearGreen && blue === clearBlue;
    const alpha = hasAlpha ? toByte(data[start + channels - 1]) : isClear ? 0 : FULL;
    colors[index] = colorOf(toByte(red), toByte(green), toByte(blue), alpha);
  }
  return colors;
}
