import type { Document } from '@gltf-transform/core';
import type { Overrides, Template } from '../format.ts';
import type { Generated } from '../generate/controller.ts';
import { clipNameOf, type Finding, type ModelDescription } from '../generate/model.ts';
import { findSpelt } from '../generate/names.ts';
import { describeDocument } from '../node/describe.ts';
import type { Candidate } from './choose-clips.ts';
import { importDriver } from './driver.ts';
import { findBones, markBones, obstacleToClips } from './driver-bones.ts';
import { MOVES } from './driver-moves.ts';
import type { Choices, Note } from './report.ts';

const MOST_LICENCE_CHARACTERS = 500;
const NO_RIG = 'it has no skeleton, so rig it first, in a program such as Blender';

export function without(
  table: Overrides['clips'],
  isDropped: (name: string) => boolean,
): Overrides['clips'] {
  return Object.fromEntries(
    Object.entries(table).filter(([, name]) => name === null || !isDropped(name)),
  );
}

/** Whether it says only that a slot has no clip or several, which the import can put right. */
const isFixable = ({ slot, kind }: Finding): boolean =>
  slot !== undefined && Object.hasOwn(MOVES, slot) && (kind === 'missing' || kind === 'ambiguous');

/** Puts a cause that they share in front of each error. */
const blaming = (findings: readonly Finding[], cause: string | false): Finding[] =>
  findings.map((each) =>
    cause && each.severity === 'error' ? { ...each, message: `${cause}: ${each.message}` } : each,
  );

/** The clips that were bound, and those that tied. */
function candidatesOf(
  document: Document,
  source: ModelDescription,
  binding: Generated,
): Candidate[] {
  const clips = document.getRoot().listAnimations();
  // A clip is found again by its name as it is rewritten.
  for (const [index, clip] of clips.entries()) clip.setName(clipNameOf(clip, index));
  const { controller, findings } = binding;
  const tied = findings.flatMap(({ kind, slot, candidates }) =>
    kind === 'ambiguous' && slot ? candidates.map((name) => ({ slot, name, standIn: true })) : [],
  );
  const bound = Object.entries(controller.clips).map(([slot, clip]) => ({ slot, ...clip }));
  // A jump or a fall is no flight.
  return [...bound, ...tied]
    .filter(({ slot, standIn }) => !(standIn && slot === 'fly'))
    .map((each) => {
      const index = source.clips.findIndex(({ name }) => name === each.name);
      const isMapped = Object.hasOwn(controller.overrides.clips, each.slot);
      return { seconds: source.clips[index].seconds, ...each, clip: clips[index], isMapped };
    });
}

function licenceNotes(document: Document): Note[] {
  const { copyright } = document.getRoot().getAsset();
  const text = typeof copyright === 'string' ? copyright.replace(/\s+/g, ' ').trim() : '';
  return text
    ? [{ kind: 'found', topic: 'licence', message: text.slice(0, MOST_LICENCE_CHARACTERS) }]
    : [];
}

/** Seats a driver, or gives as `misfit` the binding that says what it lacks. */
export function bindDriver(
  document: Document,
  template: Template,
  bind: (chosen: Overrides) => Generated,
  options: Choices & { readonly overrides: Overrides },
): { notes: Note[]; misfit?: Generated } {
  const { overrides } = options;
  const { bones } = overrides;
  const source = describeDocument(document);
  const isSourceNode = (name: string): boolean => source.nodes.some((node) => node.name === name);
  const clipNames = source.clips.map(({ name }) => name);
  // An override may name what the import itself is about to make.
  const isToCome = (name: string): boolean =>
    Object.hasOwn(MOVES, name) && findSpelt(name, clipNames).length === 0;
  const early = {
    clips: without(overrides.clips, isToCome),
    bones: without(bones, (name) => name === 'rotor' && !isSourceNode(name)),
  };
  const found = findBones(document, template, early.bones);
  markBones(document, found.bones);
  const binding = bind(early);
  const errors = binding.findings.filter(({ severity }) => severity === 'error');
  if (!errors.every(isFixable)) {
    const findings = binding.findings.filter((each) => !isFixable(each));
    const hasBones = [...found.bones.keys()].some((role) => role !== 'root');
    const isStatue = !hasBones && !source.nodes.some(({ isJoint }) => isJoint);
    return { notes: [], misfit: { ...binding, findings: blaming(findings, isStatue && NO_RIG) } };
  }
  const cause = errors.length > 0 && obstacleToClips(found.bones);
  if (cause)
    return { notes: [], misfit: { ...binding, findings: blaming(binding.findings, cause) } };
  const candidates = candidatesOf(document, source, binding).filter(
    ({ slot }) => !isToCome(overrides.clips[slot] ?? ''),
  );
  const seating = importDriver(document, candidates, found.bones, { ...options, overrides: early });
  return { notes: [...licenceNotes(document), ...found.notes, ...seating] };
}
