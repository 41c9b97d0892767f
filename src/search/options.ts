import { refuse, show, WendwayError } from './errors.js';

/** What one option accepts, and how to say so. */
export interface Rule {
  readonly expected: string;
  readonly accepts: (value: unknown) => boolean;
}

/** A rule for every field of an options object. */
export type Rules<Options> = { readonly [Name in keyof Options]-?: Rule };

/** Accepts exactly the listed values. */
export function oneOf(...values: readonly unknown[]): Rule {
  return {
    expected: `one of ${values.map(show).join(', ')}`,
    accepts: (value) => values.includes(value),
  };
}

/** Accepts the numbers that pass `test`. */
export function aNumber(expected: string, test: (value: number) => boolean): Rule {
  return { expected, accepts: (value) => typeof value === 'number' && test(value) };
}

/** Accepts `true` and `false`. */
export const A_BOOLEAN: Rule = oneOf(true, false);

/** Accepts any function. */
export const A_FUNCTION: Rule = {
  expected: 'a function',
  accepts: (value) => typeof value === 'function',
};

/** Accepts a bound on cost: 0 or more, with `Infinity` for none. */
export const A_COST_LIMIT: Rule = aNumber('a number, 0 or more', (value) => value >= 0);

/** Accepts a bound on a count: a whole number, with `Infinity` for none. */
export const A_COUNT_LIMIT: Rule = aNumber(
  'a whole number, 0 or more',
  (value) => value >= 0 && Math.floor(value) === value,
);

/** Throws unless `value` follows `rule`. */
export function check(subject: string, value: unknown, rule: Rule): void {
  if (!rule.accepts(value)) refuse(subject, rule.expected, value);
}

/** Throws on an unknown option or a value against its rule. `undefined` means the default. */
export function checkOptions<Options extends object>(
  owner: string,
  options: Options,
  rules: Rules<Options>,
): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    refuse(`The options of ${owner}`, 'an object', options);
  }
  for (const name in options) {
    if (!Object.hasOwn(rules, name)) {
      const known = Object.keys(rules).join(', ');
      throw new WendwayError(
        `Unknown option ${show(name)} for ${owner}; it takes ${known || 'none'}`,
      );
    }
    if (options[name] !== undefined) check(name, options[name], rules[name]);
  }
}

/** The options of a call that takes none. It still checks them, since others of its kind take some. */
export type NoOptions = Record<string, never>;

/** Options of `prepare()`. */
export interface PrepareOptions {
  /** Called now and then with the share of the work that is done, rising to exactly 1. */
  onProgress?: (done: number) => void;
}

/** The rules for {@link PrepareOptions}. */
export const PREPARE_RULES: Rules<PrepareOptions> = { onProgress: A_FUNCTION };
