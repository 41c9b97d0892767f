import { batch, computed, signal } from '@preact/signals';
import { type Answer, messageOf, type UnitsAnswer } from '../model/answers.js';
import { questionOf, type Scene } from '../model/scene.js';
import type { Terrain } from '../model/terrain.js';
import { originsOf, type Unit, unitOf } from '../model/units.js';
import { notice } from './notice.js';
import { onPaint, scene, terrain } from './scene.js';
import { service } from './service.js';

/** A long trace is recorded once the scene has been left alone for this long. */
const QUIET_MILLISECONDS = 150;

const latest = signal<{ scene: Scene; answers: readonly Answer[] } | undefined>();

/**
 * An answer for each pane, never for another map, view or settings. While an end or a brush moves,
 * they may be a moment behind it.
 */
export const answers = computed(() => {
  const solved = latest.value;
  const fits = (part: keyof Scene): boolean => solved?.scene[part] === scene.value[part];
  return fits('terrain') && fits('view') && fits('settings') ? solved?.answers : undefined;
});

/** The units on show, if the view has any. */
export const live = computed(() => {
  const answer = answers.value?.[0];
  return answer?.kind === 'units' ? answer : undefined;
});

/** Whether the worker has yet to answer for, or to trace, the scene as it now is. */
export const isBusy = signal(false);

let isStale = false;
let wake: (() => void) | undefined;
let loadedTerrain: Terrain | undefined;
let unsentPaint = new Map<number, number>();
/** The units as the worker has them, and how often it has been given new ones. */
let lineUp: readonly Unit[] = [];
let lineUpCount = 0;
/** The scene as it was made to follow the units, which asks nothing new. */
let followed: Scene | undefined;

/** Keeps `answers` up to date from now on. Changes made while the worker is busy count as one. */
export function keepSolving(): void {
  terrain.subscribe(() => (loadedTerrain = undefined));
  scene.subscribe((shown) => shown !== followed && queueMicrotask(catchUp));
  onPaint((paint) => {
    for (const [index, cost] of paint) unsentPaint.set(index, cost);
    queueMicrotask(catchUp);
  });
}

/**
 * Shows the worker's next word on the units, and calls `along` in the same moment. Tells whether it
 * did: the word is dropped if the user has changed the units or the scene in the meantime.
 */
export async function amendUnits(
  word: Promise<UnitsAnswer | undefined>,
  along?: () => void,
): Promise<boolean> {
  const asked = lineUpCount;
  const answer = await word;
  if (!answer || asked !== lineUpCount || !live.value || scene.value.units !== lineUp) return false;
  batch(() => {
    show(latest.value!.scene, [answer]);
    along?.();
  });
  return true;
}

/** The scene follows the units as they walk, so that whatever saves or shares it has them right. */
function show(asked: Scene, found: readonly Answer[]): void {
  batch(() => {
    latest.value = { scene: asked, answers: found };
    if (!live.value || scene.value.units !== lineUp) return;
    lineUp = live.value.units.map(unitOf);
    scene.value = followed = { ...scene.value, units: lineUp };
  });
}

async function catchUp(): Promise<void> {
  isStale = true;
  wake?.();
  if (isBusy.value) return;
  isBusy.value = true;
  try {
    while (isStale) {
      isStale = false;
      await solve(scene.value);
    }
  } catch (error) {
    notice.value = messageOf(error);
  }
  isBusy.value = false;
}

async function solve(asked: Scene): Promise<void> {
  const question = questionOf(asked);
  const origins = live.value && originsOf(asked.units, lineUp);
  if (!origins || asked.units !== lineUp) lineUpCount++;
  lineUp = asked.units;
  let paint = unsentPaint;
  unsentPaint = new Map();
  if (loadedTerrain !== asked.terrain) {
    paint = new Map();
    await service.load((loadedTerrain = asked.terrain));
  }
  let found = await service.solve(question, paint, origins);
  show(asked, found);

  for (const [pane, answer] of found.entries()) {
    if (answer.kind !== 'path' || answer.trace || answer.touched) continue;
    await quiet();
    let trace;
    while (!trace) {
      if (isStale) return;
      trace = await service.record(question, question.settings[pane]);
    }
    found = found.with(pane, { ...answer, trace });
    latest.value = { scene: asked, answers: found };
  }
}

/** Waits for a pause in the changes, or for the next change. */
function quiet(): Promise<void> {
  return new Promise((resolve) => {
    wake = resolve;
    setTimeout(resolve, isStale ? 0 : QUIET_MILLISECONDS);
  });
}
