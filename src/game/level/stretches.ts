// Pieces of road between junctions, and how a tangle of them is simplified.
import {
  addTo,
  distance,
  normalize,
  subtract,
  sumOf,
  type Vector,
  vector,
} from '../../base/math/index.ts';

/** A loop that is shorter than this goes round a pillar or an island, and is no lap. */
const LEAST_LOOP_METRES = 140;

/** A piece of road between two junctions or ends, which are numbered. */
export interface Stretch {
  from: number;
  to: number;
  readonly places: Vector[];
  readonly squareMetres: number;
}

export const lengthOf = (places: readonly Vector[]): number =>
  sumOf(places.slice(1), (place, index) => distance(place, places[index]));

export const directionOf = (from: Vector, to: Vector): Vector =>
  normalize(vector(), subtract(vector(), to, from));

export const reversed = (stretch: Stretch): Stretch => ({
  ...stretch,
  from: stretch.to,
  to: stretch.from,
  places: stretch.places.toReversed(),
});

export const junctionsOf = (stretches: readonly Stretch[]): Map<number, Stretch[]> => {
  const junctions = new Map<number, Stretch[]>();
  for (const stretch of stretches)
    for (const end of [stretch.from, stretch.to]) addTo(junctions, end, stretch);
  return junctions;
};

/** Joins stretches wherever just two of them meet. */
export function joinRuns(stretches: readonly Stretch[]): Stretch[] {
  const junctions = junctionsOf(stretches);
  const left = new Set(stretches);
  const extend = (start: Stretch): Stretch => {
    const run = { ...start, places: [...start.places] };
    for (;;) {
      const meeting = junctions.get(run.to) ?? [];
      const next = meeting.length === 2 && meeting.find((other) => left.has(other));
      if (!next) return run;
      left.delete(next);
      const onward = next.from === run.to ? next : reversed(next);
      run.places.push(...onward.places.slice(1));
      run.squareMetres += onward.squareMetres;
      run.to = onward.to;
    }
  };
  const runs: Stretch[] = [];
  for (const stretch of left) {
    left.delete(stretch);
    runs.push(extend(reversed(extend(stretch))));
  }
  return runs;
}

/** Removes stubs and small loops, and makes one junction of several that lie close together. */
export function tidy(given: readonly Stretch[], shortMetres: number): Stretch[] {
  const stretches = joinRuns(given);
  const junctions = junctionsOf(stretches);
  const meetings = (end: number): number => junctions.get(end)?.length ?? 0;
  const [touched, dropped] = [new Set<number>(), new Set<Stretch>()];
  const merged = new Map<number, number>();
  for (const stretch of stretches.toSorted((a, b) => a.squareMetres - b.squareMetres)) {
    const { from, to, places } = stretch;
    const metres = lengthOf(places);
    if (touched.has(from) || touched.has(to) || Math.max(meetings(from), meetings(to)) === 1)
      continue;
    const hasTwin = junctions
      .get(from)
      ?.some(
        (other) =>
          other !== stretch &&
          other.from + other.to === from + to &&
          metres + lengthOf(other.places) < LEAST_LOOP_METRES,
      );
    const isSmallLoop = from === to ? metres < LEAST_LOOP_METRES : hasTwin;
    if (!isSmallLoop && metres >= shortMetres) continue;
    if (!isSmallLoop && Math.min(meetings(from), meetings(to)) > 1) merged.set(from, to);
    dropped.add(stretch);
    touched.add(from).add(to);
  }
  if (dropped.size === 0) return stretches;
  const kept = stretches
    .filter((stretch) => !dropped.has(stretch))
    .map((stretch) => ({
      ...stretch,
      from: merged.get(stretch.from) ?? stretch.from,
      to: merged.get(stretch.to) ?? stretch.to,
    }));
  return tidy(kept, shortMetres);
}
