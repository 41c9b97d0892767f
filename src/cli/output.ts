import { once } from 'node:events';

/** The exit statuses. */
export const EXIT = { found: 0, notFound: 1, badInput: 2 };

/** Long output is written in pieces of about this many characters. */
const PIECE = 2 ** 16;

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader such as `head` has seen enough.
  if (error.code === 'EPIPE') process.exit();
  complain(`cannot write the output (${error.message})`);
  process.exit(EXIT.badInput);
});

// A message that cannot be printed must not change the exit status.
process.stderr.on('error', () => {});

/** Writes to standard output, and waits while a slow reader catches up. */
export async function write(text: string): Promise<void> {
  if (!process.stdout.write(text)) await once(process.stdout, 'drain');
}

/** Writes a message about a failure to standard error. */
export function complain(message: string): void {
  process.stderr.write(`wendway: ${message.trimEnd().split('\n').map(plain).join('\n')}\n`);
}

/** Writes lines, which are made no faster than they are read. */
export async function print(lines: Iterable<string>): Promise<void> {
  let piece = '';
  for (const line of lines) {
    piece += `${line}\n`;
    if (piece.length < PIECE) continue;
    await write(piece);
    piece = '';
  }
  await write(piece);
}

/** A value as JSON that is safe on a terminal: `JSON.stringify` lets some control characters by. */
export function json(value: unknown): string {
  return plain(JSON.stringify(value));
}

/** Text from a file or a flag, with whatever could drive a terminal spelt out. */
export function plain(text: string): string {
  return text.replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Whether standard output should be coloured. */
export function usesColor(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : TERM !== 'dumb' && terminalSize() !== undefined;
}

/** The size of the terminal, or `undefined` when the output goes elsewhere. */
export function terminalSize(): { columns: number; rows: number } | undefined {
  const { isTTY, columns, rows } = process.stdout;
  return isTTY ? { columns: columns || 80, rows: rows || 24 } : undefined;
}

/** A count with its noun: "1 cell", "1,024 cells". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  // `toLocaleString` would take longer to load than a small map takes to solve.
  return `${String(count).replace(/\B(?=(\d{3})+$)/g, ',')} ${count === 1 ? noun : plural}`;
}

/** A grid's size in words: "7x5 cells", "3 floors of 7x5 cells". */
export function describeSize(grid: { width: number; height: number; floorCount?: number }): string {
  const { width, height, floorCount = 1 } = grid;
  return `${floorCount > 1 ? `${floorCount} floors of ` : ''}${width}x${height} cells`;
}

/** A number without the noise that sums of decimals gather. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(14));
}

/** Rows as lines, with each column as wide as its widest cell. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  }
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
