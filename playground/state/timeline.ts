import { computed, effect, signal } from '@preact/signals';
import type { Answer } from '../model/answers.js';
import { answers, isBusy } from './answers.js';
import { onEachFrame } from './frames.js';
import { onPaint, scene, view } from './scene.js';

/** At normal speed a search plays no slower than this, and for no longer than this. */
const STEPS_A_SECOND = 5;
const LONGEST_SECONDS = 12;

/** The step asked for. `Infinity` keeps to the end, however the search changes. */
export const wantedStep = signal(Infinity);

/** Whether the timeline is running. */
export const isPlaying = signal(false);

/** How fast it runs, where 1 is normal. */
export const speed = signal(1);

/** How many steps an answer has to show. */
export function lengthOf(answer: Answer | undefined): number {
  return answer?.kind === 'path' ? (answer.trace?.length ?? answer.touched?.length ?? 0) : 0;
}

/** How many steps the longest search on show has. */
export const stepCount = computed(() => Math.max(0, ...(answers.value ?? []).map(lengthOf)));

/** How many steps have been taken. */
export const step = computed(() => Math.min(Math.floor(wantedStep.value), stepCount.value));

/** Pauses after this many steps. */
export function seek(to: number): void {
  isPlaying.value = false;
  wantedStep.value = Math.max(to, 0);
}

/** Gives a way to come back to where the timeline now is. */
export function bookmark(): () => void {
  const [place, wasPlaying] = [wantedStep.value, isPlaying.value];
  return () => {
    seek(place);
    isPlaying.value = wasPlaying;
  };
}

/** Plays or pauses. At the end, it plays from the beginning. */
export function togglePlaying(): void {
  if (!isPlaying.value && step.value === stepCount.value) wantedStep.value = 0;
  isPlaying.value = !isPlaying.value;
}

/** From now on, runs the timeline while it plays, and shows the end of the search after a change. */
export function keepTime(): void {
  for (const part of ['terrain', 'start', 'goal', 'settings'] as const) {
    computed(() => scene.value[part]).subscribe(() => seek(Infinity));
  }
  view.subscribe(() => (isPlaying.value = false));
  onPaint(() => seek(Infinity));
  effect(() => (isPlaying.value ? onEachFrame(advance) : undefined));
}

function advance(seconds: number): void {
  // The steps to play may still be on their way.
  if (isBusy.value) return;
  const pace = speed.value * Math.max(STEPS_A_SECOND, stepCount.value / LONGEST_SECONDS);
  wantedStep.value += pace * seconds;
  if (wantedStep.value >= stepCount.value) seek(Infinity);
}
