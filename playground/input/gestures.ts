import type { Point } from 'wendway';
import { distanceBetween } from 'wendway/render';
import { endRadius, middleOf } from '../draw/figures.js';
import { SHOWS } from '../draw/viewport.js';
import { type End, endsInUse, isFree, placeOf, unitSizeOf } from '../model/scene.js';
import { contains, COST_OF, isSame, sum } from '../model/terrain.js';
import { panBy, viewport } from '../state/camera.js';
import { beginStroke, complete, type Edit, isBrush, moveEnd, tool } from '../state/editing.js';
import { beginWith } from '../state/units.js';
import { scene, terrain } from '../state/scene.js';

/** What one pointer does from press to release. Its points are pixels of the pane. */
export type Gesture = Edit;

/** In pixels: how far a brush reaches however small the cells are. */
const BRUSH_REACH = 3;
/** In pixels: how far a finger may miss an end among tiny cells, and may slip in a tap. */
const FINGER_REACH = 22;
const TAP_SLIP = 5;
/** A finger takes hold of an end from this many cells away, which leaves its neighbours free. */
const FINGER_CELLS = 0.7;

/** The gesture that a press on this pixel begins. */
export function gestureAt(
  pixel: Point,
  pane: number,
  { pointerType, shiftKey }: PointerEvent,
): Gesture {
  const isFinger = pointerType === 'touch';
  const end = endAt(pixel, pane, isFinger);
  if (end) return isFinger ? tapOrDrag(end, pixel, pane) : dragEnd(end, pixel, pane);
  const isOnMap = contains(terrain.value, viewport.value.cellAt(pixel));
  if (tool.value === 'pan') return slide(pixel);
  if (isFinger && !isOnMap) return scrollPage(pixel);
  return isBrush(tool.value)
    ? overCells(stroke(tool.value))
    : steady(overCells(beginWith(tool.value, shiftKey)), pixel);
}

/** Slides the map along with the pointer. */
export function slide(from: Point): Gesture {
  let last = from;
  return moving((pixel) => {
    panBy({ x: pixel.x - last.x, y: pixel.y - last.y });
    last = pixel;
  });
}

/** The nearest end, if a press on this pixel takes hold of one. */
export function endAt(pixel: Point, pane: number, isFinger: boolean): End | undefined {
  const { scale } = viewport.value;
  const size = unitSizeOf(scene.value, pane);
  const fingerReach =
    scale < SHOWS.cells ? FINGER_REACH : Math.min(scale * FINGER_CELLS, FINGER_REACH);
  const reach = Math.max(
    endRadius(viewport.value) + 2,
    (scale * size) / 2,
    isFinger ? fingerReach : 0,
  );
  const gapTo = (end: End): number => {
    const { x, y } = middleOf(viewport.value, placeOf(scene.value, end, pane), size);
    return Math.max(Math.abs(x - pixel.x), Math.abs(y - pixel.y));
  };
  // The goal is drawn on top, so it wins a tie.
  const ends = endsInUse(scene.value).toReversed();
  return ends.filter((end) => gapTo(end) <= reach).toSorted((a, b) => gapTo(a) - gapTo(b))[0];
}

function dragEnd(end: End, from: Point, pane: number): Gesture {
  const edit = moveEnd(end);
  const held = viewport.value.pixelOf(placeOf(scene.value, end, pane));
  const grip = { x: held.x - from.x, y: held.y - from.y };
  const placeAt = (pixel: Point): Point =>
    isFree(scene.value, pane) ? viewport.value.placeAt(pixel) : viewport.value.cellAt(pixel);
  let hasLeft = false;
  return {
    ...edit,
    moveTo(pixel) {
      // A mere press moves nothing.
      hasLeft ||= !isSame(pixel, from);
      if (hasLeft) edit.moveTo(placeAt(sum(pixel, grip)));
    },
  };
}

/** A finger is wider than a small cell: beside an end, a drag moves that end and a tap paints. */
function tapOrDrag(end: End, from: Point, pane: number): Gesture {
  const drag = dragEnd(end, from, pane);
  let isTap = true;
  return {
    moveTo(pixel) {
      isTap &&= distanceBetween(from, pixel) <= TAP_SLIP;
      if (!isTap) drag.moveTo(pixel);
    },
    finish() {
      const cell = viewport.value.cellAt(from);
      const isBeside = !isSame(cell, scene.value[end]);
      if (isTap && isBeside && isBrush(tool.value)) complete(stroke(tool.value), cell);
      else drag.finish();
    },
    cancel: drag.cancel,
  };
}

/** Takes a small slip of the pointer for no move at all. */
function steady(gesture: Gesture, from: Point): Gesture {
  return {
    ...gesture,
    moveTo: (pixel) => gesture.moveTo(distanceBetween(from, pixel) > TAP_SLIP ? pixel : from),
  };
}

/** The pane takes every touch for itself, so beside the map it must pass a swipe on. */
function scrollPage(from: Point): Gesture {
  return moving((pixel) => scrollBy(0, from.y - pixel.y));
}

function stroke(brush: keyof typeof COST_OF): Edit {
  return beginStroke(COST_OF[brush], Math.floor(BRUSH_REACH / viewport.value.scale));
}

/** Makes an edit at the cells under the pointer. */
function overCells(edit: Edit): Gesture {
  return { ...edit, moveTo: (pixel) => edit.moveTo(viewport.value.cellAt(pixel)) };
}

/** A gesture that leaves nothing to finish or take back. */
function moving(moveTo: Gesture['moveTo']): Gesture {
  return { moveTo, finish() {}, cancel() {} };
}
