import { InputError } from '../../text/index.ts';
import { SOUND_TDF, soundPath, stemOf, tablePath } from '../bank/index.ts';
import { foldPath, type MountedFile } from '../mount/index.ts';
import { causeOf } from '../problem.ts';
import { faultInGame, inspectSound, type SoundInfo } from '../sound/index.ts';
import { foldCase } from '../source.ts';
import { type Audit, counted, excerpt, spotIn } from './finding.ts';
import { slipFinder } from './nearest.ts';
import { runsOn } from './syntax.ts';
import { type SoundUse, usesOf } from './uses.ts';

const LARGEST_SOUND_BYTES = 256_000_000;
const USUAL_RATES = [8000, 11_025, 22_050, 44_100];
const OTHER_AUDIO = /\.(?:mp3|ogg|opus|flac|m4a|aac|wma|aiff?)$/;
/** Nearly every category of the retail game names these. */
const RETAIL_STEMS = /^(?:cantdo4|warning1|cancel2|count[1-6])$/;

type Uses = ReadonlyMap<string, readonly SoundUse[]>;

/** The size is checked first, since a small archive can hold a huge file. */
export function readSoundFile(file: MountedFile): Uint8Array {
  if (file.size <= LARGEST_SOUND_BYTES) return file.read();
  const limit = `${LARGEST_SOUND_BYTES / 1e6} MB`;
  throw new InputError(`the file is over the limit of ${limit} for a sound; shorten it`);
}

function checkContent({ report }: Audit, file: MountedFile, mayBeStereo: boolean): void {
  const spot = spotIn(file);
  let bytes: Uint8Array | undefined;
  let info: SoundInfo;
  try {
    bytes = readSoundFile(file);
    info = inspectSound(bytes);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    report('error', bytes ? 'damaged-sound' : 'unreadable-file', spot, causeOf(error, file.path));
    return;
  }
  const fault = faultInGame(bytes);
  if (fault) report('error', 'unplayable-sound', spot, fault);
  if (!USUAL_RATES.includes(info.sampleRate)) {
    const message = `${info.sampleRate} Hz can stutter on old sound devices; resample to 11025, 22050 or 44100 Hz`;
    report('warning', 'odd-rate', spot, message);
  }
  if (info.channelCount === 2 && !mayBeStereo) {
    const message = 'a sound that plays at a position needs one channel; mono is half the size';
    report('note', 'stereo', spot, message);
  }
  if (info.kind === 'raw') {
    const message =
      'there is no header, so the bytes play as 8-bit mono at 11025 Hz; if that is noise, save it as WAV';
    report('note', 'raw-sound', spot, message);
  }
}

function checkExtensions({ report }: Audit, uses: Uses): void {
  for (const [stem, all] of uses) {
    for (const { value, place } of all.filter((use) => use.value.includes('.') && !runsOn(use))) {
      if (foldCase(value).endsWith('.wav')) {
        report('note', 'written-extension', place, 'the extension .wav is implied; leave it out');
      } else {
        const message = `${excerpt(value)} is cut at its last dot, and opens ${excerpt(soundPath(stem))}; use a name without a dot`;
        report('warning', 'written-extension', place, message);
      }
    }
  }
}

/** Why the bank cannot be a whole game, where so much is missing that slips do not explain it. */
function signOfMissingBase(audit: Audit, missing: string[], named: number): string | undefined {
  const isMuch = missing.length >= 10 && missing.length >= named / 4;
  if (isMuch || missing.filter((stem) => RETAIL_STEMS.test(stem)).length >= 3) {
    return `${missing.length} of the ${named} sounds that it names are not here`;
  }
  const units = audit.bank.data.units.length;
  if (units === 0 || audit.files.find(tablePath(audit.folders))) return undefined;
  return `it has ${counted(units, 'unit')} but no ${SOUND_TDF}`;
}

function checkMissing(audit: Audit, uses: Uses, sounds: readonly MountedFile[]): void {
  const { bank, files, beneath, baseLayers, report } = audit;
  const supplied = beneath && usesOf(beneath);
  const missing = [...uses]
    .filter(([stem, all]) => !files.find(soundPath(stem)) && !all.every(runsOn))
    .map(([stem]) => stem)
    .filter((stem) => !supplied?.has(stem));

  const standsAlone = !beneath && baseLayers.size === 0;
  const sign = standsAlone ? signOfMissingBase(audit, missing, uses.size) : undefined;
  // A voice pack is no whole game either, but the few files that it lacks may well be slips.
  const isPack = standsAlone && bank.data.units.length === 0 && missing.length > 0;
  if (sign || isPack) {
    const spot = { file: '.', line: null, layer: files.layers[0].name };
    const cause = `the mod seems to need the base game beneath it, since ${sign ?? 'it has no units'}`;
    report('note', 'needs-base', spot, `${cause}; give --base with the game's folder to be sure`);
  }

  const stemOfFile = ({ path }: MountedFile): string => stemOf(path.slice('sounds/'.length));
  const sameStem = new Map(sounds.map((file) => [stemOfFile(file), file]));
  const findUnused = slipFinder([...sameStem.keys()].filter((stem) => !uses.has(stem)));
  const findAny = slipFinder([...sameStem.keys()]);
  const findSlip = (stem: string): string | undefined => {
    const unused = findUnused(stem);
    if (unused) return unused;
    // Where ok1 plays and ok2 is missing, ok1 is hardly what was meant.
    const used = findAny(stem);
    return used?.replace(/\d/g, '') === stem.replace(/\d/g, '') ? undefined : used;
  };
  for (const stem of missing) {
    const other = sameStem.get(stem) ?? sameStem.get(`${stem}.wav`);
    const slip = sign ? undefined : findSlip(stem);
    let remedy = sign ? 'add it, unless the base game has it' : 'add it, or correct the name';
    if (other) remedy = `save ${other.path} as a WAV file of that name`;
    else if (slip) remedy = `did you mean ${excerpt(slip)}?`;
    const message = `${excerpt(soundPath(stem))} is missing; ${remedy}`;
    for (const { place } of uses.get(stem) ?? []) {
      report(sign ? 'warning' : 'error', 'missing-sound', place, message);
    }
  }
}

/** Checks the files in sounds/, and that they are the files which the bank names. */
export function checkSoundFiles(audit: Audit): void {
  const { bank, files, beneath, baseLayers, report } = audit;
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
  for (const file of sounds) {
    const path = foldPath(file.path);
    if (OTHER_AUDIO.test(path)) {
      const remedy = path.endsWith('.mp3') ? ', or move it to music/' : '';
      const message = `only .wav files in sounds/ are played; convert it${remedy}`;
      report('warning', 'not-wav', spotIn(file), message);
    } else if (path.endsWith('.wav')) {
      // Music and menus come from no place.
      checkContent(
        audit,
        file,
        played.get(path)?.every(({ kind }) => kind === 'interface') ?? false,
      );
      if (played.has(path)) continue;
      const message = `no key plays it${caveat}; name it in one, or remove it`;
      report('note', 'unused-sound', spotIn(file), message);
    }
  }
}
