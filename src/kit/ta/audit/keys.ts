import {
  type BankDocument,
  EVENT_RULES,
  KEPT_CHARACTERS,
  SOUND_EVENTS,
  type SoundEvent,
  WEAPON_KEYS,
  WEAPON_SOUND_KEYS,
} from '../bank/index.ts';
import { foldCase } from '../source.ts';
import { findSection, readFlag, type TdfField, type TdfSection } from '../tdf/index.ts';
import { type Audit, excerpt, type Subject, spotIn } from './finding.ts';
import { nearestNames } from './nearest.ts';
import { ownerIn, setting } from './owners.ts';
import { isStray, runsOn } from './syntax.ts';

type Role = BankDocument['role'];

/** Its groups are the event, the number, and `text` for a caption. */
export const VOICE_KEY = new RegExp(`^(${SOUND_EVENTS.join('|')})(\\d*)(text)?$`);
const WEAPON_AUDIO_KEYS = [...WEAPON_SOUND_KEYS, 'soundtrigger'];

const keeping = (keys: readonly string[], characters: number): [string, number][] =>
  keys.map((key) => [key, characters]);

/** The keys that bear on sound, with how much of each value the game keeps. */
const KEPT_BY_KEY: Record<Exclude<Role, 'categories'>, ReadonlyMap<string, number>> = {
  unit: new Map([
    ['unitname', KEPT_CHARACTERS.unitName],
    ['soundcategory', KEPT_CHARACTERS.soundCategory],
    ...keeping(WEAPON_KEYS, KEPT_CHARACTERS.weaponName),
  ]),
  weapons: new Map([
    ...keeping(WEAPON_SOUND_KEYS, KEPT_CHARACTERS.sound),
    ...keeping(['id', 'soundtrigger', 'burst', 'burstrate'], Infinity),
  ]),
  interface: new Map([['sound', KEPT_CHARACTERS.sound]]),
};

const KEPT_OF_NAME: Record<Role, number> = {
  unit: Infinity,
  categories: KEPT_CHARACTERS.categoryName,
  weapons: KEPT_CHARACTERS.weaponName,
  interface: KEPT_CHARACTERS.interfaceName,
};

/** The event that a variant's or a caption's key belongs to. */
export const eventOfKey = (key: string): SoundEvent | undefined =>
  VOICE_KEY.exec(foldCase(key))?.[1] as SoundEvent | undefined;

export interface DeadKey {
  readonly field: TdfField;
  readonly code: 'variant-gap' | 'unknown-key';
  /** The event that it was probably meant for. */
  readonly event: SoundEvent;
  readonly message: string;
}

/**
 * The keys of a category that the game never reads, each with the reason. `addedTo` is the game's
 * own category, where this one only adds to it.
 */
export function deadKeysOf({ byKey }: TdfSection, addedTo?: TdfSection): DeadKey[] {
  const has = (key: string): boolean => byKey.has(key) || Boolean(addedTo?.byKey.has(key));
  const gaps = new Map<string, number>();
  const gapOf = (event: string): number => {
    let gap = gaps.get(event) ?? 1;
    while (has(`${event}${gap}`)) gap++;
    gaps.set(event, gap);
    return gap;
  };
  return [...byKey].flatMap(([key, field]): DeadKey[] => {
    if (isStray(key)) return [];
    const [, known, number, isCaption] = VOICE_KEY.exec(key) ?? [];
    const bare = key.slice(0, 64).replace(/\d*(?:text)?\d*$/, '');
    const event = (known ?? nearestNames(bare, SOUND_EVENTS, 1)[0]) as SoundEvent;
    const dead = (code: DeadKey['code'], reason: string): DeadKey[] => [
      { field, code, event, message: `${excerpt(key)} ${reason}` },
    ];
    if (!known && bare === event && key.includes('text')) {
      return dead('unknown-key', `is never read; a caption's key is like ${event}1text`);
    }
    if (!known) {
      const remedy = `rename or remove it (the nearest event is ${event})`;
      return dead('unknown-key', `is none of the 23 events, so it never plays; ${remedy}`);
    }
    if (isCaption) {
      if (has(event + number)) return [];
      return dead('unknown-key', `is the caption of ${event + number}, which is absent; rename it`);
    }
    const rename = `rename it ${event}${gapOf(event)}`;
    if (number.startsWith('0')) {
      return dead('unknown-key', `never plays, since variants are numbered 1, 2, 3; ${rename}`);
    }
    if (Number(number) < gapOf(event)) return [];
    return dead('variant-gap', `never plays, since there is no ${event}${gapOf(event)}; ${rename}`);
  });
}

