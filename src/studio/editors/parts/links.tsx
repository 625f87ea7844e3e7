import type { VNode } from 'preact';
import type { Unit } from '../../../kit/ta/index.ts';
import { linkTo } from '../shell/address.ts';
import { type Project, useStudio } from '../shell/project.ts';
import { baseName } from './format.ts';
import { ShowMoreList } from './notice.tsx';

interface FileLocation {
  readonly file: string;
  readonly line?: number | null;
  readonly layer: string;
}

/**
 * The link names a layer only for a hidden copy, so that a bookmark follows whichever copy wins.
 */
export function linkToFile({ files }: Project, { file, line, layer }: FileLocation): string {
  const isHidden = files.copies(file).findIndex((copy) => copy.layer.name === layer) > 0;
  return linkTo('files', file, { line: line?.toString(), layer: isHidden ? layer : undefined });
}

export function LayerName({ name }: { name: string }): VNode {
  return (
    <span class="layer" title={name}>
      {baseName(name)}
    </span>
  );
}

/** A file and line, which opens the text there, and the layer that it came from. */
export function PlaceLink({ place, isShort }: { place: FileLocation; isShort?: boolean }): VNode {
  const { project } = useStudio();
  const text = `${isShort ? baseName(place.file) : place.file}${place.line ? `:${place.line}` : ''}`;
  const exists = project.files.find(place.file) ?? project.files.list(place.file);
  return (
    <span class="place">
      {exists ? <a href={linkToFile(project, place)}>{text}</a> : <span>{text}</span>}
      {project.files.layers.length > 1 && <LayerName name={place.layer} />}
    </span>
  );
}

export function UnitLinks({ units }: { units: readonly Unit[] }): VNode {
  return (
    <div class="pills">
      <ShowMoreList items={units} first={16}>
        {({ name, title }) => (
          <a href={linkTo('units', name)} title={title}>
            {name}
          </a>
        )}
      </ShowMoreList>
    </div>
  );
}
