import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { pixelOf } from '../draw/cell-image.js';
import type { TilePlaces } from '../model/source.js';
import { palette } from '../state/theme.js';

/** The map in small, with the cells of one tile picked out. A colour is shown in itself. */
export function TilePicture({ tile, places }: { tile: string; places?: TilePlaces }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const color = /^#[\da-f]{6}$/i.test(tile) ? tile : palette.value.touched;
  useLayoutEffect(() => {
    const mask = places?.masks.get(tile);
    if (!places || !mask) return;
    const { width, height } = places;
    const image = new ImageData(width, height);
    const shades = [pixelOf('#80808030'), pixelOf(color)];
    new Uint32Array(image.data.buffer).set(Array.from(mask, (isThere) => shades[isThere]));
    Object.assign(canvas.current!, { width, height }).getContext('2d')!.putImageData(image, 0, 0);
  }, [tile, places, color]);
  return <canvas ref={canvas} class="tile" role="img" aria-label={`Where tile ${tile} lies`} />;
}
