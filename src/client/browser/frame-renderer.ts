import type { Racer } from '../../game/content/index.ts';
import type { RaceFrame } from '../../game/play/index.ts';
import type { Track } from '../../game/track/index.ts';
import type { CutsceneFrame } from '../../kit/cutscene/index.ts';
import type { QaPanel } from '../../kit/cutscene/web/index.ts';
import type { Renderer } from '../screens/index.ts';
import type { DebugFigures, Settings } from '../ui/index.ts';
import type { GhostFrame, RaceView } from '../view/index.ts';
import { FrameMeter } from './frame-meter.ts';
import { QualityGovernor } from './quality-governor.ts';

/** Draws frames at the quality that suits, times them, and holds the tester's overlay. */
export class FrameRenderer implements Renderer {
  readonly meter = new FrameMeter();
  isDebugging = false;
  readonly #view: RaceView;
  readonly #root: HTMLElement;
  readonly #qaPanel: QaPanel;
  readonly #governor = new QualityGovernor();

  constructor(view: RaceView, root: HTMLElement, qaPanel: QaPanel) {
    this.#view = view;
    this.#root = root;
    this.#qaPanel = qaPanel;
  }

  get quality(): string {
    return this.#view.quality;
  }

  get aspect(): number {
    return innerWidth / innerHeight;
  }

  get figures(): DebugFigures {
    return { ...this.meter.figures, ...this.#view.stats };
  }

  load(track: Track, racers: readonly Racer[]): void {
    this.#view.load(track, racers);
    this.meter.restart();
  }

  toggleDebugging(): void {
    this.isDebugging = !this.isDebugging;
    if (this.isDebugging) this.#root.after(this.#qaPanel.element);
    else this.#qaPanel.element.remove();
  }

  draw(
    frame: RaceFrame,
    ghost: GhostFrame | undefined,
    frameSeconds: number,
    { quality, reducedMotion }: Settings,
  ): void {
    if (quality === 'auto') this.#governor.observe(frameSeconds);
    this.#view.setQuality(quality === 'auto' ? this.#governor.quality : quality);
    this.#view.draw({ ...frame, debug: this.isDebugging, ghost, reducedMotion });
  }

  /** Last of all, since it is here that the tester's stalls happen. */
  endFrame(scene: CutsceneFrame | undefined): void {
    this.meter.end();
    if (this.isDebugging) this.#qaPanel.update(scene);
  }
}
