// From the ways of a venue to its layouts, with the main circuit first.
import { groupBy } from '../../../../base/math/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import type { Layout } from '../lap.ts';
import { drivenRing, type Surroundings } from './driving.ts';
import { roadsOf } from './graph.ts';
import { describeLoop, listLoops, noteLongerLoop } from './listing.ts';
import { type Survey, surveyWays } from './loops.ts';
import { findUnclosed, type Unclosed } from './open-ends.ts';
import { snapEnds } from './snap.ts';
import { cutWays } from './stretches.ts';
import { isStartMarker, type Tier, type Traits, traitsOf } from './tags.ts';
import type { Way } from './way.ts';

const TIERS: readonly Tier[] = ['raceway', 'line', 'outline'];
const MAX_WAYS = 10_000;
/** With more stretches between junctions than this, streets were not picked out by hand. */
const MAX_STREETS = 60;

export interface MapLayouts {
  readonly layouts: Layout[];
  /** Given if the ways that look most like the circuit do not close. */
  readonly unclosed: Unclosed | undefined;
}

function layoutsOf({ loops }: Survey, surroundings: () => Surroundings): Layout[] {
  const listed = listLoops(loops);
  return listed.map(({ loop, name, label }) => ({
    name,
    label,
    metres: loop.metres,
    trace: (notes) => {
      notes.push(...describeLoop(loop));
      if (loop === loops[0])
        noteLongerLoop(
          listed.map((each) => each.loop),
          notes,
        );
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
  const byTier = groupBy(
    lines.filter(({ points }) => points.length > 1),
    (way) => traitsOf(way).tier,
  );
  const inTier = (tier: Tier): Way[] => byTier.get(tier) ?? [];
  const tier = TIERS.find((each) => inTier(each).length > 0) ?? 'line';
  if (inTier(tier).length > MAX_WAYS) {
    throw new InputError(`the map has over ${MAX_WAYS} ways; export only those of the circuit`);
  }
  const publicRoads = tier === 'raceway' && inTier('line').length <= MAX_WAYS ? inTier('line') : [];
  const all = snapEnds([...inTier(tier), ...publicRoads]).map(traitsOf);
  // Where ways overlap, the first is believed, so those that say most go first.
  const ways = all
    .filter((traits) => traits.tier === tier)
    .sort((a, b) => Number(b.isOneWay) - Number(a.isOneWay));
  if (tier !== 'raceway') checkStreets(ways, notes);
  const survey = surveyWays(
    ways,
    all.filter((traits) => traits.tier !== tier),
  );
  const layouts = layoutsOf(survey, () => ({
    roads: roadsOf(cutWays(ways.filter(({ kind }) => kind === 'pit'))),
    startMarkers: lines.filter(isStartMarker).map(({ points }) => points[0]),
    ranks: new Map(all.map(({ way }, index) => [way, index])),
  }));
  return { layouts, unclosed: findUnclosed(ways, survey, notes) };
}
