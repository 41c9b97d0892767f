import type { Point } from '../../grid/map/lattice.js';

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

/** The named cells that lie on the grid. Those that share a name become `name#1`, `name#2`, … */
export function namePoints(
  named: readonly (readonly [name: string, cell: Point])[],
  { width, height }: { width: number; height: number },
): Map<string, Point> {
  const cellsByName = new Map<string, Point[]>();
  for (const [name, cell] of named) {
    if (!(cell.x >= 0 && cell.x < width && cell.y >= 0 && cell.y < height)) continue;
    if (!cellsByName.has(name)) cellsByName.set(name, []);
    cellsByName.get(name)?.push(cell);
  }
  const points = new Map<string, Point>();
  for (const [name, cells] of cellsByName) {
    cells.forEach((cell, index) =>
      points.set(cells.length > 1 ? `${name}#${index + 1}` : name, cell),
    );
  }
  return points;
}
