// A map file: a user's own choices of clips and bones, for all models or for one.
import { z } from 'zod';
import { InputError, parseJson, validate } from '../../../base/text/index.ts';
import { type Overrides, overridesSchema, type Template } from '../format.ts';
import { suggest } from '../nearest.ts';

export interface ModelOverrides {
  /** A model's id, its file's name, or the end of its path. */
  readonly model: string;
  readonly line: number;
  readonly overrides: Overrides;
}

export interface OverrideMap {
  readonly shared: Overrides;
  readonly models: readonly ModelOverrides[];
}

/** `"throw": "Attack"` is short for `"clips": { "throw": "Attack" }`, and likewise for a bone. */
const section = overridesSchema.catchall(z.string().min(1).nullable());
const schema = section.extend({
  format: z.literal('whirlkart-map').optional(),
  version: z.literal(1).optional(),
  models: z.record(z.string(), section).optional(),
});
const LAYOUT = 'a map has "clips", "bones" and "models"';

/** Reads a map, and checks that its slots and bones are the template's. */
export function parseMap(content: Uint8Array | string, template: Template): OverrideMap {
  const { value, lineOf } = parseJson(content);
  const known = { clips: Object.keys(template.slots), bones: Object.keys(template.bones) };

  function readSection(given: z.output<typeof section>, path: readonly string[]): Overrides {
    const { clips, bones, ...short } = given;
    const overrides = { clips: { ...clips }, bones: { ...bones } };
    for (const [table, kind] of [
      ['clips', 'slot'],
      ['bones', 'bone'],
    ] as const) {
      const stranger = Object.keys(overrides[table]).find((name) => !known[table].includes(name));
      if (stranger === undefined) continue;
      throw new InputError(
        `the template has no ${kind} "${stranger}"; ${suggest(stranger, known[table])}`,
        { line: lineOf([...path, table, stranger]) },
      );
    }
    for (const [name, choice] of Object.entries(short)) {
      const table = known.clips.includes(name) ? 'clips' : 'bones';
      if (!known[table].includes(name)) {
        const nearest = suggest(name, [...known.clips, ...known.bones]);
        throw new InputError(`the template has no slot or bone "${name}"; ${nearest}`, {
          line: lineOf([...path, name]),
        });
      }
      overrides[table][name] = choice;
    }
    return overrides;
  }

  for (const [key, entry] of Array.isArray(value) ? [] : Object.entries(Object(value))) {
    if (entry === null || typeof entry !== 'object' || Object.hasOwn(schema.shape, key)) continue;
    throw new InputError(`"${key}" is unknown here; ${LAYOUT}`, { line: lineOf([key]) });
  }
  const { format: _format, version: _version, models, ...shared } = validate(schema, value, lineOf);
  return {
    shared: readSection(shared as z.output<typeof section>, []),
    models: Object.entries(models ?? {}).map(([model, given]) => ({
      model,
      line: lineOf(['models', model]),
      overrides: readSection(given, ['models', model]),
    })),
  };
}
