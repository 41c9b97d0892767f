import { computed, signal } from '@preact/signals';
import { type Answer, type FleetAnswer, messageOf } from '../model/answers.js';
import { questionOf, type Scene } from '../model/scene.js';
import type { Terrain } from '../model/terrain.js';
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

/** The fleet on show, if there is one. */
export const fleet = computed(() => {
  const answer = answers.value?.[0];
  return answer?.kind === 'fleet' ? answer : undefined;
});

/** Whether the worker has yet to answer for, or to trace, the scene as it now is. */
export const isBusy = signal(false);

let isStale = false;
let wake: (() => void) | undefined;
let loadedTerrain: Terrain | undefined;
let unsentPaint = new Map<number, number>();

/** Keeps `answers` up to date from now on. Changes made while the worker is busy count as one. */
export function keepSolving(): void {
  terrain.subscribe(() => (loadedTerrain = undefined));
  scene.subscribe(() => queueMicrotask(catchUp));
  onPaint((paint) => {
    for (const [index, cost] of paint) unsentPaint.set(index, cost);
    queueMicrotask(catchUp);
  });
}

/** Replaces the answer for a fleet with a later one. */
export function amendFleet(answer: FleetAnswer | undefined): void {
  const solved = latest.value;
  if (answer && solved?.scene.view === 'fleet') latest.value = { ...solved, answers: [answer] };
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
  let paint = unsentPaint;
  unsentPaint = new Map();
  if (loadedTerrain !== asked.terrain) {
    paint = new Map();
    await service.load((loadedTerrain = asked.terrain));
  }
  let found = await service.solve(question, paint);
  latest.value = { scene: asked, answers: found };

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
