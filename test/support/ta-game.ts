// A small Total Annihilation folder, and what its units are heard to say.
import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { encodeWav, loadBank, soundPath } from '../../src/kit/ta/index.ts';
import { mountPaths } from '../../src/kit/ta/node/index.ts';
import { archiveOf } from './sources.ts';

/** A WAV that tells which it is: `heardIn` reads the label back from its samples. */
export function voice(label) {
  const wav = encodeWav({ sampleRate: 11025, channels: [new Float32Array(64)] }, 8);
  wav.set(Buffer.from(label.padEnd(64)), 44);
  return wav;
}

export const fbi = (name, category, more = '') =>
  `[UNITINFO]\r\n{\r\n\tUnitName=${name};\r\n\tSoundCategory=${category};\r\n${more}}\r\n`;

export const tableOf = (categories) =>
  Object.entries(categories)
    .map(([name, keys]) => {
      const lines = Object.entries(keys).map(([key, value]) => `\t${key}=${value};\r\n`);
      return `[${name}]\r\n{\r\n${lines.join('')}}\r\n`;
    })
    .join('\r\n');

export const CATEGORIES = {
  ARM_KBOT: { select1: 'kbot', ok1: 'kbotok' },
  ARM_COM: { select1: 'com', ok1: 'comok', cant1: 'no' },
  ARM_TANK: { select1: 'tank', cant1: 'no' },
};
const SOUNDS = ['kbot', 'kbotok', 'com', 'comok', 'tank', 'no', 'zap'];

export const RETAIL_FILES = {
  'gamedata/SOUND.TDF': tableOf(CATEGORIES),
  'gamedata/ALLSOUND.TDF': '[EXIT]{sound=no;}',
  'Units/ARMCOM.FBI': fbi('ARMCOM', 'ARM_COM', '\tWeapon1=LASER;\r\n'),
  'Units/ARMPW.FBI': fbi('ARMPW', 'ARM_KBOT'),
  'Units/ARMHAM.FBI': fbi('ARMHAM', 'ARM_KBOT'),
  'Units/ARMSTUMP.FBI': fbi('ARMSTUMP', 'ARM_TANK'),
  'Units/ARMDRAG.FBI': fbi('ARMDRAG', 'NONE'),
  'Weapons/LASERS.TDF': '[LASER]{ID=1;range=200;soundstart=zap;}',
  ...Object.fromEntries(SOUNDS.map((stem) => [`Sounds/${stem}.WAV`, voice(stem)])),
};
export const RETAIL = { 'TotalA.exe': 'MZ', 'totala1.hpi': archiveOf(RETAIL_FILES) };

/** It changes a line, and holds a unit, which no other archive can then hide. */
export const PATCH = archiveOf({
  'gamedata/SOUND.TDF': tableOf({ ...CATEGORIES, ARM_TANK: { select1: 'tank', cant1: 'zap' } }),
  'Units/ARMPW.FBI': fbi('ARMPW', 'ARM_KBOT', '\tMaxDamage=300;\r\n'),
});

export const TABLE = 'gamedata/sound.tdf';
export const HELLO = { [TABLE]: '[ARM_COM]{select2=hello;}', 'sounds/hello.wav': voice('hello') };
export const BYE = { [TABLE]: '[ARM_COM]{select2=bye;ok2=bye;}', 'sounds/bye.wav': voice('bye') };

export function put(folder, contents) {
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Every file and folder, hidden ones too, with a hash of each file. */
export function snapshot(folder) {
  const entries = readdirSync(folder, { recursive: true }).map((path) => {
    if (statSync(join(folder, path)).isDirectory()) return [path, 'folder'];
    return [
      path,
      createHash('sha1')
        .update(readFileSync(join(folder, path)))
        .digest('hex'),
    ];
  });
  return Object.fromEntries(entries);
}

/** For each unit and event, the labels of the recordings that play. A missing one is null. */
export function heardIn(folder) {
  const { bank, files } = loadBank(mountPaths(folder));
  const labelOf = ({ stem }) => {
    const bytes = files.find(soundPath(stem))?.read();
    return bytes ? Buffer.from(bytes.subarray(44)).toString().trim() : null;
  };
  const eventsOf = (unit) =>
    Object.entries(bank.categoryOf(unit).category.events).map(([event, variants]) => [
      event,
      variants.map(labelOf),
    ]);
  return Object.fromEntries(
    bank.data.units.map((unit) => [unit.name, Object.fromEntries(eventsOf(unit))]),
  );
}
