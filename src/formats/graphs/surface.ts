/** Longitude and latitude, or x and y; then perhaps a height. */
export type Position = readonly number[];

/** What positions lie on. Distances are in metres on Earth, and in its own units on a plane. */
export interface Surface {
  /** How far one step of y goes. */
  readonly unit: number;
  /** After how much x comes round again, or 0. */
  readonly period: number;
  /** Positions this near are one place, written with other rounding. */
  readonly tolerance: number;
  /** How far a step of x goes at this `y`, compared with a step of y. */
  narrowingAt(y: number): number;
  distance(one: Position, other: Position): number;
}

/** The Earth's mean radius. */
const RADIUS_IN_METRES = 6_371_008.8;
const RADIANS_PER_DEGREE = Math.PI / 180;

/** A sphere, on which distances are arcs of great circles, by the haversine formula. */
export const EARTH: Surface = {
  unit: RADIUS_IN_METRES * RADIANS_PER_DEGREE,
  period: 360,
  tolerance: 0.02,
  narrowingAt: (latitude) => Math.cos(Math.min(Math.abs(latitude), 90) * RADIANS_PER_DEGREE),
  distance(one, other) {
    const narrowing = EARTH.narrowingAt(one[1]) * EARTH.narrowingAt(other[1]);
    const share = haversine(other[1] - one[1]) + narrowing * haversine(other[0] - one[0]);
    return 2 * RADIUS_IN_METRES * Math.asin(Math.sqrt(Math.min(1, share)));
  },
};

/** A projected map, or a robot's floor. */
export const PLANE: Surface = {
  unit: 1,
  period: 0,
  tolerance: 1e-6,
  narrowingAt: () => 1,
  distance: (one, other) => Math.sqrt((other[0] - one[0]) ** 2 + (other[1] - one[1]) ** 2),
};

/** Whether these can be a longitude and then a latitude. */
export function isOnEarth(position: Position): boolean {
  return Math.abs(position[0]) <= 180 && Math.abs(position[1]) <= 90;
}

/** `x`, less as many turns round the surface as bring it nearest to 0. */
export function wrapped({ period }: Surface, x: number): number {
  return period > 0 && Math.abs(x) > period / 2 ? x - period * Math.round(x / period) : x;
}

/** What a coordinate system's name says that it is. Among EPSG's newer codes, both kinds are mixed. */
export function surfaceNamed(system: string): Surface | undefined {
  const code = Number(/epsg\b.*?(\d{4,})\D*$/i.exec(system)?.[1]);
  if (/utm|mercator|^proj(cs|crs)/i.test(system)) return PLANE;
  if (/crs:?8[34]|wgs[ _]?(19)?84|longlat|^geog(cs|crs)/i.test(system)) return EARTH;
  if ((code >= 4000 && code < 5000) || [6318, 6668, 7844].includes(code)) return EARTH;
  return code < 4000 || code >= 20_000 ? PLANE : undefined;
}

function haversine(degrees: number): number {
  return Math.sin((degrees * RADIANS_PER_DEGREE) / 2) ** 2;
}
