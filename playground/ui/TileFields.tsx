import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { TileCount } from 'wendway/formats';
import { type FieldsProps, isCalled, type TilePlaces } from '../model/source.js';
import { spellCount } from '../model/spelling.js';
import { COST_OF } from '../model/terrain.js';
import { choosing } from '../state/files.js';
import { service } from '../state/service.js';
import { Check } from './Check.js';
import { Select } from './Select.js';
import { TilePicture } from './TilePicture.js';

const MOST_TILES = 100;
const COSTS: [number, string][] = Object.entries(COST_OF).map(([name, cost]) => [
  cost,
  name[0].toUpperCase() + name.slice(1) + (cost === COST_OF.wall ? '' : ` ×${cost}`),
]);

/** A menu of costs for each kind of tile. */
export function TileFields(props: FieldsProps): JSX.Element | null {
  const { summary, options, onChange } = props;
  const { numbersAreCosts } = options;
  const entries = Object.entries(options.costs ?? {});
  const costOf = (tile: TileCount): number | undefined =>
    entries.find(([key]) => isKeyOf(tile, key))?.[1];
  const price = (tile: TileCount, cost: number | undefined): void => {
    const next = entries.filter(([key]) => !isKeyOf(tile, key));
    if (cost !== undefined) next.push([`${tile.tile}`, cost]);
    onChange({ costs: next.length > 0 ? Object.fromEntries(next) : undefined });
  };
  const isTable = summary.format === 'csv' || summary.format === 'json';
  const tiles = tilesToPrice(props)
    .filter(
      (tile, rank) =>
        costOf(tile) !== undefined || (numbersAreCosts ? !isPositive(tile) : rank < MOST_TILES),
    )
    .slice(0, 2 * MOST_TILES);
  const places = usePlaces(tiles, summary.level);
  return (
    <>
      {isTable && summary.tiles.some(isPositive) && (
        <Check isOn={numbersAreCosts} onChange={(isOn) => onChange({ numbersAreCosts: isOn })}>
          <span>Each number above 0 is the cost of its cell</span>
        </Check>
      )}
      {tiles.length > 0 && (
        <fieldset>
          <legend>Tiles</legend>
          {tiles.map((tile) => (
            <TileField
              tile={tile}
              places={places}
              cost={costOf(tile)}
              onChange={(cost) => price(tile, cost)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

/** Where the tiles lie, once the worker has found that. */
function usePlaces(tiles: readonly TileCount[], level?: string): TilePlaces | undefined {
  const [places, setPlaces] = useState<TilePlaces>();
  const names = tiles.map(({ tile }) => `${tile}`);
  const layer = tiles.at(0)?.layer;
  useEffect(() => {
    const reading = choosing.peek();
    if (!reading || names.length === 0) return;
    // The menus work without their pictures.
    service.locateTiles({ ...reading, map: undefined }, names, layer).then(setPlaces, () => {});
  }, [names.join(), layer, level]);
  return places;
}

interface TileFieldProps {
  tile: TileCount;
  places: TilePlaces | undefined;
  cost: number | undefined;
  onChange: (cost: number | undefined) => void;
}

function TileField({ places, cost, onChange, ...props }: TileFieldProps): JSX.Element {
  const { tile, name, count } = props.tile;
  const isOdd = cost !== undefined && !COSTS.some(([known]) => known === cost);
  return (
    <label class="field">
      <span>
        <TilePicture tile={`${tile}`} places={places} />
        <code>{tile}</code> {name} <small>{spellCount(count, 'cell')}</small>
      </span>
      <Select
        label={`Tile ${tile}`}
        value={cost}
        choices={[
          [undefined, 'As in the file'],
          ...COSTS,
          ...(isOdd ? [[cost, `×${cost}`] as const] : []),
        ]}
        onChange={onChange}
      />
    </label>
  );
}

/** Costs describe one layer of an LDtk level, so its tiles are offered once that is settled. */
function tilesToPrice({ summary, options }: FieldsProps): readonly TileCount[] {
  if (summary.format !== 'ldtk') return summary.tiles;
  const grids = summary.layers.filter(({ kind }) => kind === 'intgrid').map(({ name }) => name);
  const candidates = [options.costLayer, options.wallLayer, grids].map((names) =>
    [names ?? []].flat(),
  );
  const [described = ''] = candidates.find((names) => names.length === 1) ?? [];
  return summary.tiles.filter(({ layer = '' }) => isCalled(layer, described));
}

/** A table of costs may call a tile by its name, and a word or a colour in any letter case. */
function isKeyOf({ tile, name = '' }: TileCount, key: string): boolean {
  return (
    key === `${tile}` || (key.length > 1 && [`${tile}`, name].some((own) => isCalled(own, key)))
  );
}

function isPositive({ tile }: TileCount): boolean {
  return typeof tile === 'number' && tile > 0;
}
