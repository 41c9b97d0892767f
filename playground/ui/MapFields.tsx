import type { JSX } from 'preact';
import { type FieldsProps, isCalled, type ReadOptions, type Source } from '../model/source.js';
import { spellNumber } from '../model/spelling.js';
import { Check } from './Check.js';
import { RadiusField } from './NumberField.js';
import { Select } from './Select.js';
import { TileFields } from './TileFields.js';

/** Whether there is anything to choose about how a map is read. */
export function hasChoices({ summary, options }: Source): boolean {
  const isPlainText =
    summary.format === 'text' && summary.tiles.every(({ tile }) => /[.#SG ]/.test(`${tile}`));
  return !isPlainText || Object.keys(options).length > 0;
}

/** A field for each option that means something for this file, or that was given as a flag. */
export function MapFields(props: FieldsProps): JSX.Element {
  const { summary, options, onChange } = props;
  const { format, worlds, levels, properties, layers } = summary;
  const grids = layers.filter(({ kind }) => kind === 'intgrid').map(({ name }) => name);
  const menu = (
    name: Exclude<keyof ReadOptions, 'costs' | 'wallLayer'>,
    label: string,
    unset: string,
    offered: readonly string[],
    resets?: ReadOptions,
  ): JSX.Element | false => {
    const given = options[name]?.toString();
    const chosen = given === undefined || given === unset ? undefined : nameAmong(offered, given);
    const values = new Set(chosen === undefined ? offered : [...offered, chosen]);
    return (
      values.size > 0 && (
        <label class="field">
          {label}
          <Select
            label={label}
            value={chosen}
            choices={[[undefined, unset], ...[...values].map((value) => [value, value] as const)]}
            onChange={(value) => onChange({ ...resets, [name]: value })}
          />
        </label>
      )
    );
  };
  return (
    <>
      {menu('format', 'Format', 'As the file suggests', [])}
      {menu('world', 'World', 'The first', worlds, { level: undefined })}
      {menu('level', 'Level', 'The first', levels.length > 1 ? levels : [])}
      <WallLayers {...props} />
      {(summary.tilesWithShapes > 0 || options.wallShapes) && (
        <Check isOn={options.wallShapes} onChange={(wallShapes) => onChange({ wallShapes })}>
          <span>The collision shapes of tiles are walls</span>
        </Check>
      )}
      {menu('project', 'Project', 'The nearest', [])}
      {menu('wallProperty', 'Wall property', 'None', properties)}
      {menu('costProperty', 'Cost property', 'None', properties)}
      {menu('costLayer', 'Layer of costs', 'None', grids.length > 1 ? grids : [], {
        costs: undefined,
      })}
      {format === 'ros' && menu('unknown', 'Unknown cells', 'wall', ['open'])}
      {format === 'ros' && (
        <RadiusField radius={options.radius} onChange={(radius) => onChange({ radius })} />
      )}
      <TileFields {...props} />
      {menu('wrap', 'Sides that join', 'none', ['x', 'y', 'both'])}
    </>
  );
}

/** What a flag's value stands for: a name in any letter case, an index from 0, or else itself. */
function nameAmong(names: readonly string[], given: string): string {
  if (names.includes(given)) return given;
  return names.find((name) => isCalled(name, given)) ?? names[Number(given)] ?? given;
}

function WallLayers({ summary, options, onChange }: FieldsProps): JSX.Element | null {
  // LDtk keeps walls only in IntGrid layers.
  const layers = summary.layers.filter(
    ({ kind }) => summary.format !== 'ldtk' || kind === 'intgrid',
  );
  const names = layers.map(({ name }) => name);
  const chosen = [options.wallLayer ?? []].flat().flatMap((given) => layersCalled(names, given));
  const toggle = (name: string): void => {
    const next = chosen.includes(name) ? chosen.filter((old) => old !== name) : [...chosen, name];
    onChange({ wallLayer: next.length > 0 ? next : undefined });
  };
  if (layers.length === 0) return null;
  return (
    <fieldset>
      <legend>Layers of walls</legend>
      {layers.map(({ name, kind, count }) => (
        <Check isOn={chosen.includes(name)} onChange={() => toggle(name)}>
          <span>{name}</span>
          <small>
            {kind}: {spellNumber(count)}
          </small>
        </Check>
      ))}
    </fieldset>
  );
}

/** A flag may name a layer by its path, by its own name, or by a group that holds it. */
function layersCalled(paths: string[], given: string): string[] {
  if (paths.includes(given)) return [given];
  return paths.filter((path) =>
    `/${path}/`.toLowerCase().includes(`/${given.trim().toLowerCase()}/`),
  );
}
