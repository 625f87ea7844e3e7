// A strip holds what a viewer needs of a kart or a hazard, ten times a second, as columns of whole numbers.
// The columns, their order and their units are part of the file's format, so a change needs a new version.
import { clamp, type ReadonlyVector } from '../../base/math/index.ts';
import { activeBoost, type Hazard, type Kart } from '../race/index.ts';
import type { Location } from '../world/index.ts';

export const SAMPLE_TICKS = 6;
export const STEPS_PER_METRE = 100;
export const STEPS_PER_STEER = 4;
export const STEPS_PER_SHARE = 50;
const STEPS_PER_UNIT = 250;

export const MODES = ['ground', 'air', 'flight', 'rescue'] as const;
export const SURFACES = ['road', 'dirt', 'ice', 'grass', 'sand', 'water', 'ramp', 'wall'] as const;
/** Before version 3, every boost was stored as the first of these. */
export const BOOST_KINDS = ['nitro', 'pad', 'item', 'trick', 'slipstream'] as const;

export interface Column<Source> {
  readonly least: number;
  readonly most: number;
  /** Motion is stored as the change in its change, which is mostly near 0. */
  readonly isMotion?: boolean;
  /** The version of the file that added it. In an older file, every value is `least`. */
  readonly since?: number;
  read(source: Source, tick: number): number;
}

interface Body {
  readonly position: ReadonlyVector;
  readonly forward: ReadonlyVector;
  readonly up: ReadonlyVector;
  readonly location: Location;
}

const LARGE = 100_000_000;

const whole = <Source>(
  least: number,
  most: number,
  read: Column<Source>['read'],
): Column<Source> => ({ least, most, read });

const metres = (read: (body: Body) => number): Column<Body> => ({
  ...whole(-LARGE, LARGE, (body: Body) => read(body) * STEPS_PER_METRE),
  isMotion: true,
});

const unit = (read: (body: Body) => number): Column<Body> =>
  whole(-STEPS_PER_UNIT, STEPS_PER_UNIT, (body: Body) => read(body) * STEPS_PER_UNIT);

/** The tick at which a timer runs out, which stands still while the timer counts down. */
const until = <Source = Kart>(read: (source: Source) => number): Column<Source> =>
  whole(0, LARGE, (source: Source, tick) => (read(source) > 0 ? tick + read(source) : 0));

const since = <Source>(version: number, column: Column<Source>): Column<Source> => ({
  ...column,
  since: version,
});

export const BODY_COLUMNS = {
  x: metres(({ position }) => position.x),
  y: metres(({ position }) => position.y),
  z: metres(({ position }) => position.z),
  forwardX: unit(({ forward }) => forward.x),
  forwardY: unit(({ forward }) => forward.y),
  forwardZ: unit(({ forward }) => forward.z),
  upX: unit(({ up }) => up.x),
  upY: unit(({ up }) => up.y),
  upZ: unit(({ up }) => up.z),
  route: whole<Body>(0, LARGE, ({ location }) => location.route),
  routeMetres: whole<Body>(-LARGE, LARGE, ({ location }) => location.metres),
};

