import { signal } from '@preact/signals';
import type { Point } from 'wendway';
import { type End, endsInUse, motionOf, type Question, usesMesh } from '../model/scene.js';
import { contains, COST_OF, indexOf, isSame, nearestCell, offsetOf } from '../model/terrain.js';
import { remember } from './history.js';
import { applyPaint, ask, geometry, scene, terrain, view } from './scene.js';

/** A brush, the hand that moves the map, or one of the ways to handle units. */
export type Tool = keyof typeof COST_OF | 'pan' | 'units' | 'add' | 'send' | 'place';

/** The tools in the order of the toolbar and of the number keys, with their names. */
export const TOOLS = new Map<Tool, string>([
  ['wall', 'Wall'],
  ['road', 'Road'],
  ['grass', 'Grass'],
  ['water', 'Water'],
  ['ground', 'Eraser'],
  ['pan', 'Pan'],
  ['units', 'Units'],
]);

/** The further tools for units, with their names. */
export const UNIT_TOOLS = new Map<Tool, string>([
  ['add', 'Add to selection'],
  ['send', 'Send'],
  ['place', 'Place'],
]);

/** What dragging over the map does. */
export const tool = signal<Tool>('wall');
view.subscribe((name) => {
  if (motionOf({ view: name })) tool.value = 'units';
  else if (!isOffered(tool.value)) tool.value = 'wall';
});

/** Whether a tool is on offer in this view. */
export function isOffered(name: Tool): boolean {
  return isBrush(name) || name === 'pan' || motionOf({ view: view.value }) !== undefined;
}

/** Whether a tool paints. */
export function isBrush(name: Tool): name is keyof typeof COST_OF {
  return name in COST_OF;
}

/** An edit under way. It becomes one entry in the history. */
export interface Edit {
  readonly moveTo: (cell: Point) => void;
  readonly finish: () => void;
  /** Takes it back, as when a second finger shows that a pinch was meant. */
  readonly cancel: () => void;
}

/** Begins to move the start or the goal. It keeps to open cells, and may be led to fractions of one. */
export function moveEnd(end: End): Edit {
  const now = (): Partial<Question> => ({ [end]: scene.value[end], offsets: scene.value.offsets });
  const before = now();
  let hasMoved = false;
  return {
    moveTo(place) {
      const { offsets, [end]: old } = scene.value;
      const cell = nearestCell(place);
      const offset = offsetOf(place);
      if (!isOpen(cell) || (isSame(cell, old) && isSame(offset, offsets[end]))) return;
      hasMoved = true;
      ask({ [end]: cell, offsets: { ...offsets, [end]: offset } });
    },
    finish() {
      const after = now();
      if (hasMoved) remember({ cellCount: 0, undo: () => ask(before), redo: () => ask(after) });
    },
    cancel: () => ask(before),
  };
}

/** Whether an end may stand in a cell. For an exact path, a shape may reach into it. */
function isOpen(cell: Point): boolean {
  const map = terrain.value;
  if (!contains(map, cell)) return false;
  const index = indexOf(map, cell);
  const isOfShape = usesMesh(scene.value) && map.shapes?.cells.includes(index);
  return map.costs[index] < COST_OF.wall || Boolean(isOfShape);
}

/**
 * Begins a stroke that reaches `radius` cells to each side. It puts no wall on an end that
 * is on show. Strokes of one `run` are taken back together.
 */
export function beginStroke(cost: number, radius: number, run?: symbol): Edit {
  const map = terrain.value;
  const before = new Map<number, number>();
  let last: Point | undefined;
  const isSpared = (cell: Point): boolean => cost === COST_OF.wall && hasEnd(cell);
  const undo = (): void => applyPaint(before);
  const redo = (): void => applyPaint(new Map([...before.keys()].map((index) => [index, cost])));
  return {
    moveTo(to) {
      const paint = new Map<number, number>();
      for (const cell of cellsUnderBrush(last ?? to, to, radius)) {
        const index = indexOf(map, cell);
        if (!contains(map, cell) || map.costs[index] === cost || isSpared(cell)) continue;
        before.set(index, map.costs[index]);
        paint.set(index, cost);
      }
      last = to;
      if (paint.size > 0) applyPaint(paint);
    },
    finish() {
      if (before.size > 0) remember({ cellCount: before.size, undo, redo, run });
    },
    cancel: undo,
  };
}

/** Makes a whole edit through these cells. */
export function complete(edit: Edit, ...cells: Point[]): void {
  for (const cell of cells) edit.moveTo(cell);
  edit.finish();
}

function hasEnd(cell: Point): boolean {
  return endsInUse(scene.value).some((end) => isSame(cell, scene.value[end]));
}

function* cellsUnderBrush(from: Point, to: Point, radius: number): Generator<Point> {
  const plane = geometry.value;
  const [start, end] = [plane.centerOf(from), plane.centerOf(to)];
  const [wide, tall] = [end.x - start.x, end.y - start.y];
  // A line of squares may go corner to corner. In shifted rows, it takes finer steps to leave no gap.
  const length = Math.max(Math.abs(wide), Math.abs(tall), 1) * (plane.shifted === 'none' ? 1 : 3);
  const dabs = Math.ceil(length / Math.max(radius / 2, 1));
  for (let dab = 0; dab <= dabs; dab++) {
    const cell = plane.cellAt({
      x: start.x + (wide * dab) / dabs,
      y: start.y + (tall * dab) / dabs,
    });
    for (let down = -radius; down <= radius; down++) {
      const reach = Math.floor(Math.sqrt((radius + 0.5) ** 2 - down ** 2));
      for (let across = -reach; across <= reach; across++) {
        yield { ...cell, x: cell.x + across, y: cell.y + down };
      }
    }
  }
}
