import './sounds.css';
import type { VNode } from 'preact';
import { foldCase } from '../../../kit/ta/index.ts';
import { TextInput } from '../form/inputs.tsx';
import { Select } from '../parts/controls.tsx';
import { matcher, sentence } from '../parts/format.ts';
import { EmptyState, Warning } from '../parts/notice.tsx';
import { type Address, changeQuery, linkTo, openAddress } from '../shell/address.ts';
import { EditorSidebar } from '../workspace/file-parts.tsx';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { useGameVoices } from './game-voices.ts';
import { SectionEditor } from './section-editor.tsx';
import { sectionsOf } from './tables.ts';

const KINDS = [
  ['voice', 'Voices'],
  ['unit', 'Units'],
  ['weapon', 'Weapons and items'],
  ['interface', 'Interface and music'],
] as const;

export function SoundsTab({ subject, query: { kind = 'voice', search } }: Address): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const { voices, error } = useGameVoices();
  // The mod's part of a category must not be edited as if it were the whole.
  if (!voices && !error) return <div class="editor" />;
  const units = voices?.units ?? [];
  const all = sectionsOf(
    workspace,
    content.drivers.map(({ id }) => id),
    voices?.table,
  );
  const sections = all.filter((section) => section.kind === (kind === 'unit' ? 'voice' : kind));
  const unit = kind === 'unit' ? units.find(({ name }) => name === subject) : undefined;
  const sectionName = kind === 'unit' ? unit?.category : subject;
  const current = sections.find(({ name }) => foldCase(name) === foldCase(sectionName ?? ''));
  const listed =
    kind === 'unit'
      ? units.map(({ name, title, isOwn }) => ({
          name,
          label: `${name} ${title}`,
          isOwn,
          isGames: true,
        }))
      : sections.map(({ name, isOwn, isGames }) => ({ name, label: name, isOwn, isGames }));
  const entries = listed
    .filter(({ label }) => matcher(search)(label))
    .map(({ name, label, isOwn, isGames }) => ({
      link: linkTo('sounds', name, { kind, search }),
      label,
      isOwn,
      isGames,
      isCurrent: name === subject,
    }));
  return (
    <div class="editor">
      <EditorSidebar entries={entries}>
        <Select
          label="Kind of sound"
          value={kind}
          options={KINDS.filter(([each]) => each !== 'unit' || units.length > 0)}
          onPick={(picked) => openAddress(linkTo('sounds', '', { kind: picked }))}
        />
        <TextInput
          label="Search"
          usual="Search"
          value={search}
          onChange={(text) => changeQuery({ search: text })}
        />
      </EditorSidebar>
      {current ? (
        <SectionEditor key={`${kind} ${subject}`} section={current} units={units} unit={unit} />
      ) : (
        <article>
          {error && <Warning>{sentence(error)}</Warning>}
          <EmptyState title="Pick who or what should make a sound">
            Then drop a WAV, MP3, Ogg or FLAC file on one of its events.
          </EmptyState>
        </article>
      )}
    </div>
  );
}
