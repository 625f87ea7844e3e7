import type { VoiceRule } from '../../game/content/index.ts';
import { type Category, pickVariant, type SoundEvent } from '../../kit/ta/index.ts';
import type { BankPlayer, Placement } from './bank-player.ts';
import type { Voice } from './mixer.ts';
import { Speakers } from './speakers.ts';

/** Stands in for the length of a line that is silent or still on its way. */
const USUAL_LINE_SECONDS = 0.7;
const READING_SECONDS = 1.2;
const MOST_CAPTIONS = 2;
/** Drivers' voices and the music are both in the middle of the range, so the music makes room. */
const DUCK_DECIBELS = 3;

export interface Speaker {
  /** The player is always -1, in the menu as in a race. */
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

/** The drivers' voices and their captions. Captions work with no audio device too. */
export class Chatter {
  captions: readonly Caption[] = [];
  readonly #player: BankPlayer;
  readonly #speakers: Speakers;
  readonly #speaking = new Map<number, Promise<Voice | undefined>>();
  #nowSeconds = 0;

  constructor(player: BankPlayer, rules: readonly VoiceRule[]) {
    this.#player = player;
    this.#speakers = new Speakers(rules);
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
    if (!this.#speakers.admit({ speaker: id, isRival, event, seconds }, this.#nowSeconds)) return;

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
