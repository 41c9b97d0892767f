import { computed, type ReadonlySignal } from '@preact/signals';
import { drawAxes } from '../draw/axes.js';
import { CellImage } from '../draw/cell-image.js';
import { drawCells } from '../draw/cells.js';
import { drawFlow, drawRange } from '../draw/fields.js';
import { drawCrowd, drawCursor, drawEnd } from '../draw/figures.js';
import { drawBox, drawFleet } from '../draw/fleet.js';
import { GroundImage } from '../draw/ground.js';
import { drawPassages } from '../draw/passages.js';
import type { Pen } from '../draw/pen.js';
import { drawSearch } from '../draw/search.js';
import { hasWash, paintWash } from '../draw/wash.js';
import { endsInUse, placeOf, unitSizeOf } from '../model/scene.js';
import { answers, fleet } from './answers.js';
import { walkers } from './crowd.js';
import { cursor } from './cursor.js';
import { selected, selecting, stride } from './fleet.js';
import { onPaint, paintCount, scene, terrain } from './scene.js';
import { palette } from './theme.js';
import { lengthOf, step } from './timeline.js';

/** What one canvas shows: a way to draw it, which is replaced whenever it would look different. */
export type Picture = ReadonlySignal<(pen: Pen) => void>;

const groundImage = computed(() => new GroundImage(terrain.value, palette.value));
onPaint((paint) => groundImage.value.update(paint.keys()));

/** The layers of a pane from the bottom up, which part what changes often from what does not. */
export function picturesOf(pane: number): Picture[] {
  const answer = computed(() => answers.value?.[pane]);
  const ownStep = computed(() => Math.min(step.value, lengthOf(answer.value)));
  const unitSize = computed(() => unitSizeOf(scene.value, pane));

  const washImage = computed(() => new CellImage(terrain.value));
  const wash = computed(() => {
    if (!hasWash(answer.value)) return undefined;
    paintWash(washImage.value, answer.value, ownStep.value, unitSize.value, palette.value);
    // The image is used again, so a new object tells that it has changed.
    return { image: washImage.value };
  });

  const cells = computed(() => {
    // Painting changes the ground's image in place.
    void paintCount.value;
    const [ground, tint] = [groundImage.value, wash.value?.image];
    return (pen: Pen): void => drawCells(pen, ground, tint);
  });

  const findings = computed(() => {
    const [found, steps, size] = [answer.value, ownStep.value, unitSize.value];
    return (pen: Pen): void => {
      drawPassages(pen);
      if (found?.kind === 'path') drawSearch(pen, found, steps, size);
      if (found?.kind === 'range') drawRange(pen, found, size);
      if (found?.kind === 'flow') drawFlow(pen, found, size);
      drawAxes(pen);
    };
  });

  const figures = computed(() => {
    const shown = scene.value;
    const [crowd, pointedAt, size] = [walkers.value, cursor.value, unitSize.value];
    return (pen: Pen): void => {
      drawCrowd(pen, crowd, size);
      if (pointedAt) drawCursor(pen, pointedAt);
      for (const end of endsInUse(shown)) drawEnd(pen, end, placeOf(shown, end, pane), size);
    };
  });

  const units = computed(() => {
    const [live, chosen, share, box] = [fleet.value, selected.value, stride.value, selecting.value];
    return (pen: Pen): void => {
      if (live) drawFleet(pen, live.units, chosen, share);
      if (box) drawBox(pen, box);
    };
  });

  return [cells, findings, units, figures];
}
