/**
 * The latest entries of a history. It holds no reference to its readers: each remembers a
 * `version`, asks what has happened since, and is collected when dropped.
 */
export class EditLog<Entry> {
  /** How many entries there have been. */
  version = 0;
  private entries: Entry[] = [];

  /** It keeps at least the last `kept` entries. */
  constructor(private readonly kept: number) {}

  add(entry: Entry): void {
    if (this.entries.push(entry) > 2 * this.kept) this.entries = this.entries.slice(this.kept);
    this.version++;
  }

  /** Forgets every entry, so that each reader must start over. */
  reset(): void {
    this.entries = [];
    this.version++;
  }

  /** The entries since `version`, or `undefined` if some are forgotten. */
  since(version: number): Entry[] | undefined {
    const first = this.entries.length - (this.version - version);
    return first >= 0 ? this.entries.slice(first) : undefined;
  }
}
