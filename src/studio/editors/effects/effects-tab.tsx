import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { type Effect, NODE_PREFIX, racerOf, SOCKETS } from '../../../game/content/index.ts';
import { Form, type Hints } from '../form/form.tsx';
import { schemaAt } from '../form/schema.ts';
import { Button, Row, Select } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { EmptyState, Warning } from '../parts/notice.tsx';
import { type Address, linkTo, openAddress } from '../shell/address.ts';
import { DriveButton } from '../workspace/drive.tsx';
import { EditorSidebar, FileNote, TextRepair, useLastGood } from '../workspace/file-parts.tsx';
import { editJson, encodeJson, freeId, type JsonFile, jsonFiles } from '../workspace/json-files.ts';
import { useMeshes } from '../workspace/meshes.ts';
import { useContent, useWorkspace } from '../workspace/use-workspace.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { EffectPreview } from './preview.tsx';

/** An effect as the file has it, without defaults. */
type Written = { readonly id: string } & Record<string, unknown>;
type EffectsJson = JsonFile<{ effects: Written[] }, unknown>;

const SPARKS = {
  kind: 'particles',
  sprite: 'star',
  perSecond: 30,
  colours: ['#ffd23f'],
  metresPerSecond: [0, 3, 0],
  spreadMetresPerSecond: [2, 1, 1],
};
const RARE_KEYS = [
  'enabled',
  'source',
  'onCue',
  'seconds',
  'drivers',
  'isNot',
  'driftTier',
  'surface',
  'boost',
  'item',
  'minMetresPerSecond',
  'maxMetresPerSecond',
  'minImpactMetresPerSecond',
];
const SPEEDS = [
  ['1', 'Full speed'],
  ['0.25', 'Slow'],
  ['0', 'Paused'],
] as const;

const effectsIn = ({ raw }: EffectsJson): Written[] =>
  Array.isArray(raw?.effects) ? raw.effects.filter((effect) => typeof effect?.id === 'string') : [];

/**
 * Writes an effect into the mod's file that has its id, or else the first effects file, or else a
 * new one. Undefined removes the effect.
 */
function writeEffect(
  workspace: Workspace,
  label: string,
  id: string,
  effect: Written | undefined,
): void {
  const own = jsonFiles<EffectsJson['raw'] & object, unknown>(workspace, 'effects').filter(
    ({ isOwn, raw }) => isOwn && raw?.effects,
  );
  const file = own.find((each) => effectsIn(each).some((it) => it.id === id)) ?? own[0];
  if (!file) {
    const name = freeId('effects', (it) =>
      workspace.paths.includes(workspace.withModCase(`${it}.json`)),
    );
    workspace.change(label, [
      [`${name}.json`, encodeJson({ format: 'whirlkart-effects', version: 1, effects: [effect] })],
    ]);
    return;
  }
  editJson(workspace, file, label, ({ effects }) => {
    const index = effects.findIndex((it) => it.id === id);
    effects.splice(index < 0 ? effects.length : index, 1, ...(effect ? [effect] : []));
  });
}

