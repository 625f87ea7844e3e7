import { ALLSOUND_TDF, firstByName, readDocument, SOUND_TDF, tablePath } from '../bank/index.ts';
import { type FileSystem, foldPath, KINGDOMS_OBJECTION, type MountedFile } from '../mount/index.ts';
import { type Audit, counted, excerpt, layerLabel, someOf, spotIn } from './finding.ts';

const RETAIL_ARCHIVE = /^(?:totala\d\.hpi|(?:cc|bt)data\.ccx|rev31\.gp3)$/i;

/** The game's own archives, in an installation. A mod may bring a rev31.gp3 without the rest. */
export function retailLayers({ layers }: FileSystem): string[] {
  const retail = layers
    .map(({ name }) => name)
    .filter((name) => RETAIL_ARCHIVE.test(layerLabel(name)));
  return retail.some((name) => /\.hpi$/i.test(name)) ? retail : [];
}

/** The names of a file's sections, by the name in lower case. What is wrong in it is not our job. */
function sectionsOf(file: MountedFile): ReadonlyMap<string, { readonly name: string }> {
  return firstByName(readDocument(file, [])?.sections ?? []);
}

function describeWinner(winner: MountedFile, hidden: MountedFile): string {
  const where = `${winner.layer.kind === 'folder' ? 'loose ' : ''}copy in ${layerLabel(winner.layer.name)}`;
  return winner.layer === hidden.layer ? `the ${where} spelt ${winner.path}` : `the ${where}`;
}

function checkTable({ files, folders, baseLayers, report }: Audit, table: string): void {
  const path = tablePath(folders, table);
  const [winner, ...hiddenCopies] = files.copies(path);
  if (hiddenCopies.length === 0) return;
  const kept = sectionsOf(winner);
  for (const hidden of hiddenCopies) {
    const lost = [...sectionsOf(hidden)]
      .filter(([key]) => !kept.has(key))
      .map(([, { name }]) => `[${excerpt(name)}]`);
    const loss =
      lost.length > 0
        ? `, and lacks ${counted(lost.length, 'section')} of this one: ${someOf(lost, 4)}`
        : '';
    const cause = `TA reads one such file, and ${describeWinner(winner, hidden)} wins${loss}`;
    // Replacing the game's own table is what a mod does.
    const isMeant = baseLayers.has(hidden.layer.name) && lost.length === 0;
    const join = `join them with "sounds merge${table === SOUND_TDF ? '' : ' --allsound'}" into a loose ${path}, which always wins`;
    const message = `${cause}; ${isMeant ? 'it has every section of this one' : join}`;
    report(isMeant ? 'note' : 'warning', 'hidden-table', spotIn(hidden), message);
  }
}

/** Where all archives are of version 2, they are mounted as Kingdoms does, with no objection. */
export function checkKingdomsArchives({ files, problems, report }: Audit): void {
  const told = new Set(problems.map(({ code, layer }) => code === 'archive-not-mounted' && layer));
  for (const layer of files.layers) {
    if (!('version' in layer) || layer.version !== 2 || told.has(layer.name)) continue;
    const spot = { file: layerLabel(layer.name), line: null, layer: layer.name };
    report('warning', 'archive-not-mounted', spot, KINGDOMS_OBJECTION);
  }
}

/** Finds the copies that lose to another layer's, of every file that bears on sound. */
export function checkHidden(audit: Audit): void {
  const { files, folders, baseLayers, report } = audit;
  checkTable(audit, SOUND_TDF);
  checkTable(audit, ALLSOUND_TDF);
  const winners = [
    ...files.filesIn(folders.units, '.fbi'),
    ...files.filesIn(folders.weapons, '.tdf'),
    ...files.files().filter(({ path }) => foldPath(path).startsWith('sounds/')),
  ];
  for (const winner of winners) {
    for (const hidden of files.copies(winner.path).slice(1)) {
      const isMeant = baseLayers.has(hidden.layer.name);
      const remedy = isMeant ? 'remove it to get the original back' : 'remove or rename one';
      const message = `${describeWinner(winner, hidden)} wins; ${remedy}`;
      report(isMeant ? 'note' : 'warning', 'hidden-file', spotIn(hidden), message);
    }
  }
}
