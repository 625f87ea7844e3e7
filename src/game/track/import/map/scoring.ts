// How much a loop looks like the layout that a venue is known for. Scores are in metres: the main
// circuit is the longest loop of ordinary raceway that can be driven smoothly.
import { greatest, smoothstep, sumOf, totalsBy } from '../../../../base/math/index.ts';
import { alignment, gapBetween } from '../line.ts';
import type { RoadScore, TurnScore } from './best-loop.ts';
import type { Leg, Network, Pass, Road } from './graph.ts';
import type { Stretch } from './stretches.ts';
import type { Kind } from './tags.ts';
import type { Circuit } from './way.ts';

/** What one metre adds to a loop's score. */
const WORTH = {
  usual: 1,
  /** An unnamed way where most have the venue's name, or a two-way one where most are one-way. */
  unnamed: 0.4,
  variant: 0.1,
  /** A kart track's metre in a car circuit, say, which is driven only if there is no other way. */
  otherKind: -0.5,
  publicRoad: -0.1,
  gap: -3,
  /** Two dead ends of two-way roads side by side are seldom a hairpin that the map left out. */
  turningGap: -30,
};
/** What a turn at a junction costs, as a share of the network's length. */
const TURN_COST = {
  /** In full from 60°. A side road branches off, whereas the circuit carries on. */
  branching: 0.025,
  leavingAWay: 0.02,
  doublingBack: 0.15,
};
/** Turns from a right angle to 150° count more and more as doubling back. */
const DOUBLING_BACK_COSINE = 0.87;
/** A name on this share of a network is the venue's own, whatever words it has. */
const VENUE_NAME_SHARE = 0.5;
/** A name on less than this share is a corner's. */
const CORNER_SHARE = 0.08;

/** The kind of which a road has most. */
export function kindOfRoad({ legs }: Road): Kind {
  const totals = totalsBy(
    legs,
    ({ stretch }) => stretch.traits.kind,
    ({ stretch }) => stretch.metres,
  );
  return greatest(totals, ([, metres]) => metres)?.[0] ?? 'gap';
}

export interface Scoring {
  readonly scoreTurn: TurnScore;
  /** For loops of one kind, or for those that keep to the ways of one relation. */
  roadScoreFor(wanted: Kind | Circuit): RoadScore;
}

export function createScoring(network: Network): Scoring {
  const stretches = network.flatMap(({ legs }) => legs.map(({ stretch }) => stretch));
  const kinds = totalsBy(
    stretches.filter(({ traits }) => traits.kind !== 'gap' && traits.kind !== 'road'),
    ({ traits }) => traits.kind,
    ({ metres }) => metres,
  );
  const networkMetres = Math.max(0, ...kinds.values());
  const named = totalsBy(
    stretches,
    ({ traits }) => traits.way.name,
    ({ metres }) => metres,
  );
  const [venueName] =
    [...named].find(([name, metres]) => name && metres >= VENUE_NAME_SHARE * networkMetres) ?? [];
  const isVenueNamed = stretches.some(
    ({ traits }) => venueName && traits.way.name === venueName && !traits.isVariant,
  );
  const isMostlyOneWay =
    sumOf(stretches, ({ metres, traits }) => (traits.isOneWay ? metres : 0)) > networkMetres / 2;

  const worthOf = ({ traits, circuits, turnsBack }: Stretch, wanted: Kind | Circuit): number => {
    if (traits.kind === 'gap') return turnsBack ? WORTH.turningGap : WORTH.gap;
    if (typeof wanted !== 'string')
      return circuits.has(wanted) && traits.kind !== 'pit' ? WORTH.usual : WORTH.otherKind;
    if (traits.kind !== wanted) return traits.kind === 'road' ? WORTH.publicRoad : WORTH.otherKind;
    const { name } = traits.way;
    if (traits.isVariant && (!name || name !== venueName)) return WORTH.variant;
    const isDoubtful = !name && (isVenueNamed || (isMostlyOneWay && !traits.isOneWay));
    return isDoubtful ? WORTH.unnamed : WORTH.usual;
  };

  const isNamedCorner = ({ stretch }: Leg): boolean => {
    const { way, isVariant } = stretch.traits;
    return (
      Boolean(way.name) && !isVariant && (named.get(way.name) ?? 0) < CORNER_SHARE * networkMetres
    );
  };

  const scoreTurn = (from: Pass, to: Pass): number => {
    const [arriving, leaving]: Leg[] = [from.legs[from.legs.length - 1], to.legs[0]];
    const cosine = alignment(from.lastBearing, to.firstBearing);
    const isGap = [arriving, leaving].some(({ stretch }) => stretch.traits.kind === 'gap');
    // A straight across a missing corner is bound to turn at its ends.
    if (isGap && cosine > -0.5) return 0;
    // A mapper draws the circuit through a junction in one way, and ends a link against it.
    const waysLeft =
      arriving.stretch.traits === leaving.stretch.traits
        ? 0
        : Number(!arriving.stretch[arriving.isReversed ? 'beginsWay' : 'endsWay']) +
          Number(!leaving.stretch[leaving.isReversed ? 'endsWay' : 'beginsWay']);
    // A chicane turns off sharply too, but it has a name.
    const isVouchedFor =
      arriving.stretch.traits === leaving.stretch.traits || [arriving, leaving].some(isNamedCorner);
    const branching = isVouchedFor ? 0 : Math.min(1, gapBetween(from.lastBearing, to.firstBearing));
    const cost =
      TURN_COST.leavingAWay * waysLeft +
      TURN_COST.branching * branching +
      TURN_COST.doublingBack * smoothstep(0, DOUBLING_BACK_COSINE, -cosine);
    return -networkMetres * cost;
  };

  const roadScoreFor = (wanted: Kind | Circuit): RoadScore => {
    const scores = new Map<Road, number>();
    return (road) => {
      const score =
        scores.get(road) ??
        sumOf(road.legs, ({ stretch }) => stretch.metres * worthOf(stretch, wanted));
      scores.set(road, score);
      return score;
    };
  };
  return { scoreTurn, roadScoreFor };
}
