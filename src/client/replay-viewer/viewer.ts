import { InputError } from '../../base/text/index.ts';
import { decodeReplay, REPLAY_LIMITS } from '../../game/replay/index.ts';
import { MeshLoader, type MeshProgress } from '../meshes/index.ts';
import {
  fetchRaceReplay,
  fetchReplay,
  type Settings,
  saveReplay,
  showOpenReplayPage,
  showReplay,
  type ViewerActions,
} from '../ui/index.ts';
import type { RaceView } from '../view/index.ts';
import { KEYS } from './keys.ts';
import { ReplayPlayback } from './replay-playback.ts';
import { Sound } from './sound.ts';

/**
 * The replay page. It opens replays from a link, a file picker or a drop, and shows one at a time.
 */
export class ReplayViewer implements ViewerActions {
  playback: ReplayPlayback | undefined;
  readonly #view: RaceView;
  readonly #root: HTMLElement;
  readonly #sound: Sound;
  readonly #settings: Settings;
  readonly #meshes = new MeshLoader(new URL('../', location.href));
  #source: { readonly bytes: Uint8Array<ArrayBuffer>; readonly id?: string } | undefined;
  #fault: string | undefined;
  /** The replay that is on its way. It is aborted when another is asked for, which it must not replace. */
  #loading: AbortController | undefined;
  #download: MeshProgress | undefined;

  constructor(view: RaceView, root: HTMLElement, address: URLSearchParams, settings: Settings) {
    this.#settings = settings;
    this.#view = view;
    this.#root = root;
    this.#sound = new Sound(address.get('sound') !== 'off');
    addEventListener('keydown', (event) => this.#onKey(event));
    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => {
      event.preventDefault();
      const file = event.dataTransfer?.files[0];
      if (file) this.open(file);
    });
    const id = address.get('id')?.trim().toLowerCase();
    const [race, run] = [address.get('race')?.trim().toLowerCase(), address.get('run')];
    if (id) void this.#load(() => fetchReplay('../', id), id);
    else if (race) void this.#load(() => fetchRaceReplay('../', race));
    else if (run) void this.#load(() => readRun(run));
  }

  open(file: File): void {
    void this.#load(async () => {
      // One byte over the limit is enough for the reader to refuse the file.
      return new Uint8Array(await file.slice(0, REPLAY_LIMITS.bytes + 1).arrayBuffer());
    });
  }

  save(): void {
    if (this.playback && this.#source) saveReplay(this.#source.bytes, this.playback.replay);
  }

  toggleSound(): void {
    this.#sound.isOn = !this.#sound.isOn;
  }

  frame(seconds: number): void {
    const { playback } = this;
    const shared = { fault: this.#fault, download: this.#download, actions: this };
    if (!playback) {
      showOpenReplayPage(this.#root, { ...shared, isLoading: this.#loading !== undefined });
      return;
    }
    const frame = playback.advance(seconds, innerWidth / innerHeight);
    this.#view.draw({ ...frame, reducedMotion: this.#settings.reducedMotion });
    this.#sound.frame(playback, frame);
    showReplay(this.#root, {
      ...shared,
      playback,
      race: frame.race,
      id: this.#source?.id,
      hasSound: this.#sound.isOn,
      isMetric: this.#settings.isMetric,
    });
  }

  /** A bad file leaves the replay that is showing as it is. */
  async #load(read: () => Promise<Uint8Array<ArrayBuffer>>, id?: string): Promise<void> {
    this.#loading?.abort();
    [this.#loading, this.#download, this.#fault] = [new AbortController(), undefined, undefined];
    const { signal } = this.#loading;
    const onProgress = (progress: MeshProgress): void => {
      if (!signal.aborted) this.#download = progress;
    };
    try {
      const bytes = await read();
      const replay = decodeReplay(bytes);
      const meshes = await this.#meshes.load(replay.plan.track, { signal, onProgress });
      const playback = new ReplayPlayback(replay, meshes, this.#settings.reducedMotion);
      this.#view.load(playback.track, playback.replay.plan.racers);
      [this.playback, this.#source] = [playback, { bytes, id }];
    } catch (error) {
      if (!signal.aborted) this.#fault = (error as Error).message;
    }
    if (!signal.aborted) this.#loading = this.#download = undefined;
  }

  #onKey(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    const target = event.target as Element;
    const isForControl =
      event.defaultPrevented ||
      (key === ' ' && target.matches('button')) ||
      (/^arrow(left|right)$/.test(key) && target.role === 'spinbutton');
    if (event.ctrlKey || event.metaKey || event.altKey || isForControl || !this.playback) return;
    if (key === 'm') this.toggleSound();
    KEYS.get(key)?.(this.playback);
    if (KEYS.has(key)) event.preventDefault();
  }
}

/** Reads a run that the game's tab holds in memory and shares through a blob URL. */
async function readRun(address: string): Promise<Uint8Array<ArrayBuffer>> {
  const isOwnBlob = address.startsWith(`blob:${location.origin}/`);
  const response = isOwnBlob ? await fetch(address).catch(() => undefined) : undefined;
  if (!response) throw new InputError('this run was only in the game that has been closed');
  return new Uint8Array(await response.arrayBuffer());
}
