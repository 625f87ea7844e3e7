import { z } from 'zod';
import { type Format, formatJson, idSchema, parseAs } from '../../base/text/index.ts';
import { layersSchema, MOST_ENTRIES, nameSchema, parametersSchema, tableOf } from './graph.ts';
import { ReferenceCheck } from './references.ts';

const MOST_ALIASES = 64;
const MOST_MODEL_NAME_CHARACTERS = 1024;

/** A clip's or a node's name, as its model spells it. */
const modelNameSchema = z.string().min(1).max(MOST_MODEL_NAME_CHARACTERS);
const aliases = z.array(z.string().min(1).max(100)).max(MOST_ALIASES).default([]);

function maskOf(bone: z.ZodString): z.ZodType<Mask, unknown> {
  const bones = z.array(bone).max(MOST_ENTRIES).optional();
  return z.strictObject({ include: bones, exclude: bones });
}

/**
 * The bones that a layer moves. A listed bone includes its descendants, unless they are listed too.
 */
export interface Mask {
  /** Without this list, the mask starts from the whole model. */
  include?: string[] | undefined;
  exclude?: string[] | undefined;
}

const slot = z.strictObject({
  required: z.boolean().default(false),
  /**
   * Names that a model's clip may have, best first. The slot's own name is tried first unless
   * listed.
   */
  aliases,
  /** Other actions that will do when no alias matches. The report says so. */
  standIns: aliases,
  /** The slot that plays when this one has no clip. Without it, the slot is silent. */
  fallback: nameSchema.optional(),
});

const bone = z.strictObject({ required: z.boolean().default(false), aliases });

/** A user's own choices, which beat the aliases. Null leaves a slot or bone unbound. */
export const overridesSchema = z.strictObject({
  clips: tableOf(modelNameSchema.nullable()),
  bones: tableOf(modelNameSchema.nullable()),
});

const templateFields = z.strictObject({
  format: z.literal('whirlkart-template'),
  version: z.literal(1),
  id: idSchema,
  parameters: parametersSchema,
  slots: tableOf(slot),
  bones: tableOf(bone),
  masks: tableOf(maskOf(nameSchema)),
  layers: layersSchema,
});

const boundClip = z.strictObject({
  name: modelNameSchema,
  seconds: z.number().min(0),
  standIn: z.boolean().optional(),
});

const controllerFields = z.strictObject({
  format: z.literal('whirlkart-controller'),
  version: z.literal(1),
  id: idSchema,
  template: idSchema,
  /** Relative to the controller's file, with forward slashes. */
  model: z.string().max(4096),
  overrides: overridesSchema.prefault({ clips: {}, bones: {} }),
  clips: tableOf(boundClip),
  /** The slots without a clip, each with the slot that plays instead, or null for silence. */
  fallbacks: tableOf(nameSchema.nullable()),
  /** The model's node for each of the template's bones that it has. */
  bones: tableOf(modelNameSchema),
  parameters: parametersSchema,
  /** Masks name their bones as the model does. */
  masks: tableOf(maskOf(modelNameSchema)),
  layers: layersSchema,
});

/** A state machine over slots and bones, with the names that models may have for them. */
export type Template = z.output<typeof templateFields>;
/** A template bound to one model. It is plain JSON, and runs without its template. */
export type Controller = z.output<typeof controllerFields>;
export type Overrides = z.output<typeof overridesSchema>;
export type BoundClip = z.output<typeof boundClip>;

function checkTemplate(template: Template, context: z.RefinementCtx): void {
  const check = new ReferenceCheck(context, template, Object.keys(template.slots));
  const slots = new Map(Object.entries(template.slots));
  for (const [name, { fallback }] of slots) {
    const path = ['slots', name, 'fallback'];
    check.slot(path, fallback);
    let next = fallback;
    for (let step = 0; next !== undefined && step < slots.size; step++)
      next = slots.get(next)?.fallback;
    if (next !== undefined)
      check.refuse(path, fallback, 'the fallbacks go in a circle; remove one');
  }
  const bones = new Set(Object.keys(template.bones));
  for (const [name, mask] of Object.entries(template.masks)) {
    for (const list of ['include', 'exclude'] as const) {
      for (const [index, given] of (mask[list] ?? []).entries())
        check.known(['masks', name, list, index], given, 'bone', bones);
    }
  }
  check.layers();
}

function checkController(controller: Controller, context: z.RefinementCtx): void {
  const bound = new Set(Object.keys(controller.clips));
  const slots = [...bound, ...Object.keys(controller.fallbacks)];
  const check = new ReferenceCheck(context, controller, slots);
  for (const [name, fallback] of Object.entries(controller.fallbacks))
    check.known(['fallbacks', name], fallback ?? undefined, 'slot with a clip', bound);
  check.layers();
}

export const TEMPLATE: Format<Template> = {
  name: 'whirlkart-template',
  version: 1,
  schema: templateFields.superRefine(checkTemplate),
};

export const CONTROLLER: Format<Controller> = {
  name: 'whirlkart-controller',
  version: 1,
  schema: controllerFields.superRefine(checkController),
};

type Source = Uint8Array | string | object;

/** Checks a template: a file's bytes or text, or an object of the same shape. */
export function parseTemplate(source: Source): Template {
  return parseAs(source, TEMPLATE, 'an animation template');
}

/** Checks a controller: a file's bytes or text, or an object of the same shape. */
export function parseController(source: Source): Controller {
  return parseAs(source, CONTROLLER, 'an animation controller');
}

/** The text of a controller's file. */
export function formatController(controller: Controller): string {
  return `${formatJson(controller)}\n`;
}
