import type { VNode } from 'preact';
import { Form } from '../form/form.tsx';
import { schemaAt } from '../form/schema.ts';
import { FileNote, TextRepair } from '../workspace/file-parts.tsx';
import { editJson, jsonFiles, needsTextRepair } from '../workspace/json-files.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';

type RosterFile = Partial<Record<'karts' | 'drivers', { model?: string }[]>>;

/** A form for the name, colour and handling in the mod's roster entry for a model. */
export function RosterForm({ id }: { id: string }): VNode {
  const workspace = useWorkspace();
  const forms = jsonFiles<RosterFile, unknown>(workspace, 'roster').flatMap((file) =>
    (['karts', 'drivers'] as const).flatMap((list) => {
      if (needsTextRepair(file))
        return list === 'karts' ? <TextRepair key={file.path} file={file} /> : [];
      const index = file.isOwn
        ? (file.raw?.[list]?.findIndex(({ model }) => model === id) ?? -1)
        : -1;
      if (index < 0) return [];
      const write = (value: unknown, key: string): void =>
        editJson(workspace, file, `Change ${key}`, (draft) =>
          draft[list]?.splice(index, 1, value as object),
        );
      return (
        <div key={file.path + list} class="form">
          <FileNote file={file} />
          <Form
            schema={schemaAt('roster', list, '[]')}
            value={file.raw?.[list]?.[index]}
            hints={{ hidden: ['id', 'model', 'head'] }}
            onChange={write}
          />
        </div>
      );
    }),
  );
  return (
    <div class="mapping">
      {forms.length > 0 ? (
        forms
      ) : (
        <p class="quiet">Only what you import has figures to change here.</p>
      )}
    </div>
  );
}
