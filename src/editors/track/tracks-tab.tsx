import './track.css';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { foldCase } from '../../ta/index.ts';
import type { TrackDefinition, TrackFile } from '../../track/index.ts';
import { Button, Drop, Modal } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Empty } from '../parts/notice.tsx';
import { type Address, linkTo, openAddress } from '../shell/address.ts';
import { describe } from '../shell/requests.ts';
import { readDropped } from '../workspace/bytes.ts';
import { Shelf } from '../workspace/file-parts.tsx';
import { encodeJson, freeId, jsonFiles } from '../workspace/json-files.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { NewTrack } from './new-track.tsx';
import { TrackEditor } from './track-editor.tsx';

interface News {
  readonly title: string;
  readonly lines: readonly string[];
}

export function TracksTab({ subject, query }: Address): VNode {
  const workspace = useWorkspace();
  const [news, setNews] = useState<readonly News[]>([]);
  const files = jsonFiles<TrackFile, TrackDefinition>(workspace, 'track');
  const current = query.new
    ? undefined
    : (files.find(({ path }) => foldCase(path) === foldCase(subject)) ??
      files.find(({ isOwn }) => isOwn));

  function add(file: TrackFile): void {
    const pathOf = (id: string): string => workspace.spell(`tracks/${id}.json`);
    // As they are now, since several circuits may have been dropped together.
    const known = jsonFiles<TrackFile, TrackDefinition>(workspace, 'track');
    const id = freeId(
      file.name,
      (it) => known.some(({ raw }) => raw?.id === it) || workspace.paths.includes(pathOf(it)),
    );
    openAddress(linkTo('tracks', pathOf(id)));
    workspace.history.close();
    workspace.change(`Add ${file.name}`, [[pathOf(id), encodeJson({ ...file, id })]]);
  }

  const tell = (more: News): void => setNews((earlier) => [...earlier, more]);

  async function take(dropped: File): Promise<void> {
    try {
      const { IMPORT_LIMITS, importTrack } = await import('../../track/import/index.ts');
      const fallbackName = dropped.name.replace(/\.\w+$/, '');
      const { file, changes } = importTrack(await readDropped(dropped, IMPORT_LIMITS.bytes), {
        fallbackName,
      });
      add(file);
      if (changes.length > 0) tell({ title: `Imported ${file.name}`, lines: changes });
    } catch (error) {
      tell({ title: `${dropped.name} was not imported`, lines: [describe(error)] });
    }
  }

  const entries = files.map((file) => ({
    link: linkTo('tracks', file.path),
    label: file.checked?.name ?? file.path,
    isOwn: file.isOwn,
    isCurrent: file === current,
  }));
  return (
    <div class="editor">
      <Shelf entries={entries}>
        <Button onClick={() => openAddress(linkTo('tracks', '', { new: 'track' }))}>
          Draw a track
        </Button>
        <Drop
          label="A circuit to import"
          onFiles={(dropped) => dropped.map((file) => workspace.slowly(() => take(file)))}
        >
          Drop a CSV, GeoJSON or GPX circuit
        </Drop>
      </Shelf>
      {query.new && <NewTrack query={query} onDrawn={add} />}
      {current && <TrackEditor key={current.path} source={current} />}
      {!current && !query.new && (
        <article>
          <Empty title="No track of your own yet">
            Press “Draw a track”, drop a real circuit, or open a built-in one.
          </Empty>
        </article>
      )}
      {news.length > 0 && (
        <Modal title={news[0].title} onClose={() => setNews(news.slice(1))} key={news.length}>
          {news[0].lines.map((line) => (
            <p key={line}>{sentence(line)}</p>
          ))}
        </Modal>
      )}
    </div>
  );
}
