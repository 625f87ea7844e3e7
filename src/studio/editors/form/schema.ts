// What the forms need to know of a JSON Schema.
import { clamp } from '../../../base/math/index.ts';
import { type JsonSchema, jsonSchemaOf } from '../../../game/content/index.ts';

const UNITS: readonly (readonly [RegExp, string])[] = [
  [/ ?metres per second squared$/, 'm/s²'],
  [/ ?metres per second$/, 'm/s'],
  [/ ?metres$/, 'm'],
  [/ ?degrees$/, '°'],
  [/ ?seconds$/, 's'],
  [/ ?decibels$/, 'dB'],
  [/ ?mph$/, 'MPH'],
];

const NAMES_OF_BARE_UNITS: Readonly<Record<string, string>> = { s: 'length', '°': 'angle' };

const schemas = new Map<string, JsonSchema>();

export const propertiesOf = (schema: JsonSchema): Record<string, JsonSchema> =>
  (schema.properties ?? {}) as Record<string, JsonSchema>;
export const formsOf = (schema: JsonSchema): JsonSchema[] | undefined =>
  schema.oneOf ??
  schema.anyOf ??
  (Array.isArray(schema.type) ? schema.type.map((type) => ({ type })) : undefined);
export const itemOf = ({ items }: JsonSchema): JsonSchema => [items ?? {}].flat()[0] as JsonSchema;

/** A part of a format's schema, by the keys that lead to it. `[]` goes into a list. */
export function schemaAt(format: string, ...path: string[]): JsonSchema {
  const whole = schemas.get(format) ?? jsonSchemaOf(`whirlkart-${format}`);
  schemas.set(format, whole);
  return path.reduce(
    (schema, key) => (key === '[]' ? itemOf(schema) : propertiesOf(schema)[key]),
    whole,
  );
}

/** `widthMetres` is "Width, m". */
export function labelOf(key: string): string {
  const words = key.replace(/[A-Z]/g, ' $&').toLowerCase();
  const [pattern, unit] = UNITS.find(([each]) => each.test(words)) ?? [];
  const name = pattern
    ? words.replace(pattern, '') || (NAMES_OF_BARE_UNITS[String(unit)] ?? 'speed')
    : words;
  return name[0].toUpperCase() + name.slice(1) + (unit ? `, ${unit}` : '');
}

export const isColour = ({ pattern }: JsonSchema): boolean => pattern?.startsWith('^#') === true;

export function fixedLength({ items, minItems, maxItems }: JsonSchema): number | undefined {
  if (Array.isArray(items)) return items.length;
  return minItems === maxItems ? minItems : undefined;
}

/** The key by which a union's forms are told apart, and its value in this one. */
export function tagOf(form: JsonSchema): [key: string, value: string] | undefined {
  const found = Object.entries(propertiesOf(form)).find(([, part]) => part.const !== undefined);
  return found && [found[0], String(found[1].const)];
}

export function fits(form: JsonSchema, value: unknown): boolean {
  const tag = tagOf(form);
  if (tag) return Object(value)[tag[0]] === tag[1];
  const type = form.type === 'integer' ? 'number' : form.type;
  return type === (Array.isArray(value) ? 'array' : typeof value);
}

/** Returns a simple value that the schema accepts, for a new entry to start from. */
export function initialValueOf(schema: JsonSchema): unknown {
  const given = schema.const ?? schema.default ?? schema.enum?.[0];
  const forms = formsOf(schema);
  if (given !== undefined) return structuredClone(given);
  if (forms) return initialValueOf(forms[0]);
  if (schema.type === 'object')
    return Object.fromEntries(
      (schema.required ?? []).map((key) => [key, initialValueOf(propertiesOf(schema)[key])]),
    );
  if (schema.type === 'array')
    return Array.from({ length: fixedLength(schema) ?? schema.minItems ?? 0 }, () =>
      initialValueOf(itemOf(schema)),
    );
  if (schema.type === 'string') return isColour(schema) ? '#ffffff' : 'new';
  return schema.type === 'boolean'
    ? false
    : clamp(0, schema.minimum ?? 0, schema.maximum ?? Infinity);
}

/** Returns a copy of the object with one key changed. Undefined removes the key. */
export function withKey(value: unknown, key: string, part: unknown): Record<string, unknown> {
  const entries = Object.entries({ ...Object(value), [key]: part });
  return Object.fromEntries(entries.filter(([, each]) => each !== undefined));
}
