// Where points lie in a triangulation, and what is near them.

import {
  between,
  type Bounds,
  comparePoints,
  cross,
  distance,
  distanceFrom,
  nearestOn,
  overlaps,
  padded,
  type Point,
} from '../geometry.js';
import { TIE } from './pixels.js';
import { next, triangleOf, type Triangulation } from './triangulation.js';

/** A point on the floor. */
export interface Place {
  readonly point: Point;
  /** Its pixel, or one close by where rounding would put that in a wall. */
  readonly x: number;
  readonly y: number;
  /** The floor's triangles that hold the pixel: several, on an edge or a vertex. */
  readonly triangles: readonly number[];
}

/** A point this many pixels inside a wall counts as lying on it. */
export const TOLERANCE = 2;

/** The place of a point, or in a sliver one that it leads to, unless it is in a wall. */
export function placeOf(mesh: Triangulation, point: Point): Place | undefined {
  const { pixels } = mesh;
  const place = placeAt(mesh, point, Math.floor(pixels.x(point.x)), Math.floor(pixels.y(point.y)));
  if (place) return place;
  const [nearest] = nearestPlaces(mesh, point, TOLERANCE * pixels.size);
  const isSame = nearest && distance(nearest.point, point) <= 2 * TOLERANCE * pixels.size;
  return isSame ? { ...nearest, point } : nearest;
}

function placeAt(mesh: Triangulation, point: Point, x: number, y: number): Place | undefined {
  const { frame } = mesh.pixels;
  if (!(x > frame.minX && x < frame.maxX && y > frame.minY && y < frame.maxY)) return undefined;
  const triangles = mesh
    .flood([mesh.locate(x, y)], (edge) => mesh.sideOf(edge, x, y) === 0)
    .filter((triangle) => mesh.isFloor(triangle));
  return triangles.length > 0 ? { point, x, y, triangles } : undefined;
}

/** The place where an edge starts, on its own side of any other wall that ends there. */
export function placeAtStart(mesh: Triangulation, edge: number): Place {
  const [x, y] = [mesh.x[edge], mesh.y[edge]];
  const isSpoke = (other: number): boolean => !mesh.isWall(other) && mesh.sideOf(other, x, y) === 0;
  return { point: mesh.points[edge], x, y, triangles: mesh.flood([triangleOf(edge)], isSpoke) };
}

/** Steps to the pixels round one, nearest first. */
const NUDGES = Array.from({ length: 25 }, (_, index) => ({
  x: (index % 5) - 2,
  y: Math.floor(index / 5) - 2,
})).toSorted((one, other) => one.x * one.x + one.y * one.y - other.x * other.x - other.y * other.y);

/**
 * The place of a point on a wall, on the side of the edge that is given. Where the floor is a sliver
 * with no pixel in it, this is the place of the wall's nearer end.
 */
export function placeOnWall(mesh: Triangulation, wall: number, point: Point): Place {
  const [x, y] = [Math.floor(mesh.pixels.x(point.x)), Math.floor(mesh.pixels.y(point.y))];
  const isStartNearer =
    distance(mesh.points[wall], point) <= distance(mesh.points[next(wall)], point);
  const end = isStartNearer ? wall : next(wall);
  if (mesh.x[end] === x && mesh.y[end] === y) return { ...placeAtStart(mesh, end), point };
  for (const nudge of NUDGES) {
    if (mesh.sideOf(wall, x + nudge.x, y + nudge.y) < 0) continue;
    const place = placeAt(mesh, point, x + nudge.x, y + nudge.y);
    // Another wall may lie between.
    const triangles = place?.triangles.filter((start) =>
      isBeside(mesh, start, triangleOf(wall), x, y),
    );
    if (triangles?.length) return { ...place!, triangles };
  }
  return placeAtStart(mesh, end);
}

/** Whether one triangle leads to another without leaving the surroundings of a pixel. */
function isBeside(mesh: Triangulation, one: number, other: number, x: number, y: number): boolean {
  const box = padded({ minX: x, minY: y, maxX: x, maxY: y }, 2 * TOLERANCE);
  mesh.flood([one], (edge) => !mesh.isWall(edge) && mesh.touches(edge, box));
  return mesh.wasFlooded(other);
}

/** A part of the floor, which is all that can be reached from its seeds. */
export interface Part {
  readonly seeds: readonly number[];
  readonly size: number;
  has(triangle: number): boolean;
}

/** A part with less than this share of the triangles is searched whole, and not from the point. */
const SMALL_PART = 1 / 8;

/**
 * The places on the walls of the floor, or of a part, that are nearest to a point, and at most
 * `limit` from it: several, if they tie.
 */
