import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { type Build, BUILDS } from '../model/roster.js';
import { MOST_UNITS } from '../model/units.js';
import { terrain } from '../state/scene.js';
import { build, rebuild, selected, setUnitCount, unitCount } from '../state/units.js';
import { NumberField } from './NumberField.js';
import { Select } from './Select.js';

/** How many units there are, and of what sizes and speeds. */
export function UnitFields(): JSX.Element {
  return (
    <section class="units">
      <h3>
        Units <small>{selected.value.length > 0 && 'Size and speed are of those selected'}</small>
      </h3>
      <NumberField
        label="Number of units"
        value={unitCount.value}
        max={MOST_UNITS}
        onChange={setUnitCount}
      />
      {terrain.value.layout === 'square' && <BuildField name="size" label="Unit size" />}
      <BuildField name="speed" label="Unit speed" />
    </section>
  );
}

function BuildField({ name, label }: { name: keyof Build; label: string }): JSX.Element {
  const value = useComputed(() => build.value[name]).value;
  return (
    <label class="field">
      {label}
      <Select
        label={label}
        value={value}
        choices={BUILDS[name]}
        onChange={(to) => rebuild({ [name]: to })}
      />
    </label>
  );
}
