// A stamp is a file in dist/ that holds a hash of the sources from which something was built.
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './run.js';

/**
 * Hashes contents, since a checkout or a copy changes times without changing anything else.
 * @param {string[]} paths Files and folders, relative to the repository.
 * @returns {string}
 */
function hashSources(paths) {
  const hash = createHash('sha256');
  const names = paths.flatMap((path) =>
    statSync(join(ROOT, path)).isDirectory()
      ? readdirSync(join(ROOT, path), { recursive: true, encoding: 'utf8' }).map((name) =>
          join(path, name),
        )
      : path,
  );
  for (const name of names.filter((name) => !/\.test\.tsx?$/.test(name)).sort()) {
    const path = join(ROOT, name);
    if (statSync(path).isFile()) hash.update(name).update(readFileSync(path));
  }
  return hash.digest('hex');
}

/**
 * The sources are hashed now, so an edit that is made during the build leaves the stamp stale.
 * @param {string} name
 * @param {string[]} sources
 */
function readStamp(name, sources) {
  const [file, hash] = [join(ROOT, 'dist', name), hashSources(sources)];
  return {
    isFresh: existsSync(file) && readFileSync(file, 'utf8') === hash,
    write: () => writeFileSync(file, hash),
    remove: () => rmSync(file, { force: true }),
  };
}

/** The stamp for the whole of dist/. */
export function readBuildStamp() {
  const settings = readdirSync(ROOT).filter((name) => /^(package|tsconfig|vite\.)/.test(name));
  return readStamp('.sources-hash', ['src', 'examples', 'content', 'scripts', ...settings]);
}

/** The stamp for dist/models/, which can be brought up to date without building the rest. */
export function readModelsStamp() {
  return readStamp('.models-hash', [
    'src/assets/cast',
    'src/kit/anim',
    'src/base',
    'content/templates',
    'scripts/build-cast.ts',
    'package-lock.json',
  ]);
}
