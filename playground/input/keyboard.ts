import type { Point } from 'wendway';
import { type End, endsInUse, motionOf } from '../model/scene.js';
import { contains, COST_OF, type Place, sum } from '../model/terrain.js';
import { fitMap, reveal, viewport, zoomBy } from '../state/camera.js';
import { cursor, hovered, isKeying, keyed } from '../state/cursor.js';
import {
  beginStroke,
  complete,
  isBrush,
  isOffered,
  moveEnd,
  tool,
  TOOLS,
} from '../state/editing.js';
import { redo, undo } from '../state/history.js';
import { scene, terrain } from '../state/scene.js';
import { isTicking } from '../state/ticking.js';
import { seek, step, togglePlaying } from '../state/timeline.js';
import {
  beginWith,
  clearSelection,
  removeSelected,
  selectAll,
  toggleHold,
} from '../state/units.js';

/** How much one press of a key or a button zooms. */
export const ZOOM_STEP = 1.5;

/** An arrow key moves at least this many pixels, however small the cells are. */
const SHORTEST_MOVE = 4;

const ARROWS = new Map<string, Point>([
  ['ArrowLeft', { x: -1, y: 0 }],
  ['ArrowRight', { x: 1, y: 0 }],
  ['ArrowUp', { x: 0, y: -1 }],
  ['ArrowDown', { x: 0, y: 1 }],
]);

const SHORTCUTS = new Map<string, () => void>([
  ['p', playOrPause],
  [',', () => seek(step.value - 1)],
  ['.', () => seek(step.value + 1)],
  ['+', () => zoomBy(ZOOM_STEP)],
  ['=', () => zoomBy(ZOOM_STEP)],
  ['-', () => zoomBy(1 / ZOOM_STEP)],
  ['0', fitMap],
  ['a', selectAll],
  ['escape', clearSelection],
  ['h', toggleHold],
  ['delete', removeSelected],
  ['backspace', removeSelected],
  ...[...TOOLS.keys()].map(
    (name, index) => [`${index + 1}`, () => isOffered(name) && (tool.value = name)] as const,
  ),
]);

const END_KEYS = new Map<string, End>([
  ['s', 'start'],
  ['g', 'goal'],
]);

/** The line that Shift and the arrows are painting. Any other key begins another. */
let line = Symbol();

/**
 * Handles the keys that work anywhere on the page, outside a dialog and a field for typing. In a
 * menu they do the same as elsewhere, and choose nothing from it.
 */
export function onPageKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  const isLine = event.key === 'Shift' || (event.shiftKey && ARROWS.has(event.key));
  if (!isLine) line = Symbol();
  // An undo in the middle of a stroke could take the map from under it.
  if (event.altKey || document.querySelector('.map:active')) return;
  if (target.closest('dialog, input[type=number]')) return;
  const key = event.key.toLowerCase();
  let action = SHORTCUTS.get(key);
  if (event.ctrlKey || event.metaKey) {
    action = key === 'y' ? redo : key !== 'z' ? undefined : event.shiftKey ? redo : undo;
  }
  if (!action) return;
  event.preventDefault();
  action();
}

/** Handles the keys that work on a map that has the focus. */
export function onMapKey(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const key = event.key.toLowerCase();
  const arrow = ARROWS.get(event.key);
  const end = endsInUse(scene.value).find((shown) => shown === END_KEYS.get(key));
  if (!arrow && !end && key !== ' ' && key !== 'enter') return;
  event.preventDefault();
  isKeying.value = true;
  const here = (keyed.value = cursor.value!);
  hovered.value = undefined;
  if (arrow) moveCursor(here, arrow, event.shiftKey);
  else if (end) complete(moveEnd(end), here);
  else applyTool([here]);
}

function playOrPause(): void {
  if (motionOf(scene.value)) isTicking.value = !isTicking.value;
  else togglePlaying();
}

function moveCursor(from: Point, arrow: Point, drags: boolean): void {
  const stride = Math.ceil(SHORTEST_MOVE / viewport.value.scale);
  const next: Place = sum(from, { x: arrow.x * stride, y: arrow.y * stride });
  // Past the side of one floor lies the next.
  const { width } = terrain.value;
  const laps = Math.floor(next.x / width);
  const to = next.z === undefined ? next : { ...next, x: next.x - laps * width, z: next.z + laps };
  if (!contains(terrain.value, to)) return;
  keyed.value = to;
  reveal(to);
  if (drags) applyTool([from, to], line);
}

function applyTool(cells: Point[], run?: symbol): void {
  if (isBrush(tool.value)) complete(beginStroke(COST_OF[tool.value], 0, run), ...cells);
  else if (tool.value !== 'pan') complete(beginWith(tool.value, run !== undefined), ...cells);
}
