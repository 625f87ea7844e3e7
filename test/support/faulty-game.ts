// A small game with one fault of each common kind, and mods to lay over it.
import {
  encodeFrames,
  encodeWav,
  loadBank,
  mount,
  mountOverBase,
  openArchive,
  wavHeader,
} from '../../src/kit/ta/index.ts';
import { archiveOf, folderOf } from './sources.ts';

export const TABLE = 'gamedata/sound.tdf';
const COPYRIGHT = 'Copyright=Copyright 1997 Humongous Entertainment. All rights reserved.;';

export const tone = (hertz = 440, sampleRate = 22050) =>
  Float32Array.from(
    { length: sampleRate / 10 },
    (_, at) => Math.sin((2 * Math.PI * hertz * at) / sampleRate) / 2,
  );
export const WAV = encodeWav({ sampleRate: 22050, channels: [tone()] });

export function wavAs(sampleFormat, { hertz = 440, sampleRate = 22050, channelCount = 1 } = {}) {
  const channels = Array(channelCount).fill(tone(hertz, sampleRate));
  const plan = { sampleRate, channelCount, frameCount: channels[0].length, sampleFormat };
  return Buffer.concat([wavHeader(plan), encodeFrames(channels, sampleFormat)]);
}

export const fbi = (name, keys) => `[UNITINFO]\n{\nUnitName=${name};\n${COPYRIGHT}\n${keys}\n}\n`;

/** `lost` has no file, `ok3` is behind a gap, and `arived` is no event. */
export const COMMANDER_LINES = 'select1=beep;\nok1=beep;\nok3=beep;\ncant1=lost;\narived=beep;\n';
export const CATEGORIES = {
  KBOT: 'select1=beep;\nok1=hiss;\n',
  ARM_COM: COMMANDER_LINES,
  TANK: 'select1=beep;\nselect2=beep.wav;\n',
  SHIP: 'select1=beep;\nselect2=hiss;\nok1=beep;\n',
  SPARE: 'select1=lost;\n',
};
export const tableOf = (categories) =>
  Object.entries(categories)
    .map(([name, lines]) => `[${name}]\n{\n${lines}}\n`)
    .join('');

export const GAME = {
  [TABLE]: tableOf(CATEGORIES),
  'units/armcom.fbi': fbi('ARMCOM', 'SoundCategory=ARM_COM;\nWeapon1=NOGUN;'),
  'units/tank.fbi': fbi('TANK', 'SoundCategory=TANK;\nWeapon1=GUN;'),
  'units/ship.fbi': fbi('SHIP', 'SoundCategory=SHIP;'),
  'units/odd.fbi': fbi('ODD', 'SoundCategory=TYPO;'),
  'weapons/guns.tdf': '[GUN]\n{\nID=1;\nsoundstart=lost;\nsoundtrigger=true;\n}\n',
  'sounds/beep.wav': WAV,
  'sounds/hiss.wav': wavAs('float32'),
};

export const GAME_FOLDERS = {
  loose: GAME,
  packed: { 'totala1.hpi': archiveOf(GAME) },
  patched: { 'totala1.hpi': archiveOf(GAME), 'other.gp3': archiveOf(GAME) },
};

/** `mod` is the contents of a folder, or of an archive if `isPacked`. */
export function overGame(mod, game = GAME_FOLDERS.packed, isPacked = false) {
  const source = isPacked ? openArchive(archiveOf(mod), 'mod.ufo') : folderOf(mod, 'mod');
  const bases = [folderOf(game)];
  return { ...loadBank(mountOverBase(source, bases)), loadBase: () => loadBank(mount(bases)) };
}

export const alone = (mod, name = 'mod') => loadBank(mount([folderOf(mod, name)]));
