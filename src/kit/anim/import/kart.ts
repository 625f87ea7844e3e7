// Takes a vehicle apart, and builds it again on the nodes that every kart has.
import type { Document, Mesh, mat4, Node, Scene, vec3 } from '@gltf-transform/core';
import { Bodywork } from './bodywork.ts';
import { addKartClips } from './kart-clips.ts';
import { meshOf, plainWheel } from './meshes.ts';
import {
  bakeParts,
  boxOfParts,
  islandsOf,
  moveParts,
  nodesUnder,
  type Part,
  sceneOf,
  withAncestors,
  wordsOf,
} from './parts.ts';
import {
  type Choices,
  listed,
  metres,
  type Note,
  orientationNote,
  scaleNote,
  uprighting,
} from './report.ts';
import {
  boxBy,
  compose,
  IDENTITY,
  NO_TURN,
  placeOf,
  pointBy,
  product,
  times,
  undoing,
} from './space.ts';
import { leaveOut } from './tidy.ts';
import { findWheels, type Vehicle, type Wheel } from './wheels.ts';

/** The most width, height and length that a kart is given. */
const ROOM_METRES: vec3 = [1.7, 1.7, 2.7];
/** Shares of the body's length. */
const ADDED_WHEEL = { radius: 0.09, width: 0.08, clearance: 0.045 };
const NOT_THE_KART = /^(?:character|driver|pilot)(?: mesh| \d+)?$|^(?:ground|shadow)(?: plane)?$/;
const SIDES = { left: 1, right: -1 };

export interface WheelCounts {
  readonly found: number;
  readonly added: number;
}

interface Hub {
  /** Its height is about the wheel's radius. */
  readonly at: vec3;
  readonly mesh: Mesh | null;
  /** What steers with the wheel, but does not spin. */
  readonly fittings?: Mesh | null;
}

/** Names the corners. A corner without a wheel gets an empty hub, for marks and sparks. */
function nameHubs(hubs: readonly Hub[]): Map<string, Hub> {
  const named = new Map<string, Hub>();
  const free = new Set(hubs);
  for (const [end, way] of [
    ['front', 1],
    ['rear', -1],
  ] as const) {
    const endmost = Math.max(...hubs.map(({ at }) => at[2] * way));
    const axle = hubs.filter(({ at }) => at[2] * way > endmost - Math.max(at[1], 0.01));
    for (const [side, sign] of Object.entries(SIDES)) {
      const hub = axle.reduce((best, next) =>
        next.at[0] * sign > best.at[0] * sign ? next : best,
      );
      named.set(`${end}_${side}`, free.delete(hub) ? hub : { at: hub.at, mesh: null });
    }
  }
  for (const [index, hub] of [...free].entries()) named.set(`extra_${index + 1}`, hub);
  return named;
}

function addedHubs(document: Document, bodywork: Bodywork, isShown: boolean): Hub[] {
  const [across, , length] = bodywork.box.size;
  const [radius, width] = [ADDED_WHEEL.radius * length, ADDED_WHEEL.width * length];
  const mesh = isShown ? plainWheel(document, radius, width) : null;
  return [1, -1].flatMap((end) =>
    [1, -1].map(
      (side): Hub => ({
        at: [side * (across / 2 - width * 0.3), radius, bodywork.archZ(end)],
        mesh,
      }),
    ),
  );
}

function wheelsNote(wheels: readonly Wheel[], { addWheels = true }: Choices): Note {
  const topic = 'wheels';
  const names = wheels.flatMap(({ name }) => name ?? []);
  if (wheels.length === 0) {
    const message = `none were found, so ${addWheels ? 'four plain ones were added' : 'it hovers'}`;
    return { kind: 'changed', topic, message, flag: '--no-added-wheels, --map' };
  }
  if (names.length === wheels.length)
    return { kind: 'found', topic, message: `${wheels.length}, in ${listed(names)}` };
  return { kind: 'guessed', topic, message: `${wheels.length}, by shape and place`, flag: '--map' };
}

/** Where the artist marked a mount with an empty node, or modelled it. */
function mountsOf(
  scene: Scene,
  parts: readonly Part[],
  fit: mat4,
  choices: Choices,
): (name: string) => { marked?: vec3 | undefined; modelled: Part[] } {
  return (name) => {
    const mapped = choices.overrides?.bones[name];
    const pattern = new RegExp(`^(?:driver )?${name.replace('_', ' ')}(?: mount)?$`);
    const node = nodesUnder(scene).find((each) =>
      mapped ? each.getName() === mapped : pattern.test(wordsOf(each)),
    );
    const modelled = parts.filter(({ owner }) => node && withAncestors(owner).includes(node));
    const isMarker = node && modelled.length === 0;
    return {
      marked: isMarker ? pointBy(fit, placeOf(node.getWorldMatrix())) : undefined,
      modelled,
    };
  };
}

function findSeat(
  bodywork: Bodywork,
  mount: ReturnType<ReturnType<typeof mountsOf>>,
  choices: Choices,
): [vec3, Note] {
  const note = (kind: Note['kind'], at: vec3, how: string): [vec3, Note] => [
    at,
    { kind, topic: 'seat', message: `${metres(at)}, ${how}`, flag: '--seat' },
  ];
  if (choices.seat) return note('changed', choices.seat, 'as given');
  if (mount.marked) return note('found', mount.marked, 'at its own node');
  const modelledZ = mount.modelled.length > 0 ? boxOfParts(mount.modelled).centre[2] : undefined;
  const { at, isOpen } = bodywork.seat(modelledZ);
  return note('guessed', at, isOpen ? 'in the open' : 'so that the driver looks out of the top');
}

