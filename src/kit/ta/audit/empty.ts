import type { LoadedBank } from '../bank/index.ts';
import { FileSystem, foldPath } from '../mount/index.ts';
import { type Audit, excerpt } from './finding.ts';

/** What a mod holds, one or more folders too deep, as unzipping often leaves it. */
const BURIED = /^(.+)\/(?:gamedata\/sound\.tdf|[^/]+\/[^/]+\.fbi|sounds\/[^/]+\.wav)$/i;

/** Why a path gave no bank at all, if it gave none. A wrong path must not pass for a clean mod. */
export function whyEmpty({
  files,
  documents,
  problems,
}: Pick<LoadedBank, 'files' | 'documents' | 'problems'>): string | undefined {
  const paths = files.files().map(({ path }) => path);
  const isExplained = problems.some(({ severity }) => severity === 'error');
  const hasAudio = paths.some((path) => /^(?:sounds|music)\//.test(foldPath(path)));
  if (documents.length > 0 || hasAudio || isExplained) return undefined;
  const inner = paths.map((path) => BURIED.exec(path)?.[1]).find(Boolean);
  const remedy = inner
    ? `${excerpt(inner)}/ has some, so make that the top`
    : 'name the folder that holds gamedata/, units/ or the archives';
  return `there are no units, weapons, tables or sounds here; ${remedy}`;
}

/** Over a base game, it is the mod that must hold something. */
export function checkEmptiness(audit: Audit): void {
  const isOwn = (layer: string): boolean => !audit.base || !audit.baseLayers.has(layer);
  const files = audit.base
    ? new FileSystem(audit.files.layers.filter(({ name }) => isOwn(name)))
    : audit.files;
  const documents = audit.documents.filter(({ file }) => isOwn(file.layer.name));
  const message = whyEmpty({
    files,
    documents,
    problems: audit.problems.filter(({ layer }) => isOwn(layer)),
  });
  const layer = files.layers[0]?.name ?? '';
  if (message)
    audit.report('warning', 'empty-bank', { file: '.', line: null, layer }, message, {
      owner: 'the mod',
    });
}
