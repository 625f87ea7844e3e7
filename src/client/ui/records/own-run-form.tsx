import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { playerNameSchema } from '../../../base/text/index.ts';
import type { RecordEntry } from '../../../game/replay/index.ts';
import { Button } from '../dialog.tsx';
import type { Actions } from '../model.ts';
import { t } from '../words.ts';
import type { OwnRunsChange } from './model.ts';
import { NameForm } from './name-form.tsx';
import { removeOwnRuns, renameOwnRuns } from './requests.ts';
import { useRequest } from './use-request.ts';

interface OwnRunFormProps {
  readonly entry: RecordEntry;
  readonly actions: Actions;
  onChange(change: OwnRunsChange): void;
}

/** Renames or removes a player's own runs. A removal cannot be undone, so it asks first. */
export function OwnRunForm({ entry, actions, onChange }: OwnRunFormProps): VNode {
  const [typedName, setTypedName] = useState(entry.name);
  const [removing, setRemoving] = useState<'one' | 'all'>();
  const { fault, send } = useRequest();
  const rename = async (): Promise<void> => {
    const { data: name, error } = playerNameSchema.safeParse(typedName);
    if (error) throw new Error(error.issues[0].message);
    await renameOwnRuns(actions.playerKey(), name);
    actions.setName(name);
    onChange({ type: 'renamed', name });
  };
  const remove = async (): Promise<void> => {
    const id = removing === 'one' ? entry.id : undefined;
    await removeOwnRuns(actions.playerKey(), id);
    onChange({ type: 'removed', id });
  };
  // The same two buttons ask and answer, so that the focus stays. Whichever was pressed becomes Keep.
  const removeButton = (which: 'one' | 'all'): VNode => {
    if (!removing)
      return <Button onClick={() => setRemoving(which)}>{t(`records:own.remove.${which}`)}</Button>;
    if (removing === which)
      return <Button onClick={() => setRemoving(undefined)}>{t('records:own.keep')}</Button>;
    return <Button onClick={() => send(remove)}>{t('records:own.confirm')}</Button>;
  };
  return (
    <div class="row-form offers" data-testid="own-run-form">
      <NameForm
        name={typedName}
        label={t('records:own.rename')}
        onType={setTypedName}
        onSubmit={() => send(rename)}
      />
      <p role="status" class={fault ? 'fault' : ''}>
        {fault ?? t(removing ? `records:own.sure.${removing}` : 'records:own.about')}
      </p>
      <div class="halves">
        {removeButton('one')}
        {removeButton('all')}
      </div>
    </div>
  );
}
