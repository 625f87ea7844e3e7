import './sounds.css';
import type { VNode } from 'preact';
import { TextInput } from '../form/inputs.tsx';
import { Select } from '../parts/controls.tsx';
import { matcher } from '../parts/format.ts';
import { Empty } from '../parts/notice.tsx';
import { type Address, changeQuery, linkTo, openAddress } from '../shell/address.ts';
import { Shelf } from '../workspace/file-parts.tsx';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import { SectionEditor } from './section-editor.tsx';
import { sectionsOf } from './tables.ts';

const KINDS = [
  ['voice', 'Voices'],
  ['weapon', 'Weapons and items'],
  ['interface', 'Interface and music'],
] as const;

export function SoundsTab({ subject, query: { kind = 'voice', search } }: Address): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const all = sectionsOf(
    workspace,
    content.drivers.map(({ id }) => id),
  );
  const sections = all.filter((section) => section.kind === kind);
  const current = sections.find(({ name }) => name === subject);
  const entries = sections
    .filter(({ name }) => matcher(search)(name))
    .map((each) => ({
      link: linkTo('sounds', each.name, { kind, search }),
      label: each.name,
      isOwn: each.isOwn,
      isCurrent: each === current,
    }));
  return (
    <div class="editor">
      <Shelf entries={entries}>
        <Select
          label="Kind of sound"
          value={kind}
          options={KINDS}
          onPick={(picked) => openAddress(linkTo('sounds', '', { kind: picked }))}
        />
        <TextInput
          label="Search"
          usual="Search"
          value={search}
          onChange={(text) => changeQuery({ search: text })}
        />
      </Shelf>
      {current ? (
        <SectionEditor key={`${kind} ${current.name}`} section={current} />
      ) : (
        <article>
          <Empty title="Pick who or what should make a sound">
            Then drop a WAV on one of its events.
          </Empty>
        </article>
      )}
    </div>
  );
}
