import type { VNode } from 'preact';
import { REPLAY_EXTENSION } from '../../../game/replay/index.ts';
import { sentence } from '../records/sentence.ts';
import { t } from '../words.ts';
import type { OpenReplayModel, ViewerActions } from './model.ts';

export function OpenButton(props: { actions: ViewerActions; class: string; text: string }): VNode {
  return (
    <label class={`open ${props.class}`}>
      {props.text}
      <input
        type="file"
        accept={REPLAY_EXTENSION}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) props.actions.open(file);
          // Clearing the field lets the same file be chosen again.
          currentTarget.value = '';
        }}
      />
    </label>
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
export function OpenReplayPage({ isLoading, fault, actions }: OpenReplayModel): VNode {
  return (
    <div class="backdrop solid">
      <section class="panel notice">
        <h1>{t('viewer:title')}</h1>
        <Fault text={fault} />
        <p>{isLoading ? t('viewer:fetching') : t('viewer:drop')}</p>
        <div class="buttons">
          <OpenButton actions={actions} class="button primary" text={t('viewer:choose')} />
          <a class="button" href="../">
            {t('viewer:goRacing')}
          </a>
        </div>
      </section>
    </div>
  );
}
