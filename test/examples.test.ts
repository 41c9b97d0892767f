import { expect, onTestFinished, test, vi } from 'vitest';

async function play(name: string) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  onTestFinished(() => log.mockRestore());
  await import(`../examples/${name}.ts`);
  return log.mock.calls.join('\n');
}

test('tower defence refuses the tower that would close the maze', async () => {
  const output = await play('tower-defence');
  expect(output.match(/^No tower.*/gm)).toEqual(['No tower at (3,4): it would block the way.']);
  expect(output.match(/\d+(?= steps)/g)).toEqual(['16', '18', '20', '22', '22', '24']);
  expect(output).toContain('The towers stopped 5 of 8 creeps.');
});

test('in real-time strategy, both armies arrive, and a player who rejoins stays in step', async () => {
  const output = await play('real-time-strategy');
  expect(output).toContain('all is still, and 1000 have arrived.');
  expect(output).toContain('The two games agree to the bit.');
});

test('the colony builds every pillar, in the rooms of both factions, across a saved game', async () => {
  const output = await play('colony');
  expect(output).toMatch(/^100 pawns built 120 pillars in \d\d\d ticks/);
  expect(output).toContain('..#.#..R..............B..#.#..');
  expect(output.match(/^\.(\.#){14}\.$/gm)).toHaveLength(2);
});

test('in the hex game, the frozen lake saves two turns', async () => {
  const output = await play('hex-game');
  expect(output.match(/(?<=in turn )\d+/g)).toEqual(['5', '3']);
});

test('the door keeps the rats out while it is shut, and the ogre for good', async () => {
  expect((await play('monsters')).split('\n').slice(1)).toEqual([
    'The door is shut: 0 rats are on the player, and the ogre is blocked.',
    'The door gives way: 6 rats are on the player, and the ogre is blocked.',
  ]);
});

test('the robots of the warehouse keep delivering, though they pause and are delayed', async () => {
  const [, deliveries] = /^100 robots made (\d+) deliveries in 500 ticks/.exec(
    await play('warehouse'),
  )!;
  expect(Number(deliveries)).toBeGreaterThan(380);
});
