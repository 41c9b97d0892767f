import type { MapFile } from '../formats/file.js';
import { blaming, FormatError } from '../formats/format-error.js';
import type { LoadedMap } from '../formats/maps/types.js';
import { ShapedGrid } from '../grid/shaped-grid.js';
import { LAYOUTS } from '../grid/map/shape.js';
import type { Layout } from '../index.js';
import { choice } from './values.js';

/** The flag for files that cannot say how their cells are laid out. */
export const LAYOUT_FLAG = choice(
  '--layout <name>',
  'of the cells; the lines named are shifted',
  LAYOUTS,
).helpGroup('Reading the map:');

/** The map with its cells laid out as `--layout` says. */
export function withLayout(
  file: MapFile,
  map: LoadedMap,
  layout: Layout = map.grid.layout,
): LoadedMap {
  if (layout === map.grid.layout) return map;
  if (map.units !== 'cells') {
    throw new FormatError(file, `its layout is ${map.grid.layout}, which --layout cannot change`);
  }
  return {
    ...map,
    grid: blaming(file, () => new ShapedGrid(map.grid, { layout, wrap: map.grid.wrap })),
  };
}
