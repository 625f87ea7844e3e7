import { Group, Vector3 } from 'three';
import { distance, smoothstep } from '../../../base/math/index.ts';
import type { Effect, EffectPart } from '../../../game/content/index.ts';
import { type DrawnRace, HAZARDS_PER_KART, type Pane } from '../../../game/play/index.ts';
import type { Track } from '../../../game/track/index.ts';
import type { Zone } from '../../../game/world/index.ts';
import type { ViewFrame } from '../frame.ts';
import type { KartFigure } from '../karts/kart-figure.ts';
import type { Materials } from '../render/materials.ts';
import { type Theme, themeNamed } from '../themes.ts';
import { Anchor } from './anchor.ts';
import { BlobShadows } from './blob-shadows.ts';
import { Marks, Trail } from './marks.ts';
import { pack, WHITE } from './paint.ts';
import { type Run, runsFor } from './run.ts';
import { Shapes } from './shapes.ts';
import { SpeedLines } from './speed-lines.ts';
import { Spray } from './spray.ts';
import { readHazard, readKart, readPickup, Subject } from './subjects.ts';

/** Distances from the camera. Particles thin out from `dense` on, and end at `particles`. */
const RANGE_METRES = { dense: 12, particles: 75, fading: 110, all: 140, chase: 12 };
const HAZARDS = ['shot', 'seeker', 'trap', 'blast'] as const;

const NO_PANES: readonly Pane[] = [];

const gaze = new Vector3();

/** Plays the effects of one race, on all of its karts, hazards and pickups. */
export class Effects extends Group {
  readonly #track: Track;
  readonly #theme: Theme;
  readonly #figures: readonly KartFigure[];
  readonly #particleShare: number;
  readonly #karts: readonly Subject[];
  readonly #hazards: readonly Subject[];
  readonly #pickups: readonly { readonly subject: Subject; readonly zone: Zone }[];
  readonly #anchor: Anchor;
  readonly #spray: Spray;
  readonly #marks: Marks;
  readonly #shapes: Shapes;
  readonly #speedLines: SpeedLines;
  readonly #shadows: BlobShadows;
  readonly #trails = new Map<Run, Trail[]>();
  #runs: readonly Run[] = [];
  #isNewList = true;
  #race: DrawnRace | undefined;

  constructor(
    track: Track,
    figures: readonly KartFigure[],
    materials: Materials,
    effects: readonly Effect[],
  ) {
    super();
    const { settings } = materials;
    const clock = materials.uniforms.seconds;
    this.#track = track;
    this.#theme = themeNamed(track.look.theme);
    this.#figures = figures;
    this.#particleShare = settings.particleShare;
    this.#karts = figures.map(({ look }, kart) =>
      Object.assign(new Subject(), { kart, kartId: look.kart.id, driverId: look.driver.id }),
    );
    this.#hazards = Array.from({ length: figures.length * HAZARDS_PER_KART }, () => new Subject());
    this.#pickups = track.world.zones
      .filter(({ kind }) => kind === 'box' || kind === 'find')
      .map((zone) => ({ subject: new Subject(), zone }));
    this.#anchor = new Anchor(track, figures);
    this.#spray = new Spray(this.#anchor, materials);
    this.#marks = new Marks(track, this.#anchor, clock, settings.particleShare);
    this.#shapes = new Shapes(this.#anchor, figures.length, materials);
    this.#speedLines = new SpeedLines(clock);
    this.#shadows = new BlobShadows(figures.length, settings.shadowMap ? 0.35 : 0.55);
    this.add(this.#spray, this.#marks, this.#shapes, this.#speedLines, this.#shadows);
    this.replace(effects);
  }

