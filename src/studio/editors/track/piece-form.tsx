import type { VNode } from 'preact';
import { wrap } from '../../../base/math/index.ts';
import { type Route, TRACK_LIMITS, type TrackFile } from '../../../game/track/index.ts';
import { Form } from '../form/form.tsx';
import { NumberInput } from '../form/inputs.tsx';
import { schemaAt } from '../form/schema.ts';
import { Row } from '../parts/controls.tsx';
import {
  endOf,
  LEAST_STRETCH_METRES,
  moverOf,
  type Piece,
  resized,
  spanOf,
  startOf,
} from './pieces.ts';
import { DISTANCES, type FeatureFile, replaceContents, routeIn } from './shaping.ts';

interface PieceFormProps {
  readonly file: TrackFile;
  readonly piece: Piece;
  routeOf(index: number): Route;
  edit(label: string, change: (draft: TrackFile) => void): void;
}

const DISTANCE = { type: 'number', minimum: 0, maximum: TRACK_LIMITS.maxLengthMetres } as const;

/** A piece of several parts has one box for its place, so that typing cannot pull it apart. */
export function PieceForm({ file, piece, routeOf, edit }: PieceFormProps): VNode {
  const features = routeIn(file, piece.route)?.features ?? [];
  const isWhole = piece.features.length > 1 || piece.laid !== undefined;
  const last = features[piece.features[piece.features.length - 1]];
  const gapMetres = (): number => {
    const metres = endOf(last) - startOf(last);
    // Only a gap across the start line needs the route, which is built anew when asked for in a drag.
    return metres >= 0 ? metres : wrap(metres, Math.floor(routeOf(piece.route).lengthMetres));
  };
  const move = (metres = spanOf(file, piece)[0]): void =>
    edit(`Move the ${piece.name}`, (draft) =>
      replaceContents(draft, moverOf(file, piece, routeOf(piece.route))(metres)),
    );
  const widen = (metres = gapMetres()): void =>
    edit('Change the gap', (draft) =>
      replaceContents(draft, resized(file, piece, routeOf(piece.route), metres - gapMetres())),
    );
  const formOf = (index: number, order: number): VNode => (
    <>
      {isWhole && piece.laid && order > 0 && <small>After it</small>}
      <Form
        schema={schemaAt('track', 'features', '[]')}
        value={features[index]}
        hints={{ hidden: ['kind', ...(isWhole ? DISTANCES : [])] }}
        onChange={(value, key) =>
          edit(`Change ${key}`, (draft) =>
            routeIn(draft, piece.route)?.features?.splice(index, 1, value as FeatureFile),
          )
        }
      />
    </>
  );
  return (
    <div class="form">
      {isWhole && (
        <Row label="At, m">
          <NumberInput
            label="At, m"
            schema={DISTANCE}
            value={spanOf(file, piece)[0]}
            onChange={move}
          />
        </Row>
      )}
      {piece.name === 'jump' && (
        <Row label="Gap, m">
          <NumberInput
            label="Gap, m"
            schema={{ ...DISTANCE, minimum: LEAST_STRETCH_METRES }}
            value={gapMetres()}
            onChange={widen}
          />
        </Row>
      )}
      {piece.features.map(formOf)}
    </div>
  );
}