function checkCategory(audit: Audit, source: BankDocument, section: TdfSection): void {
  const { additions, report } = audit;
  const { file } = source;
  const owner = ownerIn(source, section);
  const gameTable = additions.get('categories');
  const addsToUnknown = additions.has('categories') && !gameTable;
  const addedTo = gameTable && findSection(gameTable, section.name);
  for (const { field, code, event, message } of deadKeysOf(section, addedTo)) {
    const subject = { owner, detail: setting(field.key, field.value), field };
    // An event that starts at 1 is written out whole. Any other may go on from the game's lines.
    const mayGoOn = addsToUnknown && eventOfKey(field.key) && !section.byKey.has(`${event}1`);
    if (mayGoOn && field.key[event.length] !== '0') {
      const doubt = `${excerpt(field.key)} counts only if the game's own [${excerpt(section.name)}] has the lines before it`;
      report('note', code, spotIn(file, field), doubt, { ...subject, needsBase: true });
    } else report('warning', code, spotIn(file, field), message, subject);
  }
  for (const [key, field] of section.byKey) {
    const [, event, , isCaption] = VOICE_KEY.exec(key) ?? [];
    const builtIn = isCaption && EVENT_RULES[event as SoundEvent].caption;
    if (!builtIn || builtIn === field.value) continue;
    const message = `TA shows its own "${builtIn}" for ${event}; only Whirlkart shows this caption`;
    report('note', 'caption-not-shown', spotIn(file, field), message, {
      owner,
      detail: setting(key, field.value),
    });
  }
}

/** Keys that look as if they were about sound, in a weapon or in allsound.tdf. */
function checkSoundKeys({ report }: Audit, source: BankDocument, section: TdfSection): void {
  const { role, file } = source;
  const owner = ownerIn(source, section);
  const known = role === 'weapons' ? WEAPON_AUDIO_KEYS : ['sound'];
  for (const [key, field] of section.byKey) {
    const spot = spotIn(file, field);
    const subject = (): Subject => ({ owner, detail: setting(key, field.value), field });
    if (
      key === 'soundtrigger' &&
      !readFlag(field.value) &&
      !/^(?:0|false|no|)$/i.test(field.value)
    ) {
      const message = `soundtrigger=${excerpt(field.value)} reads as off, since only an odd number is on; write 1`;
      if (!runsOn(field)) report('warning', 'false-flag', spot, message, subject());
    }
    if (known.includes(key) || isStray(key) || (role === 'weapons' && !/so?u?nd/.test(key)))
      continue;
    const [nearest] = nearestNames(key, known, 1);
    const message = `${excerpt(key)} is never read; rename or remove it (the nearest key is ${nearest})`;
    report('warning', 'unknown-key', spot, message, subject());
  }
}

function checkFields({ report }: Audit, source: BankDocument, section: TdfSection): void {
  const { role, file } = source;
  const owner = ownerIn(source, section);
  for (const field of section.fields) {
    const key = foldCase(field.key);
    const kept = role === 'categories' ? KEPT_CHARACTERS.voice : KEPT_BY_KEY[role].get(key);
    if (kept === undefined || isStray(key)) continue;
    const spot = spotIn(file, field);
    const subject = (): Subject => ({ owner, detail: setting(key, field.value), field });
    const last = section.byKey.get(key) ?? field;
    if (last !== field && foldCase(last.value) === foldCase(field.value)) {
      const message = `${excerpt(key)} is set twice to one value; remove one`;
      report('note', 'repeated-key', spot, message, subject());
    } else if (last !== field) {
      const remedy = role === 'categories' ? 'number them to hear both' : 'remove one';
      const cause = `${excerpt(key)}=${excerpt(field.value)} is replaced by ${excerpt(last.value)} on line ${last.line}`;
      report('warning', 'repeated-key', spot, `${cause}; ${remedy}`, {
        ...subject(),
        effect: foldCase(last.value),
      });
    } else if (field.value.length > kept && !runsOn(field)) {
      const message = `the game keeps only ${kept} characters of ${excerpt(key)}; shorten it`;
      report('warning', 'too-long', spot, message, subject());
    }
  }
}

/** Checks each section by itself: its name, and keys that are dead, repeated or too long. */
export function checkKeys(audit: Audit): void {
  for (const source of audit.documents) {
    const { role, file, document } = source;
    const firsts = new Map<string, TdfSection>();
    for (const section of document.sections) {
      const [spot, kept] = [spotIn(file, section), KEPT_OF_NAME[role]];
      const name = foldCase(section.name.slice(0, kept));
      if (role === 'unit' && name !== 'unitinfo') continue;
      const owner = ownerIn(source, section);
      const first = firsts.get(name);
      // Weapons are told apart by their IDs, across files.
      if (first && role !== 'weapons') {
        const message = `[${excerpt(section.name)}] is also on line ${first.line}, and only that one is found; join them, or rename one`;
        audit.report('warning', 'repeated-section', spot, message, { owner });
      } else firsts.set(name, section);
      if (section.name.length > kept) {
        const message = `the game keeps only ${kept} characters of [${excerpt(section.name)}]; shorten it`;
        audit.report('warning', 'too-long', spot, message, { owner });
      }
      checkFields(audit, source, section);
      if (role === 'categories') checkCategory(audit, source, section);
      else if (role !== 'unit') checkSoundKeys(audit, source, section);
    }
  }
}
