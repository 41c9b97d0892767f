import { computed, effect, signal } from '@preact/signals';
import { messageOf } from '../model/answers.js';
import { motionOf } from '../model/scene.js';
import { TICKS_A_SECOND } from '../model/units.js';
import { amendUnits, live } from './answers.js';
import { onEachFrame } from './frames.js';
import { notice } from './notice.js';
import { scene } from './scene.js';
import { service } from './service.js';
import { speed } from './timeline.js';

/** A worker that falls further behind than this is not made to catch up. */
const MOST_TICKS_AT_ONCE = 8;

/** How many ticks' time has passed since the latest began. Up to 1, that one is still being shown. */
export const stride = signal(1);

/** Whether the units' clock runs. */
export const isTicking = signal(true);

/** Whether any unit has yet to move, or to be seen to. */
export const isUnderWay = computed(
  () => !!live.value && (!live.value.isSettled || stride.value < 1),
);

let isStepping = false;

/** From now on, moves the units while they have somewhere to go. */
export function keepTicking(): void {
  effect(() => (isUnderWay.value && isTicking.value ? onEachFrame(advance) : undefined));
}

function advance(seconds: number): void {
  const ticks = seconds * speed.value * TICKS_A_SECOND[motionOf(scene.value)!];
  stride.value = Math.min(stride.value + ticks, MOST_TICKS_AT_ONCE);
  if (stride.value >= 1 && live.value?.isSettled === false && !isStepping) void step();
}

async function step(): Promise<void> {
  const count = Math.floor(stride.value);
  isStepping = true;
  try {
    await amendUnits(service.step(count), () => (stride.value -= count));
  } catch (error) {
    notice.value = messageOf(error);
    isTicking.value = false;
  }
  isStepping = false;
}
