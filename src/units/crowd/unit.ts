import type { Point } from '../../grid/map/point.js';
import type { Pathfinder } from '../../grid/pathfinder.js';
import type { NavMesh } from '../../mesh/nav-mesh.js';
import type { Unit, UnitStatus } from '../orders/unit.js';
import type { Disc, World } from './terrain.js';

/** A unit of a `Crowd`, which keeps these fields current. */
export interface CrowdUnit<P extends Point = Point> extends Unit<Pathfinder<P> | NavMesh> {
  readonly radius: number;
  /** In the map's units a second, on ground that costs 1. */
  readonly speed: number;
  /** Its middle. Each read gives a new point. */
  readonly position: P;
  readonly goal: P;
  /** How it moved at the end of the last step, in the map's units a second. */
  readonly velocity: Point;
}

/** What a unit shows of its agent. */
interface Body extends Disc {
  readonly speed: number;
  readonly velocityX: number;
  readonly velocityY: number;
}

/** Reads its position from the agent, so that a step has nothing to copy. */
export class LiveUnit implements CrowdUnit {
  readonly radius: number;
  speed: number;
  goal: Point;
  status: UnitStatus = 'arrived';
  declare private readonly body: Body;
  declare private readonly world: World;

  constructor(
    readonly id: number,
    readonly finder: Pathfinder | NavMesh,
    body: Body,
    world: World,
  ) {
    // These are hidden from whoever lists its fields. Private names would fail behind a proxy.
    Object.defineProperties(this, { body: { value: body }, world: { value: world } });
    this.radius = body.radius;
    this.speed = body.speed;
    this.goal = this.position;
  }

  get position(): Point {
    return this.world.pointOf(this.body);
  }

  get velocity(): Point {
    return { x: this.body.velocityX, y: this.body.velocityY };
  }
}
