import type { Point } from 'wendway';
import { distanceBetween } from 'wendway/render';
import { isSame } from '../model/terrain.js';
import { panBy, viewport, zoomBy } from '../state/camera.js';
import { hovered, isKeying } from '../state/cursor.js';
import { tool } from '../state/editing.js';
import { bookmark } from '../state/timeline.js';
import { endAt, type Gesture, gestureAt, slide } from './gestures.js';

const WHEEL_PIXELS_TO_DOUBLE = 300;
const PINCH_PIXELS_TO_DOUBLE = 70;
const PIXELS_A_LINE = 30;

/** Lets a mouse, a pen and fingers work on a pane's element. Returns a way to stop. */
export function followPointers(element: HTMLElement, pane: number): () => void {
  const pressed = new Map<number, Point>();
  let gesture: Gesture | undefined;
  let restoreTimeline: () => void;

  const pixelOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  function press(event: PointerEvent): void {
    const pixel = pixelOf(event);
    element.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pixel);
    hovered.value = undefined;
    isKeying.value = false;
    if (pressed.size > 1) return giveWayToPinch();
    restoreTimeline = bookmark();
    gesture = event.button === 0 ? gestureAt(pixel, pane, event) : slide(pixel);
    return gesture.moveTo(pixel);
  }

  /** The first finger of a pinch has meant nothing by itself. */
  function giveWayToPinch(): void {
    if (!gesture) return;
    gesture.cancel();
    gesture = undefined;
    restoreTimeline();
  }

  function move(event: PointerEvent): void {
    const pixel = pixelOf(event);
    const before = pressed.get(event.pointerId);
    if (!before) return hover(element, pixel, pane);
    pressed.set(event.pointerId, pixel);
    if (gesture) return gesture.moveTo(pixel);
    const other = [...pressed.values()].find((finger) => finger !== pixel);
    const share = other ? 0.5 : 1;
    panBy({ x: (pixel.x - before.x) * share, y: (pixel.y - before.y) * share });
    if (!other) return undefined;
    const between = { x: (pixel.x + other.x) / 2, y: (pixel.y + other.y) / 2 };
    return zoomBy(
      (distanceBetween(pixel, other) + 1) / (distanceBetween(before, other) + 1),
      between,
    );
  }

  function release(event: PointerEvent): void {
    pressed.delete(event.pointerId);
    gesture?.finish();
    gesture = undefined;
  }

  function turnWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    // A pinch on a trackpad comes as a wheel with the control key down.
    const toDouble = event.ctrlKey ? PINCH_PIXELS_TO_DOUBLE : WHEEL_PIXELS_TO_DOUBLE;
    zoomBy(2 ** (-pixels / toDouble), pixelOf(event));
  }

  const listening = new AbortController();
  const options = { signal: listening.signal, passive: false };
  element.addEventListener('pointerdown', press, options);
  element.addEventListener('pointermove', move, options);
  element.addEventListener('pointerup', release, options);
  element.addEventListener('pointercancel', release, options);
  element.addEventListener('pointerleave', () => (hovered.value = undefined), options);
  element.addEventListener('wheel', turnWheel, options);
  element.addEventListener('contextmenu', (event) => event.preventDefault(), options);
  return () => listening.abort();
}

function hover(element: HTMLElement, pixel: Point, pane: number): void {
  const cell = viewport.value.cellAt(pixel);
  const canGrab = tool.value === 'pan' || endAt(pixel, pane, false);
  element.style.cursor = canGrab ? 'grab' : 'crosshair';
  if (!hovered.value || !isSame(hovered.value, cell)) hovered.value = cell;
}
