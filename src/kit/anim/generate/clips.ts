import type { BoundClip, Overrides, Template } from '../format.ts';
import { entryOf } from '../graph.ts';
import { ambiguous, clearedRequirement, missing, standIn, wrongOverride } from './findings.ts';
import type { Finding, ModelDescription } from './model.ts';
import { CLIP_DIALECT, findSpelt, firstMatch, NameIndex, withOwnName } from './names.ts';

export interface ClipMatches {
  readonly found: Map<string, BoundClip>;
  readonly findings: Finding[];
}

export function matchClips(
  template: Template,
  clips: ModelDescription['clips'],
  overrides: Overrides['clips'] = {},
): ClipMatches {
  const names = clips.map(({ name }) => name);
  const index = new NameIndex(new Map(names.entries()), CLIP_DIALECT);
  const search = (aliases: readonly string[]): readonly number[] =>
    firstMatch(aliases.map((alias) => index.find(alias)));
  const found = new Map<string, BoundClip>();
  const findings: Finding[] = [];
  for (const [slot, { required, aliases, standIns }] of Object.entries(template.slots)) {
    const chosen = entryOf(overrides, slot);
    if (chosen === null) {
      if (required) findings.push(clearedRequirement({ slot }));
      continue;
    }
    const wanted = withOwnName(slot, aliases);
    const own = chosen === undefined ? search(wanted) : findSpelt(chosen, names);
    const isStandIn = own.length === 0 && chosen === undefined;
    const match = isStandIn ? search(standIns) : own;
    if (match.length === 1) {
      const { name, seconds } = clips[match[0]];
      // A file's lengths are single floats, whose last digits are noise.
      const clip = { name, seconds: Number(seconds.toPrecision(7)) };
      found.set(slot, isStandIn ? { ...clip, standIn: true } : clip);
      if (isStandIn) findings.push(standIn(slot, name));
    } else if (match.length > 1) {
      const tied = match.map((at) => names[at]);
      findings.push(ambiguous({ slot }, required || chosen !== undefined, tied));
    } else if (chosen === undefined) {
      findings.push(missing({ slot }, required, [...wanted, ...standIns], names));
    } else {
      findings.push(wrongOverride({ slot }, chosen, names));
    }
  }
  return { found, findings };
}