export function nearestPlaces(
  mesh: Triangulation,
  point: Point,
  limit: number,
  part?: Part,
): Place[] {
  const { pixels, points } = mesh;
  const { frame, size } = pixels;
  const x = Math.min(Math.max(Math.floor(pixels.x(point.x)), frame.minX), frame.maxX);
  const y = Math.min(Math.max(Math.floor(pixels.y(point.y)), frame.minY), frame.maxY);
  const isWhole = part !== undefined && part.size < SMALL_PART * mesh.count;
  const near: { wall: number; foot: Point; gap: number }[] = [];
  let least = limit;
  mesh.flood(isWhole ? part.seeds : [mesh.locate(x, y)], (edge) => {
    if (isWhole && !mesh.isWall(edge)) return true;
    const foot = nearestOn(points[edge], points[next(edge)], point);
    const gap = distance(foot, point);
    const isNear = gap <= least + TIE * size && mesh.isWall(edge);
    if (isNear && (part ? part.has(triangleOf(edge)) : mesh.isFloor(triangleOf(edge)))) {
      near.push({ wall: edge, foot, gap });
      least = Math.min(least, gap);
    }
    return !isWhole && gap <= least + 2 * TOLERANCE * size;
  });
  return near
    .filter(({ gap }) => gap <= least + TIE * size)
    .toSorted((one, other) => compareEdges(mesh, one.wall, other.wall))
    .map(({ wall, foot }) => placeOnWall(mesh, wall, foot));
}

/** Orders edges by where they lie. */
function compareEdges({ x, y }: Triangulation, one: number, other: number): number {
  const [oneEnd, otherEnd] = [next(one), next(other)];
  return (
    x[one] - x[other] || y[one] - y[other] || x[oneEnd] - x[otherEnd] || y[oneEnd] - y[otherEnd]
  );
}

/** Floods the floor along the line from a place to a pixel, and tells of each wall that it meets. */
function walk(
  mesh: Triangulation,
  from: Place,
  toX: number,
  toY: number,
  onWall?: (wall: number) => void,
): void {
  const { x, y } = mesh;
  const dx = toX - from.x;
  const dy = toY - from.y;
  mesh.flood(from.triangles, (edge) => {
    if (!mesh.isWall(edge) && mesh.wasFlooded(triangleOf(mesh.links[edge]))) return false;
    const end = next(edge);
    const startSide = cross(dx, dy, x[edge] - from.x, y[edge] - from.y);
    if (startSide * cross(dx, dy, x[end] - from.x, y[end] - from.y) > 0) return false;
    if (mesh.sideOf(edge, from.x, from.y) * mesh.sideOf(edge, toX, toY) > 0) return false;
    if (!mesh.isWall(edge)) return true;
    onWall?.(edge);
    return false;
  });
}

/** Whether the straight line between two places stays on the floor. It may graze walls. */
export function sees(mesh: Triangulation, from: Place, to: Place): boolean {
  walk(mesh, from, to.x, to.y);
  return to.triangles.some((triangle) => mesh.wasFlooded(triangle));
}

/** Where the line from a place leaves the floor, on its way to a point that it does not see. */
export function firstHit(mesh: Triangulation, from: Place, to: Point): Point {
  const { pixels, points } = mesh;
  const [dx, dy] = [to.x - from.point.x, to.y - from.point.y];
  // A point off the map is drawn in along the line, until it has a pixel.
  const { minX, minY, maxX, maxY } = padded(pixels.frame, -TOLERANCE);
  const across = ((dx > 0 ? maxX - from.x : from.x - minX) * pixels.size) / Math.abs(dx);
  const down = ((dy > 0 ? maxY - from.y : from.y - minY) * pixels.size) / Math.abs(dy);
  const end = between(from.point, to, Math.min(across, down));
  const [x, y] = [Math.floor(pixels.x(end.x)), Math.floor(pixels.y(end.y))];
  const sideOf = (point: Point): number =>
    cross(dx, dy, point.x - from.point.x, point.y - from.point.y);
  let hit = from.point;
  walk(mesh, from, x, y, (wall) => {
    if (mesh.sideOf(wall, x, y) >= 0) return;
    const [start, finish] = [points[wall], points[next(wall)]];
    const point = between(start, finish, sideOf(start) / (sideOf(start) - sideOf(finish)));
    const isOnLine = distanceFrom(from.point, end, point) <= 2 * TOLERANCE * pixels.size;
    const lead = distance(from.point, point) - distance(from.point, hit);
    if (isOnLine && (lead || comparePoints(hit, point)) > 0) hit = point;
  });
  return hit;
}

/** The ends of each wall of the floor that touches a box of the map, in order of where they lie. */
export function wallsIn(mesh: Triangulation, area: Bounds): number[] {
  const { frame } = mesh.pixels;
  const { minX, minY, maxX, maxY } = padded(mesh.pixels.cover(area), TOLERANCE);
  if (!overlaps(frame, minX, minY, maxX, maxY)) return [];
  const box = {
    minX: Math.max(minX, frame.minX),
    minY: Math.max(minY, frame.minY),
    maxX: Math.min(maxX, frame.maxX),
    maxY: Math.min(maxY, frame.maxY),
  };
  return mesh
    .within(box)
    .filter((triangle) => mesh.isFloor(triangle))
    .flatMap((triangle) => [3 * triangle, 3 * triangle + 1, 3 * triangle + 2])
    .filter((edge) => mesh.isWall(edge) && mesh.touches(edge, box))
    .toSorted((one, other) => compareEdges(mesh, one, other))
    .flatMap((wall) => {
      const [from, to] = [mesh.points[wall], mesh.points[next(wall)]];
      return [from.x, from.y, to.x, to.y];
    });
}
