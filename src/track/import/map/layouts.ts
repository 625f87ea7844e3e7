// From the ways of a venue to its layouts, with the main circuit first.
import { InputError } from '../../../text/index.ts';
import { TRACK_LIMITS } from '../../format.ts';
import { describePlace } from '../geography.ts';
import type { Layout } from '../layout.ts';
import { greatest, totalsBy } from '../lists.ts';
import { plural } from '../source.ts';
import { drivenRing, type Surroundings } from './driving.ts';
import { type Leg, metresOf, type Road, roadsOf } from './graph.ts';
import {
  type Loop,
  legsOfKind,
  networkMetres,
  type Survey,
  surveyWays,
  TOUCHING_METRES,
} from './loops.ts';
import { whyOpen } from './open-ends.ts';
import { snapEnds } from './snap.ts';
import { cutWays, MAX_ROADS } from './stretches.ts';
import { isStartMarker, type Kind, type Tier, type Traits, traitsOf } from './tags.ts';
import type { Way } from './way.ts';

const TIERS: readonly Tier[] = ['raceway', 'line', 'outline'];
/** An open chain that is this many times the best loop is the circuit, with a part missing. */
const OPEN_CHAIN_FACTOR = 1.5;
/** A loop that shares less than the rest of this with better ones is a track of its own. */
const OWN_TRACK_SHARE = 0.7;
/** With more stretches between junctions than this, streets were not picked out by hand. */
const MAX_STREETS = 60;
/** A loop through the pits that is this much of the main circuit is that circuit, with a stop. */
const PIT_STOP_SHARE = 0.9;
const UNNAMED: Partial<Record<Kind, string>> = {
  kart: 'Kart track',
  dirt: 'Dirt track',
  disused: 'Disused track',
};

export interface MapLayouts {
  readonly layouts: Layout[];
  /** Given if the ways that look most like the circuit do not close. */
  readonly unclosed?: { readonly cause: string; readonly metres: number };
}

const openMetresOf = ({ openNetworks }: Survey): number => networkMetres(openNetworks[0] ?? []);

function isUnclosed(survey: Survey): boolean {
  const [best] = survey.loops;
  if (!best) return true;
  const metres = best.kind === 'circuit' ? best.metres : Math.max(0, best.standing);
  return openMetresOf(survey) > OPEN_CHAIN_FACTOR * metres;
}

/** The name that is on at least `share` of these legs, if there is one. */
function commonName(legs: readonly Leg[], share: number): string | undefined {
  const named = legs.filter(({ stretch }) => stretch.traits.way.name);
  const totals = totalsBy(
    named,
    ({ stretch }) => stretch.traits.way.name,
    ({ stretch }) => stretch.metres,
  );
  const [name, metres = 0] = greatest(totals, ([, total]) => total) ?? [];
  return metres >= share * metresOf(legs) ? name : undefined;
}

interface Listed {
  readonly loop: Loop;
  readonly name: string | undefined;
  readonly label: string;
}

/** `ownLegs` are those that are on no better loop. Gives nothing for a loop that is no layout. */
function labelLoop(loop: Loop, ownLegs: readonly Leg[], main: Loop): Listed | undefined {
  const isOwnTrack = metresOf(ownLegs) >= OWN_TRACK_SHARE * loop.metres;
  const name = loop.circuit?.name ?? (isOwnTrack ? commonName(ownLegs, 0.4) : undefined);
  if (loop === main) return { loop, name, label: name ?? 'Main circuit' };
  if (loop.metres < TRACK_LIMITS.minLengthMetres || ['area', 'pit'].includes(loop.kind)) {
    return undefined;
  }
  if (name || isOwnTrack)
    return { loop, name, label: name ?? UNNAMED[loop.kind] ?? 'Unnamed loop' };
  const isMadeUp = loop.addedMetres > main.addedMetres + TOUCHING_METRES;
  const pitLegs = legsOfKind(ownLegs, 'pit');
  const isPitStop = pitLegs.length > 0 && loop.metres > PIT_STOP_SHARE * main.metres;
  const via = commonName(
    ownLegs.filter((leg) => !pitLegs.includes(leg)),
    0.2,
  );
  // The practice pads of a driving school join up in dozens of nameless ways.
  const touchesMain = [...loop.roads].some((road) => main.roads.has(road));
  if (isMadeUp || isPitStop || !(via || touchesMain)) return undefined;
  return { loop, name, label: `Via ${via ?? 'an unnamed way'}` };
}

