import { InputError } from '../../../base/text/index.ts';
import { soundPath, stemOf } from '../bank/index.ts';
import { foldPath, type MountedFile } from '../mount/index.ts';
import { causeOf } from '../problem.ts';
import { faultInGame, inspectSound, type SoundInfo } from '../sound/index.ts';
import { foldCase } from '../source.ts';
import type { ProblemCode } from './codes.ts';
import { type Audit, excerpt, type Found, type Subject, spotIn } from './finding.ts';
import { typoFinder } from './nearest.ts';
import { missingStems } from './needs-base.ts';
import { fileOwner, OWNERS, setting } from './owners.ts';
import { runsOn } from './syntax.ts';
import { type SoundUse, usesOf } from './uses.ts';

const LARGEST_SOUND_BYTES = 256_000_000;
export const USUAL_RATES = [8000, 11_025, 22_050, 44_100];
export const OTHER_AUDIO = /\.(?:mp3|ogg|opus|flac|m4a|aac|wma|aiff?)$/i;

type Uses = ReadonlyMap<string, readonly SoundUse[]>;

/** The size is checked first, since a small archive can hold a huge file. */
export function readSoundFile(file: MountedFile): Uint8Array {
  if (file.size <= LARGEST_SOUND_BYTES) return file.read();
  const limit = `${LARGEST_SOUND_BYTES / 1e6} MB`;
  throw new InputError(`the file is over the limit of ${limit} for a sound; shorten it`);
}

function checkContent({ report }: Audit, file: MountedFile, mayBeStereo: boolean): void {
  const tell = (severity: Found['severity'], code: ProblemCode, message: string): void =>
    report(severity, code, spotIn(file), message, { owner: fileOwner(file.path) });
  let bytes: Uint8Array | undefined;
  let info: SoundInfo;
  try {
    bytes = readSoundFile(file);
    info = inspectSound(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    tell('error', bytes ? 'damaged-sound' : 'unreadable-file', causeOf(error, file.path));
    return;
  }
  const fault = faultInGame(bytes);
  if (fault) tell('error', 'unplayable-sound', fault);
  if (!USUAL_RATES.includes(info.sampleRate)) {
    const message = `${info.sampleRate} Hz can stutter on old sound devices; resample to 11025, 22050 or 44100 Hz`;
    tell('warning', 'odd-rate', message);
  }
  if (info.channelCount === 2 && !mayBeStereo) {
    tell(
      'note',
      'stereo',
      'a sound that plays at a position needs one channel; mono is half the size',
    );
  }
  if (info.kind === 'raw') {
    const message =
      'there is no header, so the bytes play as 8-bit mono at 11025 Hz; if that is noise, save it as WAV';
    tell('note', 'raw-sound', message);
  }
}

const ROLES = { category: 'categories', weapon: 'weapons', interface: 'interface' } as const;

/** A line's number is left out, since a merge or a repair may change it. */
function subjectOf({ kind, name, event, key }: SoundUse, value: string): Subject {
  return { owner: OWNERS[ROLES[kind]](name), detail: setting(event ?? key, value) };
}

function checkExtensions({ report }: Audit, uses: Uses): void {
  for (const [stem, all] of uses) {
    for (const use of all.filter((use) => use.value.includes('.') && !runsOn(use))) {
      const { value, place } = use;
      const subject = subjectOf(use, value);
      if (!foldCase(value).endsWith('.wav')) {
        const message = `${excerpt(value)} is cut at its last dot, and opens ${excerpt(soundPath(stem))}; use a name without a dot`;
        report('warning', 'written-extension', place, message, subject);
      } else if (!stem.includes('.')) {
        // A name with a dot of its own needs the extension, or it would be cut at that dot.
        report(
          'note',
          'written-extension',
          place,
          'the extension .wav is implied; leave it out',
          subject,
        );
      }
    }
  }
}

function checkMissing(audit: Audit, uses: Uses, sounds: readonly MountedFile[]): void {
  const { files, beneath, lacksBase, report } = audit;
  const supplied = beneath && usesOf(beneath);
  const missing = missingStems(files, uses).filter((stem) => !supplied?.has(stem));

  const stemOfFile = ({ path }: MountedFile): string => stemOf(path.slice('sounds/'.length));
  const sameStem = new Map(sounds.map((file) => [stemOfFile(file), file]));
  const findUnused = typoFinder([...sameStem.keys()].filter((stem) => !uses.has(stem)));
  const findAny = typoFinder([...sameStem.keys()]);
  const findSlip = (stem: string): string | undefined => {
    const unused = findUnused(stem);
    if (unused) return unused;
    // Where ok1 plays and ok2 is missing, ok1 is hardly what was meant.
    const used = findAny(stem);
    return used?.replace(/\d/g, '') === stem.replace(/\d/g, '') ? undefined : used;
  };
  for (const stem of missing) {
    const other = sameStem.get(stem) ?? sameStem.get(`${stem}.wav`);
    const needsBase = lacksBase && !other ? true : undefined;
    const slip = needsBase ? undefined : findSlip(stem);
    let remedy = needsBase ? 'add it, unless the base game has it' : 'add it, or correct the name';
    if (other) remedy = `save ${other.path} as a WAV file of that name`;
    else if (slip) remedy = `did you mean ${excerpt(slip)}?`;
    const message = `${excerpt(soundPath(stem))} is missing; ${remedy}`;
    const severity = needsBase ? 'note' : lacksBase ? 'warning' : 'error';
    for (const use of uses.get(stem) ?? []) {
      report(severity, 'missing-sound', use.place, message, { ...subjectOf(use, stem), needsBase });
    }
  }
}

/** Why TA passes over a file in sounds/, if that is a recording in another format. */
export function whyIgnored(path: string): string | undefined {
  if (!OTHER_AUDIO.test(path)) return undefined;
  const remedy = /\.mp3$/i.test(path) ? ', or move it to music/' : '';
  return `only .wav files in sounds/ are played; convert it${remedy}`;
}

/** Checks the files in sounds/, and that they are the files which the bank names. */
export function checkSoundFiles(audit: Audit): void {
  const { bank, base, files, beneath, baseLayers, lacksBase, additions, report } = audit;
  const uses = usesOf(bank);
  const sounds = files.files().filter(({ path }) => foldPath(path).startsWith('sounds/'));
  checkExtensions(audit, uses);
  checkMissing(audit, uses, sounds);

  const played = new Map(
    [...(beneath ? usesOf(beneath) : []), ...uses].map(([stem, all]) => [
      foldPath(soundPath(stem)),
      all,
    ]),
  );
  const caveat = beneath || baseLayers.size > 0 ? '' : ', unless the base game does';
  const needsBase = lacksBase || (!base && additions.size > 0) ? true : undefined;
  for (const file of sounds) {
    const path = foldPath(file.path);
    const owner = fileOwner(path);
    const ignored = whyIgnored(path);
    if (ignored) report('warning', 'not-wav', spotIn(file), ignored, { owner });
    else if (path.endsWith('.wav')) {
      // Music and menus come from no place.
      checkContent(
        audit,
        file,
        played.get(path)?.every(({ kind }) => kind === 'interface') ?? false,
      );
      if (played.has(path) || (base && baseLayers.has(file.layer.name))) continue;
      const message = `no key plays it${caveat}; name it in one, or remove it`;
      report('note', 'unused-sound', spotIn(file), message, { owner, needsBase });
    }
  }
}
