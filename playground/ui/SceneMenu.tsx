import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import type { Label } from '../model/drawing.js';
import { READY_SCENES } from '../model/ready-scenes.js';
import { openDrawing, openReadyScene } from '../state/address.js';
import { labels, shownLabel } from '../state/drawings.js';
import { attempt } from '../state/notice.js';
import { scene } from '../state/scene.js';

const WHEN = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric',
  month: 'short',
  hour: '2-digit',
  minute: '2-digit',
  second: '2-digit',
});

/** The menu of the user's drawings and the ready scenes. */
export function SceneMenu(): JSX.Element {
  const ready = useComputed(() => scene.value.ready?.name).value;
  const title = useComputed(() => scene.value.title).value;
  const chosen = shownLabel.value?.id ?? ready ?? '';
  return (
    <select
      aria-label="Scene"
      value={chosen}
      onChange={({ currentTarget: { value } }) => attempt(() => open(value))}
    >
      {chosen === '' && <option value="">{title}</option>}
      {labels.value.length > 0 && (
        <optgroup label="Your drawings">
          {labels.value.map((label) => (
            <option key={label.id} value={label.id}>
              {nameOf(label)}
            </option>
          ))}
        </optgroup>
      )}
      <optgroup label="Ready scenes">
        {Object.entries(READY_SCENES).map(([name, other]) => (
          <option value={name}>{other.title}</option>
        ))}
      </optgroup>
    </select>
  );
}

function open(value: string): Promise<unknown> {
  return value in READY_SCENES ? openReadyScene(value) : openDrawing(({ id }) => id === value);
}

function nameOf({ title, level, time }: Label): string {
  return [title, level, WHEN.format(time)].filter(Boolean).join(' · ');
}
