// What else in the mod depends on a file, for the question before it is deleted.

import {
  besideFile,
  ENTRY_KINDS,
  type FileContent,
  SCENE_KINDS,
} from '../../../game/content/index.ts';
import type { Controller } from '../../../kit/anim/index.ts';
import { foldCase } from '../../../kit/ta/index.ts';
import { sectionsOf } from '../sounds/tables.ts';
import { type AnyJson, allJson } from './json-files.ts';
import type { Workspace } from './workspace.ts';

export interface FileUse {
  /** The file that uses it. */
  readonly path: string;
  /** How it uses the file, in words that follow its path in a sentence. */
  readonly how: string;
  /** That file serves nothing else, so it can be deleted too. */
  readonly isOnlyForIt: boolean;
}

export interface Deletion {
  /** What goes with the file, or what takes its place. */
  readonly effects: readonly string[];
  readonly uses: readonly FileUse[];
}

const KINDS = { ...ENTRY_KINDS, templates: 'template' } as const;
type Kind = keyof typeof KINDS;

function idsIn({ format, raw, part }: AnyJson, kind: Kind): string[] {
  if (kind === 'templates') return format === 'template' ? [String(Object(raw).id)] : [];
  return part?.data[kind]?.map(({ id }) => id) ?? [];
}

const controllerIn = ({ format, checked }: AnyJson): Controller | undefined =>
  format === 'controller' ? (checked as Controller | undefined) : undefined;

const use = (path: string, how: string, isOnlyForIt = false): FileUse => ({
  path,
  how,
  isOnlyForIt,
});

function usesOfTrack(workspace: Workspace, others: readonly AnyJson[], id: string): FileUse[] {
  const inJson = others.flatMap((file) => [
    ...SCENE_KINDS.filter((kind) => idsIn(file, 'cutscenes').includes(`${kind}-${id}`)).map(
      (kind) => use(file.path, `is its ${kind} scene`, true),
    ),
    ...(file.part?.data.cups ?? [])
      .filter(({ tracks }) => tracks.includes(id))
      .map(({ name }) => use(file.path, `races it in ${name}, and will not load without it`)),
  ]);
  const sections = sectionsOf(workspace, [])
    .filter(
      ({ kind, name, isOwn }) => isOwn && kind === 'interface' && foldCase(name).endsWith(`_${id}`),
    )
    .map(({ path, name }) => use(path, `has its sound [${name}]`));
  const music = workspace.paths
    .filter((path) => foldCase(path) === `music/${id}.mp3`)
    .map((path) => use(path, 'is its music, and will play on other tracks'));
  return [...inJson, ...sections, ...music];
}

function usesOfTheme(others: readonly AnyJson[], id: string): FileUse[] {
  return others.flatMap(({ path, part }) => {
    if (part?.data.tracks?.[0].theme === id)
      return use(path, 'is drawn in it, and will lose its look');
    return part?.data.themes?.[0].extends === id
      ? use(path, 'extends it, and will not load without it')
      : [];
  });
}

function usesOfRacer(
  file: AnyJson,
  others: readonly AnyJson[],
  kind: 'karts' | 'drivers',
  id: string,
): FileUse[] {
  const modelOf = (data: FileContent | undefined): string | undefined =>
    data?.[kind]?.find((entry) => entry.id === id)?.model;
  const model = modelOf(file.part?.data);
  const isShared = others.some(({ part }) =>
    [...(part?.data.karts ?? []), ...(part?.data.drivers ?? [])].some((it) => it.model === model),
  );
  return others.flatMap((other) => {
    const controller = controllerIn(other);
    if (model && !isShared && controller?.id === model) {
      const paths = [other.path, besideFile(other.path, controller.model) ?? []].flat();
      return paths.map((path) => use(path, `is part of the model of ${id}`, true));
    }
    return (other.part?.data.effects ?? [])
      .filter((effect) => effect[kind]?.includes(id))
      .map((effect) => use(other.path, `gives ${id} the effect ${effect.id}`));
  });
}

export function deletionOf(workspace: Workspace, path: string): Deletion {
  const all = allJson(workspace);
  const file = all.find((each) => each.isOwn && each.path === path);
  const rest = all.filter((each) => each !== file);
  const others = rest.filter(({ isOwn }) => isOwn);
  const [effects, uses]: [string[], FileUse[]] = [[], []];
  for (const kind of Object.keys(KINDS) as Kind[]) {
    for (const id of file ? idsIn(file, kind) : []) {
      const standIn = rest.findLast((each) => idsIn(each, kind).includes(id));
      const name = `The ${KINDS[kind]} ${id}`;
      if (standIn) {
        effects.push(`${name} goes back to ${standIn.isOwn ? standIn.path : 'the built-in one'}.`);
        continue;
      }
      effects.push(`${name} leaves the mod.`);
      if (kind === 'tracks') uses.push(...usesOfTrack(workspace, others, id));
      if (kind === 'themes') uses.push(...usesOfTheme(others, id));
      if (kind === 'karts' || kind === 'drivers')
        uses.push(...usesOfRacer(file as AnyJson, others, kind, id));
      if (kind === 'templates') {
        const models = others.filter((each) => controllerIn(each)?.template === id);
        uses.push(...models.map((each) => use(each.path, 'is made from it')));
      }
      if (kind === 'cutscenes') {
        const tracks = others.filter((each) =>
          idsIn(each, 'tracks').some((track) => SCENE_KINDS.some((it) => id === `${it}-${track}`)),
        );
        uses.push(
          ...tracks.map((each) => use(each.path, 'plays it, and will get the usual scene')),
        );
      }
    }
  }
  return { effects, uses };
}
