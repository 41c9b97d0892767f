import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMap } from 'wendway/formats';
import { wendwayJson } from '../../cli/helpers.js';

// The decoder is mended as it is bundled: see scripts/mend-jpeg.js.
test('reads a progressive JPEG whose last restart interval is short', async () => {
  const name = 'test/formats/maps/progressive-restarts.jpg';
  const { grid } = await readMap({ name, bytes: readFileSync(name) });
  expect([grid.width, grid.height]).toEqual([105, 55]);
  expect(wendwayJson(`info ${name}`)).toMatchObject({ width: 105, height: 55, walls: 1375 });
});
