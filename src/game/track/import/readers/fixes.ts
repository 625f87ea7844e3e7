// What every receiver's log needs, whatever its format: to be rid of what was never measured.
import { median } from '../../../../base/math/index.ts';
import { InputError } from '../../../../base/text/index.ts';
import { checkDegrees } from '../geography.ts';
import { checkPointCount, plural, type Source, type SourcePoint } from '../source.ts';
import { withoutFalseHeights } from './false-heights.ts';

/** A reader goes on this far past the limit, since some of its points may prove to be void. */
const SPARE_POINTS = 50_000;
/** If fewer points than this claim a fix, the writer does not fill that field in. */
const LEAST_FIXED_SHARE = 0.1;
/** If fewer do between the first fix and the last, it does so only now and then, as phones do. */
const LEAST_LASTING_SHARE = 0.6;
/** A zero is no position in a line that lies further from zero than this. */
const NEAR_ZERO_DEGREES = 0.5;

/** FIT's unit of angle. */
export const DEGREES_PER_SEMICIRCLE = 180 / 0x8000_0000;
export const NO_POSITIONS =
  'the log holds no positions; record the lap with GPS on, once the receiver has a fix';

/** A point as a receiver logged it. */
export interface Fix extends SourcePoint {
  /** The file says that the receiver had no fix here. */
  readonly isVoid?: boolean | undefined;
}

export interface Log extends Source {
  readonly lines: readonly {
    readonly name?: string | undefined;
    readonly points: readonly Fix[];
  }[];
}

export function checkFixCount(count: number): void {
  checkPointCount(count - SPARE_POINTS);
}

/** Adds a point in degrees, unless it repeats the last, as in a log that outpaces its receiver. */
export function addFix(fixes: Fix[], fix: Fix, lineOf: () => number): void {
  const isOffGlobe = Math.abs(fix.north) > 90 || Math.abs(fix.east) > 360;
  // Some loggers fill both fields with one impossible value, such as 180 or 999.
  if (isOffGlobe && (fix.isVoid || fix.north === fix.east)) return;
  checkDegrees(fix, lineOf);
  const last = fixes.at(-1);
  if (last?.east === fix.east && last.north === fix.north && last.isVoid === fix.isVoid) return;
  checkFixCount(fixes.push(fix));
}

function withoutVoids(fixes: readonly Fix[]): SourcePoint[] {
  const placed = fixes.filter(({ east, north }) => east !== 0 || north !== 0);
  const isFar = (axis: 'east' | 'north'): boolean =>
    Math.abs(median(placed.map((fix) => fix[axis]))) > NEAR_ZERO_DEGREES;
  const [isEastFar, isNorthFar] = [isFar('east'), isFar('north')];
  const real = (placed.length > 0 ? fixes : []).filter(
    ({ east, north }) => !(isEastFar && east === 0) && !(isNorthFar && north === 0),
  );
  const fixed = real.filter((fix) => !fix.isVoid);
  if (fixed.length < real.length * LEAST_FIXED_SHARE) return real;
  const lasting = real.slice(real.indexOf(fixed[0]), real.lastIndexOf(fixed[fixed.length - 1]) + 1);
  return fixed.length < lasting.length * LEAST_LASTING_SHARE ? lasting : fixed;
}

/** Leaves out the positions and heights that a receiver wrote while it had none. */
export function withoutUnmeasured({ isDegrees, lines, notes }: Log): Source {
  const count = { kept: 0, voids: 0, heights: 0 };
  const measured = lines.map((line) => {
    const placed = isDegrees ? withoutVoids(line.points) : line.points;
    const points = withoutFalseHeights({ points: placed, isDegrees });
    count.kept += points.length;
    count.voids += line.points.length - points.length;
    count.heights += points.filter((point, index) => point !== placed[index]).length;
    return { ...line, points };
  });
  if (count.kept === 0 && count.voids > 0) throw new InputError(NO_POSITIONS);
  checkPointCount(count.kept);
  const said = [...notes];
  if (count.voids > 0) said.push(`Left out ${plural(count.voids, 'point')} without a fix.`);
  if (count.heights > 0) {
    said.push(`Filled in ${plural(count.heights, 'height')} that the logger had not measured.`);
  }
  return { isDegrees, lines: measured, notes: said };
}
