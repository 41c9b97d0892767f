import * as v from 'valibot';
import { show } from '../../search/errors.js';
import type { MapFile } from '../file.js';
import { decoding, FormatError } from '../format-error.js';

/** A finite number. XML and YAML give theirs as text, which may have a decimal comma. */
export const NUMBER = v.pipe(
  v.union([v.number(), v.pipe(v.string(), v.regex(/\d/, 'a number'))], 'a number'),
  v.transform((value) => (typeof value === 'string' ? Number(value.replace(',', '.')) : value)),
  v.finite('a number'),
);

/** A whole number. */
export const INTEGER = v.pipe(NUMBER, v.safeInteger('a whole number'));

/** A number above 0. */
export const POSITIVE = v.pipe(NUMBER, v.gtValue(0, 'a number above 0'));

/** One of `words`, in any letter case. */
export function keyword<const Word extends string>(
  ...words: Word[]
): v.GenericSchema<unknown, Word> {
  const expected = `one of ${words.map(show).join(', ')}`;
  return v.pipe(v.string(expected), v.trim(), v.toLowerCase(), v.picklist(words, expected));
}

/** `value` as `schema` reads it. Throws with the first field that is missing or wrong. */
export function conform<Output>(
  file: MapFile,
  kind: string,
  schema: v.GenericSchema<unknown, Output>,
  value: unknown,
): Output {
  const problem = `it is not a valid ${kind}`;
  const result = decoding(file, problem, () =>
    v.safeParse(schema, value, {
      abortEarly: true,
      message: (issue) => issue.expected ?? 'something else',
    }),
  );
  if (result.success) return result.output;
  const [issue] = result.issues;
  const field = v.getDotPath(issue) ?? 'the content';
  const found = issue.path?.at(-1)?.value ?? issue.input;
  const fault =
    found === undefined ? 'is missing' : `must be ${issue.message}, but is ${show(found)}`;
  throw new FormatError(file, `${problem}: ${field} ${fault}`);
}
