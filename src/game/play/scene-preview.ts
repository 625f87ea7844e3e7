// A scene outside a race, for an editor: bots stand in for the players.
import { type CameraView, ChaseCamera } from '../../kit/camera/index.ts';
import type { CutsceneFrame, Timeline } from '../../kit/cutscene/index.ts';
import { type Cast, type RacePlan, type SceneKind, startRace } from '../content/index.ts';
import { BOT_INPUT, finishSeconds, type Race, runBots } from '../race/index.ts';
import type { Track } from '../track/index.ts';
import { LocalRace } from './local-race.ts';
import { createPodiumRace } from './podium.ts';
import { createFinishReplay, Rewind } from './rewind.ts';
import { type RaceFrame, type Stage, stageFrame } from './stage.ts';

export class ScenePreview {
  readonly cast: Cast = { player: 0, first: 0, second: 1, third: 2 };
  readonly race: Race;
  readonly #kind: SceneKind;
  readonly #chase: CameraView;
  readonly #at: (timeline: Timeline) => Stage['at'];

  /**
   * The plan needs three racers. For a finish, bots drive the whole race now, which takes a moment.
   */
  constructor(kind: SceneKind, plan: RacePlan, track: Track) {
    this.#kind = kind;
    this.race = startRace(plan, track);
    const order = plan.racers.map((_, kart) => kart);
    const local =
      kind === 'podium'
        ? createPodiumRace(this.race, track, order)
        : new LocalRace(this.race, track);
    this.#chase = new ChaseCamera().update(local.poses[0], 0);
    this.#at = () => () => ({ local, events: [] });
    if (kind !== 'finish') return;
    const driven = startRace(plan, track);
    const rewind = new Rewind(driven, track, 0);
    const tick = { inputs: order.map(() => BOT_INPUT) };
    rewind.note(driven, tick);
    runBots(driven, track, () => rewind.note(driven, tick));
    const seconds = finishSeconds(driven.karts[0]);
    if (seconds !== undefined)
      this.#at = (timeline) => createFinishReplay(rewind, seconds, timeline);
  }

  frame(cut: CutsceneFrame): RaceFrame {
    const stage = {
      kind: this.#kind,
      cast: this.cast,
      focus: 0,
      side: 1,
      at: this.#at(cut.timeline),
    };
    return stageFrame(stage, cut, this.#chase);
  }
}
