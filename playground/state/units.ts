import { computed, effect, signal, untracked } from '@preact/signals';
import type { Point } from 'wendway';
import { type Build, buildOf, rebuilt } from '../model/roster.js';
import { motionOf } from '../model/scene.js';
import { contains, COST_OF, indexOf, isSame } from '../model/terrain.js';
import { type Box, MOST_UNITS, type Order, type Unit, unitsIn } from '../model/units.js';
import { amendUnits, live } from './answers.js';
import { keepScene } from './drawings.js';
import type { Edit, Tool } from './editing.js';
import { attempt } from './notice.js';
import { ask, decide, drawing, scene, terrain, view } from './scene.js';
import { service } from './service.js';
import { isTicking, isUnderWay } from './ticking.js';

/** A map with no units of its own gets this many, unless they would fill a quarter of it. */
const MUSTERED = 24;
const CELLS_A_UNIT = 4;

/** The indices of the units that the next order is for. */
export const selected = signal<readonly number[]>([]);

/** The box that is being drawn round some units. */
export const selecting = signal<Box | undefined>();

/** How many units the scene has. */
export const unitCount = computed(() => scene.value.units.length);

const chosenBuild = signal<Build>({ size: 1, speed: undefined });

/** The build of the selected units, or else of all. New units get it too. */
export const build = computed(() => {
  const units = scene.value.units.filter(isMeant(selected.value));
  return units.length > 0 ? buildOf(units) : chosenBuild.value;
});

/** From now on, gives a scene units when it needs them, and keeps where they come to rest. */
export function keepUnits(): void {
  for (const part of [terrain, unitCount]) part.subscribe(clearSelection);
  effect(() => {
    void terrain.value;
    if (motionOf({ view: view.value })) untracked(muster);
  });
  computed(() => isUnderWay.value && isTicking.value).subscribe((isMoving) => {
    // Units that walk on in a tab that only looks are no change to the drawing.
    if (!isMoving && live.value && drawing.value.isEdited) keepScene();
  });
}

/** Selects every unit. */
export function selectAll(): void {
  selected.value = live.value?.units.map((_, index) => index) ?? [];
}

/** Selects none. */
export function clearSelection(): void {
  selected.value = [];
}

/** Begins what one of the tools for units does. With Shift, the Units tool adds to the selection. */
export function beginWith(tool: Tool, isShifted: boolean): Edit {
  if (tool === 'place') return withCells(place);
  if (tool === 'send') return withCells((cells) => send(cells.at(-1)!));
  return selectOrSend(tool === 'add' || isShifted);
}

/**
 * Begins to select the units in a box, with those already selected if `adds`. Otherwise a box of
 * one cell with no unit in it sends the selected units there.
 */
function selectOrSend(adds: boolean): Edit {
  return {
    moveTo: (cell) => (selecting.value = [selecting.value?.[0] ?? cell, cell]),
    finish() {
      const box = selecting.value;
      selecting.value = undefined;
      if (!box) return;
      const found = unitsIn(live.value?.units ?? [], box);
      if (!adds && found.length === 0 && isSame(...box)) send(box[0]);
      else selected.value = [...new Set([...(adds ? selected.value : []), ...found])];
    },
    cancel: () => (selecting.value = undefined),
  };
}

/** Puts a unit on each of these cells that is free. */
function place(cells: Point[]): void {
  const { terrain: map, units } = scene.value;
  const isFree = (cell: Point): boolean =>
    map.costs[indexOf(map, cell)] < COST_OF.wall &&
    unitsIn(live.value?.units ?? [], [cell, cell]).length === 0;
  const places = cells.filter(isFree).slice(0, Math.max(MOST_UNITS - units.length, 0));
  if (places.length > 0) decide({ units: [...units, ...recruits(places)] });
}

/** Has the selected units hold their ground. If they all do, lets them go. */
export function toggleHold(): void {
  command(areHolding.value ? 'stop' : 'hold');
}

/** Whether some units are selected, and all of them hold. */
export const areHolding = computed(() => {
  const { units } = scene.value;
  return selected.value.length > 0 && selected.value.every((index) => units[index]?.isHolding);
});

/** Takes the selected units off the map. */
export function removeSelected(): void {
  if (!live.value || selected.value.length === 0) return;
  const doomed = new Set(selected.value);
  decide({ units: scene.value.units.filter((_, index) => !doomed.has(index)) });
}

/** Removes the newest units, or adds some round the start, so that there are this many. */
export function setUnitCount(count: number): void {
  const { units, start } = scene.value;
  const places = Array<Point>(Math.max(count - units.length, 0)).fill(start);
  decide({ units: [...units.slice(0, count), ...recruits(places)] });
}

/** Changes the build of the selected units, or else of all. */
export function rebuild(change: Partial<Build>): void {
  const isChanged = isMeant(selected.value);
  chosenBuild.value = { ...build.value, ...change };
  let rank = 0;
  const units = scene.value.units.map((unit, index) =>
    isChanged(unit, index) ? rebuilt(unit, change, rank++) : unit,
  );
  decide({ units });
}

function isMeant(indices: readonly number[]): (unit: Unit, index: number) => boolean {
  const chosen = new Set(indices);
  return (_, index) => chosen.size === 0 || chosen.has(index);
}

function recruits(places: Point[]): Unit[] {
  return places.map((position, index) =>
    rebuilt({ position, size: 1 }, build.value, unitCount.value + index),
  );
}

/** A crowd sets off for the goal at once, unless the user has asked for less motion. */
function muster(): void {
  const { units, start, goal, terrain: map } = scene.value;
  const isCrowd = view.value === 'crowd';
  if (isCrowd && matchMedia('(prefers-reduced-motion: reduce)').matches) isTicking.value = false;
  if (units.length > 0) return;
  const count = Math.min(MUSTERED, Math.ceil(map.costs.length / CELLS_A_UNIT));
  ask({
    units: Array<Unit>(count).fill({ position: start, size: 1, goal: isCrowd ? goal : undefined }),
  });
}

function send(goal: Point): void {
  if (contains(terrain.value, goal)) command(goal);
}

function command(order: Order): void {
  if (!live.value || selected.value.length === 0) return;
  void attempt(async () => {
    if (await amendUnits(service.command(selected.value, order))) keepScene();
  });
}

/** An edit that does nothing until it is finished, and is then given the cells that it passed. */
function withCells(use: (cells: Point[]) => void): Edit {
  const cells = new Map<number, Point>();
  return {
    moveTo(cell) {
      if (!contains(terrain.value, cell)) return;
      cells.delete(indexOf(terrain.value, cell));
      cells.set(indexOf(terrain.value, cell), cell);
    },
    finish() {
      if (cells.size > 0) use([...cells.values()]);
    },
    cancel() {},
  };
}