  /** Plays another list from the next frame on. What is already in the air flies on. */
  replace(effects: readonly Effect[]): void {
    this.#runs = [
      ...this.#karts.flatMap((subject) => runsFor(effects, subject, ['kart'])),
      ...this.#hazards.flatMap((subject) => runsFor(effects, subject, HAZARDS)),
      ...this.#pickups.flatMap(({ subject, zone }) =>
        runsFor(effects, subject, [zone.kind === 'box' ? 'box' : 'find']),
      ),
    ];
    this.#trails.clear();
    this.#isNewList = true;
  }

  update(frame: ViewFrame): void {
    const isCut = frame.isCut === true || frame.drawn !== this.#race;
    const { position, up } = frame.poses[frame.focus];
    const { body } = frame.drawn.karts[frame.focus];
    this.#race = frame.drawn;
    this.#read(frame);
    this.#shadows.update(this.#figures, this.#track);
    this.#spray.watched.copy(up).multiplyScalar(body.centre.y).add(position);
    this.#spray.beginFrame(frame.seconds, isCut);
    this.#marks.beginFrame(isCut);
    this.#speedLines.beginFrame();
    this.#shapes.empty();
    for (const run of this.#runs) {
      run.step(frame, isCut || this.#isNewList);
      if (run.flow > 0 || run.strength > 0) this.#draw(run, frame);
    }
    this.#isNewList = false;
  }

  #read(frame: ViewFrame): void {
    for (const subject of this.#karts) {
      readKart(subject, frame, this.#theme.road.snowy === true);
      subject.cues = this.#figures[subject.kart].cues;
    }
    for (let slot = 0; slot < this.#hazards.length; slot++) {
      const hazard = frame.drawn.hazards[slot];
      if (hazard) readHazard(this.#hazards[slot], hazard);
    }
    for (const { subject, zone } of this.#pickups) readPickup(subject, zone, frame);
  }

  #draw(run: Run, frame: ViewFrame): void {
    const { subject } = run;
    const { sockets, parts } = run.effect;
    let metres = distance(subject.position, frame.camera.position);
    for (const { camera } of frame.panes ?? NO_PANES)
      metres = Math.min(metres, distance(subject.position, camera.position));
    if (metres > RANGE_METRES.all) return;
    const figure = subject.kart < 0 ? undefined : this.#figures[subject.kart];
    const shown = figure ? figure.presence.value * Number(figure.visible) : 1;
    const presence = shown * (1 - smoothstep(RANGE_METRES.fading, RANGE_METRES.all, metres));
    const isNear = metres < RANGE_METRES.particles;
    const density = this.#particleShare * shown * Math.min(1, RANGE_METRES.dense / metres);
    for (let socket = 0; socket < sockets.length; socket++) {
      if (!this.#anchor.moveTo(sockets[socket], run)) continue;
      for (let index = 0; index < parts.length; index++) {
        const part = parts[index];
        if (part.kind === 'speedLines') {
          if (this.#feelsSpeed(subject, frame, metres))
            this.#speedLines.show(pack(part.colour), part.opacity * run.strength);
          continue;
        }
        const tint = this.#tintOf(part.tintFrom, run);
        if (part.kind === 'particles' && isNear) this.#spray.throw(part, run, tint, density);
        if (part.kind === 'mark' && isNear && run.flow > 0)
          this.#marks.press(part, this.#trailOf(run, socket * parts.length + index), tint);
        if (presence === 0) continue;
        if (part.kind === 'sprite') this.#spray.hold(part, run, tint, socket, presence);
        if (part.kind === 'shape') this.#shapes.wear(part, run, tint, socket, presence);
      }
    }
  }

  /** Only a camera that rides along behind the kart does. */
  #feelsSpeed({ kart, forward }: Subject, frame: ViewFrame, metres: number): boolean {
    // The lines are drawn over the whole picture, so every pane would show them.
    if (frame.panes) return false;
    if (frame.reducedMotion || kart !== frame.focus || metres > RANGE_METRES.chase) return false;
    return gaze.copy(frame.camera.target).sub(frame.camera.position).normalize().dot(forward) > 0.7;
  }

  #tintOf(from: EffectPart<'shape'>['tintFrom'], { subject, item }: Run): number {
    const { kart, surface } = subject;
    if (from === 'item') return item ? pack(item.colour) : WHITE;
    if (from === undefined || kart < 0) return WHITE;
    if (from !== 'surface') return pack(this.#figures[kart].look[from].colour);
    if (surface === undefined || surface === 'ramp') return WHITE;
    return pack(this.#theme.surfaces[surface === 'snow' ? 'grass' : surface]);
  }

  #trailOf(run: Run, index: number): Trail {
    const trails = this.#trails.get(run) ?? [];
    this.#trails.set(run, trails);
    trails[index] ??= new Trail();
    return trails[index];
  }
}
