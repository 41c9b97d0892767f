import type { MapFile } from '../../file.js';
import { FormatError } from '../../format-error.js';
import { checkIsText, pictureFormatOf, type PictureFormat } from '../../signatures.js';
import type { Picture } from './picture.js';

const READABLE = 'A picture can be PNG, JPEG, BMP or PGM';

type Decoder = (file: MapFile, upright: boolean) => Picture;

const DECODERS: Readonly<Record<PictureFormat, () => Promise<Decoder>>> = {
  png: async () => (await import('./png.js')).decodePng,
  jpeg: async () => (await import('./jpeg.js')).decodeJpeg,
  bmp: async () => (await import('./bmp.js')).decodeBmp,
  pgm: async () => (await import('./pgm.js')).decodePgm,
};

/**
 * Decodes a picture, and loads only the decoder that it needs. With `upright`, a photograph is
 * turned as viewers show it; otherwise its pixels stay as they are stored.
 */
export async function decodePicture(
  file: MapFile,
  { upright }: { upright: boolean },
): Promise<Picture> {
  const format = pictureFormatOf(file);
  if (format !== undefined) return (await DECODERS[format]())(file, upright);
  checkIsText(file, READABLE);
  throw new FormatError(file, `it is not a picture. ${READABLE}`);
}
