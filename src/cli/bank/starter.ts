import type { Command } from 'commander';
import { isMusic } from '../../assets/synth/index.ts';
import { InputError } from '../../base/text/index.ts';
import { stemsIn } from '../../game/content/index.ts';
import {
  type BankDocument,
  encodeTdf,
  fileOf,
  findField,
  keepTdfSections,
  type LoadedBank,
  loadBank,
  mount,
  type SourceFile,
  soundPath,
  type Unit,
} from '../../kit/ta/index.ts';
import { extractFiles } from '../../kit/ta/node/index.ts';
import { builtInBank } from '../content.ts';
import { print, progressBar } from '../output.ts';

/** Tunes are large, and a mod brings its own as music/*.mp3. */
function withoutMusic({ file, document }: BankDocument): SourceFile {
  const kept = keepTdfSections(
    document,
    (section) => !isMusic(findField(section, 'sound')?.value ?? ''),
  );
  return fileOf(file.path, encodeTdf(kept));
}

/** A pack that names one category leaves every other driver to other packs. */
function voicePack({ bank, documents }: LoadedBank, unit: Unit): SourceFile[] {
  const { category } = bank.categoryOf(unit);
  return documents.flatMap(({ role, file, document }) => {
    if (role !== 'categories') return file.path === unit.place.file ? [file] : [];
    return [
      fileOf(
        file.path,
        encodeTdf(keepTdfSections(document, ({ name }) => name === category?.name)),
      ),
    ];
  });
}

function findDriver({ bank }: LoadedBank, id: string): Unit {
  const unit = bank.unit(id);
  if (unit) return unit;
  const ids = bank.data.units.map(({ name }) => name).join(', ');
  throw new InputError(`there is no driver "${id}"; choose from ${ids}`);
}

function writeStarter(folder: string, flags: { driver?: string }): void {
  const builtIn = builtInBank();
  const texts =
    flags.driver === undefined
      ? builtIn.documents.map(withoutMusic)
      : voicePack(builtIn, findDriver(builtIn, flags.driver));
  const { bank } = loadBank(mount([{ name: folder, kind: 'folder', files: texts }]));
  const stems = stemsIn(bank.data);
  const showProgress = progressBar('Synthesising', true);
  const sounds = stems.flatMap((stem, index) => {
    const file = builtIn.files.find(soundPath(stem));
    showProgress((index + 1) / stems.length);
    return file ? [fileOf(file.path, file.read())] : [];
  });

  const { written, skipped, refused } = extractFiles([...texts, ...sounds], folder);
  if (refused.length > 0) throw new InputError(refused[0].reason, { file: refused[0].path });
  const kept = skipped.length > 0 ? `, and left ${skipped.length} that were there as they are` : '';
  print(`Wrote ${written.length} files to ${folder}${kept}.`);
  print(`Edit gamedata/sound.tdf and sounds/, then hear it with \`whirlkart --mod ${folder}\`.`);
}

export function addStarterCommand(sounds: Command): void {
  sounds
    .command('starter')
    .description("write the game's own sound bank as a mod to start from")
    .argument('<folder>', 'where to write it; no file is replaced')
    .option('--driver <id>', "only this driver's voice")
    .action(writeStarter);
}
