import type { Controller, Mask, Overrides, Template } from '../format.ts';
import { matchBones } from './bones.ts';
import { matchClips } from './clips.ts';
import { unusedOverride } from './findings.ts';
import type { Finding, ModelDescription } from './model.ts';

export interface GenerateOptions {
  /** The controller's id. The default is the template's. */
  readonly id?: string;
  /** The model's path, relative to where the controller will be kept. */
  readonly model?: string;
  readonly overrides?: Partial<Overrides>;
}

export interface Generated {
  /**
   * The controller runs even if the model does not fit. A slot without a clip then plays nothing.
   */
  readonly controller: Controller;
  /** Whether no finding is an error. */
  readonly ok: boolean;
  /** The model's name for each slot that has a clip. */
  readonly clips: Record<string, string>;
  /** The slots that have no clip, whether they are required or not. */
  readonly missingClips: string[];
  readonly missingBones: string[];
  readonly findings: Finding[];
}

function mapValues<From, To>(
  entries: Iterable<readonly [string, From]>,
  change: (value: From, key: string) => To,
): Record<string, To> {
  return Object.fromEntries([...entries].map(([key, value]) => [key, change(value, key)]));
}

/** Keys are sorted, so that the order in which overrides were given does not change the file. */
function sorted<Value>(table: Record<string, Value> = {}): Record<string, Value> {
  return Object.fromEntries(Object.entries(table).sort(([one], [other]) => (one < other ? -1 : 1)));
}

function bindMask({ include, exclude }: Mask, bones: ReadonlyMap<string, string>): Mask {
  // Without the bone that it should spare, a mask would cover too much, so it covers nothing.
  if (exclude?.some((bone) => !bones.has(bone))) return { include: [] };
  const bind = (list: readonly string[]): string[] => list.flatMap((bone) => bones.get(bone) ?? []);
  return { ...(include && { include: bind(include) }), ...(exclude && { exclude: bind(exclude) }) };
}

/** Binds a template to one model. The same input gives the same controller. */
export function generateController(
  template: Template,
  { nodes, clips }: ModelDescription,
  { id = template.id, model = '', overrides: given = {} }: GenerateOptions = {},
): Generated {
  const overrides = { clips: sorted(given.clips), bones: sorted(given.bones) };
  const clipMatches = matchClips(template, clips, overrides.clips);
  // A controller refers to nodes by name, so a role cannot bind a node that has none.
  const bindable = nodes.map((node) => (node.name ? node : { name: '', parent: node.parent }));
  const boneMatches = matchBones(template, bindable, overrides.bones);
  const bones = new Map([...boneMatches.found].map(([bone, index]) => [bone, nodes[index].name]));
  const unbound = Object.entries(template.slots).filter(([slot]) => !clipMatches.found.has(slot));
  const fallbackOf = ({ fallback }: Template['slots'][string]): string | null => {
    if (fallback === undefined) return null;
    return clipMatches.found.has(fallback) ? fallback : fallbackOf(template.slots[fallback]);
  };
  const strangers = (chosen: object, known: object): string[] =>
    Object.keys(chosen).filter((name) => !Object.hasOwn(known, name));
  const findings = [
    ...clipMatches.findings,
    ...boneMatches.findings,
    ...strangers(overrides.clips, template.slots).map((slot) => unusedOverride({ slot })),
    ...strangers(overrides.bones, template.bones).map((bone) => unusedOverride({ bone })),
  ];
  return {
    controller: {
      format: 'whirlkart-controller',
      version: 1,
      id,
      template: template.id,
      model,
      overrides,
      clips: Object.fromEntries(clipMatches.found),
      fallbacks: mapValues(unbound, fallbackOf),
      bones: Object.fromEntries(bones),
      parameters: template.parameters,
      masks: mapValues(Object.entries(template.masks), (mask) => bindMask(mask, bones)),
      layers: template.layers,
    },
    ok: findings.every(({ severity }) => severity !== 'error'),
    clips: mapValues(clipMatches.found, ({ name }) => name),
    missingClips: unbound.map(([slot]) => slot),
    missingBones: Object.keys(template.bones).filter((bone) => !bones.has(bone)),
    findings,
  };
}
