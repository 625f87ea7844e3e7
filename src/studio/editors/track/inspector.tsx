import type { VNode } from 'preact';
import type { JsonSchema } from '../../../game/content/index.ts';
import type { Problem, Route, TrackDefinition, TrackFile } from '../../../game/track/index.ts';
import { Form } from '../form/form.tsx';
import { labelOf, schemaAt } from '../form/schema.ts';
import { Button, Row } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { useDeleteKey } from '../parts/gestures.ts';
import { useContent } from '../workspace/use-workspace.ts';
import type { CheckProgress } from './check.ts';
import { PieceForm } from './piece-form.tsx';
import { type Piece, removePiece, removePoint } from './pieces.ts';
import { changePoints, type Point, replaceContents, routeIn } from './shaping.ts';
import { SPEED_BANDS } from './sketch.tsx';
import { makeTwoSided, type Selection } from './tools.ts';

const LISTS = ['points', 'features', 'branches', 'areas'];

interface InspectorProps {
  readonly file: TrackFile;
  /** The file with its defaults, as it last built. */
  readonly definition: TrackDefinition;
  readonly pieces: readonly Piece[];
  readonly selection: Selection | undefined;
  routeOf(index: number): Route;
  select(selection: Selection | undefined): void;
  edit(label: string, change: (draft: TrackFile) => void): void;
}

function pieceIn({ pieces, selection }: InspectorProps): Piece | undefined {
  if (selection?.kind !== 'feature') return undefined;
  const { route, index } = selection;
  return pieces.find((piece) => piece.route === route && piece.features.includes(index));
}

/** Nothing if the road cannot do without it. The first point is the start line. */
function removerOf(props: InspectorProps): (() => void) | undefined {
  const { file, selection, select, edit, routeOf } = props;
  const piece = pieceIn(props);
  if (!selection) return undefined;
  const { kind, route, index } = selection;
  const left = (routeIn(file, route)?.points.length ?? 0) - 1;
  if (kind === 'point' && (route === 0 ? index === 0 || left < 3 : left < 1)) return undefined;
  return () => {
    edit(`Delete the ${piece?.name ?? kind}`, (draft) => {
      if (kind === 'point') removePoint(draft, route, index);
      else if (piece) removePiece(draft, piece, routeOf(route));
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
function SelectedForm(props: InspectorProps & { selection: Selection }): VNode {
  const { file, definition, selection, edit } = props;
  const { kind, route, index } = selection;
  const owner = routeIn(file, route);
  const change = (value: unknown, key: string): void =>
    edit(`Change ${key}`, (draft) => {
      if (kind === 'point')
        changePoints(draft, route, (points) => replaceContents(points[index], value as Point));
      else replaceContents(routeIn(draft, route) ?? {}, value);
    });
  const road = (route === 0 ? definition : definition.branches[route - 1])?.road;
  const hints = { hidden: LISTS, folded: ['up', 'bendDegrees'] };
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

export function Inspector(props: InspectorProps): VNode {
  const { file, selection, select, edit } = props;
  const remove = removerOf(props);
  useDeleteKey(remove);
  const { themes } = useContent();
  if (selection) {
    const { kind, route, index } = selection;
    const piece = pieceIn(props);
    return (
      <>
        <h2>
          {kind === 'point' ? `Point ${index + 1}` : labelOf(piece?.name ?? kind)}
          <span class="toolbar">
            {kind !== 'branch' && route > 0 && (
              <Button onClick={() => select({ kind: 'branch', route, index: 0 })}>
                Its branch
              </Button>
            )}
            {remove && <Button onClick={remove}>Delete</Button>}
            <Button onClick={() => select(undefined)}>Done</Button>
          </span>
        </h2>
        {piece ? (
          <PieceForm key={`${route} ${index}`} {...props} piece={piece} />
        ) : (
          <SelectedForm {...props} selection={selection} />
        )}
      </>
    );
  }
  return (
    <>
      <h2>Track</h2>
      <Form
        schema={schemaAt('track')}
        value={file}
        hints={{
          hidden: [...LISTS, 'id', ...(file.twoFaced ? [] : ['twoFaced'])],
          choices: { theme: themes.map(({ id }) => id) },
        }}
        onChange={(value, key) => edit(`Change ${key}`, (draft) => replaceContents(draft, value))}
      />
      {!file.twoFaced && (
        <Row label="Both faces">
          <Button
            title="Half a twist, so that a lap runs over the road and then under it"
            onClick={() => edit('Make two-sided', makeTwoSided)}
          >
            Make two-sided
          </Button>
        </Row>
      )}
    </>
  );
}

export function CheckSummary(props: {
  progress: CheckProgress | undefined;
  problems: readonly Problem[];
  onShow(problem: Problem): void;
}): VNode {
  const { result, fault, share } = props.progress ?? {};
  const laps = result?.lapSeconds.toSorted((first, second) => first - second) ?? [];
  return (
    <section class="check-summary" data-testid="verdict">
      {share !== undefined && !result && !fault && <progress aria-label="Checking" value={share} />}
      {fault && <p class="error">The check failed: {fault}</p>}
      {result && (
        <>
          <b class={result.ok ? 'passed' : 'error'}>
            {result.ok ? 'Ready to race.' : 'Not ready yet.'}
          </b>
          {laps.length > 0 &&
            ` Bots lap it in ${laps[0].toFixed(0)} to ${laps[laps.length - 1].toFixed(0)} s.`}
          <p class="legend">
            {SPEED_BANDS.map(({ mph, colour }) => (
              <span key={mph} style={{ borderColor: colour }}>
                {mph === Infinity ? 'faster' : `< ${mph} MPH`}
              </span>
            ))}
            × rescue
          </p>
        </>
      )}
      {props.problems.map((problem, index) => (
        <button
          key={index}
          type="button"
          class={problem.severity}
          onClick={() => props.onShow(problem)}
        >
          {index + 1}. At {Math.round(problem.atMetres)} m: {sentence(problem.message)}
        </button>
      ))}
    </section>
  );
}
