import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { unitSizeOf } from '../model/scene.js';
import { ALGORITHMS } from '../model/settings.js';
import { spellNumber } from '../model/spelling.js';
import { headlineOf } from '../model/verdicts.js';
import { answers } from '../state/answers.js';
import { scene, view } from '../state/scene.js';
import { hasFailed } from '../state/service.js';

/** The line over a pane that says what was found. */
export function Caption({ pane }: { pane: number }): JSX.Element {
  const algorithm = useComputed(() => ALGORITHMS[scene.value.settings[pane].algorithm]);
  const unitSize = useComputed(() => unitSizeOf(scene.value, pane)).value;
  const answer = answers.value?.[pane];
  const wait = hasFailed.value ? 'No answer' : 'Searching…';
  return (
    <p class="caption" role="status" aria-busy={answer?.kind === 'units' && !answer.isSettled}>
      {view.value === 'compare' && <span class="letter">{'AB'[pane]}</span>}
      <strong>{answer ? headlineOf(answer, unitSize) : wait}</strong>
      {answer?.kind === 'path' && (
        <span>
          {answer.mesh ? 'The mesh' : algorithm} expanded {spellNumber(answer.result.expanded)}
        </span>
      )}
    </p>
  );
}
