import { spawn } from 'node:child_process';
import { type Command, InvalidArgumentError } from 'commander';
import { MAP_FLAGS } from './flags.js';
import { print } from './output.js';
import { serve, USUAL_PORT } from './play-server.js';
import { siteFor } from './play-site.js';
import { count } from './values.js';

const HELP = `
Examples:
  wendway play                               ready scenes, and a map to draw on
  wendway play town.tmx --wall-layer Walls   your own map
  wendway play --port 8080 --no-open`;

const HIGHEST_PORT = 65_535;

/** Defines `wendway play`. */
export function define(command: Command): void {
  command
    .description('open the playground in a browser, to see a search step by step')
    .argument('[map]', 'a map in any format that wendway reads; - for standard input')
    .option(
      '--port <number>',
      `the port to listen on (default: ${USUAL_PORT}, or any free one)`,
      parsePort,
    )
    .option('--no-open', 'print the address, but open no browser')
    .addHelpText('after', HELP)
    .action(run);
  MAP_FLAGS.addTo(command);
}

async function run(
  path: string | undefined,
  flags: { port?: number; open: boolean },
): Promise<void> {
  const address = await serve(await siteFor(path, MAP_FLAGS.pick(flags)), flags.port);
  await print([`The playground is at ${address}`, 'Press Ctrl+C to stop.']);
  if (flags.open) openBrowser(address);
}

function parsePort(text: string): number {
  if (count(text) <= HIGHEST_PORT) return Number(text);
  throw new InvalidArgumentError(`Expected a port, up to ${HIGHEST_PORT}.`);
}

function openBrowser(address: string): void {
  const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };
  spawn(openers[process.platform] ?? 'xdg-open', [address], { stdio: 'ignore', detached: true })
    .on('error', () => print(['No browser could be started: open that address in one.']))
    .unref();
}
