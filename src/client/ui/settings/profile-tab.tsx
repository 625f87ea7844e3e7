import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { download } from '../../../base/files/web/index.ts';
import { InputError } from '../../../base/text/index.ts';
import {
  freshProfile,
  MOST_PROFILE_BYTES,
  newPlayerKey,
  type Profile,
  parseProfile,
} from '../../profile/index.ts';
import { Button } from '../dialog.tsx';
import { onOrOff } from '../menu/options.ts';
import type { ScreenModel } from '../model.ts';
import { t } from '../words.ts';
import { Setting } from './setting.tsx';

const FILE_NAME = 'whirlkart-profile.json';

function summaryOf({ racesFinished, cups }: Profile): string {
  return t('menu:profile.summary', { races: racesFinished, cups: Object.keys(cups).length });
}

export function ProfileTab(model: ScreenModel): VNode {
  const { profile, storageTrouble: trouble, actions } = model;
  const chooser = useRef<HTMLInputElement>(null);
  /** What would replace the profile, once the player has said yes. */
  const [offered, offer] = useState<Profile>();
  const [news, setNews] = useState('');
  const read = async (input: HTMLInputElement): Promise<void> => {
    const file = input.files?.[0];
    try {
      const bytes = await file?.slice(0, MOST_PROFILE_BYTES + 1).arrayBuffer();
      if (bytes) offer(parseProfile(new Uint8Array(bytes)));
    } catch (error) {
      const reason = error instanceof InputError ? error.describe() : String(error);
      setNews(t('menu:profile.refused', { file: file?.name, reason }));
    }
    input.value = '';
  };
  if (offered) {
    const answer = (isYes: boolean): void => {
      if (isYes) actions.replaceProfile(offered);
      setNews(isYes ? t('menu:profile.replaced') : '');
      offer(undefined);
    };
    return (
      <>
        <p role="alert">{t('menu:profile.sure', { summary: summaryOf(offered) })}</p>
        {profile.key && offered.key && offered.key !== profile.key && (
          <p>{t('menu:profile.otherPlayer')}</p>
        )}
        <div class="buttons">
          <Button onClick={() => answer(false)}>{t('menu:profile.keep')}</Button>
          <Button onClick={() => answer(true)}>{t('menu:profile.replace')}</Button>
        </div>
      </>
    );
  }
  const exportProfile = (): void => {
    // The key is made now if there is none yet, so that both browsers will be the same player.
    download(FILE_NAME, `${JSON.stringify({ ...profile, key: actions.playerKey() }, null, 2)}\n`);
    setNews(t('menu:profile.exported'));
  };
  const isUnreadable = trouble?.kind === 'unreadable';
  return (
    <>
      <p>{trouble ? t(`menu:storage.${trouble.kind}`) : summaryOf(profile)}</p>
      {isUnreadable && (
        <>
          <p lang="en">{trouble.reason}</p>
          <div class="buttons">
            <Button onClick={() => download(FILE_NAME, trouble.text)}>
              {t('menu:profile.saveUnreadable')}
            </Button>
            <Button onClick={() => offer(profile)}>{t('menu:profile.overwrite')}</Button>
          </div>
        </>
      )}
      <Setting model={model} name="unlocksAll" options={onOrOff()} />
      <div class="buttons">
        <Button onClick={exportProfile}>{t('menu:profile.export')}</Button>
        <Button onClick={() => chooser.current?.click()}>{t('menu:profile.import')}</Button>
        <Button onClick={() => offer({ ...freshProfile(), key: newPlayerKey() })}>
          {t('menu:profile.reset')}
        </Button>
      </div>
      <input ref={chooser} type="file" hidden onChange={(event) => read(event.currentTarget)} />
      <p role="status" data-testid="profile-news">
        {news}
      </p>
    </>
  );
}
