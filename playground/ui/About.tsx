import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { newDrawing } from '../model/drawing.js';
import { freshSceneOf } from '../model/opening.js';
import type { Source } from '../model/source.js';
import { spellMetres } from '../model/spelling.js';
import { openFreshScene } from '../state/address.js';
import { deleteDrawing, isKept, shownLabel } from '../state/drawings.js';
import { choosing, openMap } from '../state/files.js';
import { attempt } from '../state/notice.js';
import { drawing, replaceScene, scene, terrain } from '../state/scene.js';
import { IconButton } from './Icon.js';
import { hasChoices } from './MapFields.js';
import { NamedEnds } from './NamedEnds.js';
import { RadiusField } from './NumberField.js';

/** What the map is, how it was read, and the way back to how it began. */
export function About(): JSX.Element {
  const title = useComputed(() => scene.value.title).value;
  const ready = useComputed(() => scene.value.ready).value;
  const source = useComputed(() => scene.value.source).value;
  const { width, height, floorCount, cellMetres } = terrain.value;
  return (
    <section class="about">
      <div class="title">
        <h2>{title}</h2>
        <small>
          <span class="kept" title="A reload will bring it back">
            {isKept.value && 'Saved · '}
          </span>
          {[width, height, floorCount].filter(Boolean).join('×')}
        </small>
        {(ready ?? source) && <IconButton icon="reset" label="Reset" onClick={reset} />}
        {shownLabel.value && (
          <IconButton icon="delete" label="Delete this drawing" onClick={() => attempt(remove)} />
        )}
      </div>
      {ready && <p>{ready.note}</p>}
      {cellMetres && (
        <p>
          {spellMetres(width, cellMetres)} by {spellMetres(height, cellMetres)}, in cells of{' '}
          {cellMetres} m.
        </p>
      )}
      {source?.summary.format === 'ros' && (
        <RadiusField radius={source.options.radius} onChange={(to) => setRadius(source, to)} />
      )}
      {source && <NamedEnds source={source} />}
      {source && hasChoices(source) && (
        <button onClick={() => (choosing.value = source)}>Choose the walls…</button>
      )}
    </section>
  );
}

/** Begins a new drawing. The old one stays in the menu. */
function reset(): void {
  const { ready, source, view } = scene.value;
  if (ready) openFreshScene(ready.name);
  else if (source) replaceScene(freshSceneOf(source, view), newDrawing());
}

function remove(): Promise<void> {
  const old = drawing.value;
  openFreshScene(scene.value.ready?.name ?? 'welcome');
  return deleteDrawing(old);
}

function setRadius(source: Source, radius: number): Promise<void> {
  return attempt(() => openMap({ ...source, options: { ...source.options, radius } }));
}
