import type { JSX } from 'preact';
import type { Point } from 'wendway';
import type { Answer, PathAnswer } from '../model/answers.js';
import { countOf } from '../model/units.js';
import type { Question } from '../model/scene.js';
import { spellMetres, spellNumber, spellTime } from '../model/spelling.js';
import { optimalityOf } from '../model/verdicts.js';
import { answers } from '../state/answers.js';
import { geometry, terrain, view } from '../state/scene.js';
import { PaneHeadings } from './SettingsTable.js';

const PATH_ROWS = ['Cost', 'Expanded', 'Optimal', 'Time'];
const FIELD_ROWS = ['Cells', 'Time'];
const UNIT_ROWS = ['Arrived', 'Moving', 'Blocked', 'Ticks'];
const ROWS: Record<Question['view'], string[]> = {
  learn: PATH_ROWS,
  compare: PATH_ROWS,
  range: FIELD_ROWS,
  field: FIELD_ROWS,
  crowd: UNIT_ROWS,
  fleet: UNIT_ROWS,
};

/** The figures of each answer, side by side. The table keeps its shape while they are awaited. */
export function Results(): JSX.Element {
  const found = answers.value;
  const panes = view.value === 'compare' ? [0, 1] : [0];
  const columns = panes.map((pane) => found && figuresOf(found[pane]));
  const rows = ROWS[view.value];
  const names = rows === PATH_ROWS && terrain.value.cellMetres ? ['Length', ...rows] : rows;
  return (
    <section class="results">
      <table class="sheet" aria-label="Results">
        <PaneHeadings title="Result" count={panes.length} />
        <tbody>
          {names.map((name) => (
            <tr>
              <th scope="row">{name}</th>
              {columns.map((figures) => (
                <td>{figures ? (figures[name] ?? '–') : '…'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {found?.map((answer) => answer.kind === 'refusal' && <p class="problem">{answer.message}</p>)}
    </section>
  );
}

function figuresOf(answer: Answer): Record<string, string | undefined> {
  if (answer.kind === 'refusal') return {};
  if (answer.kind === 'units') {
    const { units } = answer;
    const arrived = units.filter(({ hasArrived }) => hasArrived).length;
    const sent = arrived + units.filter(({ goal }) => goal).length;
    return {
      Arrived: `${spellNumber(arrived)} of ${spellNumber(sent)}`,
      Moving: spellNumber(countOf(units, 'moving', 'yielding')),
      Blocked: spellNumber(countOf(units, 'blocked')),
      Ticks: spellNumber(answer.tickCount),
    };
  }
  const Time = spellTime(answer.milliseconds);
  if (answer.kind !== 'path') return { Cells: spellNumber(answer.cellCount), Time };
  const { status, cost, expanded } = answer.result;
  return {
    Length: metresOf(answer),
    Cost: status === 'found' ? spellNumber(cost) : 'No path',
    Expanded: spellNumber(expanded),
    Optimal: optimalityOf(answer),
    Time,
  };
}

function metresOf({ route: path }: PathAnswer): string | undefined {
  const { cellMetres } = terrain.value;
  if (!cellMetres || path.length === 0) return undefined;
  const legTo = (to: Point, index: number): number => {
    const { x, y } = geometry.value.headingOf(path[index], to);
    return Math.hypot(x, y);
  };
  return spellMetres(
    path.slice(1).reduce((sum, to, index) => sum + legTo(to, index), 0),
    cellMetres,
  );
}
