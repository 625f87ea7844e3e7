// Each edit adds a word of its own to a file, so a lost edit is a word that is nowhere.
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { EditedMod } from '../src/studio/server/edited-mod.ts';
import { scratchFolder } from './support/processes.ts';
import { settle, stubBrowser, World } from './support/studio-world.ts';

const folder = join(scratchFolder(), 'world');
const FILES = ['track.json', 'scene.json'];

const wordsIn = (bytes) => (bytes ? Buffer.from(bytes).toString().split(' ') : []);
const ignore = () => undefined;

const step = (name, weight, more = {}) => ({
  weight,
  arbitrary: fc.record({
    name: fc.constant(name),
    page: fc.integer({ min: 0, max: 1 }),
    path: fc.constantFrom(...FILES),
    /** Otherwise the next step comes while this one's messages are on their way. */
    finishes: fc.boolean(),
    ...more,
  }),
});
const steps = fc.array(
  fc.oneof(
    step('edit', 12),
    step('wait', 6),
    step('deliver', 8, { legs: fc.integer({ min: 1, max: 5 }), index: fc.nat(1) }),
    step('lose', 2),
    step('take over', 5),
    step('return', 2),
    step('outside edit', 3),
    step('save', 4, { answer: fc.constantFrom('nothing', 'mine', 'theirs') }),
    step('delete', 1),
    step('restore', 1),
    step('reload', 3),
    step('restart', 2, { on: fc.constantFrom('own', 'own', 'other') }),
  ),
  { minLength: 15, maxLength: 40 },
);

class Run {
  /** Every word that was ever added. */
  made = [];
  /** The words that have been in the mod, or that a page has shown as kept. */
  kept = new Set();
  /** Those that the maker chose another version over. */
  givenUp = new Set();

  constructor(seen) {
    rmSync(folder, { recursive: true, force: true });
    this.seen = seen;
    this.world = new World(folder, FILES);
    this.mod = new EditedMod(this.world.folders.own);
    this.pages = [this.world.openPage(), this.world.openPage()];
    this.world.choosing = (paths, run) => {
      const before = paths.flatMap((path) => this.inMod(path));
      const result = run();
      const after = paths.flatMap((path) => this.current(path));
      for (const word of before) if (!after.includes(word)) this.givenUp.add(word);
      return result;
    };
  }

  onDisk(path) {
    return wordsIn(this.mod.folder.read(path));
  }

  current(path) {
    const draft = this.mod.drafts.find(path);
    return draft ? wordsIn(draft.bytes) : this.onDisk(path);
  }

  inMod(path) {
    return [...this.onDisk(path), ...this.current(path)];
  }

  /** Nothing leaves the mod, even for a backup, but by the maker's choice. */
  check() {
    for (const { workspace } of this.pages.filter((page) => page.workspace.isSynced))
      for (const word of FILES.flatMap((path) => wordsIn(workspace.read(path))))
        this.kept.add(word);
    const words = FILES.flatMap((path) => this.inMod(path));
    const gone = [...this.kept].filter((word) => !words.includes(word) && !this.givenUp.has(word));
    for (const word of words) this.kept.add(word);
    if (gone.length === 0) return;
    expect(this.wordsInBackups(({ reason }) => reason === 'deleted')).toEqual(
      expect.arrayContaining(gone),
    );
    for (const word of gone) this.givenUp.add(word);
  }

  wordsInBackups(isWanted) {
    const { backups } = this.mod.list();
    for (const { reason } of backups) this.seen.add(reason);
    return backups
      .filter(isWanted)
      .flatMap(({ id, paths }) =>
        paths.flatMap((path) => wordsIn(this.mod.folder.read(`.backups/${id}/${path}`))),
      );
  }

  newWord() {
    this.made.push(`w${this.made.length}`);
    return this.made.at(-1);
  }

