import type { JSX } from 'preact';
import { type End, endsInUse } from '../model/scene.js';
import type { Source } from '../model/source.js';
import { contains, isSame, nearestCell } from '../model/terrain.js';
import { complete, moveEnd } from '../state/editing.js';
import { scene } from '../state/scene.js';
import { Select } from './Select.js';

const LABELS: Record<End, string> = { start: 'Start at', goal: 'Goal at' };

/** For each end, a menu of the points that a file names. */
export function NamedEnds({ source }: { source: Source }): JSX.Element {
  const shown = scene.value;
  const named = [...(source.places ?? source.summary.points)].filter(([, point]) =>
    contains(shown.terrain, nearestCell(point)),
  );
  if (named.every(([name]) => name === 'S' || name === 'G')) return <></>;
  return (
    <>
      {endsInUse(shown).map((end) => (
        <label class="field">
          {LABELS[end]}
          <Select
            label={LABELS[end]}
            value={named.find(([, point]) => isSame(nearestCell(point), shown[end]))?.[1]}
            choices={[
              [undefined, 'Where it stands'],
              ...named.map(([name, point]) => [point, name] as const),
            ]}
            onChange={(point) => point && complete(moveEnd(end), point)}
          />
        </label>
      ))}
    </>
  );
}
