import type { JSX } from 'preact';
import { spellPoint } from 'wendway/render';
import type { Palette } from '../draw/palette.js';
import type { Answer } from '../model/answers.js';
import { choicesOf } from '../model/choices.js';
import { isHeldUp, STATUSES } from '../model/units.js';
import { spellNumber, spellScores } from '../model/spelling.js';
import { COST_OF, indexOf } from '../model/terrain.js';
import { Trace } from '../model/trace.js';
import { answers } from '../state/answers.js';
import { cursor } from '../state/cursor.js';
import { paintCount, terrain } from '../state/scene.js';
import { palette } from '../state/theme.js';
import { step } from '../state/timeline.js';

/** What the colours mean, and what is known of the cell at the cursor. */
export function Legend(): JSX.Element {
  const keys = new Map(answers.value?.flatMap((answer) => keysOf(answer, palette.value)));
  return (
    <div class="legend">
      <ul aria-label="Legend">
        {[...keys].map(([name, { shape, color }]) => (
          <li>
            <i class={shape} style={{ background: color }} />
            {name}
          </li>
        ))}
      </ul>
      <CellReadout />
    </div>
  );
}

type Key = [name: string, { shape: 'rimmed' | 'ramp' | 'dot' | 'block' | 'line'; color: string }];

function keysOf(answer: Answer, colors: Palette): Key[] {
  const ramp = (name: string, shades: readonly string[] = colors.reached): Key => [
    name,
    { shape: 'ramp', color: `linear-gradient(to right, ${shades.join()})` },
  ];
  const path: Key = ['Path', { shape: 'line', color: colors.path }];
  if (answer.kind === 'refusal') return [];
  if (answer.kind === 'units') {
    return choicesOf(STATUSES).map(([status, name]) => {
      if (status === 'moving') return ramp(name, colors.groups);
      return [name, { shape: isHeldUp(status) ? 'block' : 'dot', color: colors.units[status] }];
    });
  }
  if (answer.kind === 'range') return [path, ramp('In range, near to far')];
  if (answer.kind === 'flow') return [ramp('Near to far')];
  if (answer.mesh) return [path, ['Triangles', { shape: 'line', color: colors.mesh }]];
  if (answer.touched) return [path, ['Touched', { shape: 'dot', color: colors.touched }]];
  return [path, ['Open', { shape: 'rimmed', color: colors.open }], ramp('Closed, low to high G')];
}

function CellReadout(): JSX.Element {
  // Painting changes the costs in place.
  void paintCount.value;
  const cell = cursor.value;
  if (!cell) return <output aria-label="Cell" />;
  const cost = terrain.value.costs[indexOf(terrain.value, cell)];
  const facts = [spellPoint(cell), cost === COST_OF.wall ? 'wall' : `cost ×${spellNumber(cost)}`];
  const [answer, other] = answers.value ?? [];
  const trace = !other && answer?.kind === 'path' ? answer.trace : undefined;
  const known = trace && new Trace(trace).cellAt(cell, step.value);
  if (known) {
    const [f, g, h] = spellScores(known);
    facts.push(known.isOpen ? 'open' : 'closed', `F ${f} = G ${g} + H ${h}`);
  }
  if (answer?.kind === 'range') {
    const toReach = answer.costs[indexOf(terrain.value, cell)];
    facts.push(toReach === Infinity ? 'out of range' : `${spellNumber(toReach)} to reach`);
  }
  return <output aria-label="Cell">{facts.join(' · ')}</output>;
}
