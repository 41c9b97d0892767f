import type { JSX } from 'preact';
import type { Point } from 'wendway';
import { type End, endsInUse } from '../model/scene.js';
import { contains, isSame } from '../model/terrain.js';
import { complete, moveEnd } from '../state/editing.js';
import { scene } from '../state/scene.js';
import { Select } from './Select.js';

const LABELS: Record<End, string> = { start: 'Start at', goal: 'Goal at' };

/** For each end, a menu of the points that a file names. */
export function NamedEnds({ points }: { points: ReadonlyMap<string, Point> }): JSX.Element {
  const shown = scene.value;
  const named = [...points].filter(([, point]) => contains(shown.terrain, point));
  if (named.every(([name]) => name === 'S' || name === 'G')) return <></>;
  return (
    <>
      {endsInUse(shown).map((end) => (
        <label class="field">
          {LABELS[end]}
          <Select
            label={LABELS[end]}
            value={named.find(([, point]) => isSame(point, shown[end]))?.[1]}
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
