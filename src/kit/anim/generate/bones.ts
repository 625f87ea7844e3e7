import type { Overrides, Template } from '../format.ts';
import { entryOf } from '../graph.ts';
import { ambiguous, clearedRequirement, missing, wrongOverride } from './findings.ts';
import type { Finding, NodeDescription } from './model.ts';
import { BONE_DIALECT, findSpelt, firstMatch, NameIndex, withOwnName } from './names.ts';

export interface BoneMatches {
  /** An index into the nodes for each bone of the template that the model has, in its order. */
  readonly found: Map<string, number>;
  readonly findings: Finding[];
}

/** 0 is best. Rigify exports its controls as joints too, but only `DEF-` bones move the skin. */
function rankOf({ name, isJoint, isSkinnedMesh }: NodeDescription): number {
  if (isSkinnedMesh) return 3;
  if (!isJoint) return 2;
  return name.startsWith('DEF-') ? 0 : 1;
}

/** Of several that form one branch, such as `Spine1` and `Spine2`, the top stands for them all. */
function narrow(match: readonly number[], nodes: readonly NodeDescription[]): readonly number[] {
  const bestRank = match.reduce((best, index) => Math.min(best, rankOf(nodes[index])), Infinity);
  const best = new Set(match.filter((index) => rankOf(nodes[index]) === bestRank));
  const isTop = (index: number): boolean => {
    let { parent } = nodes[index];
    for (let depth = 0; parent >= 0 && depth < nodes.length; depth++) {
      if (best.has(parent)) return false;
      parent = nodes[parent].parent;
    }
    return true;
  };
  return [...best].filter(isTop);
}

function matchOnce(
  template: Template,
  nodes: readonly NodeDescription[],
  overrides: Overrides['bones'],
): BoneMatches {
  const names = nodes.map(({ name }) => name);
  const indexes = [0, 1, 2].map((rank) => {
    const ranked = [...names.entries()].filter(([index]) => rankOf(nodes[index]) === rank);
    return new NameIndex(new Map(ranked), BONE_DIALECT);
  });
  const roles = nodes.flatMap(({ role }, index) => (role ? [[index, role] as const] : []));
  const byRole = new NameIndex(new Map(roles), BONE_DIALECT);
  const bones = Object.entries(template.bones);
  const spelt = (name: string): readonly number[] => narrow(findSpelt(name, names), nodes);
  const taken = new Set(bones.flatMap(([bone]) => entryOf(overrides, bone) ?? []).flatMap(spelt));

  function search(aliases: readonly string[]): readonly number[] {
    for (const index of [byRole, ...indexes]) {
      // A node that has a role is not taken for anything else because of its name.
      const isFree = (at: number): boolean =>
        !taken.has(at) && (index === byRole || !nodes[at].role);
      const match = firstMatch(aliases.map((alias) => narrow(index.find(alias, isFree), nodes)));
      if (match.length > 0) return match;
    }
    return [];
  }

  const found = new Map<string, number>();
  const findings: Finding[] = [];
  for (const [bone, { required, aliases }] of bones) {
    const chosen = entryOf(overrides, bone);
    if (chosen === null) {
      if (required) findings.push(clearedRequirement({ bone }));
      continue;
    }
    const wanted = withOwnName(bone, aliases);
    const match = chosen === undefined ? search(wanted) : spelt(chosen);
    for (const index of match) taken.add(index);
    const tied = match.map((index) => names[index]);
    if (match.length === 1) found.set(bone, match[0]);
    else if (match.length > 1) findings.push(ambiguous({ bone }, required || !!chosen, tied));
    else if (chosen) findings.push(wrongOverride({ bone }, chosen, names));
    else findings.push(missing({ bone }, required, wanted, names));
  }
  return { found, findings };
}

/** Finds the template's bones among a model's nodes. No node is matched to two of them. */
export function matchBones(
  template: Template,
  nodes: readonly NodeDescription[],
  overrides: Overrides['bones'] = {},
): BoneMatches {
  const named = matchOnce(template, nodes, overrides);
  const isLacking = ({ findings }: BoneMatches): boolean =>
    findings.some(({ severity, kind }) => severity === 'error' && kind === 'missing');
  if (!isLacking(named) || !nodes.some(({ likelyRole }) => likelyRole)) return named;
  const guessed = nodes.map((node) => ({ ...node, role: node.role ?? node.likelyRole }));
  const shaped = matchOnce(template, guessed, overrides);
  return isLacking(shaped) ? named : shaped;
}
