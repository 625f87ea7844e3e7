import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { type ReadonlyVector, vector } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import {
  buildTrack,
  TRACK_KINDS,
  type TrackFile,
  type TrackKind,
} from '../../../game/track/index.ts';
import { TextInput } from '../form/inputs.tsx';
import { labelOf } from '../form/schema.ts';
import { Button, Row, Select } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { type Address, changeQuery } from '../shell/address.ts';
import { attempt, positionOf, tenths } from './shaping.ts';
import { Corners, Roads } from './sketch.tsx';
import { PlanView } from './views.tsx';
import { arenaWithin } from './world/new-arena.ts';

const FIELD = { centre: vector(), spanMetres: 520 };

const ADVICE: Readonly<Record<TrackKind, { how: string; hint: string }>> = {
  circuit: {
    how: 'Click where the start line goes, and then each corner in turn. The road runs through them all and closes by itself.',
    hint: 'A good lap is about 1,000 m.',
  },
  stage: {
    how: 'Click where the road begins, then each corner in turn, and last where it ends.',
    hint: 'A good stage is about 2,000 m.',
  },
  arena: {
    how: 'Click each corner of the ground in turn. It gets a wall, and spawns and boxes that you can move.',
    hint: 'A good arena is about 150 m across.',
  },
};

/** From `x_z_x_z…`. */
function cornersIn(text = ''): ReadonlyVector[] {
  const pairs = [...text.matchAll(/(-?\d+(?:\.\d+)?)_(-?\d+(?:\.\d+)?)/g)];
  return pairs.map(([, x, z]) => vector(Number(x), 0, Number(z)));
}

function setCorners(corners: readonly ReadonlyVector[]): void {
  changeQuery({ corners: corners.flatMap(({ x, z }) => [tenths(x), tenths(z)]).join('_') });
}

/** Clicks on an empty field become a track. Until then they are in the address, to outlast a reload. */
export function NewTrack(props: {
  query: Address['query'];
  onDrawn(file: TrackFile): void;
}): VNode {
  const { query, onDrawn } = props;
  const [corners, name] = [cornersIn(query.corners), query.name];
  const kind = TRACK_KINDS.find((each) => each === query.kind) ?? 'circuit';
  const drawn = (): TrackFile => {
    const head = {
      format: 'whirlkart-track',
      version: 1,
      id: 'new',
      name: name ?? 'New Track',
    } as const;
    if (kind === 'arena') return arenaWithin(head, corners);
    const points = corners.map((corner) => ({ position: positionOf(corner) }));
    return { ...head, ...(kind === 'stage' && { kind }), points };
  };
  const built = useMemo(
    () => (corners.length >= 3 ? attempt(() => buildTrack(drawn())) : undefined),
    [query.corners, kind, name],
  );
  const [track, fault] = built instanceof InputError ? [undefined, built.message] : [built];
  const layout = track && { routes: track.look.roads, areas: track.look.areas };
  return (
    <>
      <section class="stage">
        <PlanView
          focus={FIELD}
          hint={`Squares are 50 m. ${ADVICE[kind].hint}`}
          onClick={({ pixel, projection: { toPlane } }) =>
            setCorners([...corners, toPlane(pixel, 0) as ReadonlyVector])
          }
        >
          {(projection) => (
            <g class="placing">
              {layout && <Roads {...{ layout, projection }} />}
              <Corners {...{ corners, projection }} />
            </g>
          )}
        </PlanView>
      </section>
      <aside class="inspector">
        <h2>Draw a track</h2>
        <p>{ADVICE[kind].how}</p>
        <Row label="Kind">
          <Select
            label="Kind"
            value={kind}
            options={TRACK_KINDS.map((each) => [each, labelOf(each)])}
            onPick={(picked) => changeQuery({ kind: picked })}
          />
        </Row>
        <Row label="Name">
          <TextInput
            label="Name"
            value={name}
            usual="New Track"
            onChange={(text) => changeQuery({ name: text })}
          />
        </Row>
        <p class={fault ? 'warning' : 'quiet'}>
          {fault ? sentence(fault) : track?.course && `${Math.round(track.course.lengthMetres)} m`}
        </p>
        <div class="toolbar">
          <Button isMain disabled={!track} onClick={() => onDrawn(drawn())}>
            Finish
          </Button>
          <Button disabled={corners.length === 0} onClick={() => setCorners(corners.slice(0, -1))}>
            Take back a corner
          </Button>
        </div>
      </aside>
    </>
  );
}
