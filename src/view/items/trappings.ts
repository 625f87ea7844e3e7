import { Color, Vector3 } from 'three';
import { smoothstep } from '../../math/index.ts';
import { type Item, type Kart, TICK_SECONDS } from '../../race/index.ts';
import type { ViewFrame } from '../frame.ts';
import { popIn } from '../karts/easing.ts';
import { legModel, rotorModel } from '../karts/flier.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Batch } from './batch.ts';
import * as models from './models.ts';
import { Placer } from './placer.ts';
import { colourOf, type Stock } from './stock.ts';

const TAU = Math.PI * 2;
const RANGE_METRES = { all: 160, hoops: 35 };
const STARS = 4;
const BOWS = 4;
const WAKE_HOOPS = 3;
const GROW_SECONDS = 0.22;
const BUBBLE = { radiusMetres: 1.6, warningSeconds: 2 };
const KITE = { upMetres: 3.7, aheadMetres: 6.5 };
const ICE = new Color('#6cc8ff');
const HALO = new Color('#8dffb8');
const WAKE = new Color('#ffb81f');
const BOW_COLOURS = [new Color('#ffd02e'), new Color('#25c9a5')];
const PLAIN_SHIELD = new Color('#7fe3ff');

const [at, line] = [new Placer(), new Placer()];
const [from, to, span, aside] = Array.from({ length: 4 }, () => new Vector3());

/** How long a kart has worn each thing, which the race does not record. */
interface Worn {
  bubbleSeconds: number;
  iceSeconds: number;
  kiteSeconds: number;
  shieldColour: Color;
}

/** What karts wear: stars, ice, bubbles, kites and haloes, and the moving parts of fliers. */
export class Trappings {
  readonly #figures: readonly KartFigure[];
  readonly #worn: readonly Worn[];
  readonly #stars: Batch;
  readonly #ice: Batch;
  readonly #bubbles: Batch;
  readonly #kites: Batch;
  readonly #bows: Batch;
  readonly #strings: Batch;
  readonly #hoops: Batch;
  readonly #rotors: Batch;
  readonly #legs: Batch;

