// The routes under /api/studio, which describe the sound bank. Those that kbot has give its fields.

import { etag } from 'hono/etag';
import { HTTPException } from 'hono/http-exception';
import {
  type BankInSetting,
  findField,
  findSection,
  foldCase,
  foldPath,
  type LoadedBank,
  modLayerOf,
  type Reference,
  readDocument,
  reviewBank,
  type SourceFile,
  soundPath,
  type Unit,
  type Weapon,
} from '../../kit/ta/index.ts';
import { acceptedFileOf, readAccepted } from '../../kit/ta/node/index.ts';
import { type App, createApp, send, sendJson } from '../../server/http/index.ts';
import { checkOwnPage } from './guards.ts';

export interface StudioBank extends BankInSetting {
  /** Its sounds are made when they are first read, and even a size costs as much as that. */
  readonly isSynthesised?: boolean;
}

const SLOTS = [
  ['weapon1', 'primary'],
  ['weapon2', 'secondary'],
  ['weapon3', 'tertiary'],
] as const;

function describeWeapon(name: string, weapon: Weapon | undefined): object {
  return {
    weaponId: weapon?.id ?? 0,
    name: name.toUpperCase(),
    soundStart: weapon?.sounds.soundstart?.stem ?? '',
    soundHit: weapon?.sounds.soundhit?.stem ?? '',
    soundWater: weapon?.sounds.soundwater?.stem ?? '',
    soundTrigger: weapon?.soundTrigger ?? false,
    burst: weapon?.burst ?? 0,
  };
}

/** By the name of its file, as kbot finds it, or else by its `UnitName`. */
function findUnit({ bank, folders }: LoadedBank, name: string): Unit | undefined {
  const path = foldPath(`${folders.units}/${name}.fbi`);
  return bank.data.units.find(({ place }) => foldPath(place.file) === path) ?? bank.unit(name);
}

function describeUnit(
  loaded: LoadedBank,
  unitName: string,
  query: Record<string, string | undefined>,
): object {
  if (unitName === '')
    throw new HTTPException(400, { message: 'no unit is named; add its name to the address' });
  const unit = findUnit(loaded, unitName);
  if (!unit) throw new HTTPException(404, { message: `there is no unit ${unitName}` });
  const sounds = loaded.bank.soundsOf(unit);
  const upperCase = (weapon?: Reference): string | undefined =>
    weapon?.value.toUpperCase() || undefined;
  return {
    name: foldCase(unitName),
    title: [unit.title, unit.description].filter(Boolean).join(' — '),
    category: loaded.bank.categoryOf(unit).category?.name,
    sounds: Object.keys(sounds).length > 0 ? sounds : undefined,
    weapons: SLOTS.map(([key, slot], index) => {
      const written = query[key]?.trim() || (unit.weapons[key]?.value ?? '');
      const name = /^(none|-)$/i.test(written) ? '' : written;
      const weapon = name === '' ? undefined : loaded.bank.weapon(name);
      return { slot, index: index + 1, ...describeWeapon(name, weapon) };
    }),
    explodeAs: upperCase(unit.weapons.explodeas),
    selfDestructAs: upperCase(unit.weapons.selfdestructas),
  };
}

function listWeapons({ bank }: LoadedBank): object[] {
  return bank.data.weapons.map((weapon) => describeWeapon(weapon.name, weapon));
}

function readSound({ files }: LoadedBank, name: string): Uint8Array {
  const stem = name.replace(/\.wav$/i, '');
  if (/^$|^\.|[\\/]/.test(stem)) {
    throw new HTTPException(400, {
      message: 'that is not the name of a sound; give it without a folder',
    });
  }
  const file = files.find(soundPath(stem));
  if (!file) throw new HTTPException(404, { message: `there is no ${soundPath(stem)}` });
  return file.read();
}

/** All that the page needs to resolve sounds by itself. No sound is read for it. */
function describeBank({ bank, files, isSynthesised = false }: StudioBank): object {
  const sizeOf = (file: SourceFile): number | undefined =>
    isSynthesised && file.path.endsWith('.wav') ? undefined : file.size;
  const layers = files.layers.map((layer) => ({
    name: layer.name,
    kind: layer.kind,
    files: layer.files.map((file) => ({ path: file.path, size: sizeOf(file) })),
  }));
  return { bank: bank.data, layers, isSynthesised };
}

/** The gadgets of .gui files that share a name with an interface sound. */
function listGadgets({ bank, files, folders }: LoadedBank): object[] {
  return files.filesIn(folders.guis, '.gui').flatMap((file) =>
    (readDocument(file, [])?.sections ?? []).flatMap((gadget) => {
      const name = findField(findSection(gadget, 'common') ?? gadget, 'name');
      const sound = name && bank.interfaceSound(name.value);
      if (!sound) return [];
      const place = { file: file.path, line: name.line, layer: file.layer.name };
      return [{ sound: sound.name, name: name.value, place }];
    }),
  );
}

function listProblems(loaded: BankInSetting): object {
  const accepted = readAccepted(acceptedFileOf(modLayerOf(loaded)));
  const { target, problems } = reviewBank(loaded, { accepted });
  return { target, problems };
}

/** For a result that reads many files. It is worked out when first asked for, once for each mount. */
function oncePerMount(compute: (loaded: LoadedBank) => object): typeof compute {
  const results = new WeakMap<LoadedBank, object>();
  return (loaded) => {
    const result = results.get(loaded) ?? compute(loaded);
    results.set(loaded, result);
    return result;
  };
}

export function bankRoutes(current: () => StudioBank, remount: () => void): App {
  const [gadgetsOf, problemsOf] = [oncePerMount(listGadgets), oncePerMount(listProblems)];
  return createApp()
    .basePath('/api/studio')
    .get('/unit/:name{.*}?', (c) =>
      sendJson(c, describeUnit(current(), c.req.param('name') ?? '', c.req.query())),
    )
    .get('/sound/:name{.*}?', etag(), (c) =>
      send(c, 200, readSound(current(), c.req.param('name') ?? ''), 'audio/wav'),
    )
    .get('/weapons', (c) => sendJson(c, listWeapons(current())))
    .get('/gadgets', (c) => sendJson(c, gadgetsOf(current())))
    .get('/problems', (c) => sendJson(c, problemsOf(current())))
    .get('/bank', (c) => {
      if ('reload' in c.req.query()) {
        checkOwnPage(c, 'reload the mount');
        remount();
      }
      return sendJson(c, describeBank(current()));
    });
}
