import './files.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { counted, type FileSystem, type FolderEntry, foldPath } from '../../../kit/ta/index.ts';
import { byName, formatBytes, matcher } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { EmptyState } from '../parts/notice.tsx';
import { rowAfterKey, SearchBox } from '../parts/searchable-list.tsx';
import { ClipButton } from '../parts/sound-line.tsx';
import { VirtualList } from '../parts/virtual-list.tsx';
import {
  type Address,
  changeQuery,
  linkTo,
  openAddress,
  replaceAddress,
} from '../shell/address.ts';
import { isSound } from '../shell/clip.ts';
import { useStudio } from '../shell/project.ts';
import { FileView } from './file-view.tsx';
import { MountView } from './mount-view.tsx';

const parentOf = (path: string): string => path.replace(/[\\/]?[^\\/]*[\\/]*$/, '');

/** A folder's entries, folders first. A search or `hiding` looks through every folder. */
function listEntries(files: FileSystem, folder: string, query: Address['query']): FolderEntry[] {
  const matches = matcher(query.q);
  const entries =
    query.q || query.hiding
      ? files
          .files()
          .filter(({ path }) => matches(path) && (!query.hiding || files.copies(path).length > 1))
          .map((file) => ({ name: file.path, path: file.path, file }))
      : (files.list(folder) ?? []);
  return entries.toSorted((a, b) => Number(!b.file) - Number(!a.file) || byName(a.name, b.name));
}

function Breadcrumbs({ folder }: { folder: string }): VNode {
  const names = folder.split(/[\\/]/).filter(Boolean);
  return (
    <nav class="breadcrumbs" aria-label="Folders">
      <a href={linkTo('files')}>All files</a>
      {names.map((name, depth) => (
        <a href={linkTo('files', names.slice(0, depth + 1).join('/'))}>{name}</a>
      ))}
    </nav>
  );
}

export function FilesTab(address: Address): VNode {
  const { subject, query } = address;
  const { q, hiding } = query;
  const { project, player } = useStudio();
  const { files } = project;
  const copies = files.copies(subject);
  const file = copies.find(({ layer }) => layer.name === query.layer) ?? copies[0];
  const isFolder = !file && files.list(subject) !== undefined;
  const folder = isFolder ? subject : parentOf(subject);
  const listed = q || hiding ? '' : folder;
  const entries = useMemo(() => listEntries(files, listed, query), [files, listed, q, hiding]);
  const chosen = foldPath(query.at ?? subject);
  const current = entries.findIndex(({ path }) => foldPath(path) === chosen);
  const linkOf = ({ path }: FolderEntry): string => linkTo('files', path, { q, hiding });

  /** The arrows show each file that they pass, but a folder opens only on Enter. */
  function onKeyDown(event: KeyboardEvent): void {
    const box = (event.currentTarget as HTMLElement).closest('aside')?.querySelector('input');
    const row = rowAfterKey(event, current, entries.length);
    if (row !== undefined) {
      const entry = entries[row];
      replaceAddress(entry.file ? linkOf(entry) : linkTo('files', folder, { at: entry.path }));
    } else if (event.key === 'Backspace' && !event.repeat && listed !== '') {
      openAddress(linkTo('files', parentOf(folder), { at: folder }));
    } else if (event.key === 'Enter' && entries.length > 0) {
      const entry = entries[Math.max(0, current)];
      if (entry.file && isSound(entry.path)) player.playAlone({ file: entry.file });
      openAddress(linkOf(entry));
    } else return;
    event.preventDefault();
    // Rows come and go, so the focus rests in the search box.
    box?.focus();
  }

  return (
    <div class="split files">
      <aside>
        <SearchBox label="Search all files" address={address} onKeyDown={onKeyDown} />
        {!q && !hiding && <Breadcrumbs folder={folder} />}
        <VirtualList class="listing" label="Files" items={entries} rowPixels={34} current={current}>
          {(entry, index) => {
            const hidden = files.copies(entry.path).length - 1;
            const tabIndex = index === Math.max(0, current) ? 0 : -1;
            return (
              <div key={entry.path} aria-current={index === current}>
                <a href={linkOf(entry)} tabIndex={tabIndex} onKeyDown={onKeyDown}>
                  <Icon name={entry.file ? 'file' : 'folder'} />
                  <span title={entry.path}>{entry.name}</span>
                  {hidden > 0 && <i>hides {hidden}</i>}
                </a>
                {entry.file && isSound(entry.path) ? (
                  <ClipButton file={entry.file} tabIndex={tabIndex} />
                ) : (
                  <span class="quiet">
                    {entry.file
                      ? formatBytes(entry.file.size)
                      : counted(files.list(entry.path)?.length ?? 0, 'item')}
                  </span>
                )}
              </div>
            );
          }}
        </VirtualList>
        <footer>
          {counted(entries.length, 'item')}
          <label>
            <input
              type="checkbox"
              checked={Boolean(hiding)}
              onChange={() => changeQuery({ hiding: hiding ? undefined : '1' })}
            />{' '}
            Only files that hide others
          </label>
        </footer>
      </aside>
      {file && <FileView key={`${file.layer.name} ${file.path}`} file={file} address={address} />}
      {isFolder && <MountView />}
      {!file && !isFolder && <EmptyState title={`There is no file ${subject}`} />}
    </div>
  );
}
