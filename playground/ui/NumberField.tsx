import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface NumberFieldProps {
  label: string;
  value: number;
  max?: number;
  step?: number | 'any';
  onChange: (value: number) => unknown;
}

/** A field for a number from 0. It reports one once that is entered, and then shows what is in use. */
export function NumberField({ label, value, onChange, ...limits }: NumberFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // Set only when it changes, so that drawing the page again does not undo what is being typed.
  useLayoutEffect(
    () => void (input.current!.value = input.current!.defaultValue = `${value}`),
    [value],
  );
  const enter = async (field: HTMLInputElement): Promise<void> => {
    if (!field.reportValidity()) return;
    await onChange(field.valueAsNumber || 0);
    field.value = field.defaultValue;
  };
  return (
    <label class="field">
      {label}
      <input
        ref={input}
        type="number"
        min={0}
        {...limits}
        onChange={({ currentTarget }) => enter(currentTarget)}
      />
    </label>
  );
}

/** A field for a robot's radius. */
export function RadiusField(props: {
  radius?: number;
  onChange: (radius: number) => unknown;
}): JSX.Element {
  const { radius = 0, onChange } = props;
  return (
    <NumberField label="Robot radius, in metres" value={radius} step="any" onChange={onChange} />
  );
}
