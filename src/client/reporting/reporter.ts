import { strToU8, zipSync } from 'fflate';
import { download } from '../../base/files/web/index.ts';
import { formatEntry } from '../../base/telemetry/index.ts';
import type { AnalyticsOffer } from '../../game/net/index.ts';
import type { ActiveRace, RaceFrame } from '../../game/play/index.ts';
import { HANDLING_VERSION, type Race, type Tick } from '../../game/race/index.ts';
import { encodeReplay, REPLAY_EXTENSION } from '../../game/replay/index.ts';
import { Analytics } from './analytics.ts';
import { InputRecorder } from './input-recorder.ts';
import { log, logbook } from './log.ts';
import { type RaceFacts, RaceReporter } from './race-reporter.ts';

/** Reports what happens in the game: to the log, to analytics, and in a bug report. */
export class Reporter {
  readonly analytics: Analytics;
  #raceReporter: RaceReporter | undefined;
  /**
   * The inputs of the latest race. They are kept after it ends, for a report made from the menu.
   */
  #inputRecorder: InputRecorder | undefined;
  #isRecording = false;

  constructor(offer: AnalyticsOffer) {
    this.analytics = new Analytics(offer);
    addEventListener('error', ({ error, message }) => this.onError(error ?? message));
    addEventListener('unhandledrejection', ({ reason }) => this.onError(reason));
    addEventListener('pagehide', () => {
      this.#raceReporter?.reportSoFar();
      this.analytics.flush();
    });
  }

  onError(error: unknown): void {
    log.game.error(error);
    this.analytics.trackError(error);
  }

  onStep(chapter: string, step: string, position: number, outcome: string): void {
    log.tutorial.info(chapter, step, outcome);
    this.analytics.track('tutorial_step', { chapter, step, position, outcome });
  }

  /**
   * Starts to report on a race. A lesson and the race behind the menu have no `facts`, and are not
   * reported.
   */
  enter(activeRace: ActiveRace, facts: RaceFacts | undefined): void {
    this.#raceReporter?.close();
    this.#raceReporter = undefined;
    this.#isRecording = facts !== undefined;
    if (!facts) return;
    this.#inputRecorder = new InputRecorder(activeRace);
    if (activeRace.kart !== undefined)
      this.#raceReporter = new RaceReporter(activeRace, activeRace.kart, facts, this.analytics);
  }

  beforeTick(race: Race, tick: Tick): void {
    if (this.#isRecording) this.#inputRecorder?.note(race, tick);
  }

  onFrame(frame: RaceFrame, frameSeconds: number, quality: string): void {
    this.#raceReporter?.note(frame, frameSeconds, quality);
  }

  /** Saves a bug report as a download. Nothing is sent anywhere. */
  saveBugReport(details: object): void {
    const date = new Date().toISOString();
    const about = {
      date,
      rules: HANDLING_VERSION,
      browser: navigator.userAgent,
      window: `${innerWidth}×${innerHeight} at ${devicePixelRatio}`,
      ...details,
    };
    const files: Record<string, Uint8Array> = {};
    try {
      const replay = this.#inputRecorder?.replay();
      if (replay) files[`race${REPLAY_EXTENSION}`] = encodeReplay(replay);
    } catch (error) {
      // The fault that is being reported may be in the race.
      log.game.error('the race could not be replayed:', error);
    }
    files['about.json'] = strToU8(`${JSON.stringify(about, null, 2)}\n`);
    files['log.txt'] = strToU8(`${logbook.entries().map(formatEntry).join('\n')}\n`);
    const name = `whirlkart-bug-${date.slice(0, 19).replaceAll(':', '-')}.zip`;
    download(name, new Uint8Array(zipSync(files)));
  }
}
