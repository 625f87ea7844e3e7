// An import notes a digest of each thing that it writes. The next import replaces what still has its
// digest, and leaves alone what the maker has changed, added or deleted.
import { groupBy } from '../../base/math/index.ts';
import { encodeUtf8 } from '../../base/text/index.ts';
import { digestOf, type TrackDefinition } from '../track/index.ts';

const DIGEST_LENGTH = 12;

const digest = (value: unknown): string =>
  digestOf(encodeUtf8(JSON.stringify(value ?? []))).slice(0, DIGEST_LENGTH);
const NOTHING = digest([]);

const LISTS = ['features', 'zones', 'movers'] as const;
type List = (typeof LISTS)[number];
type Entry = TrackDefinition[List][number];

/** A list's entries are judged in groups: features by their kind, and the others by their node. */
function groupOf(list: List, entry: Entry): string {
  const { kind, node = '' } = entry as { kind?: string; node?: string };
  return `${list}/${list === 'features' ? kind : node}`;
}

function thingsOf(track: TrackDefinition): Map<string, unknown> {
  const wholes = (['points', 'spawns', 'bounds'] as const).map((key) => [key, track[key]] as const);
  const groups = LISTS.flatMap((list) => [
    ...groupBy<Entry, string>(track[list], (entry) => groupOf(list, entry)),
  ]);
  return new Map<string, unknown>([...wholes, ...groups, ['ground', track.level?.ground]]);
}

/** Lists the things that were laid out with the course, and so stay for as long as it does. */
export const partsOfCourse = ({ features }: TrackDefinition): string[] => [
  'ground',
  ...features.map((feature) => groupOf('features', feature)),
];

/** Lists the things that are no longer as the last import left them, such as `points` and `movers/train`. */
export function changedByMaker(track: TrackDefinition): Set<string> {
  const things = thingsOf(track);
  const { imported = {} } = track.level ?? {};
  const keys = [...things.keys(), ...Object.keys(imported)];
  return new Set(
    keys.filter(
      (key) => digest(things.get(key)) !== (Object.hasOwn(imported, key) ? imported[key] : NOTHING),
    ),
  );
}

/** Gives the earlier track, with the fresh one's version of each thing that the maker has not changed. */
export function keepingWork(
  earlier: TrackDefinition,
  fresh: TrackDefinition,
  changed: ReadonlySet<string>,
): TrackDefinition {
  const owner = (key: string): TrackDefinition => (changed.has(key) ? earlier : fresh);
  const list = <Item extends Entry>(key: List, old: Item[], made: Item[]): Item[] => {
    const isChanged = (entry: Item): boolean => changed.has(groupOf(key, entry));
    const merged = [...made.filter((entry) => !isChanged(entry)), ...old.filter(isChanged)];
    // The same entries in another order would count as another course, and start its boards afresh.
    const [before, after] = [old, merged].map((entries) => entries.map(digest).sort().join());
    return before === after ? old : merged;
  };
  const digests = [
    ...[...thingsOf(fresh)]
      .filter(([key]) => !changed.has(key))
      .map(([key, thing]) => [key, digest(thing)]),
    ...Object.entries(earlier.level?.imported ?? {}).filter(([key]) => changed.has(key)),
  ];
  const imported = Object.fromEntries(digests.filter(([, each]) => each !== NOTHING).sort());
  const ground = owner('ground').level?.ground;
  return {
    ...earlier,
    kind: fresh.kind,
    level: fresh.level && { ...fresh.level, ...(ground && { ground }), imported },
    points: owner('points').points,
    features: list('features', earlier.features, fresh.features),
    spawns: owner('spawns').spawns,
    bounds: owner('bounds').bounds,
    zones: list('zones', earlier.zones, fresh.zones),
    movers: list('movers', earlier.movers, fresh.movers),
  };
}
