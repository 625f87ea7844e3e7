import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { foldCase, keepTdfSections, soundPath, stemOf } from '../../../kit/ta/index.ts';
import { Button } from '../parts/controls.tsx';
import { DeleteQuestion } from '../workspace/delete-dialog.tsx';
import type { FileUse } from '../workspace/file-uses.ts';
import { allJson } from '../workspace/json-files.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { editedTable, type Section, usedStems } from './tables.ts';

function usesOf(workspace: Workspace, { name, section }: Section): FileUse[] {
  const playsIt = ({ sound }: { sound: string }): boolean => foldCase(sound) === foldCase(name);
  const scenes = allJson(workspace).filter(
    ({ isOwn, part }) =>
      isOwn &&
      part?.data.cutscenes?.some(({ clips, ambience }) => [...clips, ...ambience].some(playsIt)),
  );
  const others = usedStems(workspace, section);
  const sounds = section.fields
    .map(({ value }) => stemOf(value))
    .filter((stem) => !others.has(stem))
    .map((stem) => workspace.withModCase(soundPath(stem)))
    .filter((path) => workspace.paths.includes(path));
  return [
    ...scenes.map(({ path }) => ({ path, how: 'plays it', isOnlyForIt: false })),
    ...sounds.map((path) => ({ path, how: 'is its sound', isOnlyForIt: true })),
  ];
}

/** Takes a section out of the mod's table, and offers to delete a sound that only it names. */
export function DeleteSection({ section }: { section: Section }): VNode {
  const workspace = useWorkspace();
  const [isAsking, setIsAsking] = useState(false);
  const isOther = ({ name }: { name: string }): boolean =>
    foldCase(name) !== foldCase(section.name);
  return (
    <>
      <Button onClick={() => setIsAsking(true)}>Delete</Button>
      {isAsking && (
        <DeleteQuestion
          name={`[${section.name}]`}
          deletion={{ effects: [`It leaves ${section.path}.`], uses: usesOf(workspace, section) }}
          change={() =>
            editedTable(workspace, section.path, (document) => keepTdfSections(document, isOther))
          }
          onClose={() => setIsAsking(false)}
        />
      )}
    </>
  );
}
