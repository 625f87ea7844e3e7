import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import { REPLAY_EXTENSION } from '../../../game/replay/index.ts';
import { Dialog } from '../dialog.tsx';
import { sentence } from '../records/sentence.ts';
import { DownloadProgress } from '../track-loading.tsx';
import { t } from '../words.ts';
import type { OpenReplayModel, ViewerActions } from './model.ts';

export function OpenButton(props: { actions: ViewerActions; class: string; text: string }): VNode {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={props.class} onClick={() => chooser.current?.click()}>
        {props.text}
      </button>
      <input
        ref={chooser}
        hidden
        type="file"
        accept={REPLAY_EXTENSION}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) props.actions.open(file);
          // Clearing the field lets the same file be chosen again.
          currentTarget.value = '';
        }}
      />
    </>
  );
}

export function Fault({ text }: { text: string | undefined }): VNode | null {
  return text ? (
    <p class="replay-fault" role="alert" data-testid="fault">
      {sentence(text)}
    </p>
  ) : null;
}

/** What the viewer shows until it has a replay. */
export function OpenReplayPage({ isLoading, download, fault, actions }: OpenReplayModel): VNode {
  const buttons = (
    <>
      <OpenButton actions={actions} class="button primary" text={t('viewer:choose')} />
      <a class="button" href="../">
        {t('viewer:goRacing')}
      </a>
    </>
  );
  return (
    <Dialog name="notice" title={t('viewer:title')} buttons={buttons}>
      <Fault text={fault} />
      <p>{isLoading ? t('viewer:fetching') : t('viewer:drop')}</p>
      {download && <DownloadProgress {...download} />}
    </Dialog>
  );
}
