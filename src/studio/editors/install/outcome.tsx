import type { VNode } from 'preact';
import type { InstallOutcome } from '../../../game/content/index.ts';
import { describeConflict } from '../../../kit/ta/index.ts';
import { sentence } from '../parts/format.ts';
import { ShowMoreList, Warning } from '../parts/notice.tsx';

/** The words for each action: first in a plan, and then once it is done. */
const ACTIONS = {
  add: ['Adds', 'Added'],
  replace: ['Replaces, keeping the original', 'Replaced, keeping the original'],
  update: ['Updates', 'Updated'],
  restore: ['Puts back the original', 'Put back the original'],
  remove: ['Removes', 'Removed'],
} as const;

/** The files of the game that change, and what else the maker should know. */
export function Outcome({ outcome, isDone }: { outcome: InstallOutcome; isDone: boolean }): VNode {
  const { files, conflicts, notes } = outcome;
  const rows = Object.entries(ACTIONS).map(([action, words]) => {
    const paths = files.filter((file) => file.action === action).map(({ path }) => path);
    return (
      paths.length > 0 && (
        <p key={action} class="install-files">
          <span class="quiet">{words[Number(isDone)]}:</span>
          <ShowMoreList items={paths} first={12}>
            {(path) => <code>{path}</code>}
          </ShowMoreList>
        </p>
      )
    );
  });
  return (
    <div class="install-outcome">
      {rows}
      <ShowMoreList items={conflicts} first={10}>
        {(conflict) => (
          <Warning>
            {isDone ? 'Conflict' : 'Conflict, if you go on'}: {describeConflict(conflict)}
          </Warning>
        )}
      </ShowMoreList>
      <ShowMoreList items={notes} first={10}>
        {(note) => <p class="note">{sentence(note)}.</p>}
      </ShowMoreList>
    </div>
  );
}
