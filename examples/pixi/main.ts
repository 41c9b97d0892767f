// A game loop in PixiJS. Run it with `npx vite examples/pixi`.
import { Application, Graphics } from 'pixi.js';
import { Crowd, Grid, Pathfinder } from 'wendway';

const CELL = 32;
const COLOURS: Record<string, string> = { '.': '#e9e4d0', '~': '#a9c7a0', '#': '#4a4e57' };
// ~ is a marsh, which is three times as slow.
const MAP = `
  .........#..............
  .........#.....~~~~.....
  .........#....~~~~~~....
  ...............~~~~.....
  ........................
  .........#..............
  .........#....####......
  .........#....#.........
  .........#....#.........
  ..............#.........
  .........#..............
  .........#..............`;

const grid = Grid.fromText(MAP, { '~': 3 });
const finder = new Pathfinder(grid);
const crowd = new Crowd(grid, { cellSize: CELL });

const app = new Application();
await app.init({ width: grid.width * CELL, height: grid.height * CELL, antialias: true });
document.body.prepend(app.canvas);

const ground = app.stage.addChild(new Graphics());
function drawGround(): void {
  ground.clear();
  for (let y = 0; y < grid.height; y++)
    for (let x = 0; x < grid.width; x++)
      ground.rect(x * CELL, y * CELL, CELL, CELL).fill(COLOURS[grid.get(x, y)]);
}
drawGround();

// A unit's id counts from 0, so it is the index of its sprite.
const sprites = Array.from({ length: 40 }, (_, id) => {
  const start = { x: 32 + 32 * (id % 5), y: 80 + 32 * Math.floor(id / 5) };
  const radius = id % 4 === 0 ? 13 : 8;
  crowd.add(finder, start, { radius, speed: 150 });
  return app.stage.addChild(new Graphics({ position: start }).circle(0, 0, radius).fill('#2563eb'));
});

ground.eventMode = 'static';
ground.on('pointerdown', ({ global: pointer, shiftKey }) => {
  if (!shiftKey) return crowd.send(crowd.units, pointer);
  const [x, y] = [Math.floor(pointer.x / CELL), Math.floor(pointer.y / CELL)];
  grid.set(x, y, grid.get(x, y) === '#' ? '.' : '#');
  drawGround();
});

const output = document.querySelector('output')!;
app.ticker.add(({ deltaMS }) => {
  for (const unit of crowd.step(deltaMS / 1000)) sprites[unit.id].position.copyFrom(unit.position);
  const arrived = crowd.units.filter(({ status }) => status === 'arrived');
  output.value = `${arrived.length} of ${sprites.length} have arrived.`;
});
