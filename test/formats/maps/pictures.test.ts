import jpeg from 'jpeg-js';
import { expect, test } from 'vitest';
import { inspectMap, readMap } from 'wendway/formats';
import { bmp, drawn, fileOf, rosYaml } from './helpers.js';

const MAZE = [
  [0, 255, 255, 255],
  [0, 0, 255, 0],
];

function jpegOf(rows: number[][], orientation?: number): Buffer {
  const data = Buffer.from(rows.flat().flatMap((grey) => [grey, grey, grey, 255]));
  const entry = `0112 0003 00000001 000${orientation} 0000`;
  const tiff = `4d4d002a 00000008 0001 ${entry} 00000000`;
  const exifBuffer = orientation && Buffer.from(`457869660000${tiff}`.replaceAll(' ', ''), 'hex');
  return jpeg.encode({ width: rows[0].length, height: rows.length, data, exifBuffer } as any, 95)
    .data;
}

test.each([
  { depth: 8 },
  { depth: 16 },
  { depth: 24 },
  { depth: 24, topDown: true },
  { depth: 32 },
  { depth: 32, spare: 2 },
])('reads a BMP with %j', async (settings) => {
  expect(await drawn(fileOf('a.bmp', bmp(MAZE, settings)))).toBe('#.../##.#');
});

test('reads runs as ImageMagick writes them: padded, and with an end to the last row', async () => {
  const header = bmp(
    [
      [0, 0, 0],
      [0, 0, 0],
    ],
    { depth: 8 },
  ).subarray(0, -8);
  header.writeUInt32LE(1, 30);
  const runs = Buffer.from(
    '02ff 0100 01ff 0000 0200 01ff 01ff 0000 0001'.replaceAll(' ', ''),
    'hex',
  );
  expect(await drawn(fileOf('a.bmp', Buffer.concat([header, runs])))).toBe('..#/##.');
});

test('tells a picture by its content, whatever its name', async () => {
  expect((await readMap(fileOf('a.png', jpegOf(MAZE)))).format).toBe('jpeg');
  expect((await readMap(fileOf('-', bmp(MAZE)))).format).toBe('bmp');
});

test.each([
  [undefined, '#.../##.#'],
  [1, '#.../##.#'],
  [2, '...#/#.##'],
  [3, '#.##/...#'],
  [4, '##.#/#...'],
  [5, '##/.#/../.#'],
  [6, '##/#./../#.'],
  [7, '#./../#./##'],
  [8, '.#/../.#/##'],
])('shows a JPEG of orientation %s as a viewer does', async (orientation, expected) => {
  expect(await drawn(fileOf('a.jpg', jpegOf(MAZE, orientation)))).toBe(expected);
});

test('reads a JPEG for a ROS map as it is stored, like the map server', async () => {
  const file = fileOf('a.yaml', rosYaml({ image: 'a.jpg' }), { 'a.jpg': jpegOf(MAZE, 6) });
  expect(await drawn(file)).toBe('#.../##.#');
});

test('refuses a picture that is cut off, or that promises more than it can hold', async () => {
  const huge = { bmp: bmp(MAZE), jpeg: jpegOf(MAZE) };
  huge.bmp.fill(Buffer.from([0, 0x20, 0, 0]), 18, 26);
  const frame = huge.jpeg.indexOf('ffc0', 0, 'hex');
  huge.jpeg.fill(Buffer.from([0x1f, 0]), frame + 5, frame + 9);
  for (const [bytes, message] of [
    [bmp(MAZE).subarray(0, -1), /cut off/],
    [huge.bmp, /cut off/],
    [jpegOf(MAZE).subarray(0, -12), /damaged JPEG, or a rare kind/],
    [huge.jpeg, /damaged JPEG, or a rare kind.*limit/],
  ] as const) {
    await expect(inspectMap(fileOf('a', bytes))).rejects.toThrow(message);
  }
});
