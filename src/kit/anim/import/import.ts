// Turns any glTF model into a kart or a driver that the game can use. It reads and writes no files.
import type { Document } from '@gltf-transform/core';
import { InputError } from '../../../base/text/index.ts';
import type { Overrides, Template } from '../format.ts';
import { type Generated, generateController } from '../generate/controller.ts';
import { describeDocument } from '../node/describe.ts';
import { checkDecoded } from '../node/gltf-check.ts';
import { findColliders } from './colliders.ts';
import { BUDGET_TRIANGLES, type Cost, costOf, costWarnings, mainColour } from './cost.ts';
import { bindDriver, without } from './driver-binding.ts';
import { expandInstances } from './instances.ts';
import { importKart, type WheelCounts } from './kart.ts';
import { AXES, type Choices, type ModelKind, type Note } from './report.ts';
import { type Simplified, simplify } from './simplify.ts';
import { dot } from './space.ts';
import { leaveOut, tidy } from './tidy.ts';

export interface ImportOptions extends Choices {
  readonly id: string;
  readonly kind: ModelKind;
  readonly template: Template;
}

export interface Imported extends Generated {
  readonly notes: readonly Note[];
  /** Absent when the model does not fit. */
  readonly cost?: Cost;
  readonly colour?: string;
  /** Only a kart has this. */
  readonly wheels?: WheelCounts | undefined;
  /** Absent when the model was within its budget of triangles. */
  readonly simplified?: Simplified | undefined;
}

/** Rewrites the document in place. Discard it unless the result is `ok`. */
export function importModel(document: Document, options: ImportOptions): Imported {
  const { id, kind, template, facing, up, overrides = { clips: {}, bones: {} } } = options;
  if (facing && up && dot(AXES[facing], AXES[up]) !== 0)
    throw new InputError(`a model cannot face ${facing} while ${up} is up; change one of them`);
  const bind = (chosen: Overrides): Generated =>
    generateController(template, describeDocument(document), {
      id,
      model: `${id}.glb`,
      overrides: chosen,
    });
  expandInstances(document);
  const source = describeDocument(document);
  const isSourceNode = (name: string): boolean => source.nodes.some((node) => node.name === name);
  const notes = leaveOut(findColliders(document), 'colliders, or not meant to be seen', options);
  let wheels: WheelCounts | undefined;
  let { bones } = overrides;
  if (kind === 'kart') {
    const kart = importKart(document, options);
    notes.unshift(...kart.notes);
    wheels = kart.wheels;
    // These named the model's own nodes, which have done their job and gone.
    bones = without(bones, isSourceNode);
  } else {
    const driver = bindDriver(document, template, bind, { ...options, overrides });
    if (driver.misfit) return { ...driver.misfit, notes };
    notes.push(...driver.notes);
  }
  notes.push(...tidy(document));
  // Numbers that were finite in the file can still overflow as they are scaled.
  checkDecoded(document);
  const binding = bind({ clips: overrides.clips, bones });
  const budget = options.triangles ?? BUDGET_TRIANGLES[kind];
  const thinning = simplify(document, budget, binding.controller.bones);
  const cost = costOf(document, kind);
  return {
    ...binding,
    notes: [...notes, ...(thinning?.notes ?? []), ...costWarnings(cost)],
    cost,
    wheels,
    simplified: thinning?.simplified,
    colour: mainColour(document),
  };
}
