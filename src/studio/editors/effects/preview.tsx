import type { VNode } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import {
  addScaled,
  cross,
  type ReadonlyVector,
  type Vector,
  vector,
} from '../../../base/math/index.ts';
import { type Content, type Effect, type Racer, startRace } from '../../../game/content/index.ts';
import { LocalRace, readDrawnRace } from '../../../game/play/index.ts';
import { BOT_INPUT } from '../../../game/race/index.ts';
import { buildTrack, type Meshes, type TrackDefinition } from '../../../game/track/index.ts';
import type { CameraView, ReadonlyPose } from '../../../kit/camera/index.ts';
import { useFrames } from '../parts/gestures.ts';
import { type Orbit, useOrbit, viewOf } from '../parts/orbit.ts';
import { botRace, useRaceView } from '../parts/use-race-view.ts';

/** A burst is played again this often. */
const AGAIN_SECONDS = 1.4;
const LONGEST_FRAME_SECONDS = 0.1;
const RIVALS = 3;

export interface PreviewProps {
  readonly content: Content;
  readonly track: TrackDefinition;
  readonly meshes: Meshes;
  readonly racer: Racer;
  /** Played by itself, over and over, whatever its trigger. Without one, all play as in a race. */
  readonly alone: Effect | undefined;
  readonly speed: number;
}

/** The orbit, taken in the kart's own axes. */
function viewRound({ position, forward, up }: ReadonlyPose, orbit: Orbit): CameraView {
  const left = cross(vector(), up, forward);
  const place = ({ x, y, z }: ReadonlyVector): Vector => {
    const point = addScaled(vector(), position, left, x);
    return addScaled(point, addScaled(point, point, up, y), forward, z);
  };
  const view = viewOf(orbit);
  return { ...view, position: place(view.position), target: place(view.target), up: { ...up } };
}

export function EffectPreview({
  content,
  track: definition,
  meshes,
  racer,
  alone,
  speed,
}: PreviewProps): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const raceView = useRaceView(canvas, content);
  const control = useOrbit(
    { target: vector(0, 0.8, -0.6), metres: 7, aroundRadians: 0.6, upRadians: 0.3 },
    [2.5, 30],
  );
  const track = useMemo(() => buildTrack(definition, meshes), [definition]);
  const isAlone = alone !== undefined;
  const live = useMemo(() => {
    const plan = {
      ...botRace(content, definition, isAlone ? 1 : 1 + RIVALS, 0, racer),
      items: isAlone ? [] : content.items,
    };
    raceView?.view.load(track, plan.racers);
    return new LocalRace(startRace(plan, track), track);
  }, [raceView, track, racer.kart.id, racer.driver.id, isAlone]);
  const clock = useRef({ seconds: 0, isResting: false }).current;
  const setEffects = (): void => {
    const always = alone && {
      ...alone,
      on: undefined,
      onCue: undefined,
      seconds: undefined,
      when: {},
      source: 'kart' as const,
    };
    raceView?.view.setEffects(always ? (clock.isResting ? [] : [always]) : content.effects);
  };
  useLayoutEffect(setEffects, [live, alone, content.effects]);
  useFrames((frameSeconds) => {
    const seconds = Math.min(LONGEST_FRAME_SECONDS, frameSeconds) * speed;
    const playsSeconds = alone?.on || alone?.onCue ? (alone.seconds ?? 0.3) : Infinity;
    clock.seconds = clock.seconds > playsSeconds + AGAIN_SECONDS ? 0 : clock.seconds + seconds;
    if (clock.isResting !== clock.seconds > playsSeconds) {
      clock.isResting = !clock.isResting;
      setEffects();
    }
    const events = live.advance(seconds, () => BOT_INPUT);
    const [drawn, poses] = [readDrawnRace(live), live.poses];
    const camera = viewRound(poses[0], control.orbit);
    raceView?.view.draw({ drawn, poses, seconds, events, camera, focus: 0, debug: false });
  });
  return (
    <div
      class="viewport"
      onPointerDown={(event) => control.onPointerDown(event)}
      onWheel={control.onWheel}
    >
      <canvas ref={canvas} />
      <span class="hint">Drag to turn, and scroll to zoom.</span>
    </div>
  );
}
