import type { Point } from '../../grid/map/lattice.js';
import type { MapCoordinates } from './types.js';

/** The items that `namesOf` calls `name`. Letter case counts only where it tells names apart. */
export function findNamed<Item>(
  items: readonly Item[],
  name: string,
  namesOf: (item: Item) => readonly string[],
): Item[] {
  const exact = items.filter((item) => namesOf(item).includes(name));
  if (exact.length > 0) return exact;
  const wanted = name.trim().toLowerCase();
  return items.filter((item) => namesOf(item).some((own) => own.trim().toLowerCase() === wanted));
}

/** The named positions that lie on the map. Those that share a name become `name#1`, `name#2`, … */
export function namePositions(
  named: readonly (readonly [name: string, position: Point])[],
  { toCell }: MapCoordinates,
  { width, height }: { width: number; height: number },
): Map<string, Point> {
  const byName = new Map<string, Point[]>();
  for (const [name, position] of named) {
    const { x, y } = toCell(position);
    if (!(x >= 0 && x < width && y >= 0 && y < height)) continue;
    if (!byName.get(name)?.push(position)) byName.set(name, [position]);
  }
  return new Map(
    [...byName].flatMap(([name, all]) =>
      all.map((position, index) => [all.length > 1 ? `${name}#${index + 1}` : name, position]),
    ),
  );
}
