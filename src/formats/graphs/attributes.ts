import type { MapFile } from '../file.js';
import { FormatError } from '../format-error.js';
import type { EdgeTable } from './columns.js';
import type { EdgeRow } from './types.js';
import { startsAsNumber } from './weights.js';

/** A row has a cell for every attribute, so a few odd names must not swell each. */
const MOST_ATTRIBUTES = 256;

/** The named values of nodes or of edges, as NetworkX and GraphML have them, kept by column. */
export class Attributes {
  /** Where each item stands in the file. */
  readonly lines: number[] = [];
  /** What an item has that lacks an attribute. */
  readonly defaults = new Map<string, string>();
  private readonly columns = new Map<string, (string | undefined)[]>();

  /** `names` are the first columns. */
  constructor(
    private readonly file: MapFile,
    ...names: string[]
  ) {
    for (const name of names) this.columnOf(name);
  }

  /** Adds an item, and gives its number. */
  add(line: number): number {
    return this.lines.push(line) - 1;
  }

  set(item: number, name: string, value: string): void {
    this.columnOf(name)[item] = value;
  }

  has(name: string): boolean {
    return this.columns.has(name);
  }

  /** Reads the first attribute that has one of these names, in any case. */
  reader(...names: string[]): (item: number) => string | undefined {
    const all = [...this.columns.keys(), ...this.defaults.keys()];
    const matches = all.filter((name) => names.includes(name.toLowerCase()));
    return (item) =>
      matches
        .map((name) => this.columns.get(name)?.[item] ?? this.defaults.get(name))
        .find(Boolean);
  }

  /** The items as a table of edges, whose ends are the first two columns. */
  asEdges(): EdgeTable {
    for (const name of this.defaults.keys()) this.columnOf(name);
    const headings = [...this.columns.keys()];
    const columns = [...this.columns.values()];
    // To NetworkX and to Gephi, an edge without a weight weighs 1.
    const blanks = headings.map(
      (name) => this.defaults.get(name) ?? (/^weight$/i.test(name) ? '1' : ''),
    );
    // One row with a number in each column that has any says all that choosing among them needs.
    const sample = columns.map(
      (cells, at) => cells.find((cell) => cell && startsAsNumber(cell)) ?? blanks[at],
    );
    const { lines } = this;
    function* all(): Iterable<EdgeRow> {
      for (const [item, line] of lines.entries()) {
        yield { line, cells: columns.map((cells, at) => cells[item] ?? blanks[at]) };
      }
    }
    return {
      header: { cells: headings },
      rows: [{ cells: sample }],
      all: all(),
      startsWithEnds: true,
    };
  }

  private columnOf(name: string): (string | undefined)[] {
    let column = this.columns.get(name);
    if (column) return column;
    if (this.columns.size >= MOST_ATTRIBUTES + 2) {
      throw new FormatError(
        this.file,
        `it has more attributes than the limit of ${MOST_ATTRIBUTES}`,
      );
    }
    this.columns.set(name, (column = []));
    return column;
  }
}
