import type { VNode } from 'preact';
import { BackButton, Dialog, PrimaryButton } from './dialog.tsx';
import type { TrackLoadingModel } from './model.ts';
import { faultText } from './records/sentence.ts';
import { nameOf, t, withDecimalMark } from './words.ts';

export type DownloadedBytes = Pick<TrackLoadingModel, 'loadedBytes' | 'totalBytes'>;

const megabytes = (bytes: number): string => withDecimalMark((bytes / 1e6).toFixed(1));

export function DownloadProgress({ loadedBytes, totalBytes }: DownloadedBytes): VNode {
  const sizes = { loaded: megabytes(loadedBytes), total: megabytes(totalBytes) };
  const label = t('race:loading.track');
  return (
    <div class="loading download">
      <progress value={totalBytes > 0 ? loadedBytes / totalBytes : 0} aria-label={label} />
      <p>{totalBytes > 0 ? t('race:loading.megabytes', sizes) : label}</p>
    </div>
  );
}

export function TrackLoading({ track, fault, retry, cancel, ...bytes }: TrackLoadingModel): VNode {
  const hasFailed = fault !== undefined;
  const buttons = (
    <>
      {hasFailed && <PrimaryButton onClick={retry}>{t('race:loading.retry')}</PrimaryButton>}
      <BackButton onClick={cancel} />
    </>
  );
  // The key makes a failure a new dialog, so that the focus goes to its first button.
  return (
    <Dialog
      key={hasFailed}
      name="track-loading"
      title={nameOf('track', track)}
      buttons={buttons}
      onBack={cancel}
    >
      {hasFailed ? <p role="alert">{faultText(fault)}</p> : <DownloadProgress {...bytes} />}
    </Dialog>
  );
}

/** The same wait before the game has started, when the only way back is a link. */
export function FirstTrackLoading(
  props: DownloadedBytes & Pick<TrackLoadingModel, 'track'>,
): VNode {
  const link = (
    <a class="button" href="./">
      {t('race:notice.toMenu')}
    </a>
  );
  return (
    <Dialog name="track-loading" title={nameOf('track', props.track)} buttons={link}>
      <DownloadProgress {...props} />
    </Dialog>
  );
}
