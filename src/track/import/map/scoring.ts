// How much a loop looks like the layout that a venue is known for. Scores are in metres: the main
// circuit is the longest loop of ordinary raceway that can be driven smoothly.
import { smoothstep } from '../../../math/index.ts';
import { alignment } from '../line.ts';
import { greatest, sumOf, totalsBy } from '../lists.ts';
import type { RoadScore, TurnScore } from './best-loop.ts';
import type { Leg, Network, Pass, Road } from './graph.ts';
import type { Stretch } from './stretches.ts';
import type { Kind } from './tags.ts';
import type { Circuit } from './way.ts';

/** What one metre adds to a loop's score. */
const WORTH = {
  usual: 1,
  /** Where most of the raceway is one-way, the rest is mostly access roads. */
  twoWay: 0.4,
  /** Where the venue's name is on its ways, those with no name are mostly not the circuit. */
  unnamed: 0.3,
  namedVariant: 0.1,
  /** A kart track's metre in a car circuit, say, which is driven only if there is no other way. */
  otherKind: -0.5,
  gap: -10,
};
/** What a turn at a junction costs, as a share of the network's length. */
const TURN_COST = { perCosine: 0.005, leavingAWay: 0.01, doublingBack: 0.15 };
/** Turns from a right angle to 150° count more and more as doubling back. */
const DOUBLING_BACK_COSINE = 0.87;
/** A name on this share of a network is the venue's own, whatever words it has. */
const VENUE_NAME_SHARE = 0.5;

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
  const networkMetres = sumOf(stretches, ({ metres, traits }) =>
    traits.kind === 'gap' || traits.kind === 'road' ? 0 : metres,
  );
  const named = totalsBy(
    stretches,
    ({ traits }) => traits.way.name,
    ({ metres }) => metres,
  );
  const [venueName] =
    [...named].find(([name, metres]) => name && metres >= VENUE_NAME_SHARE * networkMetres) ?? [];
  const isMostlyOneWay =
    sumOf(stretches, ({ metres, traits }) => (traits.isOneWay ? metres : 0)) > networkMetres / 2;

  const worthOf = ({ traits, circuits }: Stretch, wanted: Kind | Circuit): number => {
    if (traits.kind === 'gap') return WORTH.gap;
    if (typeof wanted !== 'string')
      return circuits.has(wanted) && traits.kind !== 'pit' ? WORTH.usual : WORTH.otherKind;
    if (traits.kind !== wanted) return WORTH.otherKind;
    const { name } = traits.way;
    if (traits.isNamedVariant && name !== venueName) return WORTH.namedVariant;
    if (venueName && !name) return WORTH.unnamed;
    return isMostlyOneWay && !traits.isOneWay ? WORTH.twoWay : WORTH.usual;
  };

  const scoreTurn = (from: Pass, to: Pass): number => {
    const [arriving, leaving]: Leg[] = [from.legs[from.legs.length - 1], to.legs[0]];
    const cosine = alignment(from.lastBearing, to.firstBearing);
    // A mapper draws the circuit through a junction in one way, and ends a link against it.
    const waysLeft =
      arriving.stretch.traits === leaving.stretch.traits
        ? 0
        : Number(!arriving.stretch[arriving.isReversed ? 'beginsWay' : 'endsWay']) +
          Number(!leaving.stretch[leaving.isReversed ? 'endsWay' : 'beginsWay']);
    const turning =
      TURN_COST.perCosine * (1 - cosine) +
      TURN_COST.doublingBack * smoothstep(0, DOUBLING_BACK_COSINE, -cosine);
    return -networkMetres * (TURN_COST.leavingAWay * waysLeft + turning);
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
