import { GameAudio, SILENCE } from '../../../client/audio/index.ts';
import type { RaceView } from '../../../client/view/index.ts';
import {
  type Content,
  type RacePlan,
  SCENE_LOAD_WAIT_SECONDS,
  type SceneKind,
} from '../../../game/content/index.ts';
import { ScenePreview } from '../../../game/play/index.ts';
import type { Track } from '../../../game/track/index.ts';
import {
  type CutsceneFrame,
  CutscenePlayer,
  type Timeline,
  type TimelineClip,
} from '../../../kit/cutscene/index.ts';
import { QaPanel } from '../../../kit/cutscene/web/index.ts';
import type { SceneSounds } from './scene-sounds.ts';
import { type ClipWaveform, waveformOf } from './waveforms.ts';

const VOLUMES = { music: 0.6, effects: 0.9, voices: 0.9 };

let shared: { readonly key: string; readonly audio: GameAudio } | undefined;

/**
 * Returns a `GameAudio` that is reused until the sounds change, as each holds a context and
 * workers.
 */
export function audioFor(content: Content, { bank, version }: SceneSounds): GameAudio {
  const key = JSON.stringify([version, content.sounds]);
  if (shared?.key === key) return shared.audio;
  shared?.audio.dispose();
  shared = { key, audio: new GameAudio(content, bank) };
  return shared.audio;
}

/** Plays one scene with the game's own player, sound and view. */
export class ScenePlayback {
  readonly qaPanel: QaPanel;
  isPlaying = false;
  seconds = 0;
  /** The timeline with its sounds resolved, and with the captions of the drivers' lines. */
  resolved: Timeline | undefined;
  readonly #view: RaceView;
  readonly #audio: GameAudio;
  readonly #player: CutscenePlayer;
  readonly #preview: ScenePreview;
  #isStale = true;

  constructor(
    kind: SceneKind,
    plan: RacePlan,
    track: Track,
    view: RaceView,
    audio: GameAudio,
    canvas: HTMLCanvasElement,
  ) {
    this.#view = view;
    this.#audio = audio;
    this.#preview = new ScenePreview(kind, plan, track);
    this.#player = new CutscenePlayer({
      audio: audio.scenes,
      loadWaitSeconds: SCENE_LOAD_WAIT_SECONDS,
    });
    this.qaPanel = new QaPanel({
      player: this.#player,
      canvas,
      sound: () => audio.master,
      controls: ['bypass', 'stalls', 'record'],
    });
    view.load(track, plan.racers);
    audio.setVolumes(VOLUMES);
    audio.enter({ race: this.#preview.race, track, racers: plan.racers, player: 0 });
  }

  show(timeline: Timeline): void {
    this.resolved = this.#audio.prepareCutscene(timeline, this.#preview.cast);
    this.seek(this.seconds);
  }

  async loadWaveform(timeline: Timeline, clip: TimelineClip): Promise<ClipWaveform | undefined> {
    const buffer = await this.#audio.soundOf(timeline, clip, this.#preview.cast);
    return buffer && waveformOf(clip, buffer, timeline);
  }

  seek(seconds: number): void {
    if (!this.resolved) return;
    this.#player.play(this.resolved);
    if (!this.isPlaying) this.#player.pause();
    this.#player.seek(seconds);
    this.seconds = seconds;
    this.#isStale = true;
  }

  togglePlay(): void {
    const { frames = 0, framesPerSecond = 1 } = this.resolved ?? {};
    this.isPlaying = !this.isPlaying;
    this.seek(this.isPlaying && this.seconds * framesPerSecond > frames - 1 ? 0 : this.seconds);
  }

  /** Asks for the frame to be drawn again, as when the canvas is resized or models have loaded. */
  redraw(): void {
    this.#isStale = true;
  }

  /**
   * Plays and draws one frame. Returns undefined while the scene is paused and needs no redrawing.
   */
  advance(frameSeconds: number): CutsceneFrame | undefined {
    const cut = (this.isPlaying || this.#isStale) && this.#player.update(frameSeconds);
    if (!cut) return undefined;
    this.#view.draw({ ...this.#preview.frame(cut), debug: false, isCut: this.#isStale });
    this.#isStale = false;
    this.seconds = cut.seconds;
    if (this.isPlaying) this.qaPanel.update(cut);
    if (cut.hasEnded) this.togglePlay();
    return cut;
  }

  dispose(): void {
    this.#player.dispose();
    this.#audio.setVolumes(SILENCE);
  }
}
