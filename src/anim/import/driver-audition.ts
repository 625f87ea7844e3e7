// Tries a model's own clips as they would play in a seat, and passes over those that would not do.
import type { Animation, Node, vec3 } from '@gltf-transform/core';
import type { BoundClip } from '../format.ts';
import { phases } from './clip-writer.ts';
import { hipsOf, placesOf } from './driver-bones.ts';
import { lowerBody } from './driver-clips.ts';
import { playAt, savePose, strike } from './pose.ts';
import { type Bones, type Puppet, SIDES, sided } from './puppet.ts';
import type { Note } from './report.ts';
import { dot, mean, minus, unit } from './space.ts';

const STEPS = 24;
const MOST_TILT_RADIANS = 1.2;

/** A clip whose name fits a slot. */
export interface Candidate extends BoundClip {
  readonly slot: string;
  readonly clip: Animation;
  /** The user's own choice, which is not questioned. */
  readonly isMapped: boolean;
}

/** Directions in one frame, with the hips held still. */
interface Frame {
  readonly trunk: vec3;
  /** The same, with the hips free. */
  readonly freeTrunk: vec3;
  /** From each shoulder to its hand, the left first. */
  readonly arms: readonly vec3[];
}

/** The widest angle between `from` and any of these. */
const swingOf = (ways: readonly vec3[], from: vec3 = ways[0]): number =>
  Math.acos(Math.min(1, ...ways.map((way) => dot(way, from))));

/** Another action stands in for these slots only if it looks the part. */
const STAND_IN_FAULTS: Readonly<Record<string, (frames: readonly Frame[]) => string | false>> = {
  throw: (frames) =>
    swingOf(frames.map(({ arms }) => arms[1])) < 0.8 && 'hardly swings the right arm',
  hit: (frames) => swingOf(frames.map(({ trunk }) => trunk)) < 0.1 && 'does not jolt the body',
  cheer: (frames) =>
    !frames.some(({ arms, trunk }) => arms.some((arm) => dot(arm, trunk) > 0.3)) &&
    'raises no hand',
};

/** Gives the first candidate of each slot that will do. The model is left in the pose that it has. */
export function audition(
  candidates: readonly Candidate[],
  nodes: readonly Node[],
  bones: Bones,
  puppet: Puppet,
): { cast: Map<string, Candidate>; notes: Note[] } {
  const rest = savePose(nodes);
  const legs = savePose(lowerBody(nodes, bones));
  const trunkNow = (): vec3 => {
    const top = placesOf(bones, 'head').at(0) ?? mean(placesOf(bones, ...sided('upper_arm')));
    const hips = hipsOf(bones);
    return hips ? unit(minus(top, hips)) : [0, 1, 0];
  };
  const upright = trunkNow();

  function faultOf({ slot, clip, seconds, standIn }: Candidate): string | false {
    const frames = phases(STEPS).map((phase): Frame => {
      playAt(clip, phase * seconds);
      const freeTrunk = trunkNow();
      strike(legs);
      return { freeTrunk, trunk: trunkNow(), arms: SIDES.map((side) => puppet.wayOfArm(side)) };
    });
    strike(rest);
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

  const cast = new Map<string, Candidate>();
  const notes: Note[] = [];
  for (const candidate of candidates) {
    const { slot, name, isMapped } = candidate;
    if (cast.has(slot)) continue;
    const fault = !isMapped && slot !== 'fly' && faultOf(candidate);
    const rivals = candidates.filter((other) => other.slot === slot).length - 1;
    if (!fault) cast.set(slot, candidate);
    const message = fault
      ? `"${name}" is passed over, since it ${fault}`
      : `"${name}" is the first of ${rivals + 1} clips that fit`;
    if (fault || rivals > 0) notes.push({ kind: 'guessed', topic: slot, message, flag: '--map' });
  }
  return { cast, notes };
}
