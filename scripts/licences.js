import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const LIBRARY = /^(?<folder>.*node_modules[\\/](?<name>(@[^\\/]+[\\/])?[^\\/]+))/;
const LEADING_COMMENTS = /^(\s*(\/\*[^]*?\*\/|\/\/.*))+/;

const read = (path) => readFileSync(path, 'utf8').trim();

const readCopy = (name) => read(join(import.meta.dirname, 'licences', `${name}.txt`));

/** A library that is published without its licence needs a copy in `licences/`. */
function licenceIn(folder) {
  const name = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return name ? read(join(folder, name)) : readCopy(basename(folder));
}

/** A file can be under other terms than its library, as the decoder of jpeg-js is. */
function noticeIn(path) {
  const comments = LEADING_COMMENTS.exec(read(path))?.[0] ?? '';
  return /copyright/i.test(comments) ? [comments] : [];
}

/**
 * A plugin for Rolldown and Vite that writes `fileName`: wendway's licence, and that of each library
 * in the bundle. `otherFiles` are those that the bundle holds but no script imports.
 */
export function licences(fileName, otherFiles = []) {
  return {
    name: 'licences',
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap((chunk) => chunk.moduleIds ?? []);
      const paths = modules.filter((id) => !id.startsWith('\0')).map((id) => id.split('?')[0]);
      const texts = new Map([['wendway', new Set([licenceIn(join(import.meta.dirname, '..'))])]]);
      for (const path of [...paths, ...otherFiles].toSorted()) {
        const { folder, name } = LIBRARY.exec(path)?.groups ?? {};
        if (!folder) continue;
        const earlier = texts.get(name) ?? [licenceIn(folder)];
        texts.set(name, new Set([...earlier, ...noticeIn(path)]));
      }
      const sections = Array.from(texts, ([name, own]) => [`== ${name} ==`, ...own].join('\n\n'));
      // A notice only names the Apache licence, which asks for a full copy.
      if (sections.some((section) => section.includes('Licensed under the Apache License'))) {
        sections.push(readCopy('Apache-2.0'));
      }
      this.emitFile({ type: 'asset', fileName, source: `${sections.join('\n\n\n')}\n` });
    },
  };
}
