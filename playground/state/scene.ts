import { batch, computed, signal } from '@preact/signals';
import { Geometry } from 'wendway/render';
import { type Drawing, newDrawing } from '../model/drawing.js';
import { readyScene } from '../model/ready-scenes.js';
import type { Question, Scene } from '../model/scene.js';
import { changed, type Settings } from '../model/settings.js';
import type { Paint } from '../model/terrain.js';
import { remember } from './history.js';

/** What is on show. */
export const scene = signal<Scene>(readyScene('welcome').scene);

/** Where it is kept. */
export const drawing = signal(newDrawing(''));

/** The scene's map. Painting changes its costs in place, and tells of that through `onPaint`. */
export const terrain = computed(() => scene.value.terrain);

/** Where the map's cells lie. */
export const geometry = computed(() => new Geometry(terrain.value));

/** How the map is looked at. */
export const view = computed(() => scene.value.view);

/** The settings of both panes. */
export const settings = computed(() => scene.value.settings);

/** Goes up whenever cells are painted, so that what shows them is drawn again. */
export const paintCount = signal(0);

// A signal would not do: of several strokes that are undone together, it tells only of the last.
const paintListeners: ((paint: Paint) => void)[] = [];

/** Calls `listener` with the cells each time that some are painted. */
export function onPaint(listener: (paint: Paint) => void): void {
  paintListeners.push(listener);
}

/** Changes part of the question, and leaves the history to the caller. */
export function ask(change: Partial<Question>): void {
  scene.value = { ...scene.value, ...change };
}

/** Changes part of the question. Undo takes that back, in the view in which it can be seen. */
export function decide(change: Partial<Question>, run?: symbol): void {
  const names = [...Object.keys(change), 'view'] as (keyof Question)[];
  const before = Object.fromEntries(names.map((name) => [name, scene.value[name]]));
  const after = { ...before, ...change };
  ask(after);
  remember({ cellCount: 0, undo: () => ask(before), redo: () => ask(after), run });
}

/** Changes some settings of the search in one pane. */
export function adjust(pane: number, change: Partial<Settings>): void {
  const [first, second] = settings.value.map((own, index) =>
    index === pane ? changed(own, change) : own,
  );
  decide({ settings: [first, second] });
}

/** Gives cells new costs. */
export function applyPaint(paint: Paint): void {
  const { costs } = terrain.value;
  for (const [index, cost] of paint) costs[index] = cost;
  for (const listener of paintListeners) listener(paint);
  paintCount.value++;
}

/** Shows another scene, of this drawing or another. Undo brings back the one before. */
export function replaceScene(next: Scene, nextDrawing: Drawing): void {
  let other = { scene: next, drawing: nextDrawing };
  const swap = (): void => {
    const shown = { scene: scene.value, drawing: drawing.value };
    batch(() => ({ scene: scene.value, drawing: drawing.value } = other));
    other = shown;
  };
  swap();
  remember({ cellCount: other.scene.terrain.costs.length, undo: swap, redo: swap });
}
