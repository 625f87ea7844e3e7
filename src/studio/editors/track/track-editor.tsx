// Opens a track: loads its meshes and builds it, or says why it cannot be shown.
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { InputError } from '../../../base/text/index.ts';
import { FileDrop } from '../parts/controls.tsx';
import { sentence, withoutFlags } from '../parts/format.ts';
import { useDebounced } from '../parts/gestures.ts';
import { EmptyState, Warning } from '../parts/notice.tsx';
import { FileNote, TextRepair, useLastGood } from '../workspace/file-parts.tsx';
import { needsTextRepair } from '../workspace/json-files.ts';
import { useMeshes } from '../workspace/meshes.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { createBuilder } from './building.ts';
import { LevelImport } from './level/level-import.ts';
import { attempt } from './shaping.ts';
import { Workbench, type WorkbenchProps } from './workbench.tsx';

/**
 * A world takes most of a second to build and draw, so it is rebuilt only after this long without a
 * change. Until then the views show the change by its lines and pins.
 */
const REBUILD_MILLISECONDS = 450;

export function TrackEditor(props: Pick<WorkbenchProps, 'source' | 'find' | 'drop'>): VNode {
  const { source } = props;
  const { value: loaded, error } = useMeshes(source.checked);
  const meshes = useLastGood(loaded);
  const build = useMemo(() => meshes && createBuilder(meshes), [meshes]);
  const wanted = useMemo(
    () => (loaded && build && source.checked ? { build, file: source.checked } : undefined),
    [loaded, source.checked],
  );
  const resting = useDebounced(wanted, REBUILD_MILLISECONDS);
  const outcome = useMemo(() => resting && attempt(() => resting.build(resting.file)), [resting]);
  const built = useLastGood(outcome instanceof InputError ? undefined : outcome);
  const isCurrent = resting === wanted;
  const fault = error ?? (isCurrent && outcome instanceof InputError ? outcome.message : undefined);
  if (built && build && meshes && source.raw && !needsTextRepair(source))
    return <Workbench {...props} {...{ built, build, meshes, fault }} saved={source.raw} />;
  if (source.fault ?? outcome instanceof InputError)
    return <TextRepair file={{ ...source, fault: source.fault ?? fault }} />;
  return (
    <article>
      <EmptyState title={error ? 'This track cannot be shown' : 'Loading the track…'}>
        {error && sentence(error)}
      </EmptyState>
      {error && <LostLevel {...props} />}
    </article>
  );
}

/** A track whose mesh is missing can be given its level again, or deleted. */
function LostLevel({ source, drop }: Pick<WorkbenchProps, 'source' | 'drop'>): VNode {
  const importer = LevelImport.of(useWorkspace(), source.path);
  return (
    <div class="lost-level">
      {source.raw?.level && (
        <FileDrop
          label="The changed level"
          opensFolders
          onFiles={(files) => drop.asChange(files, { importer })}
        >
          Drop the level again. Your work is kept.
        </FileDrop>
      )}
      {importer.refusal && <Warning>{withoutFlags(importer.refusal)}</Warning>}
      <FileNote file={source} />
    </div>
  );
}
