// Prints the manual's animated picture: npx tsx bench/crowd/picture.ts > docs/pictures/crowd.svg
import { Crowd, Pathfinder, type Point } from 'wendway';
import { TICK, walled } from './scenes.js';

const [WIDTH, HEIGHT, CELL] = [48, 20, 16];
const TICKS_A_FRAME = 8;
/** It plays this much faster than the game, and rests for some frames at each end. */
const [SPEED_UP, REST] = [1.5, 4];
const WALLS = [
  { x: 23, y: 0, width: 2, height: 7 },
  { x: 23, y: 13, width: 2, height: 7 },
  { x: 14, y: 13, width: 3, height: 3 },
  { x: 31, y: 4, width: 3, height: 3 },
];
const ARMIES = [
  { colour: '#2563eb', camp: { x: 6 * CELL, y: 13 * CELL } },
  { colour: '#ea580c', camp: { x: 42 * CELL, y: 7 * CELL } },
];

const grid = walled(WIDTH, HEIGHT, (x, y) =>
  WALLS.some(
    (wall) => x >= wall.x && x < wall.x + wall.width && y >= wall.y && y < wall.y + wall.height,
  ),
);
const finders = [1, 2].map((side) => new Pathfinder(grid, { size: { width: side, height: side } }));
const crowd = new Crowd(grid, { cellSize: CELL });
const armies = ARMIES.map(({ camp }) =>
  Array.from({ length: 50 }, (_, index) => {
    const radius = index < 2 ? 13 : index < 16 ? 7 : 5;
    return crowd.add(finders[index < 2 ? 1 : 0], camp, { radius, speed: 50, closest: true });
  }),
);
armies.forEach((army, side) => crowd.send(army, ARMIES[1 - side].camp));

const frames: Point[][] = [];
function shoot(count: number): void {
  for (let shot = 0; shot < count; shot++) frames.push(crowd.units.map(({ position }) => position));
}
for (shoot(REST); !crowd.isSettled; shoot(1)) crowd.step(TICKS_A_FRAME * TICK);
shoot(REST);

const seconds = ((frames.length * TICKS_A_FRAME * TICK) / SPEED_UP).toFixed(1);
const walls = WALLS.map(
  ({ x, y, width, height }) =>
    `M${x * CELL} ${y * CELL}h${width * CELL}v${height * CELL}h${-width * CELL}z`,
);
const discs = armies.flatMap((army, side) =>
  army.map(({ id, radius }) => {
    const { x, y } = frames[0][id];
    const moves = frames.map(
      (frame) => `${Math.round(frame[id].x - x)} ${Math.round(frame[id].y - y)}`,
    );
    return (
      `<circle cx="${x.toFixed(1)}" cy="${y.toFixed(1)}" r="${radius - 0.5}" fill="${ARMIES[side].colour}">` +
      `<animateTransform attributeName="transform" type="translate" dur="${seconds}s" ` +
      `repeatCount="indefinite" values="${moves.join(';')}"/></circle>`
    );
  }),
);
const size = `width="${WIDTH * CELL}" height="${HEIGHT * CELL}"`;
console.log(`<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${WIDTH * CELL} ${HEIGHT * CELL}">
<title>Two armies of mixed sizes pass each other in a gate</title>
<rect ${size} fill="#f8fafc"/><path d="${walls.join('')}" fill="#334155"/>
${discs.join('\n')}
</svg>`);
