import {
  decodeText,
  formatJson,
  InputError,
  parseJson,
  rewriteJson,
} from '../../base/text/index.ts';
import type { Content } from '../../game/content/index.ts';
import type { ModelKind } from '../../kit/anim/import/index.ts';

export interface NewEntry {
  readonly kind: ModelKind;
  readonly id: string;
  readonly name: string;
  readonly colour: string;
  /** Whether the name was asked for, and so replaces one that is there. */
  readonly isRenamed: boolean;
}

/** Returns each figure's mean, so that an imported model is neither the best nor the worst. */
function averageFigures(entries: readonly object[]): Record<string, number> {
  const figures = Object.entries(entries[0]).filter(([, value]) => typeof value === 'number');
  return Object.fromEntries(
    figures.map(([key]) => {
      const sum = entries.reduce((total, entry) => total + Reflect.get(entry, key), 0);
      return [key, Math.round((sum / entries.length) * 10) / 10];
    }),
  );
}

/** The text of the model's roster file, or null when the old one needs no change. */
export function rosterText(entry: NewEntry, builtIn: Content, old?: Uint8Array): string | null {
  const { kind, id, name, colour, isRenamed } = entry;
  const list = `${kind}s` as const;
  if (old === undefined) {
    const standIn = kind === 'kart' ? { body: 'racer' } : { head: 'bear' };
    const fresh = { id, name, model: id, ...standIn, colour, ...averageFigures(builtIn[list]) };
    return `${formatJson({ format: 'whirlkart-roster', version: 1, [list]: [fresh] })}\n`;
  }
  const roster = Object(parseJson(old).value);
  const entries: Record<string, unknown>[] = Array.isArray(roster[list]) ? roster[list] : [];
  const own = entries.find((each) => each?.model === id) ?? entries.find((each) => each?.id === id);
  if (own === undefined) throw new InputError(`this file has no ${kind} with the model "${id}"`);
  if (own.model === id && (!isRenamed || own.name === name)) return null;
  Object.assign(own, { model: id }, isRenamed ? { name } : {});
  return rewriteJson(decodeText(old), roster);
}
