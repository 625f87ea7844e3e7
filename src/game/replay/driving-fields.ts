// Which fields of a track, a kart and a driver decide how they drive. Leaderboards and ghosts are
// stored under these, so changing or reordering a line here takes every run off its board.
//
// The type check fails until a new field of a schema is listed. List it as 'ignored', or else as
// `{ drivesUnless: DEFAULT }`, so that content which does not use it keeps its boards.
import type { Racer } from '../content/index.ts';
import { contactOf, type TrackDefinition } from '../track/index.ts';

type Plain = string | number | boolean | readonly number[];

/** An object, or a list of them, needs a function, so that its own fields are listed too. */
type Rule<Value> =
  | 'ignored'
  | ([Value] extends [Plain] ? 'drives' | { drivesUnless: Value } : (value: Value) => unknown);

type Rules<Entry> = { readonly [Key in keyof Required<Entry>]: Rule<NonNullable<Entry[Key]>> };

/** Makes a function that copies the driving fields of an entry, in the order of the rules. */
export function drivingFields<Entry>(rules: Rules<Entry>): (entry: Entry) => object {
  const listed = Object.entries(rules) as [keyof Entry, Rule<Plain> | Rule<object>][];
  return (entry) =>
    Object.fromEntries(
      listed.flatMap(([key, rule]) => {
        const value = entry[key];
        if (rule === 'ignored' || value === undefined) return [];
        if (rule === 'drives') return [[key, value]];
        if (typeof rule === 'function') return [[key, rule(value as object)]];
        return JSON.stringify(value) === JSON.stringify(rule.drivesUnless) ? [] : [[key, value]];
      }),
    );
}

type Feature = TrackDefinition['features'][number];
type Area = TrackDefinition['areas'][number];
type OutlinePart = Area['outline'][number];

const STRETCH = { fromMetres: 'drives', toMetres: 'drives' } as const;
const SPOT = { atMetres: 'drives', leftMetres: 'drives' } as const;

const FEATURES: { [Kind in Feature['kind']]: Rules<Extract<Feature, { kind: Kind }>> | 'ignored' } =
  {
    pad: { kind: 'drives', ...SPOT, widthMetres: 'drives' },
    ramp: {
      kind: 'drives',
      ...SPOT,
      widthMetres: 'drives',
      lengthMetres: 'drives',
      heightMetres: 'drives',
      launchMph: 'drives',
    },
    gravity: { kind: 'drives', atMetres: 'drives', down: 'drives' },
    section: 'ignored',
    ring: { kind: 'drives', ...SPOT },
    // Boxes and finds do not move a kart, but a replay records them and verifies only if they match.
    boxes: { kind: 'drives', atMetres: 'drives', count: 'drives' },
    find: { kind: 'drives', name: 'drives', ...SPOT, heightMetres: 'drives' },
    gap: { kind: 'drives', ...STRETCH },
    paving: { kind: 'drives', ...STRETCH },
    flight: { kind: 'drives', ...STRETCH },
    surface: { kind: 'drives', ...STRETCH, surface: 'drives' },
    edge: { kind: 'drives', ...STRETCH, side: 'drives', edge: 'drives', vergeMetres: 'drives' },
  };

function featuresOf(features: readonly Feature[]): object[] {
  return features.flatMap((feature) => {
    const rules = FEATURES[feature.kind];
    return rules === 'ignored' ? [] : drivingFields(rules as Rules<Feature>)(feature);
  });
}

const pointOf = drivingFields<TrackDefinition['points'][number]>({
  position: 'drives',
  widthMetres: 'drives',
  rollDegrees: 'drives',
  up: 'drives',
  bendDegrees: 'drives',
});

const ROUTE: Rules<Pick<TrackDefinition, 'road' | 'points' | 'features'>> = {
  road: drivingFields<TrackDefinition['road']>({
    widthMetres: 'drives',
    surface: 'drives',
    vergeMetres: 'drives',
    vergeSurface: 'drives',
    edge: 'drives',
  }),
  points: (points) => points.map(pointOf),
  features: featuresOf,
};

const branchOf = drivingFields<TrackDefinition['branches'][number]>({
  name: 'ignored',
  ...STRETCH,
  ...ROUTE,
});

const cornerOf = drivingFields<Extract<OutlinePart, { atMetres: number }>>(SPOT);
const cornersOf = drivingFields<Extract<OutlinePart, { fromMetres: number }>>({
  ...STRETCH,
  leftMetres: 'drives',
});

