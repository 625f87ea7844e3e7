import type { Content, ServedBank } from '../../game/content/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import { GameAudio, SILENCE } from '../audio/index.ts';
import type { ReplayPlayback } from './replay-playback.ts';

const VOLUMES = { music: 0.5, effects: 0.9, voices: 0.9 };

async function loadAudio(): Promise<GameAudio> {
  const [content, bank] = await Promise.all(
    ['content', 'bank'].map(async (name) => (await fetch(`../api/${name}`)).json()),
  );
  return new GameAudio(content as Content, bank as ServedBank);
}

/** Plays the race as the followed kart hears it. Without the host's sound bank, it is silent. */
export class Sound {
  isOn: boolean;
  #audio: GameAudio | undefined;
  #heard: Pick<RaceFrame, 'race' | 'focus'> | undefined;
  #isAudible = false;

  constructor(isOn: boolean) {
    this.isOn = isOn;
    loadAudio().then(
      (audio) => {
        audio.setVolumes(SILENCE);
        this.#audio = audio;
      },
      () => undefined,
    );
  }

  frame(playback: ReplayPlayback, frame: RaceFrame): void {
    const audio = this.#audio;
    const { race, focus } = frame;
    const isAudible = this.isOn && playback.isPlaying;
    if (!audio) return;
    if (isAudible !== this.#isAudible) audio.setVolumes(isAudible ? VOLUMES : SILENCE);
    this.#isAudible = isAudible;
    if (this.isOn && (race !== this.#heard?.race || focus !== this.#heard.focus)) {
      const { track, replay } = playback;
      audio.enter({ race, track, racers: replay.plan.racers, player: focus });
      this.#heard = { race, focus };
    }
    // Engines keep their pitch, so at another speed only the music goes on.
    audio.frame(frame.seconds, isAudible && playback.speed === 1 ? frame : undefined);
  }
}
