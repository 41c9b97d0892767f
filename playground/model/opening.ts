import type { Point } from 'wendway';
import { DEFAULT_QUESTION, questionOf, type Scene } from './scene.js';
import { levelOf, type Source } from './source.js';
import { isSame, nearestCell, offsetOf } from './terrain.js';

/**
 * The scene for a map that has been read while `current` was on show. If it is the same map, read
 * another way, the settings, the painting and ends that were moved stay.
 * Another level keeps the settings.
 */
export function sceneOf(source: Source, current: Scene): Scene {
  const fresh = freshSceneOf(source, current.view);
  const old = current.source;
  if (old?.id !== source.id) return fresh;
  if (!isSamePlace(old, source)) return { ...fresh, settings: current.settings };
  const unpainted = old.map.terrain.costs;
  current.terrain.costs.forEach((cost, index) => {
    if (cost !== unpainted[index]) fresh.terrain.costs[index] = cost;
  });
  // Ends that the page chose are in far corners, which a wider radius would wall up.
  const areOwnEnds = !isSame(current.start, old.map.start) || !isSame(current.goal, old.map.goal);
  const { start, goal, offsets } = areOwnEnds ? current : fresh;
  return { ...fresh, ...questionOf(current), start, goal, offsets };
}

/** The scene for a map just as it was read. */
export function freshSceneOf(source: Source, view: Scene['view']): Scene {
  const { terrain, ...ends } = source.map;
  const copy = { ...terrain, costs: terrain.costs.slice() };
  const places = [...(source.places?.values() ?? [])];
  const offsetAt = (cell: Point): Point =>
    offsetOf(places.find((place) => isSame(nearestCell(place), cell)) ?? cell);
  const offsets = { start: offsetAt(ends.start), goal: offsetAt(ends.goal) };
  return { ...DEFAULT_QUESTION, ...ends, offsets, view, title: source.name, terrain: copy, source };
}

/** Whether two sources are one map, perhaps read in two ways. */
export function isSamePlace(one: Source, other: Source | undefined): boolean {
  const isSameLevel = one.id === other?.id && levelOf(one) === levelOf(other);
  const sides = ['width', 'height'] as const;
  return isSameLevel && sides.every((side) => one.summary[side] === other.summary[side]);
}
