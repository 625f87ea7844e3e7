// What a level is to become, how large it is, and where its course runs.
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { listParts } from '../../../../game/level/index.ts';
import { TRACK_KINDS, type TrackKind } from '../../../../game/track/index.ts';
import { GROUND_SURFACES } from '../../../../game/world/index.ts';
import { NumberInput } from '../../form/inputs.tsx';
import { labelOf, schemaAt } from '../../form/schema.ts';
import { Button, FileDrop, Row, Select } from '../../parts/controls.tsx';
import { formatCount, matcher, withoutFlags } from '../../parts/format.ts';
import { ShowMoreList, Warning } from '../../parts/notice.tsx';
import { sizeOf } from './parts.ts';
import type { LevelEditing } from './use-level.ts';

export const LEVEL_TOOLS = {
  road: 'Click the road',
  via: 'Click the way',
  start: 'Move the start',
} as const;

const FIRST_PARTS = 12;

function PartList({ file, mesh, kind, road, select, toggleRoad }: LevelEditing): VNode {
  const [search, setSearch] = useState('');
  const parts = useMemo(() => listParts(mesh), [mesh]);
  const [startsOpen] = useState(file.kind === 'arena');
  const matches = matcher(search);
  return (
    <details class="level-parts" open={startsOpen}>
      <summary>Nodes and materials{kind !== 'arena' && ': tick the road'}</summary>
      {parts.length > FIRST_PARTS && (
        <input
          type="search"
          aria-label="Search the parts"
          placeholder="Search"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      <ShowMoreList items={parts.filter(({ name }) => matches(name))} first={FIRST_PARTS}>
        {({ name, isMaterial, triangles }) => (
          <div key={`${isMaterial} ${name}`}>
            {kind !== 'arena' && (
              <input
                type="checkbox"
                aria-label={`${name} is road`}
                checked={road.includes(name)}
                onChange={() => toggleRoad(name)}
              />
            )}
            <button type="button" onClick={() => select({ kind: 'part', name, index: -1 })}>
              {name}
            </button>
            <small>
              {isMaterial ? 'material' : 'node'}, {formatCount(triangles)}
            </small>
          </div>
        )}
      </ShowMoreList>
    </details>
  );
}

function CourseTools({ file, level, via, tool, setTool, choose }: LevelEditing): VNode {
  const button = (label: string, title: string): VNode => (
    <Button
      title={title}
      aria-pressed={tool === label}
      onClick={() => setTool(tool === label ? undefined : label)}
    >
      {label}
    </Button>
  );
  return (
    <div class="toolbar">
      {button(LEVEL_TOOLS.road, 'The course is found on what you click')}
      {button(LEVEL_TOOLS.via, 'The course follows the ground through the places that you click')}
      {via.length > 0 && (
        <Button onClick={() => choose('Take back a place', { via: via.slice(0, -1) })}>
          Take back place {String(via.length)}
        </Button>
      )}
      {file.kind !== 'arena' && (
        <>
          {button(LEVEL_TOOLS.start, 'Puts the start line where you click the course')}
          <Button
            title="Finds the course anew, the other way round"
            onClick={() => choose('Reverse the course', { reverse: !level.reverse })}
          >
            Reverse
          </Button>
        </>
      )}
    </div>
  );
}

/** Says how the search for a course is going. It is shown whatever is selected. */
export function LevelStatus({ file, kind, road, via, pending, importer }: LevelEditing): VNode {
  const { isBusy, refusal } = importer;
  const isUnpicked = kind !== 'arena' && file.kind === 'arena' && road.length + via.length === 0;
  return (
    <section class="level-status" role="status">
      {isBusy && (
        <label>
          {kind === 'arena' ? 'Laying out the arena…' : 'Finding the course…'}
          <progress />
        </label>
      )}
      {!isBusy && isUnpicked && (
        <p>
          <b>Click the road</b> in either view, or tick it below. If one material covers everything,
          press “{LEVEL_TOOLS.via}”.
        </p>
      )}
      {!isBusy && !isUnpicked && refusal && <Warning>{withoutFlags(refusal)}</Warning>}
      {(isBusy || (!isUnpicked && (pending || refusal))) && (
        <Button onClick={() => importer.cancel()}>Leave it as it was</Button>
      )}
    </section>
  );
}

export function LevelPanel(props: LevelEditing & { onFiles(files: File[]): void }): VNode {
  const { mesh, level, kind, scale, importer, choose, edit, onFiles } = props;
  const size = useMemo(() => sizeOf(mesh), [mesh]);
  const [width, length, height] = [size.x, size.z, size.y].map((units) =>
    formatCount(Number((units * scale).toFixed(units * scale < 10 ? 1 : 0))),
  );
  return (
    <>
      <h2>Level</h2>
      <div class="form">
        <Row label="Kind">
          <Select
            label="Kind"
            value={kind}
            options={TRACK_KINDS.map((each) => [each, labelOf(each)])}
            onPick={(picked) => choose('Change the kind', { kind: picked as TrackKind })}
          />
        </Row>
        <Row label="Scale">
          <NumberInput
            label="Scale"
            schema={schemaAt('track', 'level', 'scale')}
            value={scale}
            usual={1}
            onChange={(next = 1) => choose('Scale the level', { scale: next })}
          />
        </Row>
        <p class="quiet" data-testid="level-size">
          {width} m by {length} m, and {height} m high. A good road is 12 to 20 m wide.
        </p>
        <Row label="Other ground">
          <Select
            label="Other ground"
            value={level.ground}
            options={GROUND_SURFACES}
            onPick={(ground) =>
              edit('Change the ground', (draft) => Object.assign(draft.level ?? {}, { ground }))
            }
          />
        </Row>
      </div>
      {kind !== 'arena' && <CourseTools {...props} />}
      {importer.changes.length > 0 && (
        <section class="level-report" aria-label="What the import did">
          <ShowMoreList items={importer.changes} first={4}>
            {(change) => <p key={change}>{withoutFlags(change)}</p>}
          </ShowMoreList>
        </section>
      )}
      {importer.advice.map((advice) => (
        <Warning key={advice}>{advice}</Warning>
      ))}
      <PartList {...props} />
      <FileDrop label="The changed level" opensFolders onFiles={onFiles}>
        Drop the level again when it has changed. Your work is kept.
      </FileDrop>
    </>
  );
}
