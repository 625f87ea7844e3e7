// A cup's ranks are kept apart by contest, which is the bots' skill, the class and the mirror.
import type { ClassChoice, RaceSetup } from '../../game/content/index.ts';
import { SKILLS, SPEED_CLASSES } from '../../game/race/index.ts';

export type Contest = ClassChoice & Pick<RaceSetup, 'skill'>;

/** Gives such as `hard-fast-mirror`, or only `hard` in the normal class on the plain tracks. */
export function contestKey({ skill, speedClass, mirror }: Contest): string {
  return [skill, speedClass !== 'normal' && speedClass, mirror && 'mirror']
    .filter(Boolean)
    .join('-');
}

/** The keys of one class's contests, at every skill. */
export const contestsIn = ({ speedClass, mirror }: ClassChoice): string[] =>
  SKILLS.map((skill) => contestKey({ skill, speedClass, mirror }));

export const CONTESTS = SPEED_CLASSES.flatMap((speedClass) =>
  [false, true].flatMap((mirror) => contestsIn({ speedClass, mirror })),
);
