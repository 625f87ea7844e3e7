// What the names in a cutscene mean to the game.
import { CUTSCENE, type Timeline } from '../../kit/cutscene/index.ts';

export const ROLES = ['player', 'first', 'second', 'third'] as const;

/** The index of the kart that plays each role. */
export type Cast = Readonly<Partial<Record<string, number>>>;

export const SCENE_KINDS = ['intro', 'finish', 'podium'] as const;
export type SceneKind = (typeof SCENE_KINDS)[number];

/**
 * A cutscene waits up to this long for its sounds. A mod's music has to be downloaded, and a scene
 * that is timed to it should not start without it.
 */
export const SCENE_LOAD_WAIT_SECONDS = 5;

const TRIGGERS = ['cheer'] as const;
export const SCENE_ANCHORS = ['road', 'road 25%', 'podium', 'chase', ...ROLES];
/**
 * Matches an anchor such as `road 25%`, which is a share of the lap, so that a scene can suit any
 * track.
 */
export const ROAD_ANCHOR = /^road(?: (\d\d?(?:\.\d+)?|100) ?%)?$/;

export const cutsceneSchema = CUTSCENE.schema.superRefine(({ shots, animations }, context) => {
  const expect = (path: (string | number)[], input: string, names: readonly string[]): void => {
    if (names.includes(input)) return;
    context.addIssue({ code: 'custom', path, input, message: `choose from ${names.join(', ')}` });
  };
  for (const [index, { anchor = 'road' }] of shots.entries()) {
    if (!ROAD_ANCHOR.test(anchor)) expect(['shots', index, 'anchor'], anchor, SCENE_ANCHORS);
  }
  for (const [index, { target, trigger }] of animations.entries()) {
    expect(['animations', index, 'target'], target, ROLES);
    expect(['animations', index, 'trigger'], trigger, TRIGGERS);
  }
});

/** A track's own scene of a kind, or else the one for any track. */
export function findScene(
  cutscenes: readonly Timeline[],
  kind: SceneKind,
  trackId: string,
): Timeline | undefined {
  const byId = (id: string): Timeline | undefined => cutscenes.find((scene) => scene.id === id);
  return byId(`${kind}-${trackId}`) ?? byId(kind);
}
