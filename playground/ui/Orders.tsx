import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { live } from '../state/answers.js';
import { type Tool, tool, UNIT_TOOLS } from '../state/editing.js';
import {
  areHolding,
  clearSelection,
  removeSelected,
  selectAll,
  selected,
  toggleHold,
} from '../state/units.js';

/** The ways to select, order, place and remove units, and a line on what a press will do. */
export function Orders(): JSX.Element {
  const count = selected.value.length;
  const hasWaitingWalls = useComputed(() => Boolean(live.value?.waitingWalls.length)).value;
  return (
    <>
      <div class="orders" role="group" aria-label="Orders">
        {[...UNIT_TOOLS].map(([name, title]) => (
          <button
            aria-pressed={tool.value === name}
            onClick={() => (tool.value = tool.value === name ? 'units' : name)}
          >
            {title}
          </button>
        ))}
        <button onClick={selectAll}>Select all</button>
        <button disabled={count === 0} onClick={clearSelection}>
          Clear
        </button>
        <button disabled={count === 0} aria-pressed={areHolding.value} onClick={toggleHold}>
          Hold
        </button>
        <button disabled={count === 0} onClick={removeSelected}>
          Remove
        </button>
      </div>
      <p class="hint" role="status">
        {hasWaitingWalls
          ? 'The wall goes up as soon as the units on it have passed.'
          : hintFor(tool.value, count)}
      </p>
    </>
  );
}

function hintFor(chosen: Tool, count: number): string {
  if (chosen === 'place') return 'Press or drag where new units are to stand.';
  if (chosen === 'add') return `${count} selected. Press on a unit, or drag a box, to add more.`;
  if (count === 0) return 'With the Units tool, drag a box round some units.';
  return chosen === 'send'
    ? `${count} selected. Press where they are to go, even where others stand.`
    : `${count} selected. With the Units tool, press where they are to go.`;
}
