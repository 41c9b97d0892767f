/** A colour as 0xRRGGBB. */
export type Color = number;

/** The colours of pictures. Open, closed and route differ in lightness as well as in hue. */
export const COLORS = {
  paper: 0xffffff,
  wall: 0x39424e,
  /** Floor that is too near a wall for the middle of a round unit. */
  tooNear: 0xd3d6da,
  triangle: 0xc9c2ac,
  ink: 0x1f2933,
  arrow: 0x525e6b,
  route: 0xd9480f,
  paleRoute: 0xffab7d,
  passage: 0x1769c4,
  start: 0x0b7a55,
  goal: 0x9c1f63,
  open: 0xffe9a3,
  closed: 0xd9d7f2,
  current: 0xa9a2e8,
} satisfies Record<string, Color>;

const ROAD = 0xe6d3ab;
/** Each shade is for costs about √2 times those of the one before: ground, grass, wood, water. */
const TERRAIN = [
  0xf8f5ec, 0xe9f0d6, 0xd5e7ba, 0xbfdca3, 0xa5ce8f, 0x88bd83, 0x93c3e0, 0x78add6, 0x6398c9,
  0x5883b8, 0x5870a6, 0x5d6093,
];

/** The colour of a cell that costs this much. */
export function colorOfCost(cost: number): Color {
  if (cost === 1) return TERRAIN[0];
  if (cost === Infinity) return COLORS.wall;
  if (cost < 1) return ROAD;
  return TERRAIN[Math.min(Math.round(2 * Math.log2(cost)) || 1, TERRAIN.length - 1)];
}

/** The red, green and blue of a colour, each from 0 to 255. */
export function channelsOf(color: Color): number[] {
  return [color >> 16, (color >> 8) & 255, color & 255];
}

/** `over` laid on `under`, with an opacity from 0 to 1. */
export function blend(under: Color, over: Color, opacity: number): Color {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const below = (under >> shift) & 255;
    mixed |= Math.round(below + (((over >> shift) & 255) - below) * opacity) << shift;
  }
  return mixed;
}
