// The inspector's page for a point, a piece or a branch.
import type { VNode } from 'preact';
import type { JsonSchema } from '../../../game/content/index.ts';
import { Form } from '../form/form.tsx';
import { labelOf, schemaAt } from '../form/schema.ts';
import { Button } from '../parts/controls.tsx';
import { useDeleteKey } from '../parts/gestures.ts';
import type { Editing } from './editing.ts';
import { PieceForm } from './piece-form.tsx';
import { type Piece, removePiece, removePoint } from './pieces.ts';
import { changePoints, type Point, replaceContents, routeIn } from './shaping.ts';
import type { RoadSelection } from './tools.ts';

interface RoadFormProps extends Editing {
  readonly pieces: readonly Piece[];
  readonly at: RoadSelection;
}

function pieceIn({ pieces, at }: RoadFormProps): Piece | undefined {
  if (at.kind !== 'feature') return undefined;
  const { route, index } = at;
  return pieces.find((piece) => piece.route === route && piece.features.includes(index));
}

/** Nothing if the road cannot do without it. The first point is the start line. */
function removerOf(props: RoadFormProps): (() => void) | undefined {
  const { file, at, select, edit, routesNow } = props;
  const piece = pieceIn(props);
  const { kind, route, index } = at;
  const left = (routeIn(file, route)?.points.length ?? 0) - 1;
  if (kind === 'point' && (route === 0 ? index === 0 || left < 3 : left < 1)) return undefined;
  return () => {
    edit(`Delete the ${piece?.name ?? kind}`, (draft) => {
      if (kind === 'point') removePoint(draft, route, index);
      else if (piece) removePiece(draft, piece, routesNow()[route]);
      else draft.branches?.splice(route - 1, 1);
    });
    select(undefined);
  };
}

/** A point with no width of its own shows its road's. */
function pointSchema(roadWidthMetres: number | undefined): JsonSchema {
  const schema = schemaAt('track', 'points', '[]');
  const widthMetres = {
    ...schemaAt('track', 'points', '[]', 'widthMetres'),
    default: roadWidthMetres,
  };
  return { ...schema, properties: { ...schema.properties, widthMetres } };
}

/** For a point or a branch. */
function SelectedForm({ file, built: { definition }, at, edit }: RoadFormProps): VNode {
  const { kind, route, index } = at;
  const owner = routeIn(file, route);
  const change = (value: unknown, key: string): unknown =>
    edit(`Change ${key}`, (draft) => {
      if (kind === 'point')
        changePoints(draft, route, (points) => replaceContents(points[index], value as Point));
      else replaceContents(routeIn(draft, route) ?? {}, value);
    });
  const road = (route === 0 ? definition : definition.branches[route - 1])?.road;
  const hints = { hidden: ['points', 'features'], folded: ['up', 'bendDegrees'] };
  return (
    <Form
      key={`${kind} ${route} ${index}`}
      schema={
        kind === 'point' ? pointSchema(road?.widthMetres) : schemaAt('track', 'branches', '[]')
      }
      value={kind === 'point' ? owner?.points[index] : owner}
      hints={hints}
      onChange={change}
    />
  );
}

export function RoadForm(props: RoadFormProps): VNode {
  const { at, select, routesNow } = props;
  const { kind, route, index } = at;
  const [piece, remove] = [pieceIn(props), removerOf(props)];
  useDeleteKey(remove);
  return (
    <>
      <h2>
        {kind === 'point' ? `Point ${index + 1}` : labelOf(piece?.name ?? kind)}
        <span class="toolbar">
          {kind !== 'branch' && route > 0 && (
            <Button onClick={() => select({ kind: 'branch', route, index: 0 })}>Its branch</Button>
          )}
          {remove && <Button onClick={remove}>Delete</Button>}
          <Button onClick={() => select(undefined)}>Done</Button>
        </span>
      </h2>
      {piece ? (
        <PieceForm
          key={`${route} ${index}`}
          {...props}
          piece={piece}
          routeOf={(each) => routesNow()[each]}
        />
      ) : (
        <SelectedForm {...props} />
      )}
    </>
  );
}
