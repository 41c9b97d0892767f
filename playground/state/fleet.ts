import { batch, computed, effect, signal } from '@preact/signals';
import type { Point } from 'wendway';
import { type Box, unitsIn } from '../model/fleet.js';
import { contains, isSame } from '../model/terrain.js';
import { amendFleet, fleet } from './answers.js';
import { keepScene } from './drawings.js';
import type { Edit } from './editing.js';
import { onEachFrame } from './frames.js';
import { ask, scene, terrain } from './scene.js';
import { service } from './service.js';
import { speed } from './timeline.js';

const TICKS_A_SECOND = 7;

/** How much of the latest tick's steps has been shown, from 0 to 1. */
export const stride = signal(1);

/** Whether the fleet's clock runs. */
export const isTicking = signal(true);

/** The indices of the units that the next order is for. */
export const selected = signal<readonly number[]>([]);

/** The box that is being drawn round some units. */
export const selecting = signal<Box | undefined>();

const isUnderWay = computed(() => fleet.value && (!fleet.value.isSettled || stride.value < 1));
let isStepping = false;

/** From now on, moves the fleet while it has somewhere to go, and notes where it comes to rest. */
export function keepTicking(): void {
  terrain.subscribe(() => (selected.value = []));
  effect(() => {
    if (isUnderWay.value && isTicking.value) return onEachFrame(advance);
    queueMicrotask(noteUnits);
    return undefined;
  });
}

/** Selects every unit. */
export function selectAll(): void {
  selected.value = fleet.value?.units.map((_, index) => index) ?? [];
}

/**
 * Begins to select the units in a box, with those already selected if `adds`. A box of one cell
 * with no unit in it sends the selected units there instead.
 */
export function selectOrSend(adds = false): Edit {
  return {
    moveTo: (cell) => (selecting.value = [selecting.value?.[0] ?? cell, cell]),
    finish() {
      const box = selecting.value;
      selecting.value = undefined;
      if (!box) return;
      const found = unitsIn(fleet.value?.units ?? [], box);
      if (found.length === 0 && isSame(...box)) void send(box[0]);
      else selected.value = [...new Set([...(adds ? selected.value : []), ...found])];
    },
    cancel: () => (selecting.value = undefined),
  };
}

async function send(goal: Point): Promise<void> {
  if (!contains(terrain.value, goal) || selected.value.length === 0) return;
  amendFleet(await service.send(selected.value, goal));
  noteUnits();
}

function advance(seconds: number): void {
  stride.value = Math.min(stride.value + seconds * speed.value * TICKS_A_SECOND, 1);
  if (stride.value === 1 && fleet.value?.isSettled === false && !isStepping) void step();
}

async function step(): Promise<void> {
  isStepping = true;
  const answer = await service.step().finally(() => (isStepping = false));
  batch(() => {
    amendFleet(answer);
    stride.value = 0;
  });
}

/** Puts the units in the scene, for a reload or a link to find. */
function noteUnits(): void {
  const units = fleet.value?.units.map(({ position, size, goal }) => ({ position, size, goal }));
  if (!units || JSON.stringify(units) === JSON.stringify(scene.value.units)) return;
  const hasOrders = [...units, ...scene.value.units].some(({ goal }) => goal);
  ask({ units });
  if (hasOrders) keepScene();
}
