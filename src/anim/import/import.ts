// From any model to one that the game can use, without touching a file.
import type { Document } from '@gltf-transform/core';
import { InputError } from '../../text/index.ts';
import type { Overrides, Template } from '../format.ts';
import { matchBones } from '../generate/bones.ts';
import { type Generated, generateController } from '../generate/controller.ts';
import { describeDocument } from '../node/describe.ts';
import { checkDecoded } from '../node/gltf-check.ts';
import { type Cost, costOf, costWarnings, mainColour } from './cost.ts';
import { bindDriver, without } from './driver-binding.ts';
import { importKart } from './kart.ts';
import { bakeParts, boxOfParts, islandsOf, sceneOf } from './parts.ts';
import { AXES, type Choices, type ModelKind, type Note } from './report.ts';
import { dot } from './space.ts';
import { tidy } from './tidy.ts';
import { findWheels } from './wheels.ts';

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
}

/** Arms make a driver. Wheels, or a long and rigid shape, make a kart. */
export function guessKind(document: Document, driver: Template): ModelKind | undefined {
  const { found } = matchBones(driver, describeDocument(document).nodes);
  const hasArms = found.has('upper_arm_left') && found.has('upper_arm_right');
  const parts = bakeParts(sceneOf(document)).flatMap(islandsOf);
  const { wheels } = findWheels(parts, {});
  if (hasArms) return wheels.some(({ name }) => name) ? undefined : 'driver';
  const [width, height, length] = boxOfParts(parts).size;
  const isLong =
    Math.max(width, length) > height * 2 && document.getRoot().listSkins().length === 0;
  return wheels.length > 0 || isLong ? 'kart' : undefined;
}

/** Rewrites the document. Unless the result is `ok`, it is not to be kept. */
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
  const source = describeDocument(document);
  const isSourceNode = (name: string): boolean => source.nodes.some((node) => node.name === name);
  const notes: Note[] = [];
  let { bones } = overrides;
  if (kind === 'kart') {
    notes.push(...importKart(document, options));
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
  const cost = costOf(document, kind);
  return {
    ...bind({ clips: overrides.clips, bones }),
    notes: [...notes, ...costWarnings(cost)],
    cost,
    colour: mainColour(document),
  };
}
