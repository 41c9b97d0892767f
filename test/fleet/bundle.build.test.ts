import { resolve } from 'node:path';
import { build } from 'rolldown';
import { expect, test } from 'vitest';
import { scratch } from '../cli/helpers.js';

const file = scratch();

async function bundleOf(names: string) {
  const input = file(
    'entry.js',
    `export { ${names} } from ${JSON.stringify(resolve('dist/index.js'))};`,
  );
  return (await build({ input, write: false })).output[0].code;
}

test('a bundle holds only those parts of the fleet that it uses', async () => {
  const [neither, live, plan] = [
    await bundleOf('Grid, Pathfinder'),
    await bundleOf('Fleet'),
    await bundleOf('planFleet'),
  ];
  expect(neither).not.toMatch(/MoveList|Choices|improveFor/);
  expect(live).toMatch(/MoveList/);
  expect(live).not.toMatch(/Lacam|improveFor/);
  expect(plan).toMatch(/Lacam/);
  expect(plan).not.toMatch(/Sectors/);
});
