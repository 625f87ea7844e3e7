import { z } from 'zod';
import { type Format, idSchema, parseAs } from '../../base/text/index.ts';
import { DILATION_RANGE } from '../stretch/index.ts';
import { TIME_DILATION } from './parameters.ts';

/** An hour at 120 frames a second. */
const MOST_FRAMES = 432_000;
const MOST_ENTRIES = 10_000;
const MOST_SOUNDS = 256;

const frame = z.number().min(0).max(MOST_FRAMES);
const name = z.string().min(1).max(255);
const gainDecibels = z.number().min(-90).max(24).default(0);
const ease = z.enum(['linear', 'smooth', 'hold']).default('linear');
const point = z.tuple([z.number(), z.number(), z.number()]);

function trackOf<Entry extends { frame: number }>(
  entry: z.ZodType<Entry, unknown>,
  most = MOST_ENTRIES,
): z.ZodType<Entry[], unknown> {
  return z.array(entry).max(most).default([]);
}

const clip = z.strictObject({
  frame,
  sound: name,
  /** Without it, the clip lasts as long as its sound, or to the end if it loops. */
  frames: frame.optional(),
  /** Where in the sound it starts. */
  fromSeconds: z.number().min(0).default(0),
  gainDecibels,
  /** A factor on its speed and pitch together. */
  speed: z.number().min(0.01).max(16).default(1),
  loop: z.boolean().default(false),
  fadeInFrames: frame.default(0),
  fadeOutFrames: frame.default(0),
  /** If false, the clip ignores slow motion: it starts on its frame and plays at its own pace. */
  stretched: z.boolean().default(true),
});

const framing = z.strictObject({
  position: point,
  target: point,
  fieldOfViewDegrees: z.number().min(1).max(170).default(50),
});

const shot = z.strictObject({
  frame,
  /** What its points are measured from. The renderer says what a name means. */
  anchor: name.optional(),
  from: framing,
  /** The framing that the camera has reached when the next shot begins. */
  to: framing.optional(),
  ease,
  blendFrames: frame.default(0),
});

// Dilation has its own track, because as a property it would reach the sound too late.
const propertyName = name.refine((given) => given !== TIME_DILATION, {
  message: 'key this in the "dilation" track',
});

const fields = z.strictObject({
  format: z.literal('whirlkart-cutscene'),
  version: z.literal(1),
  id: idSchema,
  framesPerSecond: z.number().min(1).max(1000).default(60),
  frames: frame.positive(),
  clips: trackOf(clip, MOST_SOUNDS),
  ambience: z
    .array(z.strictObject({ sound: name, gainDecibels }))
    .max(MOST_SOUNDS)
    .default([]),
  shots: trackOf(shot),
  properties: trackOf(z.strictObject({ frame, name: propertyName, value: z.number(), ease })),
  animations: trackOf(z.strictObject({ frame, target: name, trigger: name })),
  subtitles: trackOf(
    z.strictObject({ frame, frames: frame, text: z.string().max(1000), speaker: name.optional() }),
  ),
  cues: trackOf(z.strictObject({ frame, name })),
  dilation: trackOf(
    z.strictObject({ frame, value: z.number().min(DILATION_RANGE.min).max(DILATION_RANGE.max) }),
  ),
});

const TRACKS = [
  'clips',
  'shots',
  'properties',
  'animations',
  'subtitles',
  'cues',
  'dilation',
] as const;

/** A cutscene as plain data, with every default filled in and every track in order of frame. */
export type Timeline = z.output<typeof fields>;
export type TimelineClip = z.output<typeof clip>;
export type Shot = z.output<typeof shot>;
export type Ease = z.output<typeof ease>;

const schema = fields
  .superRefine((timeline, context) => {
    for (const track of TRACKS) {
      const index = timeline[track].findIndex((entry) => entry.frame > timeline.frames);
      if (index < 0) continue;
      context.addIssue({
        code: 'custom',
        path: [track, index, 'frame'],
        input: timeline[track][index].frame,
        message: `the cutscene ends at frame ${timeline.frames}; move this, or raise "frames"`,
      });
    }
  })
  .transform((timeline) => {
    for (const track of TRACKS) timeline[track].sort((first, second) => first.frame - second.frame);
    return timeline;
  });

export const CUTSCENE: Format<Timeline> = { name: 'whirlkart-cutscene', version: 1, schema };

/** Checks a cutscene: a file's bytes or text, or an object of the same shape. */
export function parseTimeline(source: Uint8Array | string | object): Timeline {
  return parseAs(source, CUTSCENE, 'a cutscene');
}

export function durationSeconds({ frames, framesPerSecond }: Timeline): number {
  return frames / framesPerSecond;
}