/** Meshes whose names say that they only came along with the kart. */
export function sceneryIn(scene: Scene): Node[] {
  const meshes = nodesUnder(scene).filter((node) => node.getMesh());
  const spare = meshes.filter((node) => NOT_THE_KART.test(wordsOf(node)));
  return spare.length < meshes.length ? spare : [];
}

/** Finds the wheels. If all are turned alike, the whole vehicle is askew, and `parts` are turned. */
function squareUp(parts: readonly Part[], choices: Choices): Vehicle & { squaring: mat4 } {
  const vehicle = findWheels(parts, choices);
  const [squaring, ...others] = vehicle.wheels.map(({ straighten }) => straighten);
  const isAlike = (a: mat4, b: mat4): boolean =>
    a.every((value, at) => Math.abs(value - b[at]) < 0.02);
  if (
    others.length < 2 ||
    isAlike(squaring, IDENTITY) ||
    !others.every((each) => isAlike(each, squaring))
  )
    return { ...vehicle, squaring: IDENTITY };
  moveParts(parts, squaring);
  return { ...findWheels(parts, choices), squaring };
}

/** The wheel's parts have been moved by `fit` already, and `upright` is the turn in that. */
function hubOf(document: Document, wheel: Wheel, fit: mat4, upright: mat4): Hub {
  const at = pointBy(fit, wheel.centre);
  const straighten = product(upright, product(wheel.straighten, undoing(upright)));
  const intoHub = product(straighten, compose(times(at, -1)));
  return {
    at,
    mesh: meshOf(document, wheel.spinning, intoHub),
    fittings: meshOf(document, wheel.steering, intoHub),
  };
}

export function importKart(
  document: Document,
  choices: Choices,
): { notes: Note[]; wheels: WheelCounts } {
  const scene = sceneOf(document);
  const notes = leaveOut(sceneryIn(scene), 'not part of a kart', choices);
  const {
    wheels,
    body: sprung,
    orientation,
    squaring,
  } = squareUp(bakeParts(scene).flatMap(islandsOf), choices);
  const turning = wheels.flatMap((wheel) => wheel.spinning);
  const parts = [...sprung, ...turning, ...wheels.flatMap((wheel) => wheel.steering)];

  const upright = uprighting(orientation);
  const { size, centre, min } = boxBy(upright, boxOfParts(parts));
  const scale = choices.scale ?? Math.min(...ROOM_METRES.map((room, axis) => room / size[axis]));
  const ground =
    wheels.length > 0
      ? boxBy(upright, boxOfParts(turning)).min[1]
      : min[1] - size[2] * ADDED_WHEEL.clearance;
  const move = times([centre[0], ground, centre[2]], -scale);
  const fit = product(compose(move, NO_TURN, [scale, scale, scale]), upright);
  moveParts(parts, fit);

  const bodywork = new Bodywork(sprung);
  const mountOf = mountsOf(scene, parts, product(fit, squaring), choices);
  const [seat, seatNote] = findSeat(bodywork, mountOf('seat'), choices);
  const exhausts = Object.entries(SIDES).map(([side, sign]): [string, vec3] => [
    `exhaust_${side}`,
    mountOf(`exhaust_${side}`).marked ?? bodywork.exhaust(sign),
  ]);
  const hubs = wheels.map((wheel) => hubOf(document, wheel, fit, upright));
  if (hubs.length === 0) hubs.push(...addedHubs(document, bodywork, choices.addWheels ?? true));

  const clips = document.getRoot().listAnimations();
  const clipNames = clips.map((clip) => clip.getName());
  for (const old of [...clips, ...document.getRoot().listNodes()]) old.dispose();
  const add = (parent: Node | Scene, name: string, at: vec3 = [0, 0, 0]): Node => {
    const node = document.createNode(name).setTranslation(at);
    parent.addChild(node);
    return node;
  };
  const root = add(scene, 'root');
  const body = add(root, 'body').setMesh(meshOf(document, sprung));
  add(body, 'seat', seat);
  for (const [name, at] of exhausts) add(body, name, at);
  for (const [name, { at, mesh, fittings = null }] of nameHubs(hubs))
    add(add(root, `hub_${name}`, at).setMesh(fittings), `wheel_${name}`).setMesh(mesh);
  addKartClips(document);

  const replaced = clipNames.length > 0 ? `, in place of ${listed(clipNames)}` : '';
  const added = wheels.length > 0 ? 0 : hubs.filter(({ mesh }) => mesh).length;
  const report: Note[] = [
    orientationNote(orientation, choices),
    scaleNote(scale, `it is ${metres(times(size, scale), ' by ')} m (wide, high, long)`, choices),
    wheelsNote(wheels, choices),
    seatNote,
    ...notes,
    { kind: 'changed', topic: 'clips', message: `it has the standard kart clips${replaced}` },
  ];
  return { notes: report, wheels: { found: wheels.length, added } };
}
