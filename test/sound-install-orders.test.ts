// Mods come and go in any order, and a run may be killed at any point.
import { spawnSync } from 'node:child_process';
import fs, { cpSync, existsSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { installedMods, installMod, openSource, uninstallMod } from '../src/kit/ta/node/index.ts';
import { scratchFolder } from './support/processes.ts';
import { archiveOf } from './support/sources.ts';
import {
  CATEGORIES,
  fbi,
  heardIn,
  PATCH,
  put,
  RETAIL,
  snapshot,
  TABLE,
  tableOf,
  voice,
} from './support/ta-game.ts';

const scratch = scratchFolder();
const CATEGORY_OF = {
  ARMCOM: 'ARM_COM',
  ARMPW: 'ARM_KBOT',
  ARMHAM: 'ARM_KBOT',
  ARMSTUMP: 'ARM_TANK',
  ARMDRAG: 'ARM_KBOT',
};
const GAMES = [
  {},
  { 'rev31.gp3': PATCH },
  {
    'mayhem.gp3': PATCH,
    'GameData/Sound.tdf': tableOf(CATEGORIES),
    'Sounds/hello.wav': voice('loose'),
  },
];

const anyMod = fc.record({
  // Few names, so that mods take each other's and the game's.
  lines: fc.uniqueArray(
    fc.record({
      category: fc.constantFrom(...Object.keys(CATEGORIES)),
      event: fc.constantFrom('select', 'ok', 'cant'),
      stem: fc.constantFrom('hello', 'bye', 'hello_2', 'zap'),
    }),
    { minLength: 1, maxLength: 3, selector: ({ stem }) => stem },
  ),
  copies: fc.constantFrom('nothing', 'category', 'table'),
  // The first line is then this unit's alone.
  hero: fc.constantFrom(undefined, undefined, 'ARMPW', 'ARMHAM'),
  isPacked: fc.boolean(),
});

function filesOf({ lines, copies, hero }, name) {
  const table = copies === 'table' ? structuredClone(CATEGORIES) : {};
  const files = {};
  for (const [at, { category, event, stem }] of lines.entries()) {
    const isOwn = hero && at === 0;
    const own = CATEGORIES[isOwn ? 'ARM_KBOT' : category];
    const section = isOwn ? 'HERO' : category;
    table[section] ??= isOwn || copies === 'category' ? { ...own } : {};
    let number = 1;
    while (`${event}${number}` in { ...own, ...table[section] }) number++;
    table[section][`${event}${number}`] = stem;
    files[`sounds/${stem}.wav`] = voice(`${name} ${stem}`);
  }
  if (hero) files[`units/${hero}.fbi`] = fbi(hero, 'HERO');
  return { ...files, [TABLE]: tableOf(table) };
}

/** What each unit had at the start, and every line that an installed mod has for it. */
function expectedOf(start, installed) {
  const expected = structuredClone(start);
  for (const [name, { lines, hero }] of installed) {
    for (const [at, { category, event, stem }] of lines.entries()) {
      // A unit with its own category hears what other mods add to the shared one.
      const hears = (unit) =>
        hero && at === 0 ? unit === hero : CATEGORY_OF[unit] === category && unit !== hero;
      for (const unit of Object.keys(expected).filter(hears)) {
        expected[unit][event] = [...(expected[unit][event] ?? []), `${name} ${stem}`];
      }
    }
  }
  return expected;
}

const sorted = (heard) =>
  JSON.parse(
    JSON.stringify(heard, (_, value) => (Array.isArray(value) ? value.toSorted() : value)),
  );

test('at each step every installed line plays and nothing else changes, and the end equals the start', () => {
  const turns = fc.array(fc.tuple(fc.nat(3), fc.boolean()), { minLength: 3, maxLength: 9 });
  const order = fc.shuffledSubarray([0, 1, 2, 3], { minLength: 4 });
  const mods = fc.array(anyMod, { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(...GAMES), mods, turns, order, (more, mods, turns, order) => {
      const folder = mkdtempSync(join(scratch, 'case-'));
      const game = put(join(folder, 'game'), { ...RETAIL, ...more });
      const [start, heard] = [snapshot(game), heardIn(game)];
      const installed = new Map();
      const take = (number, installs) => {
        const [name, mod] = [`mod${number}`, mods[number]];
        const path = join(folder, mod.isPacked ? `${name}.ufo` : name);
        if (installs) {
          if (mod.isPacked) put(folder, { [`${name}.ufo`]: archiveOf(filesOf(mod, name)) });
          else put(path, filesOf(mod, name));
          installMod(openSource(path), game);
          rmSync(path, { recursive: true });
          installed.set(name, mod);
        } else if (installed.delete(name)) uninstallMod(path, game);
        expect(sorted(heardIn(game))).toEqual(sorted(expectedOf(heard, installed)));
      };
      for (const [number, again] of turns) take(number, again || !installed.has(`mod${number}`));
      for (const number of order) take(number, false);
      expect(snapshot(game)).toEqual(start);
      rmSync(folder, { recursive: true });
    }),
    { seed: 1997, numRuns: 30 },
  );
});

/** Copies of the game as a kill would leave it, one from before each change that `run` makes. */
function statesDuring(game, run) {
  const states = [];
  const real = { ...fs };
  const names = ['mkdirSync', 'writeFileSync', 'renameSync', 'rmSync', 'rmdirSync'];
  let isPaused = false;
  for (const name of names) {
    fs[name] = (...args) => {
      if (!isPaused) {
        isPaused = true;
        states.push(mkdtempSync(join(scratch, 'killed-')));
        cpSync(game, states.at(-1), { recursive: true });
        isPaused = false;
      }
      return real[name](...args);
    };
  }
  syncBuiltinESMExports();
  try {
    run();
  } finally {
    // Node's own modules keep whichever functions they saw first.
    isPaused = true;
    for (const name of names) fs[name] = real[name];
    syncBuiltinESMExports();
  }
  // The lock is then that of a process which has ended.
  const ended = spawnSync(process.execPath, ['--version']).pid;
  for (const state of states) {
    const [own, left] = [process.pid, ended].map((id) => join(state, `.whirlkart-lock-${id}`));
    if (existsSync(own)) renameSync(own, left);
  }
  return states;
}

test.for([
  ['as it was written', false],
  ['edited by hand', true],
])('a kill at any point loses nothing, with the table %s', ([, isEdited]) => {
  const folder = mkdtempSync(join(scratch, 'case-'));
  const game = put(join(folder, 'game'), {
    ...RETAIL,
    'rev31.gp3': PATCH,
    'sounds/tank.wav': voice('loose'),
  });
  const line = (stem) => ({ category: 'ARM_COM', event: 'ok', stem });
  const modOf = (name, mod, more) =>
    openSource(put(join(folder, name), { ...filesOf(mod, name), ...more }));
  const mod = modOf(
    'mod',
    { lines: [line('hello'), line('bye')], hero: 'ARMPW' },
    { 'sounds/tank.wav': voice('new') },
  );
  if (isEdited) {
    installMod(modOf('other', { lines: [line('hi')] }), game);
    put(game, { [TABLE]: `// Mine\r\n${readFileSync(join(game, TABLE))}` });
  }
  const [start, before] = [snapshot(game), heardIn(game)];
  const installing = statesDuring(game, () => installMod(mod, game));
  const [installed, after] = [snapshot(game), heardIn(game)];
  const uninstalling = statesDuring(game, () => uninstallMod('mod', game));
  expect(Math.min(installing.length, uninstalling.length)).toBeGreaterThan(10);

  for (const state of [...installing, ...uninstalling]) {
    // Even now the game plays, and each event is as it was or as it will be.
    for (const [unit, events] of Object.entries(heardIn(state))) {
      for (const [event, lines] of Object.entries(events)) {
        expect([before[unit][event], after[unit][event]]).toContainEqual(lines);
      }
    }
    cpSync(state, `${state}-again`, { recursive: true });
    installMod(mod, `${state}-again`);
    expect(snapshot(`${state}-again`)).toEqual(installed);
    try {
      uninstallMod('mod', state);
    } catch (error) {
      expect(error.message).toMatch(/mod is not installed here/);
    }
    expect([snapshot(state), installedMods(state).length]).toEqual([start, Number(isEdited)]);
  }
});
