import { batch, computed, signal } from '@preact/signals';

/** Something that was done, and can be taken back. */
export interface Change {
  /** How many cells it keeps in memory. */
  readonly cellCount: number;
  readonly undo: () => void;
  readonly redo: () => void;
  /** Changes of one run that follow each other are taken back as one. */
  readonly run?: symbol;
}

const MOST_CHANGES = 500;
const MOST_CELLS = 2 ** 24;

const done = signal<readonly Change[]>([]);
const undone = signal<readonly Change[]>([]);
const listeners: (() => void)[] = [];

/** Whether there is a change to take back. */
export const canUndo = computed(() => done.value.length > 0);

/** Whether there is a change to make again. */
export const canRedo = computed(() => undone.value.length > 0);

/** Notes a change that has just been made. The oldest are forgotten, to bound the memory. */
export function remember(latest: Change): void {
  const kept = done.value.slice(1 - MOST_CHANGES);
  const continues = latest.run !== undefined && latest.run === kept.at(-1)?.run;
  const change = continues ? joined(kept.pop()!, latest) : latest;
  let cellCount = kept.reduce((sum, old) => sum + old.cellCount, change.cellCount);
  while (cellCount > MOST_CELLS && kept.length > 0) cellCount -= kept.shift()!.cellCount;
  done.value = [...kept, change];
  undone.value = [];
  for (const listener of listeners) listener();
}

/** Forgets what has been done so far. */
export function forgetHistory(): void {
  done.value = [];
}

/** Calls `listener` whenever a change is finished, taken back or made again. */
export function onHistory(listener: () => void): void {
  listeners.push(listener);
}

/** Takes back the latest change, if any. */
export function undo(): void {
  move(done, undone, 'undo');
}

/** Makes again the change that was last taken back, if any. */
export function redo(): void {
  move(undone, done, 'redo');
}

function joined(first: Change, second: Change): Change {
  return {
    run: first.run,
    cellCount: first.cellCount + second.cellCount,
    undo: () => [second, first].forEach((change) => change.undo()),
    redo: () => [first, second].forEach((change) => change.redo()),
  };
}

function move(from: typeof done, to: typeof done, action: 'undo' | 'redo'): void {
  const change = from.value.at(-1);
  if (!change) return;
  batch(() => {
    from.value = from.value.slice(0, -1);
    to.value = [...to.value, change];
    change[action]();
  });
  for (const listener of listeners) listener();
}
