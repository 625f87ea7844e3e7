// Tries a model's own clips as they would play in a seat, and passes over those that would not do.
import type { Animation, vec3 } from '@gltf-transform/core';
import type { BoundClip } from '../format.ts';
import { phases } from './clip-writer.ts';
import { hipsOf, placesOf } from './driver-bones.ts';
import { type Bones, type DriverPoser, SIDES, sided } from './driver-poser.ts';
import { saveLowerBody } from './lower-body.ts';
import { applyPose, type Pose, playAt, savePose } from './pose.ts';
import type { Note } from './report.ts';
import { dot, mean, minus, nearestAxis, unit } from './space.ts';

const STEPS = 24;
const MOST_LAP_RADIANS = 0.5;
const MOST_TILT_RADIANS = 1.2;
/** An idle is held for the whole race, so it must be much straighter than a passing move. */
const IDLE = { mostStoopRadians: 0.4, mostTurnRadians: 0.25 };

/** A clip whose name fits a slot. */
export interface Candidate extends BoundClip {
  readonly slot: string;
  readonly clip: Animation;
  /** True if the user chose this clip, in which case it is never rejected. */
  readonly isMapped: boolean;
}

/** Directions in one frame, with the hips held still. */
interface Frame {
  readonly trunk: vec3;
  /** The same, with the hips free. */
  readonly freeTrunk: vec3;
  /** From each shoulder to its hand, the left first. */
  readonly arms: readonly vec3[];
  /** From a hip to its knee, with the hips free. */
  readonly lap: vec3;
}

/** The widest angle between `from` and any of these. */
const swingOf = (ways: readonly vec3[], from: vec3 = ways[0]): number =>
  Math.acos(Math.min(1, ...ways.map((way) => dot(way, from))));

/** A clip of another action may fill one of these slots only if it passes the slot's check. */
const STAND_IN_FAULTS: Readonly<Record<string, (frames: readonly Frame[]) => string | false>> = {
  throw: (frames) =>
    swingOf(frames.map(({ arms }) => arms[1])) < 0.8 && 'hardly swings the right arm',
  hit: (frames) => swingOf(frames.map(({ trunk }) => trunk)) < 0.1 && 'does not jolt the body',
  cheer: (frames) =>
    !frames.some(({ arms, trunk }) => arms.some((arm) => dot(arm, trunk) > 0.3)) &&
    'raises no hand',
};

/**
 * Chooses the first usable candidate for each slot. The model must be in its plain standing pose,
 * and is left in it.
 */
export function chooseClips(
  candidates: readonly Candidate[],
  rest: Pose,
  bones: Bones,
  poser: DriverPoser,
): { chosenClips: Map<string, Candidate>; notes: Note[] } {
  const plain = savePose(rest.keys());
  const holdInSeat = saveLowerBody([...rest.keys()], bones);
  const trunkNow = (): vec3 => {
    const top = placesOf(bones, 'head').at(0) ?? mean(placesOf(bones, ...sided('upper_arm')));
    const hips = hipsOf(bones);
    return hips ? unit(minus(top, hips)) : [0, 1, 0];
  };
  const upright = trunkNow();
  const isSitting = (clip: Animation): boolean =>
    candidates.some((each) => each.slot === 'seated' && each.clip === clip);

  function stanceFault(): string | false {
    const slantOf = (way: vec3): number => swingOf([nearestAxis(way), way]);
    if (slantOf(trunkNow()) > IDLE.mostStoopRadians) return 'stoops';
    const [one, other] = placesOf(bones, ...sided('upper_arm'));
    const isTurned = other && slantOf(unit(minus(one, other))) > IDLE.mostTurnRadians;
    return isTurned ? 'stands side on' : false;
  }

  function faultOf({ slot, clip, seconds, standIn }: Candidate): string | false {
    applyPose(rest);
    playAt(clip, 0);
    const stance = slot === 'idle' && !isSitting(clip) && stanceFault();
    const frames = phases(STEPS).map((phase): Frame => {
      playAt(clip, phase * seconds);
      const freeTrunk = trunkNow();
      const [hip, knee] = placesOf(bones, 'thigh_right', 'shin_right');
      const lap = knee ? unit(minus(knee, hip)) : upright;
      holdInSeat();
      return {
        freeTrunk,
        lap,
        trunk: trunkNow(),
        arms: SIDES.map((side) => poser.wayOfArm(side)),
      };
    });
    applyPose(plain);
    if (stance) return stance;
    if (isSitting(clip) && swingOf([frames[0].lap, frames[STEPS].lap]) > MOST_LAP_RADIANS)
      return 'sits down, and cannot loop';
    if (swingOf(frames.map(({ freeTrunk }) => freeTrunk)) > MOST_TILT_RADIANS) return 'falls over';
    if (
      swingOf(
        frames.map(({ trunk }) => trunk),
        upright,
      ) > MOST_TILT_RADIANS
    )
      return 'bends double';
    return (
      Boolean(standIn) && Object.hasOwn(STAND_IN_FAULTS, slot) && STAND_IN_FAULTS[slot](frames)
    );
  }

  const chosenClips = new Map<string, Candidate>();
  const notes: Note[] = [];
  for (const candidate of candidates) {
    const { slot, name, isMapped } = candidate;
    if (chosenClips.has(slot)) continue;
    const fault = !isMapped && slot !== 'fly' && faultOf(candidate);
    const rivals = candidates.filter((other) => other.slot === slot).length - 1;
    if (!fault) chosenClips.set(slot, candidate);
    const message = fault
      ? `"${name}" is passed over, since it ${fault}`
      : `"${name}" is the first of ${rivals + 1} clips that fit`;
    // A clip for sitting is tried as the idle too, and once is enough to say so.
    if ((fault || rivals > 0) && slot !== 'seated')
      notes.push({ kind: 'guessed', topic: slot, message, flag: '--map' });
  }
  return { chosenClips, notes };
}
