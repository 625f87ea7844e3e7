import type { Document } from '@gltf-transform/core';
import type { Overrides, Template } from '../format.ts';
import { matchBones } from '../generate/bones.ts';
import type { Generated } from '../generate/controller.ts';
import { describeDocument } from '../node/describe.ts';
import { importDriver } from './driver.ts';
import { MOVES } from './driver-moves.ts';
import type { Choices, Note } from './report.ts';

export function without(
  table: Overrides['clips'],
  isDropped: (name: string) => boolean,
): Overrides['clips'] {
  return Object.fromEntries(
    Object.entries(table).filter(([, name]) => name === null || !isDropped(name)),
  );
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
  // An override may name what the import itself is about to make.
  const isToCome = (name: string): boolean =>
    Object.hasOwn(MOVES, name) && !source.clips.some((clip) => clip.name === name);
  const early = {
    clips: without(overrides.clips, isToCome),
    bones: without(bones, (name) => name === 'rotor' && !isSourceNode(name)),
  };
  const binding = bind(early);
  if (!binding.ok) return { notes: [], misfit: binding };
  const nodes = document.getRoot().listNodes();
  const found = [...matchBones(template, source.nodes, early.bones).found];
  const roles = new Map(found.map(([role, index]) => [role, nodes[index]]));
  return { notes: importDriver(document, binding.controller, roles, options) };
}
