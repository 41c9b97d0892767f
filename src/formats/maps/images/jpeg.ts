import jpeg from 'jpeg-js';
import { MAX_CELLS } from '../../../grid/map/size.js';
import type { MapFile } from '../../file.js';
import { decoding } from '../../format-error.js';
import { pictureOfRgba, type Picture } from './picture.js';

/** A block of 64 pixels takes a bit at the least, so a header that promises more is damaged. */
const MOST_PIXELS_PER_BYTE = 512;
/** The decoder's own estimate of what a pixel of four channels needs, rounded up. */
const WORKING_BYTES_PER_PIXEL = 32;

const ORIENTATION_TAG = 0x0112;
const EXIF_ENTRY_BYTES = 12;

/** Decodes a JPEG, baseline or progressive. With `upright`, it is turned as viewers show it. */
export function decodeJpeg(file: MapFile, upright: boolean): Picture {
  const mostPixels = Math.min(MAX_CELLS, file.bytes.length * MOST_PIXELS_PER_BYTE);
  const problem = 'it is a damaged JPEG, or a rare kind that must be saved again as a PNG';
  return decoding(file, problem, () => {
    const image = jpeg.decode(file.bytes, {
      useTArray: true,
      tolerantDecoding: false,
      maxResolutionInMP: mostPixels / 1e6,
      maxMemoryUsageInMB: Math.ceil((mostPixels * WORKING_BYTES_PER_PIXEL) / 2 ** 20),
    });
    if (!(image.width * image.height > 0)) throw new Error('it has no pixels');
    const picture = pictureOfRgba(image.width, image.height, image.data);
    const { exifBuffer } = image as { exifBuffer?: Uint8Array };
    return upright && exifBuffer ? oriented(picture, orientationIn(exifBuffer)) : picture;
  });
}

/** Exif's orientation, from 1 to 8. `exif` holds one spare byte, and then a TIFF header. */
function orientationIn(exif: Uint8Array): number {
  const tiff = new DataView(exif.buffer, exif.byteOffset + 1, Math.max(0, exif.length - 1));
  if (tiff.byteLength < 8) return 1;
  const isLittle = tiff.getUint8(0) === 'I'.charCodeAt(0);
  const first = tiff.getUint32(4, isLittle) + 2;
  const count = first <= tiff.byteLength ? tiff.getUint16(first - 2, isLittle) : 0;
  const end = Math.min(tiff.byteLength, first + count * EXIF_ENTRY_BYTES);
  for (let entry = first; entry + EXIF_ENTRY_BYTES <= end; entry += EXIF_ENTRY_BYTES) {
    if (tiff.getUint16(entry, isLittle) === ORIENTATION_TAG) {
      return tiff.getUint16(entry + 8, isLittle);
    }
  }
  return 1;
}

function oriented(stored: Picture, orientation: number): Picture {
  if (orientation < 2 || orientation > 8) return stored;
  const swapsAxes = orientation >= 5;
  const mirrorsX = [2, 3, 7, 8].includes(orientation);
  const mirrorsY = [3, 4, 6, 7].includes(orientation);
  const [width, height] = swapsAxes ? [stored.height, stored.width] : [stored.width, stored.height];
  const pixels = new Uint32Array(width * height);
  for (let row = 0, index = 0; row < stored.height; row++) {
    const y = mirrorsY ? stored.height - 1 - row : row;
    for (let column = 0; column < stored.width; column++) {
      const x = mirrorsX ? stored.width - 1 - column : column;
      pixels[swapsAxes ? x * width + y : y * width + x] = stored.pixels[index++];
    }
  }
  return { width, height, pixels };
}
