import { InputError } from '../../base/text/index.ts';
import type { Content, ServedBank } from '../../game/content/index.ts';
import type { AnalyticsOffer } from '../../game/net/index.ts';
import { meshHashesOf, type TrackDefinition } from '../../game/track/index.ts';
import { GameAudio, SILENCE } from '../audio/index.ts';
import { consoleHandle, startGame } from '../browser/index.ts';
import { startPadMenus } from '../input/index.ts';
import { MeshLoader, type MeshProgress } from '../meshes/index.ts';
import type { Language } from '../profile/index.ts';
import { profileStore } from '../profile/index.ts';
import { Reporter } from '../reporting/index.ts';
import { firstTrackOf, readAddress } from '../screens/index.ts';
import {
  faultText,
  Preferences,
  setLanguage,
  showLoading,
  showNotice,
  showTrackLoading,
  t,
} from '../ui/index.ts';
import { loadSignFont, ModelCache, RaceView } from '../view/index.ts';

/** The script, the content, the bank, the font, the words and the models. */
const LOADING_STEPS = 6;
/** Some browsers' blockers refuse the address. */
const NO_ANALYTICS: AnalyticsOffer = { collects: false, hasAdapters: false };

const canvas = document.getElementById('scene') as HTMLCanvasElement;
const root = document.getElementById('interface') as HTMLElement;
let reporter: Reporter | undefined;

function hasWebGl(): boolean {
  const context = document.createElement('canvas').getContext('webgl2');
  context?.getExtension('WEBGL_lose_context')?.loseContext();
  return context !== null;
}

async function fetchJson<Answer>(url: string): Promise<Answer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the host answered ${response.status}`);
  return response.json();
}

function showFault(error: unknown): void {
  // The game has stopped, and no longer reads the pads.
  startPadMenus(() => profileStore().profile.controls);
  if (error instanceof InputError) {
    showNotice(root, {
      title: t('race:notice.address'),
      text: faultText(error),
      link: t('race:notice.toMenu'),
    });
    return;
  }
  if (reporter) reporter.onError(error);
  else console.error(error);
  showNotice(root, {
    title: t('race:notice.stopped'),
    text: faultText(error),
    link: t('race:notice.restart'),
    onReport: reporter && (() => reporter?.saveBugReport({})),
  });
}

/** Gives a function that moves the progress bar on by a step, or a share of one, as work ends. */
function stepsOfLoading(): <Result>(work: Promise<Result>, steps?: number) => Promise<Result> {
  let done = 1;
  root.replaceChildren();
  showLoading(root, done / LOADING_STEPS);
  return async (work, steps = 1) => {
    const result = await work;
    done += steps;
    if (root.querySelector('progress')) showLoading(root, done / LOADING_STEPS);
    return result;
  };
}

/**
 * A link to a race waits for its meshes here, so that no backdrop has to be built in the meantime.
 * If they do not come, the game tries again, and says why.
 */
async function preload(meshes: MeshLoader, track: TrackDefinition | undefined): Promise<void> {
  if (!track || meshHashesOf(track).length === 0) return;
  const onProgress = (progress: MeshProgress): void => showTrackLoading(root, track, progress);
  // The game reads the pads itself once it has started.
  const stopPadMenus = startPadMenus(() => profileStore().profile.controls);
  await meshes.load(track, { onProgress }).catch(() => undefined);
  stopPadMenus();
}

async function launch(): Promise<void> {
  const speak = (language: Language): Promise<void> => setLanguage(language).catch(console.warn);
  await speak(new Preferences(profileStore(), {}).language);
  if (!hasWebGl())
    return showNotice(root, {
      title: t('race:notice.needsWebGl'),
      text: t('race:notice.noGraphics'),
    });
  const step = stepsOfLoading();
  const [content, bank, offer] = await Promise.all([
    step(fetchJson<Content>('api/content')),
    step(fetchJson<ServedBank>('api/bank')),
    fetchJson<AnalyticsOffer>('api/analytics').catch(() => NO_ANALYTICS),
    step(loadSignFont()),
  ]);
  reporter = new Reporter(offer);
  const audio = new GameAudio(content, bank);
  const address = readAddress(location.search, content, audio.voices);
  const preferences = new Preferences(profileStore(), address.settings);
  await step(speak(preferences.language));
  const meshes = new MeshLoader(new URL(location.href));
  await preload(meshes, firstTrackOf(address, content));
  const { quality } = preferences.settings;
  const models = new ModelCache(content, new URL(location.href));
  const art = { themes: content.themes, effects: content.effects, models };
  const view = new RaceView(canvas, quality === 'auto' ? 'high' : quality, art);
  const parts = { content, meshes, address, preferences, view, audio, reporter, root, canvas };
  const { game, frame } = startGame(parts);
  if (!address.startsDirectly) void models.fetchAll();
  const { racers } = game.presenter.session.activeRace.plan;
  await Promise.all(racers.map((racer) => step(models.fetch([racer]), 1 / racers.length)));
  Object.assign(window, { whirlkart: consoleHandle(game, view, models) });
  requestAnimationFrame(function onFrame(nowMilliseconds: number): void {
    try {
      frame(nowMilliseconds);
      requestAnimationFrame(onFrame);
    } catch (error) {
      audio.setVolumes(SILENCE);
      showFault(error);
    }
  });
}

launch().catch(showFault);
