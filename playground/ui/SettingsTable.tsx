import type { JSX } from 'preact';
import { type Question, settingsInUse } from '../model/scene.js';
import { applies, choicesFor, type Settings, suits } from '../model/settings.js';
import { adjust, settings, terrain, view } from '../state/scene.js';
import { Select } from './Select.js';

const LABELS: Record<keyof Settings, string> = {
  algorithm: 'Algorithm',
  heuristic: 'Heuristic',
  weight: 'Weight',
  neighbors: 'Neighbours',
  corners: 'Corners',
  stepCosts: 'Step costs',
  size: 'Unit size',
  margin: 'Margin',
  path: 'Path',
  ties: 'Ties',
  radius: 'Clearance',
};

const ALL = Object.keys(LABELS) as (keyof Settings)[];
const MOVEMENT: typeof ALL = ['neighbors', 'corners', 'stepCosts', 'size', 'margin'];
const ROWS: Record<Question['view'], typeof ALL> = {
  learn: ALL,
  compare: ALL,
  range: MOVEMENT,
  field: MOVEMENT,
  crowd: ['path', 'margin'],
  fleet: ['neighbors', 'corners', 'margin'],
};

/** The settings of each pane, side by side. */
export function SettingsTable(): JSX.Element {
  const map = terrain.value;
  const rows = ROWS[view.value].filter((name) => suits(name, map.layout));
  const panes = settingsInUse({ view: view.value, settings: settings.value });
  return (
    <section class="settings">
      <table class="sheet" aria-label="Settings">
        <PaneHeadings title="Settings" count={panes.length} />
        <tbody>
          {rows.map((name) => (
            <tr key={name} class={panes.at(-1)![name] === panes[0][name] ? undefined : 'differs'}>
              <th scope="row">{LABELS[name]}</th>
              {panes.map((own, pane) => (
                <td>
                  <Select<Settings[typeof name]>
                    label={panes.length > 1 ? `${LABELS[name]} ${'AB'[pane]}` : LABELS[name]}
                    value={own[name]}
                    choices={choicesFor(name, own, map, view.value === 'crowd')}
                    disabled={!applies(name, own, map)}
                    onChange={(value) => adjust(pane, { [name]: value })}
                  />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

/** The head of a table with a column for each pane. */
export function PaneHeadings({ title, count }: { title: string; count: number }): JSX.Element {
  return (
    <thead>
      <tr>
        <th scope="col">
          <h3>{title}</h3>
        </th>
        {count > 1 &&
          ['A', 'B'].map((letter) => (
            <th scope="col">
              <span class="letter">{letter}</span>
            </th>
          ))}
      </tr>
    </thead>
  );
}
