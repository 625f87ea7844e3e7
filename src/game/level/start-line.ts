// Decides which way a found course runs, and where it starts.
import { distance, dot, greatest, type ReadonlyVector, sumOf } from '../../base/math/index.ts';
import { GRID_METRES, STAGE_END_METRES } from '../track/index.ts';
import { type CentreLine, headingAt, SAMPLE_METRES, sampleAt } from './centre-line.ts';

/** The start needs a straight of this length after it. */
const CLEAR_AHEAD_METRES = 40;
/** A hint that is further than this from the course is not about it. */
const MOST_HINT_METRES = 30;
/** A kart's last stretch before a jump is compared with its first after it, over this many samples. */
const TAKE_OFF_SAMPLES = 3;

export interface Hint {
  readonly position: ReadonlyVector;
  readonly forward?: ReadonlyVector | undefined;
}

const samplesIn = (metres: number): number => Math.round(metres / SAMPLE_METRES);
export const turnedRound = (line: CentreLine): CentreLine => ({
  ...line,
  samples: line.samples.toReversed(),
});

function indexNear({ samples }: CentreLine, hint: Hint | undefined): number | undefined {
  if (!hint) return undefined;
  const metresTo = (index: number): number => distance(samples[index].place, hint.position);
  const nearest = greatest(samples.keys(), (index) => -metresTo(index)) as number;
  return metresTo(nearest) < MOST_HINT_METRES ? nearest : undefined;
}

/** How far the take-offs of all jumps are above their landings. */
function dropOverJumps(line: CentreLine): number {
  return sumOf(line.samples, ({ isOnGround, place }, index) => {
    if (!isOnGround) return 0;
    const [isTakeOff, isLanding] = [1, -1].map((step) => !sampleAt(line, index + step).isOnGround);
    // A lip that rises throws a kart higher, which counts for as much as height does.
    const lip = (step: number): number => 4 * place.y - 3 * sampleAt(line, index + step).place.y;
    return (isTakeOff ? lip(-TAKE_OFF_SAMPLES) : 0) - (isLanding ? lip(TAKE_OFF_SAMPLES) : 0);
  });
}

function isBackwards(line: CentreLine, start: Hint | undefined): boolean {
  const { samples, isLoop } = line;
  const index = indexNear(line, start);
  if (index !== undefined && !isLoop) return index > samples.length / 2;
  if (index !== undefined && start?.forward) return dot(headingAt(line, index), start.forward) < 0;
  const dropMetres = dropOverJumps(line);
  if (Math.abs(dropMetres) > 0.3 || isLoop) return dropMetres < -0.3;
  return samples[0].place.y < samples[samples.length - 1].place.y;
}

/** The best place for a grid is straight, level and wide. */
function bestStart(line: CentreLine): number {
  const [behind, ahead] = [samplesIn(GRID_METRES + 8), samplesIn(CLEAR_AHEAD_METRES)];
  const steps = Array.from({ length: behind + ahead }, (_, step) => step - behind);
  const headings = { ...line, samples: line.samples.map((_, index) => headingAt(line, index)) };
  const merit = (index: number): number =>
    sumOf(steps, (step) => {
      const { isOnGround, feature, widthMetres } = sampleAt(line, index + step);
      const heading = sampleAt(headings, index + step);
      const straightness = 20 * dot(heading, headings.samples[index]) - 5 * Math.abs(heading.y);
      return isOnGround && !feature ? straightness + Math.min(widthMetres, 14) / 4 : -100;
    });
  return greatest(line.samples.keys(), merit) as number;
}

/** Gives the same loop, beginning at the hint or else at the best place for a grid. */
export function startingAt(line: CentreLine, hint: Hint | undefined): CentreLine {
  const near = indexNear(line, hint);
  const grid = [0, 0.5, 1].map((share) => (near ?? 0) - samplesIn(share * GRID_METRES));
  const isFit = near !== undefined && grid.every((index) => sampleAt(line, index).isOnGround);
  const first = isFit ? near : bestStart(line);
  return { ...line, samples: [...line.samples.slice(first), ...line.samples.slice(0, first)] };
}

/** Gives the line running the way that the hint says, or else the way that its jumps and its slope suit. */
export const directed = (line: CentreLine, start: Hint | undefined): CentreLine =>
  isBackwards(line, start) ? turnedRound(line) : line;

/** Cuts an open line down to a stage between two hints, with room for the grid and to stop. */
export function trimmedTo(line: CentreLine, hints: readonly (Hint | undefined)[]): CentreLine {
  const { samples } = line;
  const margin = samplesIn(STAGE_END_METRES);
  const marks = hints.flatMap((hint) => indexNear(line, hint) ?? []);
  const from = Math.max(margin, ...marks.filter((index) => index < samples.length / 2));
  const to = Math.min(samples.length, ...marks.filter((index) => index >= samples.length / 2));
  return { ...line, samples: samples.slice(from - margin, to + margin) };
}