function outlinePartOf(part: OutlinePart): object {
  if (Array.isArray(part)) return part;
  return 'atMetres' in part ? cornerOf(part) : cornersOf(part);
}

const areaOf = drivingFields<Area>({
  name: 'ignored',
  ...STRETCH,
  surface: 'drives',
  edge: 'drives',
  outline: (parts) => parts.map(outlinePartOf),
  mirrored: 'drives',
});

type Entry<List extends 'zones' | 'props' | 'propRows' | 'movers' | 'spawns'> =
  TrackDefinition[List][number];
type Level = NonNullable<TrackDefinition['level']>;

/** A list with nothing that drives is left out, so that a track which has none keeps its boards. */
const listOf =
  <Item>(fieldsOf: (item: Item) => object, drives: (item: Item) => boolean = () => true) =>
  (items: readonly Item[]): object[] | undefined =>
    items.some(drives) ? items.filter(drives).map(fieldsOf) : undefined;

/** For the few parts in which every field drives, whatever is added to them. */
const whole = <Value>(value: Value): Value => value;

const levelOf = drivingFields<Level>({
  mesh: 'drives',
  scale: 'drives',
  road: whole,
  via: 'ignored',
  reverse: 'ignored',
  ground: 'drives',
  parts: whole,
  imported: 'ignored',
});

const PLACE = { position: 'drives', turnDegrees: 'drives' } as const;
const MODEL = { name: 'ignored', model: 'drives', scale: 'drives' } as const;

const propOf = drivingFields<Entry<'props'>>({
  ...MODEL,
  ...PLACE,
  contact: 'ignored',
  floats: 'drives',
});

const propRowOf = drivingFields<Entry<'propRows'>>({
  ...MODEL,
  ...STRETCH,
  leftMetres: 'drives',
  bothSides: 'drives',
  everyMetres: 'drives',
  spreadMetres: 'drives',
  turnDegrees: 'drives',
  contact: 'ignored',
});

const moverOf = drivingFields<Entry<'movers'>>({
  ...MODEL,
  ...PLACE,
  node: 'drives',
  effect: 'drives',
  motion: whole,
  seconds: 'drives',
  phase: 'drives',
});

const isSolid = (prop: Entry<'props' | 'propRows'>): boolean => contactOf(prop) === 'solid';
/** A node that moves is no longer part of the ground, even if karts pass through it. */
const isFelt = ({ effect, node }: Entry<'movers'>): boolean =>
  effect !== 'none' || node !== undefined;

const trackOf = drivingFields<TrackDefinition>({
  $schema: 'ignored',
  format: 'ignored',
  version: 'ignored',
  id: 'ignored',
  name: 'ignored',
  description: 'ignored',
  theme: 'ignored',
  laps: 'drives',
  gravity: 'drives',
  twoFaced: 'drives',
  ...ROUTE,
  branches: (branches) => branches.map(branchOf),
  areas: (areas) => areas.map(areaOf),
  kind: { drivesUnless: 'circuit' },
  level: levelOf,
  // A mirror image differs in its points or its spawns too.
  mirrored: 'ignored',
  zones: listOf(({ node: _, ...zone }) => zone),
  props: listOf(propOf, isSolid),
  propRows: listOf(propRowOf, isSolid),
  movers: listOf(moverOf, isFelt),
  spawns: listOf(drivingFields<Entry<'spawns'>>({ node: 'ignored', ...PLACE })),
  bounds: whole,
});

/** This text is the same for two tracks that drive the same, whatever their names and looks. */
export function courseOf(track: TrackDefinition): string {
  return JSON.stringify(trackOf(track));
}

const IDENTITY = { id: 'ignored', name: 'ignored', colour: 'ignored', model: 'ignored' } as const;

export const kartTuningOf = drivingFields<Racer['kart']>({
  ...IDENTITY,
  body: 'drives',
  topSpeedMph: 'drives',
  accelerationMetresPerSecondSquared: 'drives',
  maxTurnDegreesPerSecond: 'drives',
  turnAccelerationDegreesPerSecondSquared: 'drives',
  weightKilograms: 'drives',
});

export const driverTuningOf = drivingFields<Racer['driver']>({
  ...IDENTITY,
  head: 'ignored',
  extraMph: 'drives',
  extraAccelerationMetresPerSecondSquared: 'drives',
  extraTurnDegreesPerSecond: 'drives',
  extraKilograms: 'drives',
});
