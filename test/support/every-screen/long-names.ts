// Content and players whose names are as long as the formats allow.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { MOST_NAME_CHARACTERS } from '../../../src/base/text/index.ts';
import { writeLevelMod, YARD_STAGE } from '../level-mod.ts';
import { builtIn, RING } from '../replays.ts';

const WORDS = 'Thunderstruck Mammoth Wagonette of Windswept Meadowlands ';
const wordsOf = (length) => `${WORDS.repeat(10).slice(0, length - 1)}s`;

/** The widest letters of each script, with no place to break a line. */
export const PLAYERS = ['W', 'Ш', '龘', 'M', 'Ж'].map((letter) =>
  letter.repeat(MOST_NAME_CHARACTERS),
);
export const playerName = (index) =>
  PLAYERS[index] ?? `${PLAYERS[index % PLAYERS.length].slice(2)}${String(index).padStart(2, '0')}`;

export const LONG = { id: 'long', name: wordsOf(40) };
export const LONG_TRACK = {
  ...RING,
  id: LONG.id,
  name: wordsOf(80),
  description: wordsOf(400),
  features: [
    ...RING.features,
    { kind: 'section', atMetres: 60, name: wordsOf(80) },
    { kind: 'find', atMetres: 100, name: wordsOf(80) },
  ],
};

/** These are the users' own words, which no language changes. */
export const USERS_WORDS = [WORDS, wordsOf(40), wordsOf(80), wordsOf(400)].join(' ');

export function writeLongMod(folder) {
  const lists = {
    roster: {
      karts: [{ ...builtIn.karts[0], ...LONG }],
      drivers: [{ ...builtIn.drivers[0], ...LONG }],
    },
    items: { items: [{ ...builtIn.items[0], ...LONG }] },
    cups: { cups: [{ ...LONG, tracks: [LONG.id, LONG.id] }] },
  };
  mkdirSync(join(folder, 'tracks'), { recursive: true });
  writeFileSync(join(folder, 'tracks/long.json'), JSON.stringify(LONG_TRACK));
  for (const [name, list] of Object.entries(lists)) {
    const file = { format: `whirlkart-${name}`, version: 1, ...list };
    writeFileSync(join(folder, `${name}.json`), JSON.stringify(file));
  }
  return writeLevelMod(folder, [{ ...YARD_STAGE, name: LONG_TRACK.name }]);
}
