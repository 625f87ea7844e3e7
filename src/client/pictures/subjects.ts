// What each picture shows, as plain data. A stored picture is good for as long as this is the same.
import type { TrackDefinition } from '../../game/track/index.ts';
import type { KartLook, Role } from '../view/index.ts';
import type { Catalogue, PictureName } from './messages.ts';
import { SCENES, type SceneName } from './scenes.ts';

export type Subject = { readonly looks: readonly KartLook[] } & (
  | { readonly role: Role }
  | { readonly role?: never; readonly scene: SceneName; readonly track: TrackDefinition }
);

/** Each card is set in another theme where the host has one, so that they differ at a glance. */
const THEMES: Readonly<Record<Exclude<SceneName, 'track'>, string>> = {
  pack: 'meadow',
  ghost: 'space',
  lone: 'desert',
  podium: 'city',
  abreast: 'snow',
  split: 'volcano',
};
const WAYS = new Map<string, keyof typeof THEMES>([
  ['cup', 'podium'],
  ['online', 'abreast'],
  ['split', 'split'],
]);

function sceneOf({ hasRivals, hasRecords }: Catalogue['modes'][number]): keyof typeof THEMES {
  if (hasRivals) return 'pack';
  return hasRecords ? 'ghost' : 'lone';
}

/** `turn` moves on through the roster, so that no two pictures have the same cast. */
function castOf({ karts, drivers }: Catalogue, scene: SceneName, turn: number): KartLook[] {
  return Array.from({ length: SCENES[scene].karts }, (_, index) => ({
    kart: karts[(turn * 3 + index) % karts.length],
    driver: drivers[(turn * 3 + index) % drivers.length],
  }));
}

function cardOf(id: string, catalogue: Catalogue): Subject | undefined {
  const { modes } = catalogue;
  // A card should not wait for a level to download, and its scene needs a road.
  const drawn = catalogue.tracks.filter(({ level, kind }) => !level && kind !== 'arena');
  const tracks = drawn.length > 0 ? drawn : catalogue.tracks;
  const mode = modes.find((each) => each.id === id);
  const scene = WAYS.get(id) ?? (mode && sceneOf(mode));
  if (!scene) return undefined;
  // Modes that share a scene take it to further tracks, with other racers.
  const earlier = mode ? modes.filter((each) => sceneOf(each) === scene).indexOf(mode) : 0;
  const first = tracks.findIndex(({ theme }) => theme === THEMES[scene]);
  const track = tracks[(Math.max(0, first) + earlier) % tracks.length];
  const turn = Object.keys(THEMES).indexOf(scene) + earlier;
  return { scene, track, looks: castOf(catalogue, scene, turn) };
}

export function subjectOf(name: PictureName, catalogue: Catalogue): Subject | undefined {
  const { karts, drivers, tracks } = catalogue;
  const [kind, id] = name.split('/');
  const isIt = (entry: { readonly id: string }): boolean => entry.id === id;
  if (kind === 'card') return cardOf(id, catalogue);
  if (kind === 'track') {
    const track = tracks.find(isIt);
    return track && { scene: 'track', track, looks: castOf(catalogue, 'track', 0) };
  }
  const kart = kind === 'kart' ? karts.find(isIt) : karts[0];
  const driver = kind === 'driver' ? drivers.find(isIt) : drivers[0];
  return kart && driver && { role: kind as Role, looks: [{ kart, driver }] };
}

/** The karts and the drivers that are to be seen in a picture. */
export function figuresIn({ looks, role }: Subject): [KartLook, Role][] {
  const roles: Role[] = role ? [role] : ['kart', 'driver'];
  return looks.flatMap((look) => roles.map((each): [KartLook, Role] => [look, each]));
}