  async save(workspace, answer) {
    const conflicts = await workspace.save();
    if (conflicts.length > 0 && answer === 'mine') await workspace.save(conflicts);
    if (conflicts.length > 0 && answer === 'theirs')
      await workspace.server.command((link) => link.discard(conflicts));
  }

  async take({ name, page: index, path, finishes, ...more }) {
    const { world, pages } = this;
    // A page that is not the editor shows no editors, so the maker works in the other.
    const editor = [pages[index], pages[1 - index]].find((it) => it.workspace.server.isEditor);
    const { workspace } = editor ?? {};
    const shown = workspace?.read(path);
    if (name === 'edit' && shown)
      workspace.change('Edit', [
        [path, Buffer.from([...wordsIn(shown), this.newWord()].join(' '))],
      ]);
    if (name === 'wait') vi.advanceTimersByTime(1000);
    for (let leg = 0; leg < (more.legs ?? 0); leg++) await world.deliver(false, more.index);
    if (name === 'lose') await world.deliver(true);
    if (name === 'take over') pages[index].workspace.server.askToEdit(true).catch(ignore);
    if (name === 'return') pages[index].workspace.server.askToEdit(false).catch(ignore);
    if (name === 'outside edit' && existsSync(join(world.folders.own, path)))
      appendFileSync(join(world.folders.own, path), ` ${this.newWord()}`);
    if (name === 'save' && workspace) this.save(workspace, more.answer).catch(ignore);
    // As the dialog does it.
    if (name === 'delete' && workspace?.isSynced) workspace.change('Delete', [[path, undefined]]);
    const [backup] = workspace?.server.backups ?? [];
    if (name === 'restore' && backup)
      workspace.server.command((link) => link.restore(backup.id)).catch(ignore);
    if (name === 'reload') {
      expect(pages[index].workspace.isSafeToClose).toBe(true);
      world.closePage(pages[index]);
      pages[index] = world.openPage();
    }
    if (name === 'restart') world.restart(more.on);
    await settle();
    this.check();
    while (finishes && name !== 'deliver' && world.travelling.length > 0) {
      await world.deliver();
      this.check();
    }
  }

  /** The studio comes back on the mod, and a last page saves over whatever is in its way. */
  async end() {
    const { world, pages } = this;
    world.restart('own');
    for (const page of pages) world.closePage(page);
    await world.deliverAll();
    const { workspace } = world.openPage();
    for (let round = 0; round < 2; round++) {
      await settle();
      vi.advanceTimersByTime(1000);
      await world.deliverAll();
    }
    this.check();
    expect([workspace.server.isEditor, workspace.isSynced]).toEqual([true, true]);
    const saving = workspace.save(FILES);
    await world.deliverAll();
    expect([await saving, workspace.server.unsaved]).toEqual([[], []]);
    for (const path of FILES) expect(wordsIn(workspace.read(path))).toEqual(this.onDisk(path));
    // Earlier saves are thinned out in time, so they do not count.
    const stored = [
      ...FILES.flatMap((path) => this.onDisk(path)),
      ...this.wordsInBackups(({ reason }) => reason !== 'earlier'),
    ];
    expect(this.made.filter((word) => !stored.includes(word))).toEqual([]);
    const { other } = world.folders;
    expect(readdirSync(other).map((name) => readFileSync(join(other, name), 'utf8'))).toEqual(
      FILES.map(() => 'start'),
    );
  }
}

test('no edit is lost among two pages, outside edits, saves, reloads and restarts', async () => {
  stubBrowser();
  const seen = new Set();
  const property = fc.asyncProperty(steps, async (all) => {
    vi.clearAllTimers();
    const run = new Run(seen);
    await run.world.deliverAll();
    for (const each of all) await run.take(each);
    await run.end();
  });
  await fc.assert(property, { seed: 7, numRuns: 50 });
  // The runs did reach every way in which a version can leave the mod.
  expect([...seen].sort().join()).toBe('deleted,dropped,earlier,overwritten,replaced,set-aside');
});