function EffectEditor({ file, written }: { file: EffectsJson; written: Written }): VNode {
  const [workspace, content] = [useWorkspace(), useContent()];
  const [look, setLook] = useState({
    kart: '',
    driver: '',
    track: content.tracks[0].id,
    speed: '1',
    isAlone: true,
  });
  const effect = useLastGood<Effect>(
    file.fault ? undefined : content.effects.find(({ id }) => id === written.id),
  );
  const racer = racerOf(
    content,
    effect?.karts?.[0] ?? look.kart,
    effect?.drivers?.[0] ?? look.driver,
  );
  const named = (items: readonly { id: string; name: string }[]): [string, string][] =>
    items.map(({ id, name }) => [id, name]);
  const write = (value: unknown, key: string): void =>
    writeEffect(workspace, `Change ${key}`, written.id, value as Written);
  const karts = [written.karts ?? []].flat();
  const hints: Hints = {
    hidden: ['id', ...(karts.length > 1 ? [] : ['karts'])],
    folded: RARE_KEYS,
    choices: {
      karts: named(content.karts),
      drivers: named(content.drivers),
      item: named(content.items),
    },
    suggestions: { sockets: [...SOCKETS, NODE_PREFIX], onCue: ['release', 'thud'] },
    initialValues: {
      parts: SPARKS,
      particles: SPARKS,
      sockets: 'head',
      sizeMetres: 0.3,
      widthMetres: 0.3,
    },
  };
  const picker = (key: 'kart' | 'driver' | 'track', value: string): VNode => (
    <Select
      label={`Preview ${key}`}
      value={value}
      options={named(content[`${key}s`])}
      onPick={(id) => setLook({ ...look, [key]: id })}
    />
  );
  const track = content.tracks.find(({ id }) => id === look.track) ?? content.tracks[0];
  const { value: meshes, error } = useMeshes(track);
  return (
    <>
      <section class="stage">
        <div class="toolbar">
          <Button aria-pressed={look.isAlone} onClick={() => setLook({ ...look, isAlone: true })}>
            By itself
          </Button>
          <Button aria-pressed={!look.isAlone} onClick={() => setLook({ ...look, isAlone: false })}>
            As in a race
          </Button>
          <span class="gap" />
          {picker('driver', racer.driver.id)}
          {picker('kart', racer.kart.id)}
          {picker('track', track.id)}
          <Select
            label="Preview speed"
            value={look.speed}
            options={SPEEDS}
            onPick={(speed) => setLook({ ...look, speed })}
          />
        </div>
        {error && <Warning>{sentence(error)}</Warning>}
        {meshes && (
          <EffectPreview
            {...{ content, track, meshes, racer }}
            alone={look.isAlone ? effect : undefined}
            speed={Number(look.speed)}
          />
        )}
      </section>
      <aside class="inspector">
        <div class="toolbar">
          <DriveButton race={{ track: track.id, kart: racer.kart.id, driver: racer.driver.id }} />
        </div>
        <FileNote file={file} />
        <h2>
          {written.id}
          {file.isOwn && (
            <Button
              onClick={() => writeEffect(workspace, 'Delete an effect', written.id, undefined)}
            >
              Delete
            </Button>
          )}
        </h2>
        {karts.length <= 1 && (
          <Row label="Applies to">
            <Select
              label="Applies to"
              value={String(karts[0] ?? '')}
              options={[['', 'All karts'], ...named(content.karts)]}
              onPick={(id) => write({ ...written, karts: id || undefined }, 'karts')}
            />
          </Row>
        )}
        <Form
          key={written.id}
          schema={schemaAt('effects', 'effects', '[]')}
          value={written}
          hints={hints}
          onChange={write}
        />
      </aside>
    </>
  );
}

export function EffectsTab({ subject }: Address): VNode {
  const workspace = useWorkspace();
  const files: EffectsJson[] = jsonFiles(workspace, 'effects');
  const all = files
    .flatMap((file) => effectsIn(file).map((written) => ({ file, written })))
    .filter(
      ({ written }, index, list) => list.findIndex((it) => it.written.id === written.id) === index,
    );
  const current =
    all.find(({ written }) => written.id === subject) ?? all.find(({ file }) => file.isOwn);
  const broken = files.find(({ raw }) => !Array.isArray(raw?.effects));
  const add = (): void => {
    const id = freeId('my-effect', (it) => all.some(({ written }) => written.id === it));
    openAddress(linkTo('effects', id));
    writeEffect(workspace, 'Add an effect', id, {
      id,
      when: { is: ['boosting'] },
      sockets: ['head'],
      parts: [SPARKS],
    });
  };
  const entries = all.map((each) => ({
    link: linkTo('effects', each.written.id),
    label: each.written.id,
    isOwn: each.file.isOwn,
    isCurrent: each === current,
  }));
  return (
    <div class="editor">
      <EditorSidebar entries={entries}>
        <Button onClick={add}>New effect</Button>
      </EditorSidebar>
      {broken ? (
        <TextRepair file={broken} />
      ) : current ? (
        <EffectEditor {...current} />
      ) : (
        <article>
          <EmptyState title="No effect of your own yet">
            Press “New effect”, or open a built-in one to change it.
          </EmptyState>
        </article>
      )}
    </div>
  );
}
