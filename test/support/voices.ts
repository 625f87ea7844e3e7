import { encodeWav } from '../../src/kit/ta/index.ts';

/** A tone whose RMS level is so many decibels, with silence on both sides. */
export function lineWav({ decibels = -30, hertz = 300, silence = 0 } = {}) {
  const height = Math.SQRT2 * 10 ** (decibels / 20);
  const samples = new Float32Array(Math.round((0.2 + 2 * silence) * 22_050));
  const tone = Array.from({ length: 4410 }, (_, at) => Math.sin((at * hertz * Math.PI) / 11_025));
  samples.set(
    tone.map((sample) => height * sample),
    Math.round(silence * 22_050),
  );
  return encodeWav({ sampleRate: 22_050, channels: [samples] });
}

export const fbi = (name, category) =>
  `[UNITINFO]\r\n{\r\n\tUnitName=${name}; // kept\r\n\tName=The ${name};\r\n${category ? `\tsoundcategory = ${category};\r\n` : ''}\tCopyright=Copyright 1997 Humongous Entertainment. All rights reserved.;\r\n}\r\n`;

const COMMANDER = '[ARM_COM]\r\n\t{\r\n\tselect1=comsel; // first\r\n\tcount1=one;\r\n\t}';

/** ARMPW and ARMROCK share a category, on which ARMWALL and ARMMINE fall back. */
export const GAME_FILES = {
  'gamedata/sound.tdf': `[ARM_KBOT]\r\n{\r\nselect1=botsel;\r\nok1=botok;\r\nok3=never;\r\n}\r\n${COMMANDER}\r\n[COR_COM]{select=corsel;}\r\n`,
  'units/ARMCOM.FBI': fbi('ARMCOM', 'ARM_COM'),
  'units/peewee.fbi': fbi('ARMPW', 'ARM_KBOT'),
  'units/armrock.fbi': fbi('ARMROCK', 'arm_kbot'),
  'units/armwall.fbi': fbi('ARMWALL', 'NONE'),
  'units/armmine.fbi': fbi('ARMMINE'),
  'sounds/comsel.wav': lineWav({ decibels: -20 }),
  'sounds/botsel.wav': lineWav({ decibels: -12 }),
  'sounds/botok.wav': lineWav({ decibels: -24 }),
};
