import type { JSX } from 'preact';
import { spellPoint } from 'wendway/render';
import { spellNumber, spellScores } from '../model/spelling.js';
import type { Trace } from '../model/trace.js';
import { hovered } from '../state/cursor.js';

const MOST_ROWS = 30;

/** The open cells after a step, with the next to be taken first. */
export function OpenList({ trace, step }: { trace?: Trace; step: number }): JSX.Element {
  const { size, first } = trace?.openListAt(step, MOST_ROWS) ?? { size: 0, first: [] };
  return (
    <>
      <h3>
        Open list <small>{spellNumber(size)} waiting</small>
      </h3>
      <div class="open-list" tabIndex={0} onPointerLeave={() => (hovered.value = undefined)}>
        <table aria-label="Open list">
          <thead>
            <tr>
              <th>Cell</th>
              <th title="G + H">F</th>
              <th title="The cost from the start">G</th>
              <th title="The estimate of the cost to come">H</th>
              <th>Parent</th>
            </tr>
          </thead>
          <tbody>
            {first.map((cell) => (
              <tr onPointerEnter={() => (hovered.value = cell)}>
                <td>{spellPoint(cell)}</td>
                {spellScores(cell).map((score) => (
                  <td>{score}</td>
                ))}
                <td>{cell.parent ? spellPoint(cell.parent) : '–'}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {size > first.length && <p>and {spellNumber(size - first.length)} more</p>}
      </div>
    </>
  );
}
