import type { VNode } from 'preact';
import { type ReadonlyVector, vector } from '../../../base/math/index.ts';
import { InputError } from '../../../base/text/index.ts';
import { buildTrack, type TrackFile, withCourse } from '../../../game/track/index.ts';
import { TextInput } from '../form/inputs.tsx';
import { Button, Row } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { type Address, changeQuery } from '../shell/address.ts';
import { attempt, positionOf, tenths } from './shaping.ts';
import { pathThrough, Roads } from './sketch.tsx';
import { PlanView } from './views.tsx';

const FIELD = { centre: vector(), spanMetres: 520 };

/** From `x_z_x_z…`. */
function cornersIn(text = ''): ReadonlyVector[] {
  const pairs = [...text.matchAll(/(-?\d+(?:\.\d+)?)_(-?\d+(?:\.\d+)?)/g)];
  return pairs.map(([, x, z]) => vector(Number(x), 0, Number(z)));
}

function setCorners(corners: readonly ReadonlyVector[]): void {
  changeQuery({ corners: corners.flatMap(({ x, z }) => [tenths(x), tenths(z)]).join('_') });
}

/** Clicks on an empty field become a loop. Until then they are in the address, to outlast a reload. */
export function NewTrack(props: {
  query: Address['query'];
  onDrawn(file: TrackFile): void;
}): VNode {
  const { query, onDrawn } = props;
  const [corners, name] = [cornersIn(query.corners), query.name];
  const file: TrackFile = {
    format: 'whirlkart-track',
    version: 1,
    id: 'new',
    name: name ?? 'New Track',
    points: corners.map((corner) => ({ position: positionOf(corner) })),
  };
  const built = corners.length >= 3 ? attempt(() => withCourse(buildTrack(file))) : undefined;
  const [track, fault] = built instanceof InputError ? [undefined, built.message] : [built];
  return (
    <>
      <section class="stage">
        <PlanView
          focus={FIELD}
          hint="Squares are 50 m. A good lap is about 1,000 m."
          onClick={(pixel, { toPlane }) =>
            setCorners([...corners, toPlane(pixel, 0) as ReadonlyVector])
          }
        >
          {(projection) => (
            <g class="placing">
              {track && <Roads {...{ track, projection }} />}
              <path
                class="corners"
                d={corners.map((corner) => `${pathThrough([corner], projection)}h.1`).join('')}
              />
            </g>
          )}
        </PlanView>
      </section>
      <aside class="inspector">
        <h2>Draw a track</h2>
        <p>
          Click where the start line goes, and then each corner in turn. The road runs through them
          all and closes by itself.
        </p>
        <Row label="Name">
          <TextInput
            label="Name"
            value={name}
            usual="New Track"
            onChange={(text) => changeQuery({ name: text })}
          />
        </Row>
        <p class={fault ? 'warning' : 'quiet'}>
          {fault ? sentence(fault) : track && `${Math.round(track.course.lengthMetres)} m`}
        </p>
        <div class="toolbar">
          <Button isMain disabled={!track} onClick={() => onDrawn(file)}>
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
