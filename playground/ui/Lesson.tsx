import type { JSX } from 'preact';
import type { Point } from 'wendway';
import { describeStep } from 'wendway/render';
import type { Answer, PathAnswer } from '../model/answers.js';
import { applies, isTextbook } from '../model/settings.js';
import { spellCount, spellNumber } from '../model/spelling.js';
import { isSame } from '../model/terrain.js';
import { Trace } from '../model/trace.js';
import { answers } from '../state/answers.js';
import { settings, terrain } from '../state/scene.js';
import { isPlaying, step } from '../state/timeline.js';
import { OpenList } from './OpenList.js';

/** What the latest step did, and which cells wait their turn. */
export function Lesson(): JSX.Element {
  const [own] = settings.value;
  const answer = answers.value?.[0];
  const trace = answer?.kind === 'path' && answer.trace ? new Trace(answer.trace) : undefined;
  return (
    <section class="lesson">
      <h3>This step</h3>
      <p class="sentence" aria-live={isPlaying.value ? 'off' : 'polite'}>
        {sentenceFor(answer, step.value)}
      </p>
      {answer?.kind === 'path' && <EstimateNote answer={answer} />}
      {isTextbook(own) && own.path !== 'exact' && <OpenList trace={trace} step={step.value} />}
    </section>
  );
}

/** Says why H is not the plain distance, where it is not. */
function EstimateNote({ answer: { cheapestGround } }: { answer: PathAnswer }): JSX.Element | null {
  const [own] = settings.value;
  if (!applies('heuristic', own, terrain.value)) return null;
  if (terrain.value.links.length > 0 && own.heuristic === 'derived' && cheapestGround === 1) {
    return <p class="aside">H allows for links, so it may be less than the distance.</p>;
  }
  if (cheapestGround === 1 || cheapestGround === Infinity) return null;
  const factor = `×${spellNumber(cheapestGround)}`;
  return (
    <p class="aside">
      Every H is {factor}, as the cheapest ground on the map costs {factor}. H must allow that the
      whole way is over it, or it could overestimate.
    </p>
  );
}

function isSameRoute(one: Point[], other: Point[]): boolean {
  return one.length === other.length && one.every((point, index) => isSame(point, other[index]));
}

function sentenceFor(answer: Answer | undefined, steps: number): string {
  if (answer?.kind !== 'path') return '';
  const { trace, touched, mesh } = answer;
  if (mesh) {
    const triangles = spellCount(mesh.triangles.length / 6, 'triangle');
    return `The middle of the unit may be anywhere in the ${triangles}. The path bends only round corners, and its cost is its length, whatever the ground. Choose another Path to see F, G and H.`;
  }
  if (touched) {
    return `This search touches only the ${spellCount(touched.length, 'dotted cell')}. Choose A* to see F, G and H.`;
  }
  if (!trace) return 'Recording the steps…';
  if (trace.length === 0) return 'There is nothing to search.';
  if (steps === 0) return 'The open list holds only the start. Step forward to take it.';
  const search = new Trace(trace);
  const isLast = steps === trace.length;
  const arrived = isLast && trace.isWhole && answer.result.status === 'found';
  const isByParents = arrived && isSameRoute(search.trailAt(steps), answer.route);
  const replaced = search.replacedAt(steps);
  const sentence = describeStep(search.stepAt(steps), {
    algorithm: trace.algorithm,
    arrived: arrived && isByParents,
    replaced,
  });
  if (arrived && !isByParents) {
    return `${sentence} This is the goal. The path on show was reshaped afterwards, so it is not the one that the parents lead back along.`;
  }
  if (!isLast || arrived) return sentence;
  const ending = trace.isWhole
    ? 'The open list is empty, so there is no path.'
    : 'The search goes on, but no more steps are kept.';
  return `${sentence} ${ending}`;
}
