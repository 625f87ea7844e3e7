// What TA makes of the archives and the loose files, beyond what mounting them has already told.
import { KINGDOMS_OBJECTION } from '../mount/index.ts';
import { type Audit, layerLabel, spotIn } from './finding.ts';
import { fileOwner } from './owners.ts';

const MOST_HPI_FILES = 10;

/** Where all archives are of version 2, they are mounted as Kingdoms does, with no objection. */
function checkKingdomsArchives({ mounted, problems, report }: Audit): void {
  const told = new Set(problems.map(({ code, layer }) => code === 'archive-not-mounted' && layer));
  for (const layer of mounted.layers) {
    if (!('version' in layer) || layer.version !== 2 || told.has(layer.name)) continue;
    const spot = { file: layerLabel(layer.name), line: null, layer: layer.name };
    report('warning', 'archive-not-mounted', spot, KINGDOMS_OBJECTION, {
      owner: fileOwner(layer.name),
    });
  }
}

/** Analyses of the game differ on whether it stops at ten, so the rest are mounted here. */
function checkArchiveCount({ mounted, report }: Audit): void {
  const archives = mounted.layers.filter(
    (layer) => 'version' in layer && layer.version === 1 && /\.hpi$/i.test(layer.name),
  );
  const late = archives.slice(MOST_HPI_FILES).map(({ name }) => name);
  if (late.length === 0) return;
  const names = late.map(layerLabel).join(', ');
  const cause = `there are ${archives.length} .hpi files, and TA may skip those past the tenth: ${names}`;
  const spot = { file: layerLabel(late[0]), line: null, layer: late[0] };
  const message = `${cause}; rename those of mods to .ufo, which has no such limit`;
  report('warning', 'too-many-archives', spot, message, { owner: '.hpi files', detail: names });
}

/** Over a base game there is nothing to say, since "sounds install" puts a mod's files in an archive. */
function checkLooseFiles({ base, documents, report }: Audit): void {
  const places = (['unit', 'weapons'] as const).flatMap((wanted) =>
    documents
      .filter(({ role, file }) => role === wanted && file.layer.kind === 'folder')
      .map(({ file }) => spotIn(file)),
  );
  if (base || places.length === 0) return;
  const message = 'TA reads FBI and weapon files only from archives; pack these with "hpi pack"';
  report('warning', 'dropped-by-ta', places[0], message, { owner: 'loose files', places });
}

export function checkArchives(audit: Audit): void {
  checkKingdomsArchives(audit);
  checkArchiveCount(audit);
  checkLooseFiles(audit);
}