export const KART_COLUMNS = {
  ...BODY_COLUMNS,
  mode: whole<Kart>(0, MODES.length - 1, ({ mode }) => MODES.indexOf(mode)),
  surface: whole<Kart>(0, SURFACES.length - 1, ({ surface }) => SURFACES.indexOf(surface)),
  steer: whole<Kart>(-STEPS_PER_STEER, STEPS_PER_STEER, (kart) => {
    return kart.input.steer * STEPS_PER_STEER;
  }),
  throttle: whole<Kart>(-1, 1, ({ input }) => input.throttle),
  driftSide: whole<Kart>(-1, 1, ({ drift }) => drift.side),
  driftTier: whole<Kart>(0, 3, ({ drift }) => drift.tier),
  boost: whole<Kart>(0, BOOST_KINDS.length, (kart) => {
    const boost = activeBoost(kart);
    return boost ? BOOST_KINDS.indexOf(boost.kind) + 1 : 0;
  }),
  place: whole<Kart>(1, 99, ({ progress }) => progress.place),
  finds: whole<Kart>(0, 0x3fffffff, ({ finds }) => finds),
  item: whole<Kart>(-1, 63, ({ gear }) => gear.item),
  usesLeft: whole<Kart>(0, 99, ({ gear }) => gear.usesLeft),
  towItem: whole<Kart>(-1, 63, ({ gear }) => gear.towItem),
  rollUntil: until(({ gear }) => gear.rollTicks),
  spinUntil: until(({ gear }) => gear.spinTicks),
  shieldUntil: until(({ gear }) => gear.shieldTicks),
  towUntil: until(({ gear }) => gear.towTicks),
  immuneUntil: until(({ gear }) => gear.immuneTicks),
  frozenUntil: until(({ frozenTicks }) => frozenTicks),
  scrapeUntil: until(({ scrapeTicks }) => scrapeTicks),
  blinkUntil: until(({ rescue }) => rescue.ghostTicks),
  /** The tick before the trick began, or 0 outside a trick. */
  trickFrom: since(
    3,
    whole<Kart>(0, LARGE, ({ trick }, tick) => trick.ticks && tick - trick.ticks),
  ),
  slipstreamLeader: since(
    3,
    whole<Kart>(-1, 99, ({ slipstream }) => slipstream.leader),
  ),
  slipstreamShare: since(
    3,
    whole<Kart>(0, STEPS_PER_SHARE, ({ slipstream }) => slipstream.share * STEPS_PER_SHARE),
  ),
  isTrailing: since(
    3,
    whole<Kart>(0, 1, ({ gear }) => Number(gear.isTrailing)),
  ),
};

export const HAZARD_COLUMNS = {
  ...BODY_COLUMNS,
  item: whole<Hazard>(0, 63, ({ item }) => item),
  owner: whole<Hazard>(0, 99, ({ owner }) => owner),
  bornTick: whole<Hazard>(0, LARGE, ({ ageTicks }, tick) => tick - ageTicks),
  radius: whole<Hazard>(0, 10_000, ({ radiusMetres }) => radiusMetres * STEPS_PER_METRE),
  target: since(
    3,
    whole<Hazard>(-1, 99, ({ target }) => target),
  ),
  airUntil: since(
    3,
    until<Hazard>(({ airTicks }) => airTicks),
  ),
};

export type Columns<Source = never> = Readonly<Record<string, Column<Source>>>;
export type Strip<Table> = { readonly [Name in keyof Table]: ArrayLike<number> };
export type GrowingStrip<Table> = { readonly [Name in keyof Table]: number[] };

export type KartStrip = Strip<typeof KART_COLUMNS>;

/** One shot, trap or blast, for as long as it was out. */
export interface HazardStrip {
  readonly firstSample: number;
  readonly columns: Strip<typeof HAZARD_COLUMNS>;
}

/** There is a sample at every sixth tick from 0, and one after the last tick. */
export const samplesIn = (ticks: number): number => Math.ceil(ticks / SAMPLE_TICKS) + 1;

export function mapColumns<Table extends Columns, Value>(
  table: Table,
  make: (column: Column<never>) => Value,
): { [Name in keyof Table]: Value } {
  return Object.fromEntries(
    Object.entries(table).map(([name, column]) => [name, make(column)]),
  ) as { [Name in keyof Table]: Value };
}

export function addSample<Source, Table extends Columns<Source>>(
  strip: GrowingStrip<Table>,
  table: Table,
  source: Source,
  tick: number,
): void {
  for (const name in table) {
    const { least, most, read } = table[name];
    strip[name].push(clamp(Math.round(read(source, tick)), least, most) | 0);
  }
}
