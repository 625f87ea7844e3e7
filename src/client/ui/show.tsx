import '@fontsource/fredoka/latin-500.css';
import '@fontsource/fredoka/latin-700.css';
import '@fontsource/nunito/cyrillic-700.css';
import '@fontsource/nunito/cyrillic-900.css';
import './base.css';
import './dialog.css';
import './scene.css';
import './tour.css';
import { render, type VNode } from 'preact';
import type { TrackDefinition } from '../../game/track/index.ts';
import { Captions } from './captions.tsx';
import { LogConsole } from './hud/log-console.tsx';
import { Loading } from './loading.tsx';
import { Menu } from './menu/menu.tsx';
import type { Display } from './model.ts';
import { Notice, type NoticeModel } from './notice.tsx';
import { JoinRoom } from './online/join-room.tsx';
import { Lobby } from './online/lobby.tsx';
import { PadSetUpLoader } from './pad-set-up/loader.tsx';
import { Race } from './race.tsx';
import { RaceResultsPage } from './records/race-results.tsx';
import { fetchRaceResults } from './records/requests.ts';
import { sentence } from './records/sentence.ts';
import { type DownloadedBytes, FirstTrackLoading, TrackLoading } from './track-loading.tsx';
import { t } from './words.ts';

function Screen(display: Display): VNode {
  if (display.name === 'race') return <Race {...display.model} />;
  const { model } = display;
  return (
    <>
      {display.name === 'menu' && <Menu {...display.model} />}
      {display.name === 'join' && <JoinRoom {...display.model} form={display.form} />}
      {display.name === 'lobby' && <Lobby {...display.model} room={display.room} />}
      {display.name === 'loading' && <TrackLoading {...display.loading} />}
      {display.name === 'menu' && <Captions {...model} />}
      {model.logbook && <LogConsole {...model} logbook={model.logbook} />}
    </>
  );
}

/** The whole interface of one frame. */
export function Interface(display: Display): VNode {
  return (
    <>
      <PadSetUpLoader {...display.model} />
      <Screen {...display} />
    </>
  );
}

export function showInterface(root: HTMLElement, display: Display): void {
  render(<Interface {...display} />, root);
}

export function showLoading(root: HTMLElement, share: number): void {
  render(<Loading share={share} />, root);
}

export function showTrackLoading(
  root: HTMLElement,
  track: TrackDefinition,
  bytes: DownloadedBytes,
): void {
  render(<FirstTrackLoading track={track} {...bytes} />, root);
}

export function showNotice(root: HTMLElement, model: NoticeModel): void {
  render(<Notice {...model} />, root);
}

/** Fetches a kept race's results and shows them, or says why it cannot. */
export async function showRaceResults(root: HTMLElement, id: string): Promise<void> {
  await fetchRaceResults('../', id).then(
    (results) => render(<RaceResultsPage id={id} results={results} />, root),
    ({ message }: Error) =>
      showNotice(root, { title: t('race:results.title'), text: sentence(message) }),
  );
}
