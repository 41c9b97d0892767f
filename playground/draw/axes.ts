import type { Point } from 'wendway';
import { type Pen, setType } from './pen.js';

/** In pixels: the size of a number, and the room that it needs along each axis. */
const TYPE_SIZE = 10;
const ROOM = { x: 8, y: 16 };

/** Numbers the columns above the map and the rows to its left, or at the pane's edge if nearer. */
export function drawAxes(pen: Pen): void {
  const { context, viewport, palette } = pen;
  const { terrain, frames, size } = viewport;
  const [[left, top, width, height]] = frames;
  const write = (value: number | string, { x, y }: Point): void => {
    context.strokeText(`${value}`, x, y);
    context.fillText(`${value}`, x, y);
  };
  context.strokeStyle = palette.axisHalo;
  context.lineWidth = 3;
  context.lineJoin = 'round';

  setType(pen, palette.axis, TYPE_SIZE, 500, 'center');
  const above = Math.max(top - TYPE_SIZE * 0.8, TYPE_SIZE * 0.6);
  const columnRoom = ROOM.x * (`${terrain.width}`.length + 1);
  frames.forEach(([floorLeft], z) => {
    for (const column of ticks(terrain.width, width, columnRoom)) {
      const x = viewport.pixelOf({ x: column, y: 0 }).x + floorLeft - left;
      if (x > 0 && x < size.width) write(column, { x, y: above });
    }
    if (frames.length > 1)
      write(`Floor ${z}`, { x: floorLeft + width / 2, y: top + height + TYPE_SIZE });
  });

  setType(pen, palette.axis, TYPE_SIZE, 500, 'right');
  for (const y of ticks(terrain.height, height, ROOM.y)) {
    const pixel = viewport.pixelOf({ x: 0, y });
    if (pixel.y < 0 || pixel.y > size.height) continue;
    write(y, { x: Math.max(left - 5, context.measureText(`${y}`).width + 1), y: pixel.y });
  }
}

/** Round numbers below `count`, at least `room` pixels apart on an axis of this length. */
function ticks(count: number, length: number, room: number): number[] {
  const least = Math.max((room * count) / length, 1);
  const decade = 10 ** Math.floor(Math.log10(least));
  const stride = decade * [1, 2, 5, 10].find((factor) => factor * decade >= least)!;
  return Array.from({ length: Math.ceil(count / stride) }, (_, index) => index * stride);
}