/** Each loop that brings a road of its own, or that a relation names. */
function listLoops(loops: readonly Loop[]): Listed[] {
  const known = new Set<Road>();
  const listed: Listed[] = [];
  for (const loop of loops) {
    const own = [...loop.roads].filter((road) => !known.has(road));
    const isSame = ({ loop: { roads } }: Listed): boolean =>
      roads.size === loop.roads.size && [...roads].every((road) => loop.roads.has(road));
    if (own.length === 0 && (!loop.circuit || listed.some(isSame))) continue;
    const ownLegs = own.flatMap(({ legs }) => legs);
    const entry = labelLoop(loop, ownLegs, loops[0]);
    if (!entry) continue;
    for (const road of own) known.add(road);
    listed.push(entry);
  }
  return listed;
}

function describeLoop({ legs, kind }: Loop): string[] {
  const notes: string[] = [];
  const wayCount = new Set(
    legs.flatMap(({ stretch }) => (stretch.traits.kind === 'gap' ? [] : stretch.traits)),
  ).size;
  if (wayCount > 1) notes.push(`Joined ${wayCount} lines end to end.`);
  const gaps = legsOfKind(legs, 'gap');
  const widest = greatest(gaps, ({ stretch }) => stretch.metres);
  if (widest && metresOf(gaps) >= 0.5) {
    notes.push(
      `Closed ${plural(gaps.length, 'gap')} with ${Math.round(metresOf(gaps))} m of new road, ` +
        `${gaps.length > 1 ? 'the widest ' : ''}at ${describePlace(widest.stretch.points[0])}.`,
    );
  }
  const borrowed = { pit: 'pit lane', road: 'road that is not tagged as raceway' } as const;
  for (const other of ['pit', 'road'] as const) {
    const metres = Math.round(metresOf(legsOfKind(legs, other)));
    if (metres > 0)
      notes.push(`Took ${metres} m of ${borrowed[other]}, as no other way closes it.`);
  }
  if (kind === 'area') notes.push('Followed the edge of an area, as the map has no centre line.');
  return notes;
}

function layoutsOf({ loops }: Survey, surroundings: () => Surroundings): Layout[] {
  return listLoops(loops).map(({ loop, name, label }) => ({
    name,
    label,
    metres: loop.metres,
    trace: (notes) => {
      notes.push(...describeLoop(loop));
      const points = drivenRing(loop.legs, surroundings(), notes);
      return { points, isLoop: true, addedMetres: loop.addedMetres };
    },
  }));
}

/** Any loop through a whole town would be a guess. */
function checkStreets(ways: readonly Traits[], notes: string[]): void {
  const streets = ways.filter(({ way }) => way.tags?.highway);
  if (streets.length < 2) return;
  if (roadsOf(cutWays(streets)).length > MAX_STREETS) {
    throw new InputError(
      'no way is tagged highway=raceway, and the streets are too many to tell which are the ' +
        "circuit; export only its streets, or the circuit's relation",
    );
  }
  notes.push('No way is tagged highway=raceway, so the longest smooth loop was taken.');
}

/** `notes` gets what holds for the whole map. */
export function findMapLayouts(lines: readonly Way[], notes: string[]): MapLayouts {
  const all = snapEnds(lines.filter(({ points }) => points.length > 1)).map(traitsOf);
  const inTier = (tier: Tier): Traits[] => all.filter((traits) => traits.tier === tier);
  const tier = TIERS.find((each) => inTier(each).length > 0) ?? 'line';
  if (tier !== 'raceway') checkStreets(inTier(tier), notes);
  // Where ways overlap, the first is believed, so those that say most go first.
  const ways = inTier(tier).sort((a, b) => Number(b.isOneWay) - Number(a.isOneWay));
  let survey = surveyWays(ways);
  const roads = tier === 'raceway' ? inTier('line') : [];
  // Some circuits run partly on public roads.
  if (isUnclosed(survey) && roads.length > 0 && roads.length <= MAX_ROADS / 4) {
    const wider = surveyWays([
      ...ways,
      ...roads.map((road) => ({ ...road, kind: 'road' as const })),
    ]);
    if (!isUnclosed(wider)) survey = wider;
  }
  const layouts = layoutsOf(survey, () => ({
    roads: roadsOf(cutWays(ways.filter(({ kind }) => kind === 'pit'))),
    startMarkers: lines.filter(isStartMarker).map(({ points }) => points[0]),
    ranks: new Map(all.map(({ way }, index) => [way, index])),
  }));
  const metres = openMetresOf(survey);
  if (isUnclosed(survey))
    return { layouts, unclosed: { cause: whyOpen(ways, survey.openNetworks[0]), metres } };
  if (metres > survey.loops[0].metres / 3)
    notes.push(`Left out a chain of ways, ${Math.round(metres)} m long, that does not close.`);
  return { layouts };
}
