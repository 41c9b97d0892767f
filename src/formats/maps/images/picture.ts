/** A colour as 0xRRGGBBAA. */
export type Color = number;

/** A decoded image, with 8 bits a channel. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Row by row: indexes into `palette` if there is one, and colours otherwise. */
  readonly pixels: Uint8Array | Uint32Array;
  readonly palette?: readonly Color[];
}

/** The largest value of a channel; for alpha, opaque. */
export const FULL = 255;

/** The colour with these channels. */
export function colorOf(red: number, green: number, blue: number, alpha: number = FULL): Color {
  return ((red << 24) | (green << 16) | (blue << 8) | alpha) >>> 0;
}

/** How opaque a colour is, from 0 to 255. */
export function alphaOf(color: Color): number {
  return color & FULL;
}

/** How light a colour looks, from 0 to 255 (the luma of Rec. 601). */
export function lumaOf(color: Color): number {
  return Math.round(
    0.299 * (color >>> 24) + 0.587 * ((color >>> 16) & FULL) + 0.114 * ((color >>> 8) & FULL),
  );
}

/** The greys from black at 0 to white at `white`. */
export function greys(white: number): Color[] {
  return Array.from({ length: white + 1 }, (_, level) => {
    const grey = Math.round((level * FULL) / white);
    return colorOf(grey, grey, grey);
  });
}

/** The picture whose pixels are four bytes each, red, green, blue and alpha, `stride` to a row. */
export function pictureOfRgba(
  width: number,
  height: number,
  bytes: ArrayLike<number>,
  stride: number = width,
): Picture {
  const pixels = new Uint32Array(width * height);
  for (let y = 0, index = 0; y < height; y++) {
    for (let x = 0, at = 4 * y * stride; x < width; x++, at += 4) {
      pixels[index++] = colorOf(bytes[at], bytes[at + 1], bytes[at + 2], bytes[at + 3]);
    }
  }
  return { width, height, pixels };
}

/** The byte that `kindOf` gives for each pixel's colour. */
export function classify(
  { pixels, palette }: Picture,
  kindOf: (color: Color) => number,
): Uint8Array {
  const kinds = new Uint8Array(pixels.length);
  if (palette !== undefined) {
    const table = Uint8Array.from(palette, kindOf);
    for (let index = 0; index < pixels.length; index++) kinds[index] = table[pixels[index]];
  } else {
    for (let index = 0; index < pixels.length; index++) {
      const repeats = index > 0 && pixels[index] === pixels[index - 1];
      kinds[index] = repeats ? kinds[index - 1] : kindOf(pixels[index]);
    }
  }
  return kinds;
}
