import 'driver.js/dist/driver.css';
import { type Content, SCENE_LOAD_WAIT_SECONDS } from '../../game/content/index.ts';
import { CutscenePlayer } from '../../kit/cutscene/index.ts';
import { QaPanel } from '../../kit/cutscene/web/index.ts';
import type { GameAudio } from '../audio/index.ts';
import { Controls, sendMenuKey } from '../input/index.ts';
import type { MeshLoader } from '../meshes/index.ts';
import { LastingStorage, profileStore } from '../profile/index.ts';
import type { Reporter } from '../reporting/index.ts';
import { type Address, Game } from '../screens/index.ts';
import { ignoreSecondTaps, type Preferences, showInterface } from '../ui/index.ts';
import type { RaceView } from '../view/index.ts';
import { catchBackGesture } from './back-gesture.ts';
import { FrameRenderer } from './frame-renderer.ts';
import { HideableSpotlight } from './hideable-spotlight.ts';
import { MenuPictures } from './menu-pictures.ts';
import { roomGateway } from './room-gateway.ts';
import { SettingsController } from './settings-controller.ts';

/** What the page has loaded and made before the game can start. */
export interface PageParts {
  readonly content: Content;
  readonly meshes: MeshLoader;
  readonly address: Address;
  readonly preferences: Preferences;
  readonly view: RaceView;
  readonly audio: GameAudio;
  readonly reporter: Reporter;
  readonly root: HTMLElement;
  readonly canvas: HTMLCanvasElement;
}

export interface BrowserGame {
  readonly game: Game;
  /** Call it from each animation frame. */
  frame(nowMilliseconds: number): void;
}

/** Gives the screens a real browser to run in, and passes the page's events on to them. */
export function startGame(parts: PageParts): BrowserGame {
  const { content, meshes, address, preferences, view, audio, reporter, root, canvas } = parts;
  const store = profileStore();
  const player = new CutscenePlayer({
    audio: audio.scenes,
    loadWaitSeconds: SCENE_LOAD_WAIT_SECONDS,
  });
  player.bypass = address.bypassesSync;
  const qaPanel = new QaPanel({ player, canvas, sound: () => audio.master });
  const renderer = new FrameRenderer(view, root, qaPanel);
  if (address.debug) renderer.toggleDebugging();
  const controls = new Controls(store.profile.controls, {
    onPress: (action) => game.onPress(action),
    onUnplugged: (pad) => game.screen.onUnplugged?.(pad),
  });
  const spotlight = new HideableSpotlight();
  const lastingStorage = new LastingStorage(store);
  const game: Game = new Game(
    {
      content,
      meshes,
      store,
      settings: new SettingsController(preferences, audio, reporter.analytics, address.isMuted),
      controls,
      audio,
      renderer,
      pictures: new MenuPictures(content),
      scenes: {
        cutscenes: content.cutscenes,
        player,
        prepare: (timeline, cast) => audio.prepareCutscene(timeline, cast),
        isEnabled: () => !preferences.settings.reducedMotion,
      },
      reporter,
      rooms: roomGateway,
      spotlight,
      show: (display) => showInterface(root, display),
    },
    address,
  );

  document.addEventListener('visibilitychange', () => document.hidden && game.screen.onHidden?.());
  audio.onInterrupted(() => game.screen.onInterrupted?.());
  const noteAddress = catchBackGesture(() =>
    controls.isDriving ? game.onPress('pause') : sendMenuKey('Escape'),
  );
  ignoreSecondTaps();
  const soundClick = ({ target }: MouseEvent): void => {
    const name = (target as Element).closest<HTMLElement>('[data-sound]')?.dataset.sound;
    if (name) audio.play(name);
  };
  // The click is caught on its way down, since its handler may take the button off the page.
  root.addEventListener('click', soundClick, { capture: true });

  return {
    game,
    frame(nowMilliseconds): void {
      const seconds = renderer.meter.begin(nowMilliseconds);
      controls.poll(nowMilliseconds);
      const isSettingUpPad = controls.padsToSetUp.size > 0;
      game.screen.frame(seconds);
      // The spotlight can take the focus back only once the dialog has left the page.
      spotlight.setAside(isSettingUpPad);
      if (!controls.isDriving) lastingStorage.askIfEarned();
      noteAddress();
      renderer.endFrame(game.presenter.session.scenes.scene);
    },
  };
}
