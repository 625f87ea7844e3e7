import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { extractFiles, openFolder } from '../src/kit/ta/node/index.ts';
import { applyRepairs } from '../src/studio/server/index.ts';
import { fbi, GAME, GAME_FOLDERS, TABLE, tableOf, WAV } from './support/faulty-game.ts';
import { ROOT, scratchFolder } from './support/processes.ts';
import { archiveOf, folderOf } from './support/sources.ts';

const cwd = realpathSync(scratchFolder());
const save = (folder, contents) => extractFiles(folderOf(contents).files, join(cwd, folder));
const contentsOf = ({ files }) =>
  Object.fromEntries(files.map((file) => [file.path, Buffer.from(file.read()).toString('latin1')]));
const onDisk = (folder) => contentsOf(openFolder(join(cwd, folder)));

function run(words, settings = 'no-settings') {
  const env = { ...process.env, XDG_CONFIG_HOME: join(cwd, settings), WHIRLKART_CONTEXT: '' };
  const command = [join(ROOT, 'dist/cli/main.js'), ...words.split(' ')];
  return spawnSync(process.execPath, command, { cwd, env, encoding: 'utf8' });
}
const json = (words, settings) => JSON.parse(run(`${words} --json`, settings).stdout);

const BROKEN = { [TABLE]: '[V]{ok1=hiss;ok3=hiss;}', 'sounds/hiss.wav': GAME['sounds/hiss.wav'] };

test('a big mod without its base has a short report, with the useful findings first', () => {
  const names = Array.from({ length: 150 }, (_, at) => `V${at}`);
  save('big', {
    [TABLE]: tableOf(Object.fromEntries(names.map((name) => [name, `ok=${name};cant=cantdo4;`]))),
    ...Object.fromEntries(
      names.map((name, at) => [
        `units/${name}.fbi`,
        fbi(name, `SoundCategory=${at < 12 ? `WRONG${at}` : at < 40 ? 'NONE' : name};`),
      ]),
    ),
  });
  const { status, stdout } = run('sounds check big');
  expect([status, stdout.match(/WRONG\d+/g).length, stdout.match(/--base/g).length]).toEqual([
    0, 12, 1,
  ]);
  expect(stdout).toMatch(
    /^warning: Units whose category.*300 keys with no file.*0 errors, 13 warnings/s,
  );
  expect(stdout.match(/.{1,80}|^\n/gm).length).toBeLessThanOrEqual(48);
  expect(
    json('sounds check big').problems.filter(({ code }) => code === 'missing-sound'),
  ).toHaveLength(300);
  expect(run('sounds check big --all').stdout).toContain('sounds/v149.wav is missing');
});

test('--fix shows, repairs and keeps the originals, once', () => {
  save('broken', BROKEN);
  const before = onDisk('broken');
  expect(run('sounds check broken --fix --dry-run')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('rename ok3 to ok2'),
  });
  expect(onDisk('broken')).toEqual(before);
  const { status, stdout } = run('sounds check broken --fix --strict');
  const [, backup] = /rename ok3.*The originals are in (\S+)/s.exec(stdout);
  const after = onDisk('broken');
  expect([status, after[TABLE], onDisk(backup)]).toEqual([0, '[V]{ok1=hiss;ok2=hiss;}', before]);
  expect(json('sounds check broken --fix')).toMatchObject({
    ok: true,
    fix: { repairs: [], backup: null },
  });

  writeFileSync(join(cwd, 'broken', TABLE), BROKEN[TABLE]);
  expect(json('sounds check broken --fix').fix.backup).not.toBe(backup);
  expect([onDisk('broken'), onDisk(backup)]).toEqual([after, before]);
});

test('no repair is made to a file that has changed, or through a link that leads elsewhere', () => {
  save('changed', BROKEN);
  const change = { path: TABLE, before: Buffer.from('older'), after: Buffer.from('new') };
  expect(() => applyRepairs(join(cwd, 'changed'), [change])).toThrow('has changed');
  mkdirSync(join(cwd, 'linked'));
  symlinkSync(join(cwd, 'changed/gamedata'), join(cwd, 'linked/gamedata'), 'junction');
  expect(run('sounds check linked --fix')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a link leads'),
  });
  expect(onDisk('changed')[TABLE]).toBe(BROKEN[TABLE]);
});

test('--accept lets a check pass until there is something new, and its file is not packed', () => {
  save('known', BROKEN);
  expect(run('sounds check known --accept --strict').status).toBe(0);
  expect(json('sounds check known --strict')).toMatchObject({
    ok: true,
    problems: [{ accepted: true }, { accepted: true }],
  });
  expect(json('hpi pack known --target known.ufo').files).toEqual(Object.keys(BROKEN));
  writeFileSync(join(cwd, 'known', TABLE), '[V]{ok1=hiss;ok4=hiss;}');
  expect(run('sounds check known --strict')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/ok4 never.*no longer occurs.*ok3=hiss/s),
  });
});

test("an archive's accepted findings need a place, which is never another kind of file", () => {
  save('.', { 'one.ufo': archiveOf(BROKEN), 'other.json': '{"a": 1}' });
  expect(run('sounds check one.ufo --accept').stderr).toContain('--accepted FILE');
  expect(run('sounds check one.ufo --accepted ci/known.json').stderr).toContain('no such file');
  expect(run('sounds check one.ufo --accept --accepted other.json').status).toBe(1);
  expect(readFileSync(join(cwd, 'other.json'), 'utf8')).toBe('{"a": 1}');
  run('sounds check one.ufo --accept --accepted ci/known.json');
  expect(run('sounds check one.ufo --accepted ci/known.json').status).toBe(0);
});

test('a mod for Whirlkart is packed without warnings about TA', () => {
  const [, category] = /^\[(\w+)\]/m.exec(readFileSync(join(ROOT, 'content/bank', TABLE), 'utf8'));
  save('kart', { ...BROKEN, [TABLE]: `[${category}]{ok=hiss;}` });
  expect(json('hpi pack kart --target kart.ufo').warnings).toEqual([]);
});

test('pack warns and still packs, again and again into the game of the current context', () => {
  save('voice', { ...BROKEN, [TABLE]: '[ARM_COM]{select2=hello;}', 'sounds/hello.wav': WAV });
  save('game', GAME_FOLDERS.patched);
  expect(run('hpi pack voice --target voice.ufo')).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/seems to be only part.*sounds install.*hiss\.wav.*float/s),
  });
  const exact = [
    { code: 'hidden-table', message: expect.stringContaining('other.gp3 wins') },
    { code: 'unplayable-sound' },
  ];
  expect(json('hpi pack voice --target game/voice.ufo --base game').warnings).toMatchObject(exact);
  run('ctx add game', 'settings');
  expect(
    json('hpi pack voice --target game/voice.ufo --method zlib', 'settings').warnings,
  ).toMatchObject(exact);
});
