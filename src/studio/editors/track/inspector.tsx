import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { stationAt } from '../../../game/world/index.ts';
import { Form } from '../form/form.tsx';
import { labelOf, schemaAt } from '../form/schema.ts';
import { Button, Row, Select } from '../parts/controls.tsx';
import { useContent } from '../workspace/use-workspace.ts';
import type { Editing } from './editing.ts';
import { LevelPanel } from './level/level-panel.tsx';
import { PartForm } from './level/part-form.tsx';
import type { LevelEditing } from './level/use-level.ts';
import { type Piece, spanOf } from './pieces.ts';
import { RoadForm } from './road-form.tsx';
import { changeKind, replaceContents, vectorOf } from './shaping.ts';
import { ThemeFaults } from './theme-faults.tsx';
import { isOnRoad, makeTwoSided } from './tools.ts';
import type { Figure } from './world/grips.ts';
import type { ModelShelf } from './world/models.tsx';
import { boundsRound } from './world/new-arena.ts';
import { ThingForm } from './world/thing-form.tsx';
import { THING_LISTS, titleOf } from './world/things.ts';

/** The views edit these, and the form does not. */
const LISTS = ['points', 'features', 'branches', 'level', 'bounds', ...THING_LISTS];
const MOST_LISTED = 500;

interface InspectorProps extends Editing {
  readonly pieces: readonly Piece[];
  readonly figures: readonly Figure[];
  readonly models: ModelShelf;
  readonly level: LevelEditing | undefined;
  onLevelFiles(files: File[]): void;
}

/** Picks anything on the track by its name, which needs no pointer and finds what is out of sight. */
function Finder({ file, pieces, figures, select, show, routesNow }: InspectorProps): VNode {
  const entries = [
    ...figures
      .slice(0, MOST_LISTED)
      .map(({ at, pin }) => ({ at, title: titleOf(file, at), place: () => pin.place })),
    ...pieces.slice(0, MOST_LISTED).map((piece) => {
      const [metres] = spanOf(file, piece);
      return {
        at: { kind: 'feature', route: piece.route, index: piece.features[0] } as const,
        title: `${labelOf(piece.name)} at ${Math.round(metres)} m`,
        place: () => stationAt(routesNow()[piece.route], metres).position,
      };
    }),
    ...file.points.slice(0, MOST_LISTED).map((point, index) => ({
      at: { kind: 'point', route: 0, index } as const,
      title: `Point ${index + 1}`,
      place: () => vectorOf(point),
    })),
  ];
  const [picked, pick] = useState('');
  const entry = picked === '' ? undefined : entries.at(Number(picked));
  const open = (): void => {
    select(entry?.at);
    if (entry) show(entry.place());
  };
  return (
    <Row label="Go to">
      <Select
        label="Go to"
        value={entry ? picked : ''}
        options={[['', '–'], ...entries.map(({ title }, index) => [String(index), title] as const)]}
        onPick={pick}
      />
      <Button disabled={!entry} onClick={open}>
        Open
      </Button>
    </Row>
  );
}

function TrackForm(props: InspectorProps): VNode {
  const { file, built, edit, select } = props;
  const { themes } = useContent();
  const { kind = 'circuit', level, twoFaced } = file;
  const isDrawnRoad = !level && kind !== 'arena';
  const hidden = [
    ...[...LISTS, 'id', 'kind', 'mirrored'],
    ...(twoFaced ? [] : ['twoFaced']),
    ...(kind === 'circuit' ? [] : ['laps']),
    ...(isDrawnRoad ? [] : ['road']),
  ];
  const addBounds = (): void => {
    const bounds = boundsRound(built.track);
    if (edit('Add bounds', (draft) => Object.assign(draft, { bounds }), true))
      select({ kind: 'bounds', index: 0 });
  };
  return (
    <>
      <h2>Track</h2>
      <Form
        schema={schemaAt('track')}
        value={file}
        hints={{ hidden, choices: { theme: themes.map(({ id }) => id) } }}
        onChange={(value, key) => edit(`Change ${key}`, (draft) => replaceContents(draft, value))}
      />
      <ThemeFaults />
      {isDrawnRoad && !twoFaced && (
        <Row label="Kind">
          <Select
            label="Kind"
            value={kind}
            options={[
              ['circuit', 'Circuit'],
              ['stage', 'Stage'],
            ]}
            onPick={(picked) =>
              edit(
                'Change the kind',
                (draft) => changeKind(draft, picked === 'stage' ? picked : 'circuit'),
                true,
              )
            }
          />
        </Row>
      )}
      {isDrawnRoad && !twoFaced && kind === 'circuit' && (
        <Row label="Both faces">
          <Button
            title="Half a twist, so that a lap runs over the road and then under it"
            onClick={() => edit('Make two-sided', makeTwoSided)}
          >
            Make two-sided
          </Button>
        </Row>
      )}
      {kind === 'arena' && !file.bounds && (
        <Row label="Bounds">
          <Button title="A fence that karts stay within" onClick={addBounds}>
            Add bounds
          </Button>
        </Row>
      )}
      <Finder {...props} />
    </>
  );
}

export function Inspector(props: InspectorProps): VNode {
  const { selection: at, figures, level, onLevelFiles } = props;
  if (at && isOnRoad(at)) return <RoadForm {...props} at={at} />;
  if (at && at.kind !== 'part') {
    const figure = figures.find((it) => it.at.kind === at.kind && it.at.index === at.index);
    return <ThingForm {...props} {...{ at, figure }} />;
  }
  if (at && level) return <PartForm {...level} at={at} />;
  return (
    <>
      {level && <LevelPanel {...level} onFiles={onLevelFiles} />}
      <TrackForm {...props} />
    </>
  );
}
