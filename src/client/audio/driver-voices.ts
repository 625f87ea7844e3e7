import type { VoiceRule } from '../../game/content/index.ts';
import { type Category, pickVariant, type SoundEvent } from '../../kit/ta/index.ts';
import type { BankPlayer, Placement } from './bank-player.ts';
import type { Voice } from './mixer.ts';
import { SpeechLimiter } from './speech-limiter.ts';

/** The length that is assumed for a line that is silent or has not loaded yet. */
const USUAL_LINE_SECONDS = 0.7;
const READING_SECONDS = 1.2;
const MOST_CAPTIONS = 2;
/**
 * Voices and music share the middle frequencies, so the music is lowered while the player speaks.
 */
const DUCK_DECIBELS = 3;

export interface Speaker {
  /** The index of a rival's kart. The player is always `PLAYER`, in the menu as in a race. */
  readonly id: number;
  readonly name: string;
  readonly colour: string;
  readonly category: Category | undefined;
}

export interface Caption {
  readonly speaker: Speaker;
  readonly text: string;
  readonly untilSeconds: number;
}

export const PLAYER = -1;

/** Plays the drivers' lines and keeps their captions, which work even without an audio device. */
export class DriverVoices {
  captions: readonly Caption[] = [];
  readonly #player: BankPlayer;
  readonly #limiter: SpeechLimiter;
  readonly #speaking = new Map<number, Promise<Voice | undefined>>();
  #nowSeconds = 0;

  constructor(player: BankPlayer, rules: readonly VoiceRule[]) {
    this.#player = player;
    this.#limiter = new SpeechLimiter(rules);
  }

  advance(seconds: number): void {
    this.#nowSeconds += seconds;
    this.captions = this.captions.filter(({ untilSeconds }) => untilSeconds > this.#nowSeconds);
  }

  say(speaker: Speaker, event: SoundEvent, placement: Placement = {}): void {
    const { id, category } = speaker;
    const variant = pickVariant(category, event);
    if (!category || !variant) return;
    const { stem, caption: text } = variant;
    const clip = stem ? this.#player.effects.get(stem) : undefined;
    const seconds = clip ? clip.buffer.duration / clip.rate : USUAL_LINE_SECONDS;
    const isRival = id !== PLAYER;
    if (!this.#limiter.admit({ speaker: id, isRival, event, seconds }, this.#nowSeconds)) return;

    this.#speaking.get(id)?.then((voice) => voice?.stop());
    const duckDecibels = isRival ? 0 : DUCK_DECIBELS;
    this.#speaking.set(
      id,
      this.#player.play({ stem, by: category.name }, { ...placement, bus: 'voices', duckDecibels }),
    );
    const others = this.captions.filter((caption) => caption.speaker.id !== id);
    const untilSeconds = this.#nowSeconds + seconds + READING_SECONDS;
    this.captions = text
      ? [...others, { speaker, text, untilSeconds }].slice(-MOST_CAPTIONS)
      : others;
  }
}
