import { wrapSigned } from '../../base/math/index.ts';
import type { Racer } from '../../game/content/index.ts';
import { modeOf } from '../../game/modes/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import type { Item, Race } from '../../game/race/index.ts';
import type { Track } from '../../game/track/index.ts';
import type { Weapon } from '../../kit/ta/index.ts';
import type { BankPlayer } from './bank-player.ts';
import type { DriverVoices, Speaker } from './driver-voices.ts';
import { loopsOf } from './kart-loops.ts';
import { type Cue, RaceCues } from './race-cues.ts';
import { EARSHOT_METRES, type SpatialMix, spatialise } from './spatial.ts';
import { WarningBeeps } from './warning-beeps.ts';

const RIVALS_HEARD = 3;
/** Only this many of a rival's loops are played, the most important first. */
const RIVAL_LOOPS = 2;
/** The air is heard only by the driver whose ears it passes. */
const OWN_LOOPS: ReadonlySet<string> = new Set(['WIND', 'SLIPSTREAM']);
const RIVAL_GAIN = 0.55;
const SPEAKING_METRES = 22;
const CROWD_METRES = 90;
/** Once the player has finished, the karts are played at this share of their volume. */
const FINISHED_GAIN = 0.35;

export interface RaceScene {
  readonly race: Race;
  readonly track: Track;
  readonly racers: readonly Racer[];
  /** The index of the kart that the listener sits in. */
  readonly player: number;
  /** The karts of a split screen's other players, who need their warnings too. */
  readonly otherPlayers?: readonly number[] | undefined;
}

/** One race, as it is heard from the player's kart. */
export class RaceAudio {
  readonly #scene: RaceScene;
  readonly #speakers: readonly Speaker[];
  readonly #player: BankPlayer;
  readonly #driverVoices: DriverVoices;
  readonly #cues: RaceCues;
  readonly #warnings: readonly WarningBeeps[];

  constructor(
    scene: RaceScene,
    speakers: readonly Speaker[],
    player: BankPlayer,
    driverVoices: DriverVoices,
  ) {
    this.#scene = scene;
    this.#speakers = speakers;
    this.#player = player;
    this.#driverVoices = driverVoices;
    this.#cues = new RaceCues(scene.race, scene.track, scene.player);
    this.#warnings = [scene.player, ...(scene.otherPlayers ?? [])].map(
      (kart) => new WarningBeeps(scene.race, scene.race.karts[kart]),
    );
  }

  /** An item uses the weapon named by its id, or else the weapon named by its kind of effect. */
  #weaponOf({ id, effect }: Item): Weapon | undefined {
    return this.#player.bank.weapon(id) ?? this.#player.bank.weapon(effect.kind);
  }

  /**
   * Returns the stems of every voice and item that this race can need, the player's voice first.
   */
  stems(): string[] {
    const { race, player } = this.#scene;
    const voices = [this.#speakers[player], ...this.#speakers].map(({ category }) =>
      Object.values(category?.events ?? {}).flat(),
    );
    const items = race.rules.items.flatMap((item) =>
      Object.values(this.#weaponOf(item)?.sounds ?? {}),
    );
    return [...voices[0], ...items, ...voices.flat()].map(({ stem }) => stem);
  }

  frame({ poses, camera, events }: RaceFrame): void {
    const { race, player } = this.#scene;
    const spatialMixes = poses.map((pose) => spatialise(pose, poses[player], camera));
    for (const cue of this.#cues.take(events)) this.#play(cue, spatialMixes[cue.kart]);
    for (const warning of this.#warnings) {
      const rate = warning.take();
      if (rate) this.#player.play(this.#player.section('SEEKERWARNING'), { rate });
    }
    const nearest = race.karts
      .filter(({ index }) => index !== player && spatialMixes[index].metres < EARSHOT_METRES)
      .sort(
        (first, second) => spatialMixes[first.index].metres - spatialMixes[second.index].metres,
      );
    this.#holdKart(player, spatialMixes[player]);
    for (const { index } of nearest.slice(0, RIVALS_HEARD))
      this.#holdKart(index, spatialMixes[index]);
    this.#holdSurroundings();
  }

  #gainOf(kart: number, { gain }: SpatialMix): number {
    const { race, player } = this.#scene;
    const share = race.karts[player].progress.finished ? FINISHED_GAIN : 1;
    return gain * share * (kart === player ? 1 : RIVAL_GAIN);
  }

  #play(cue: Cue, spatial: SpatialMix): void {
    const { race, player } = this.#scene;
    const isOwn = cue.kart === player;
    if (spatial.metres >= EARSHOT_METRES) return;
    const { pan } = spatial;
    const gain = this.#gainOf(cue.kart, spatial);
    if (cue.kind === 'voice') {
      const isResult = cue.event === 'arrived' || cue.event === 'unitcomplete';
      if (spatial.metres > SPEAKING_METRES || (race.karts[player].progress.finished && !isResult))
        return;
      this.#driverVoices.say(
        this.#speakers[cue.kart],
        cue.event,
        isOwn ? {} : { pan, gain: spatial.gain },
      );
    } else if (cue.kind === 'section') {
      const placement = cue.isNotification ? {} : { pan, gain: gain * cue.gain };
      if (isOwn || !cue.isNotification)
        this.#player.play(this.#player.section(cue.name), placement);
    } else {
      const weapon = this.#weaponOf(cue.item);
      const stem = weapon?.sounds[cue.key]?.stem;
      if (weapon && stem && (cue.pulse === 0 || weapon.soundTrigger))
        this.#player.play({ stem, by: weapon.name }, { pan, gain });
    }
  }

  #holdKart(index: number, spatial: SpatialMix): void {
    const { race, racers, player } = this.#scene;
    const loops = loopsOf(race, race.karts[index], racers[index].kart.body);
    const heard =
      index === player
        ? loops
        : loops.filter(({ name }) => !OWN_LOOPS.has(name)).slice(0, RIVAL_LOOPS);
    for (const { name, gain, rate } of heard) {
      this.#player.hold(`${index}:${name}`, this.#player.section(name), {
        gain: gain * this.#gainOf(index, spatial),
        rate: rate * spatial.rate,
        pan: spatial.pan,
      });
    }
  }

  #holdSurroundings(): void {
    const { race, track, player } = this.#scene;
    const ambience = this.#player.variant('AMBIENCE', track);
    this.#player.hold('ambience', ambience, { glideSeconds: 0.3 });
    const { metres, finished } = race.karts[player].progress;
    // The crowd stands at the finish line, which only a race along the course has.
    if (!track.course || !modeOf(race).keepsToCourse || finished) return;
    const { routes, lengthMetres, finishMetres } = track.course;
    const pastLine = routes[0].closed ? wrapSigned(metres, lengthMetres) : metres - finishMetres;
    const gain = 1 - Math.abs(pastLine) / CROWD_METRES;
    if (gain > 0)
      this.#player.hold('crowd', this.#player.section('CROWD'), { gain, glideSeconds: 0.5 });
  }
}
