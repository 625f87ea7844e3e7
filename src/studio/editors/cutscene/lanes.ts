// The rows of the timeline, one for each of a cutscene's tracks.
import { cameraAt, type Timeline } from '../../../kit/cutscene/index.ts';

export type LaneName =
  'clips' | 'shots' | 'dilation' | 'properties' | 'animations' | 'subtitles' | 'cues';

/** An entry as the file has it, without defaults. */
export type Entry = { frame: number; frames?: number } & Record<string, unknown>;
export type SceneFile = Partial<Record<LaneName, Entry[]>> & {
  id: string;
  frames: number;
  framesPerSecond?: number;
};

export interface Picked {
  readonly lane: LaneName;
  readonly index: number;
}

interface Lane {
  readonly title: string;
  readonly noun: string;
  labelOf(entry: Entry): unknown;
  /** Returns the fields of a new entry, except for its frame. */
  create(timeline: Timeline, frame: number): object;
}

/** A new shot starts from where the previous one has the camera, so that the view does not jump. */
function createShot(timeline: Timeline, frame: number): object {
  const before = timeline.shots.findLast((shot) => shot.frame <= frame);
  const camera =
    before &&
    cameraAt(
      { ...timeline, shots: timeline.shots.map((shot) => ({ ...shot, blendFrames: 0 })) },
      frame / timeline.framesPerSecond,
    );
  if (!camera) return { anchor: 'player', from: { position: [3, 1.5, 5], target: [0, 1, 0] } };
  const [position, target] = [camera.position, camera.target].map(({ x, y, z }) =>
    [x, y, z].map((part) => Number(part.toFixed(1))),
  );
  return {
    anchor: before.anchor,
    from: { position, target, fieldOfViewDegrees: Math.round(camera.fieldOfViewDegrees) },
  };
}

export const LANES: Readonly<Record<LaneName, Lane>> = {
  dilation: {
    title: 'Slow motion',
    noun: 'dilation key',
    labelOf: ({ value }) => `×${value}`,
    create: ({ dilation }, frame) => ({
      value: (dilation.findLast((key) => key.frame <= frame)?.value ?? 1) === 1 ? 4 : 1,
    }),
  },
  shots: {
    title: 'Shots',
    noun: 'shot',
    labelOf: ({ anchor }) => anchor ?? 'road',
    create: createShot,
  },
  clips: {
    title: 'Sound',
    noun: 'clip',
    labelOf: ({ sound }) => sound,
    create: () => ({ sound: 'player.activate' }),
  },
  properties: {
    title: 'Properties',
    noun: 'property key',
    labelOf: ({ name, value }) => `${name} ${value}`,
    create: () => ({ name: 'fade', value: 0 }),
  },
  animations: {
    title: 'Animation',
    noun: 'animation',
    labelOf: ({ target, trigger }) => `${target} ${trigger}`,
    create: () => ({ target: 'player', trigger: 'cheer' }),
  },
  subtitles: {
    title: 'Subtitles',
    noun: 'subtitle',
    labelOf: ({ text }) => text,
    create: () => ({ frames: 60, text: '{track}' }),
  },
  cues: {
    title: 'Cues',
    noun: 'cue',
    labelOf: ({ name }) => name,
    create: () => ({ name: 'mark' }),
  },
};
