import type { CutsceneFrame, CutscenePlayer } from '../player.ts';
import { frameAt } from '../sample.ts';
import { DriftGraph } from './drift-graph.ts';
import { canRecord, record } from './recorder.ts';

const CONTROLS = ['bypass', 'stalls', 'restart', 'record'] as const;

export interface QaPanelOptions {
  readonly player: CutscenePlayer;
  /** What the record button films. */
  readonly canvas: HTMLCanvasElement;
  /**
   * Returns the audio to record. It is a function, since audio may not exist before the first
   * gesture.
   */
  readonly sound?: () => AudioNode | undefined;
  /** The controls to show under the graph. The default is all of them. */
  readonly controls?: readonly (typeof CONTROLS)[number][];
}

const STALL_MILLISECONDS = { least: 100, most: 500 };
const STALL_EVERY_MILLISECONDS = 1200;

function create<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function describe({ timeline, seconds, timeScale, clock, driftSeconds }: CutsceneFrame): string {
  const frame = Math.floor(frameAt(timeline, seconds));
  const drift =
    driftSeconds === undefined ? 'no sound' : `drift ${(driftSeconds * 1000).toFixed(1)} ms`;
  return `${timeline.id}, frame ${frame}, ×${timeScale.toFixed(2)}\n${clock} clock, ${drift}`;
}

/** A tester's controls: the bypass, stalls on demand, a drift graph and a video recorder. */
export class QaPanel {
  readonly element: HTMLElement;
  readonly #options: QaPanelOptions;
  readonly #graph = new DriftGraph();
  readonly #status = create('pre', {}, 'No cutscene is playing.\n ');
  readonly #bypass: HTMLInputElement;
  readonly #stalls = create('input', { type: 'checkbox' });
  readonly #recordButton: HTMLButtonElement;
  #nextStallMilliseconds = 0;
  #saveRecording: ((name: string) => void) | undefined;

  constructor(options: QaPanelOptions) {
    const { player } = options;
    this.#options = options;
    this.#bypass = create('input', { type: 'checkbox', checked: player.bypass });
    this.#bypass.onchange = (): void => {
      player.bypass = this.#bypass.checked;
    };
    const onclick = (): void => this.#toggleRecording();
    this.#recordButton = create('button', { onclick, disabled: !canRecord() }, 'Record');
    const controls = {
      bypass: create('label', {}, this.#bypass, ' Bypass sync'),
      stalls: create('label', {}, this.#stalls, ' Stall frames'),
      restart: create('button', { onclick: () => player.seek(0) }, 'From the start'),
      record: this.#recordButton,
    };
    this.element = create(
      'div',
      { className: 'cutscene-qa' },
      this.#status,
      this.#graph.canvas,
      ...(options.controls ?? CONTROLS).map((name) => controls[name]),
    );
  }

  /**
   * Call this each frame with the result of the player's `update`. "Stall frames" blocks in here.
   */
  update(frame: CutsceneFrame | undefined): void {
    this.#bypass.checked = this.#options.player.bypass;
    if (!frame) return;
    this.#status.textContent = describe(frame);
    this.#graph.add(frame.driftSeconds);
    if (!this.#stalls.checked || performance.now() < this.#nextStallMilliseconds) return;
    const { least, most } = STALL_MILLISECONDS;
    const untilMilliseconds = performance.now() + least + Math.random() * (most - least);
    while (performance.now() < untilMilliseconds);
    this.#nextStallMilliseconds = untilMilliseconds + STALL_EVERY_MILLISECONDS;
  }

  #toggleRecording(): void {
    const { player, canvas, sound } = this.#options;
    const save = this.#saveRecording;
    this.#saveRecording = save ? undefined : record(canvas, sound?.());
    save?.(player.bypass ? 'cutscene-bypassed' : 'cutscene-synced');
    this.#recordButton.textContent = save ? 'Record' : 'Stop and save';
  }
}
