import type { Layout } from '../../../grid/map/shape.js';
import type { Point } from '../../../grid/map/lattice.js';
import type { MapFile } from '../../file.js';
import { FormatError } from '../../format-error.js';
import { Lanes, type LaneShape } from '../../lanes.js';
import { checkSize } from '../limits.js';
import { isWhole, sizeAt } from '../resample.js';
import type { MapCoordinates } from '../types.js';
import type { MapFields } from './document.js';

/** A rectangle of cells, in the map's own numbering, which can be negative. */
export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** With this many parts to its side, a cell gains little from more. */
const ENOUGH_PARTS = 8;

/** Where a map's cells lie, in the pixels of its objects and on the screen. */
export class Geometry extends Lanes {
  readonly orientation: MapFields['orientation'];
  readonly layout: Layout;
  readonly laneCount: number;
  readonly cellsPerLane: number;
  /** A cell's size on the screen. */
  readonly tileSize: Point;
  /** From a cell's centre to those of the cells that share a side with it, along and across. */
  readonly steps: readonly Point[];
  /** Where a pixel to the right and a pixel down go on the screen. */
  private readonly slant: readonly [right: Point, down: Point];

  constructor(
    private readonly file: MapFile,
    private readonly map: MapFields,
    readonly area: Area,
    /** Into how many cells each tile is split, across and down. `area` counts those cells. */
    readonly parts: Point = { x: 1, y: 1 },
  ) {
    super(laneShapeOf(map, area, parts));
    this.orientation = map.orientation;
    this.tileSize = { x: map.tilewidth, y: map.tileheight };
    this.steps = stepsOf(this);
    this.slant = slantOf(map);
    ({ x: this.cellsPerLane, y: this.laneCount } = this.turn({ x: area.width, y: area.height }));
    if (!(this.slope >= 0 && this.length > 0 && this.pitch > 0)) {
      throw new FormatError(file, 'its tiles are too small for their shape');
    }
    if (!Number.isFinite(this.fromScreen({ x: 1, y: 1 }).x)) {
      throw new FormatError(file, 'its skew leaves its tiles no area');
    }
    const shape = map.orientation === 'hexagonal' ? 'hex' : 'staggered';
    const parity = this.shiftedParity === 1 ? 'odd' : 'even';
    const lanes = this.lanesAreColumns ? 'columns' : 'rows';
    this.layout = this.shiftedParity < 0 ? 'square' : `${shape}-${parity}-${lanes}`;
  }

  /** The conversion between cells and the pixels of objects. */
  get coordinates(): MapCoordinates {
    return {
      units: 'pixels',
      cellSize: this.layout === 'square' && this.length === this.breadth ? this.length : undefined,
      toWorld: (cell) => this.toWorld(cell),
      toCell: (position) => this.toCell(position),
    };
  }

  /** The same cells, numbered from the corner of another area. */
  over(area: Area): Geometry {
    return new Geometry(this.file, this.map, area, this.parts);
  }

  /**
   * The tiles split into cells that fit a whole number of times into `cellSize`, or else into
   * cells so small that it hardly matters. Only rectangles can be split.
   */
  splitFor(cellSize: number | undefined): Geometry {
    if (cellSize === undefined || this.layout !== 'square') return this;
    const partsOf = (side: number): number => {
      let parts = Math.ceil(side / cellSize);
      while (!isWhole((cellSize * parts) / side) && cellSize * parts < ENOUGH_PARTS * side) parts++;
      return parts;
    };
    const { x, y, width, height } = this.area;
    sizeAt(this.file, this.area, { x: cellSize / this.length, y: cellSize / this.breadth });
    const [across, down] = [partsOf(this.length), partsOf(this.breadth)];
    const area = { x: x * across, y: y * down, width: width * across, height: height * down };
    checkSize(this.file, area.width, area.height, 'at a cellSize that does not divide its tiles');
    return new Geometry(this.file, this.map, area, { x: across, y: down });
  }

  /** The cell in the top left corner of a tile, which is given in the map's own numbering. */
  cellOfTile(x: number, y: number): Point {
    return { x: x * this.parts.x - this.area.x, y: y * this.parts.y - this.area.y };
  }

  /** The centre of the tile that has this cell in its top left corner. */
  centreOfTile({ x, y }: Point): Point {
    return this.toWorld({ x: x + (this.parts.x - 1) / 2, y: y + (this.parts.y - 1) / 2 });
  }

  /** A distance in the map's pixels, as the screen shows it. */
  toScreen({ x, y }: Point): Point {
    const [right, down] = this.slant;
    return { x: x * right.x + y * down.x, y: x * right.y + y * down.y };
  }

  /** The inverse of {@link toScreen}. */
  fromScreen({ x, y }: Point): Point {
    const [right, down] = this.slant;
    const area = right.x * down.y - down.x * right.y;
    return { x: (x * down.y - y * down.x) / area, y: (y * right.x - x * right.y) / area };
  }

  /** From a tile's centre to where the bottom left corner of its image is drawn, on the screen. */
  tileAnchor(): Point {
    const { x, y } =
      this.orientation === 'isometric'
        ? this.tileSize
        : this.turn({ x: this.length * this.parts.x, y: this.breadth * this.parts.y });
    const corner = { x: -x / 2, y: y / 2 };
    return this.orientation === 'oblique' ? this.toScreen(corner) : corner;
  }
}

function laneShapeOf(map: MapFields, area: Area, parts: Point): LaneShape {
  const { orientation, tilewidth, tileheight } = map;
  if (orientation !== 'staggered' && orientation !== 'hexagonal') {
    // Objects on an isometric map are placed as if its cells were squares of the tile's height.
    const length = orientation === 'isometric' ? tileheight : tilewidth;
    return {
      lanesAreColumns: false,
      shiftedParity: -1,
      length: length / parts.x,
      side: tileheight / parts.y,
      tip: 0,
      first: area,
    };
  }
  const lanesAreColumns = map.staggeraxis === 'x';
  const [along, across] = lanesAreColumns ? [tileheight, tilewidth] : [tilewidth, tileheight];
  const first = lanesAreColumns ? { x: area.y, y: area.x } : area;
  const side = orientation === 'hexagonal' ? map.hexsidelength : 0;
  return {
    lanesAreColumns,
    // The grid counts lanes from 0, so an odd first lane swaps odd and even.
    shiftedParity: (Number(map.staggerindex === 'odd') + first.y) & 1,
    // Tiled lays out staggered cells in whole pixels.
    length: 2 * Math.floor(along / 2),
    side,
    tip: Math.floor((across - side) / 2),
    first,
  };
}

function stepsOf({ length, breadth, pitch, slope }: Lanes): Point[] {
  const hasFlatSides = 2 * pitch > breadth;
  const across = slope > 0 ? [-length / 2, length / 2] : [0];
  return [-1, 1].flatMap((sign) => [
    ...across.map((x) => ({ x, y: sign * pitch })),
    ...(hasFlatSides ? [{ x: sign * length, y: 0 }] : []),
  ]);
}

function slantOf({ orientation, tilewidth, tileheight, skewx, skewy }: MapFields): [Point, Point] {
  if (orientation === 'isometric') {
    const x = tilewidth / tileheight / 2;
    return [
      { x, y: 0.5 },
      { x: -x, y: 0.5 },
    ];
  }
  const isSkewed = orientation === 'oblique';
  return [
    { x: 1, y: isSkewed ? skewy / tilewidth : 0 },
    { x: isSkewed ? skewx / tileheight : 0, y: 1 },
  ];
}
