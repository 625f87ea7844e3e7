// Runs in the game's page, and works it from outside: supplies frames, seeks, and moves the camera.

import type { ConsoleHandle } from '../../src/client/browser/index.ts';
import type { RaceChoice } from '../../src/client/profile/index.ts';

/** A camera that stands near the player's kart. */
export interface Portrait {
  /** Round from the nose towards the kart's left. */
  readonly degrees: number;
  readonly metres: number;
  readonly eyeUpMetres: number;
  readonly targetUpMetres: number;
}

export interface FrameCost {
  readonly drawCalls: number;
  readonly triangles: number;
  readonly scriptMilliseconds: number;
}

export interface Remote {
  /** Pixels are filled in software here, so most frames run all of the game's code but fill none. */
  frame(seconds: number, fillsPixels?: boolean): FrameCost;
  /** Starts a solo race in which a bot drives the player's kart. */
  start(choice: Partial<RaceChoice>, hasIntro?: boolean): Promise<void>;
  /** The share of the first lap that the player has driven. */
  lapShare(): number;
  /** Runs the race unseen. With `action`, it goes on until the player is doing that. */
  seek(lapShare: number, action?: 'drift' | 'boost'): void;
  pose(portrait: Portrait | undefined): void;
  /** How many WebGL objects of each kind have been made and not deleted. */
  liveObjects(): Record<string, number>;
}

declare global {
  interface Window {
    whirlkart: ConsoleHandle;
    remote: Remote;
  }
}

/** It is sent to the page as text, so it can use nothing from outside itself. */
export function installRemote(): void {
  const MOST_SEEK_TICKS = 60 * 600;
  const MOST_WAIT_TICKS = 60 * 20;
  let waiting: FrameRequestCallback[] = [];
  let nowMilliseconds = 0;
  let isFilling = false;
  let portrait: Portrait | undefined;
  let isPatched = false;
  // Counted at the WebGL calls, so that no pass can be left out.
  const count = { drawCalls: 0, triangles: 0 };

  window.requestAnimationFrame = (callback): number => waiting.push(callback);
  const gl = WebGL2RenderingContext.prototype as unknown as Record<string, unknown>;
  // Which arguments give the number of corners and of copies.
  for (const [name, [corners, copies]] of Object.entries({
    drawArrays: [2],
    drawElements: [1],
    drawArraysInstanced: [2, 3],
    drawElementsInstanced: [1, 4],
    clear: [],
    blitFramebuffer: [],
  })) {
    const original = gl[name] as (...values: number[]) => void;
    gl[name] = function (this: WebGL2RenderingContext, ...values: number[]): void {
      if (corners !== undefined) count.drawCalls++;
      if (corners !== undefined && values[0] === this.TRIANGLES)
        count.triangles += (values[corners] / 3) * (values[copies] ?? 1);
      if (isFilling) original.apply(this, values);
    };
  }

  const live: Record<string, Set<unknown>> = {};
  for (const kind of ['Buffer', 'Texture', 'Program', 'VertexArray', 'Framebuffer']) {
    const [create, remove] = [gl[`create${kind}`], gl[`delete${kind}`]] as ((
      object?: unknown,
    ) => unknown)[];
    live[kind] = new Set();
    gl[`create${kind}`] = function (): unknown {
      const object = create.call(this);
      live[kind].add(object);
      return object;
    };
    gl[`delete${kind}`] = function (object: unknown): void {
      live[kind].delete(object);
      remove.call(this, object);
    };
  }

  function patchView({ view }: ConsoleHandle): void {
    const draw = view.draw.bind(view);
    isPatched = true;
    view.draw = (frame): void => {
      const { position, forward } = frame.poses[frame.focus];
      const { degrees = 0, metres = 0, eyeUpMetres = 0, targetUpMetres = 0 } = portrait ?? {};
      const radians = Math.atan2(forward.x, forward.z) + (degrees * Math.PI) / 180;
      const [x, z] = [Math.sin(radians) * metres, Math.cos(radians) * metres];
      const camera = {
        position: { x: position.x + x, y: position.y + eyeUpMetres, z: position.z + z },
        target: { ...position, y: position.y + targetUpMetres },
        up: { x: 0, y: 1, z: 0 },
        fieldOfViewDegrees: 30,
      };
      draw(portrait ? { ...frame, camera } : frame);
    };
  }

  window.remote = {
    frame(seconds, fillsPixels = false): FrameCost {
      const due = waiting;
      waiting = [];
      nowMilliseconds += seconds * 1000;
      isFilling = fillsPixels;
      count.drawCalls = count.triangles = 0;
      const began = performance.now();
      for (const callback of due) callback(nowMilliseconds);
      return { ...count, scriptMilliseconds: performance.now() - began };
    },
    async start(choice, hasIntro): Promise<void> {
      const { game, models } = window.whirlkart;
      if (!isPatched) patchView(window.whirlkart);
      const track = game.platform.content.tracks.find(({ id }) => id === choice.track);
      if (track && !game.presenter.tracks.isLoaded(track))
        await game.presenter.tracks.load(track).done;
      game.startRace(choice, hasIntro ?? false);
      const { session } = window.whirlkart;
      const advance = session.advance.bind(session);
      session.advance = (seconds): ReturnType<typeof advance> => advance(seconds, undefined);
      await models.fetch(session.activeRace.plan.racers);
      this.frame(0);
      await window.whirlkart.view.whenReady();
    },
    lapShare(): number {
      const { player, live } = window.whirlkart.session;
      return player.progress.metres / (live.track.course?.lengthMetres ?? 1);
    },
    seek(lapShare, action): void {
      const { session } = window.whirlkart;
      const runUntil = (isThere: () => boolean, mostTicks: number): void => {
        for (let tick = 0; tick < mostTicks && !isThere(); tick++)
          session.advance(1 / 60, undefined);
      };
      const { drift, boostTicks } = session.player;
      runUntil(() => this.lapShare() >= lapShare, MOST_SEEK_TICKS);
      if (action === 'drift') runUntil(() => drift.tier > 0, MOST_WAIT_TICKS);
      if (action === 'boost')
        runUntil(() => Object.values(boostTicks).some(Boolean), MOST_WAIT_TICKS);
    },
    pose(wanted): void {
      portrait = wanted;
    },
    liveObjects: () =>
      Object.fromEntries(Object.entries(live).map(([kind, all]) => [kind, all.size])),
  };
}
