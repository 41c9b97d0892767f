import type { Grid } from 'wendway';
import { NavMesh, type Polygon, PolygonMap } from 'wendway/mesh';
import type { Terrain } from '../model/terrain.js';
import { memo } from './memo.js';

/** A map's shapes and the walls of its grid as polygons, with a mesh for each radius. */
export class Meshes {
  readonly map: PolygonMap;
  readonly meshFor = memo((radius) => new NavMesh(this.map, { radius }));
  /** The obstacles that stand for cells. */
  #walls: Polygon[];

  /** The grid must not have the walls that stand for the shapes. */
  constructor(
    private readonly grid: Grid,
    { shapes, isWidened }: Terrain,
  ) {
    if (isWidened) {
      throw new Error("An exact path has a radius of its own. Set the robot's radius to 0.");
    }
    this.map = PolygonMap.fromGrid(grid);
    this.#walls = this.map.obstacles;
    for (const obstacle of shapes?.obstacles ?? []) this.map.add(obstacle);
  }

  /** Takes up the edits of the grid. Only the walls that differ are replaced, so meshes mend little. */
  catchUp(): void {
    const old = new Map(this.#walls.map((wall) => [JSON.stringify(wall), wall]));
    this.#walls = PolygonMap.fromGrid(this.grid).obstacles.map((wall) => {
      const key = JSON.stringify(wall);
      const kept = old.get(key);
      old.delete(key);
      return kept ?? this.map.add(wall);
    });
    for (const wall of old.values()) this.map.remove(wall);
  }
}
