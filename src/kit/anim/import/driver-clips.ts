// Records a driver's clips anew: seated, and only the tracks that move.
import type { Document, vec4 } from '@gltf-transform/core';
import type { Overrides } from '../format.ts';
import type { Candidate } from './choose-clips.ts';
import { ClipWriter } from './clip-writer.ts';
import { MOVES } from './driver-moves.ts';
import type { Bones, DriverPoser } from './driver-poser.ts';
import { saveLowerBody } from './lower-body.ts';
import {
  applyPose,
  PATHS,
  type Pose,
  phasesOver,
  playAt,
  savePose,
  type Transform,
} from './pose.ts';
import type { Note } from './report.ts';
import { minus, plus, turnAfter } from './space.ts';

export interface SeatedDriver {
  /** The model's own clip for each slot that keeps one. */
  readonly chosenClips: ReadonlyMap<string, Candidate>;
  readonly overrides: Overrides['clips'];
  readonly bones: Bones;
  readonly poser: DriverPoser;
  /** The pose that the model had when it was imported. */
  readonly rest: Pose;
  /** Whether its idle clip is one for driving, with the hands already out. */
  readonly drives: boolean;
}

interface RecordedClip {
  readonly seconds: number;
  readonly poses: readonly Pose[];
}

function addChange(seated: Pose, rest: Pose): void {
  for (const [node, { translation, rotation }] of seated) {
    const from = rest.get(node) as Transform;
    const undo = from.rotation.map((part, index) => (index < 3 ? -part : part)) as vec4;
    node.setRotation([rotation, undo, node.getRotation()].reduce(turnAfter));
    node.setTranslation(plus(translation, minus(node.getTranslation(), from.translation)));
  }
}

function write(
  document: Document,
  name: string,
  { seconds, poses }: RecordedClip,
  seated: Pose,
): void {
  const clip = new ClipWriter(document, name, seconds);
  let isFirst = true;
  for (const [node, rest] of seated) {
    for (const path of PATHS) {
      const keys = poses.map((pose) => (pose.get(node) as Transform)[path]);
      // One track is always kept, so that a clip which is just the seated pose exists.
      clip.add(node, path, keys, isFirst && !node.getSkin() ? undefined : rest[path]);
      isFirst &&= node.getSkin() !== null;
    }
  }
}

/** The model must be in its seated pose, which becomes its rest pose. */
export function recordClips(document: Document, driver: SeatedDriver): Note[] {
  const { chosenClips, overrides, bones, poser, drives } = driver;
  const channels = [...chosenClips.values()].flatMap(({ clip }) => clip.listChannels());
  // A rig may have hundreds of controls, which nothing here moves.
  const moving = new Set([...bones.values(), ...channels.map((each) => each.getTargetNode())]);
  const rest = new Map([...driver.rest].filter(([node]) => moving.has(node)));
  const nodes = [...rest.keys()];
  const seated = savePose(nodes);
  const holdInSeat = saveLowerBody(nodes, bones);
  const recorded = new Map<string, RecordedClip>();
  const record = (name: string, seconds: number, pose: (phase: number) => void): void => {
    const poses = phasesOver(seconds).map((phase) => {
      pose(phase);
      return savePose(nodes);
    });
    recorded.set(name, { seconds: seconds || 1, poses });
  };

  const notes: Note[] = [];
  for (const [slot, { name, seconds, clip }] of chosenClips) {
    if (recorded.has(name)) continue;
    const isAdditive = MOVES[slot]?.isAdditive;
    const isFree =
      slot === 'fly' &&
      ![...chosenClips.values()].some((other) => other.slot !== slot && other.clip === clip);
    record(name, seconds, (phase) => {
      applyPose(rest);
      // Bones that a clip leaves alone stay as they are in the idle, not spread out as modelled.
      if (!isAdditive) applyPose(seated);
      playAt(clip, phase * seconds);
      if (isAdditive) addChange(seated, rest);
      if (isFree) return;
      holdInSeat();
      if ((slot === 'idle' || slot === 'seated') && !drives) poser.holdWheel(0);
    });
  }
  const keptCount = recorded.size;

  const made: string[] = [];
  for (const [slot, { seconds = 0, pose }] of Object.entries(MOVES)) {
    if (chosenClips.has(slot) || recorded.has(slot) || Object.hasOwn(overrides, slot)) continue;
    if (slot.startsWith('look') && !bones.has('head')) continue;
    if (slot.startsWith('lean') && !bones.has('spine')) continue;
    record(slot, seconds, (phase) => {
      applyPose(seated);
      pose(poser, phase * Math.PI * 2);
      if (slot !== 'fly') holdInSeat();
    });
    made.push(slot);
  }

  applyPose(seated);
  const all = document.getRoot().listAnimations();
  for (const clip of all) clip.dispose();
  for (const [name, recording] of recorded) write(document, name, recording, seated);
  const message = `${keptCount} of ${all.length} are kept, with hips and legs held in the seat`;
  if (all.length > 0) notes.push({ kind: 'changed', topic: 'clips', message, flag: '--map' });
  if (made.length > 0)
    notes.push({
      kind: 'changed',
      topic: 'clips',
      message: `made from its bones: ${made.map((slot) => `"${slot}"`).join(', ')}`,
      flag: '--map',
    });
  return notes;
}
