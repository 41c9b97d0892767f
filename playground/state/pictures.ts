import { computed, type ReadonlySignal } from '@preact/signals';
import { drawAxes } from '../draw/axes.js';
import { CellImage } from '../draw/cell-image.js';
import { drawCells } from '../draw/cells.js';
import { drawFlow, drawRange } from '../draw/fields.js';
import { drawCursor, drawEnd } from '../draw/figures.js';
import { drawBox, drawUnits } from '../draw/units.js';
import { GroundImage } from '../draw/ground.js';
import { drawShapes } from '../draw/mesh.js';
import { drawPassages } from '../draw/passages.js';
import type { Pen } from '../draw/pen.js';
import { drawSearch } from '../draw/search.js';
import { hasWash, paintWash } from '../draw/wash.js';
import { endsInUse, placeOf, settingsInUse, unitSizeOf } from '../model/scene.js';
import { answers, live } from './answers.js';
import { cursor } from './cursor.js';
import { onPaint, paintCount, scene, terrain, view } from './scene.js';
import { palette } from './theme.js';
import { stride } from './ticking.js';
import { lengthOf, step } from './timeline.js';
import { selected, selecting } from './units.js';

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

  // Units have a layer of their own, so that their ticks do not draw this one again.
  const finding = computed(() => (answer.value?.kind === 'units' ? undefined : answer.value));
  const isExact = computed(() => settingsInUse(scene.value)[pane]?.path === 'exact');
  const findings = computed(() => {
    const [found, steps, size] = [finding.value, ownStep.value, unitSize.value];
    const hasShapes = isExact.value;
    return (pen: Pen): void => {
      if (hasShapes) drawShapes(pen);
      drawPassages(pen);
      if (found?.kind === 'path') drawSearch(pen, found, steps, size);
      if (found?.kind === 'range') drawRange(pen, found, size);
      if (found?.kind === 'flow') drawFlow(pen, found, size);
      drawAxes(pen);
    };
  });

  const figures = computed(() => {
    const shown = scene.value;
    const [pointedAt, size] = [cursor.value, unitSize.value];
    return (pen: Pen): void => {
      if (pointedAt) drawCursor(pen, pointedAt);
      for (const end of endsInUse(shown)) drawEnd(pen, end, placeOf(shown, end, pane), size);
    };
  });

  const units = computed(() => {
    const [found, share, box] = [live.value, stride.value, selecting.value];
    const [chosen, areRound] = [selected.value, view.value === 'crowd'];
    return (pen: Pen): void => {
      if (found) drawUnits(pen, found, new Set(chosen), share, areRound);
      if (box) drawBox(pen, box);
    };
  });

  return [cells, findings, units, figures];
}