  constructor(figures: readonly KartFigure[], stock: Stock) {
    const karts = figures.length;
    this.#figures = figures;
    this.#worn = figures.map(() => ({
      bubbleSeconds: 0,
      iceSeconds: 0,
      kiteSeconds: 0,
      shieldColour: PLAIN_SHIELD,
    }));
    this.#stars = stock.batch(models.star, 'unlit', karts * STARS);
    this.#ice = stock.batch(models.ice, 'glass', karts);
    this.#bubbles = stock.batch(models.bubble, 'glass', karts);
    this.#kites = stock.batch(models.kite, 'unlit', karts);
    this.#bows = stock.batch(models.bow, 'unlit', karts * BOWS);
    this.#strings = stock.batch(models.string, 'unlit', karts * (BOWS + 1));
    this.#hoops = stock.batch(models.hoop, 'film', karts * (WAKE_HOOPS + 3));
    this.#rotors = stock.batch(rotorModel, 'lit', karts);
    this.#legs = stock.batch(legModel, 'lit', karts * 2);
  }

  update({ race, events, seconds, camera }: ViewFrame, clockSeconds: number): void {
    const { items } = race.rules;
    for (const event of events) {
      const item = event.type === 'use' ? items.find(({ id }) => id === event.item) : undefined;
      if (item?.effect.kind === 'shield') this.#worn[event.kart].shieldColour = colourOf(item);
    }
    for (const kart of race.karts) {
      const { gear, frozenTicks } = kart;
      const figure = this.#figures[kart.index];
      const worn = this.#worn[kart.index];
      worn.bubbleSeconds = gear.shieldTicks > 0 ? worn.bubbleSeconds + seconds : 0;
      worn.iceSeconds = frozenTicks > 0 ? worn.iceSeconds + seconds : 0;
      worn.kiteSeconds = gear.towTicks > 0 ? worn.kiteSeconds + seconds : 0;
      const metres = figure.position.distanceTo(camera.position);
      if (!figure.visible || metres > RANGE_METRES.all) continue;
      const isNear = metres < RANGE_METRES.hoops;
      const time = clockSeconds + kart.index;
      if (figure.flier.visible) this.#flight(figure);
      if (figure.flier.visible && isNear) this.#wake(figure, time);
      if (gear.shieldTicks > 0) this.#bubble(figure, worn, gear.shieldTicks * TICK_SECONDS, time);
      if (gear.towTicks > 0) this.#kite(figure, kart, items[gear.towItem], worn.kiteSeconds, time);
      if (frozenTicks > 0) this.#freeze(figure, worn.iceSeconds);
      if (figure.dizziness > 0.05) this.#daze(figure, time);
      if (isNear && gear.immuneTicks > 0 && gear.spinTicks === 0 && frozenTicks === 0) {
        this.#halo(figure, gear.immuneTicks * TICK_SECONDS, time);
      }
    }
  }

  #flight({ flier, presence }: KartFigure): void {
    this.#rotors.put(flier.rotor.matrixWorld, flier.paint, presence.value);
    for (const leg of flier.legs) this.#legs.put(leg.matrixWorld, flier.fur, presence.value);
  }

  /** The blur of a rotor, and the rings of air that a boost leaves. */
  #wake({ flier, boost, presence, matrixWorld }: KartFigure, time: number): void {
    at.copy(flier.rotor.matrixWorld);
    this.#hoops.put(at.size(1.02), boost > 0.5 ? WAKE : flier.paint, presence.value * 0.55);
    for (let hoop = 0; hoop < WAKE_HOOPS && boost > 0.05; hoop++) {
      const share = (time * 2.4 + hoop / WAKE_HOOPS) % 1;
      at.copy(matrixWorld).move(0, 0.5, -0.4 - share * 2.2);
      at.turn(Math.PI / 2, 0, 0).size(0.5 + share * 0.5);
      this.#hoops.put(at, WAKE, boost * presence.value * (1 - share));
    }
  }

  #bubble(figure: KartFigure, worn: Worn, secondsLeft: number, time: number): void {
    const radius = BUBBLE.radiusMetres * popIn(worn.bubbleSeconds / GROW_SECONDS);
    const wobble = Math.sin(time * 7) * 0.035;
    const flicker = secondsLeft < BUBBLE.warningSeconds ? 0.6 + Math.sin(time * 17) * 0.4 : 1;
    at.copy(figure.matrixWorld).move(0, 0.95, 0);
    at.size(radius * (0.94 + wobble), radius * (0.94 - wobble), radius);
    this.#bubbles.put(at, worn.shieldColour, flicker * figure.presence.value);
  }

  #freeze({ axles, presence }: KartFigure, seconds: number): void {
    at.copy(axles.matrixWorld).turn(0, 0.12, 0);
    this.#ice.put(at.size(1, popIn(seconds / GROW_SECONDS), 1), ICE, presence.value);
  }

  #daze({ matrixWorld, dizziness, presence }: KartFigure, time: number): void {
    for (let star = 0; star < STARS; star++) {
      const angle = time * 6 + (star * TAU) / STARS;
      at.copy(matrixWorld);
      at.move(Math.sin(angle) * 0.8, 2.1 + Math.sin(angle + time) * 0.14, Math.cos(angle) * 0.8);
      at.turn(0, Math.sin(angle) * 0.6, angle).size(0.27 * dizziness);
      this.#stars.put(at, undefined, presence.value);
    }
  }

  #halo({ matrixWorld, presence }: KartFigure, secondsLeft: number, time: number): void {
    const strength = smoothstep(0, 0.3, secondsLeft) * presence.value;
    for (let hoop = 0; hoop < 2; hoop++) {
      const share = (time * 1.5 + hoop / 2) % 1;
      at.copy(matrixWorld).move(0, 0.15 + share * 1.5, 0);
      this.#hoops.put(
        at.size(1.45 - share * share * 0.6),
        HALO,
        strength * Math.sin(share * Math.PI),
      );
    }
  }

  #kite(figure: KartFigure, { gear }: Kart, item: Item, seconds: number, time: number): void {
    const { matrixWorld } = figure;
    const out = popIn(Math.min(seconds, gear.towTicks * TICK_SECONDS) / (2 * GROW_SECONDS));
    const sway = Math.sin(time * 2.3);
    const leftMetres = sway * 1.3 * out;
    const upMetres = 1 + (KITE.upMetres - 1 + Math.sin(time * 3.7) * 0.2) * out;
    const aheadMetres = 0.5 + KITE.aheadMetres * out;
    at.copy(matrixWorld).move(leftMetres, upMetres, aheadMetres);
    at.turn(-0.25, 0, Math.cos(time * 2.3) * -0.4).size(out);
    this.#kites.put(at, colourOf(item));
    to.setFromMatrixPosition(at);
    from.set(0, 0.95, 0.4).applyMatrix4(matrixWorld);
    at.move(0, -1.3, 0.25);
    aside.setFromMatrixColumn(matrixWorld, 0);
    this.#tie();
    for (let bow = 0; bow < BOWS; bow++) {
      from.setFromMatrixPosition(at);
      at.turn(0.3, 0, Math.sin(time * 8 - bow * 1.3) * 0.5 + 0.2).move(0, -0.42, 0);
      to.setFromMatrixPosition(at);
      this.#bows.put(at, BOW_COLOURS[bow % 2]);
      this.#tie();
    }
  }

  /** Draws a string between `from` and `to`. */
  #tie(): void {
    const metres = span.subVectors(to, from).length();
    this.#strings.put(line.stand(from, aside, span.normalize()).size(1, 1, metres));
  }
}
