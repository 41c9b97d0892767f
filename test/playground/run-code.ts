import { compileFunction } from 'node:vm';
import * as core from 'wendway';
import * as mesh from 'wendway/mesh';

/** Runs the code that the page shares, and gives the lines that it prints. */
export function runCode(code: string) {
  const printed: unknown[][] = [];
  const body = code.replace(/^import (.*) from '.*'/gm, 'const $1 = wendway');
  compileFunction(body, ['wendway', 'console'])(
    { ...core, ...mesh },
    { log: (...line) => printed.push(line) },
  );
  return printed;
}
