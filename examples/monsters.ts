// A top-down game whose walls are polygons in a Tiled file. Rats and an ogre chase the player, who
// runs into a vault whose door is too narrow for the ogre, and shuts it.
import { readFile } from 'node:fs/promises';
import { Crowd, type Point } from 'wendway';
import { readPolygons } from 'wendway/formats';
import { NavMesh } from 'wendway/mesh';

const bytes = await readFile(new URL('maps/dungeon.tmx', import.meta.url));
const map = await readPolygons({ name: 'dungeon.tmx', bytes }, { wallLayer: 'Walls' });
const place = (name: string): Point => map.points.get(name)!;

// One mesh serves every unit up to its radius.
const small = new NavMesh(map, { radius: 10 });
const large = new NavMesh(map, { radius: 26 });
const crowd = new Crowd(map);
const player = crowd.add(small, place('Player'), { radius: 10, speed: 120 });
const ogre = crowd.add(large, place('Cave'), { radius: 26, speed: 70 });
const rats = Array.from({ length: 6 }, (_, index) => {
  const { x, y } = place('Lair');
  return crowd.add(small, { x: x + 24 * index, y }, { radius: 8, speed: 100 });
});

function play(seconds: number, event: string): void {
  for (let frame = 0; frame < 60 * seconds; frame++) crowd.step(1 / 60);
  const near = rats.filter((rat) => small.findPath(rat.position, player.position).cost < 80);
  console.log(`${event}: ${near.length} rats are on the player, and the ogre is ${ogre.status}.`);
}

crowd.send([ogre, ...rats], player);
crowd.send(player, place('Vault'));
play(4, 'The player runs');

const { x, y } = place('Door');
const door = map.add([
  { x: x - 5, y: y - 30 },
  { x: x + 5, y: y - 30 },
  { x: x + 5, y: y + 30 },
  { x: x - 5, y: y + 30 },
]);
play(10, 'The door is shut');

map.remove(door);
play(10, 'The door gives way');
