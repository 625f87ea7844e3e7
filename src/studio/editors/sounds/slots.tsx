// The rows of a section's page: an event with its lines, or a key with its one sound.
import type { ComponentChildren, VNode } from 'preact';
import {
  findField,
  findSection,
  type Line,
  linesIn,
  linesOf,
  removeTdfKey,
  type SoundEvent,
  setTdfValue,
  soundPath,
  stemOf,
  type TdfDocument,
  withLines,
} from '../../../kit/ta/index.ts';
import { Button, FileDrop } from '../parts/controls.tsx';
import { Icon } from '../parts/icon.tsx';
import { useLoaded } from '../shell/requests.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { Caption } from './caption.tsx';
import { factsOf, playSample, toWav } from './samples.ts';
import type { Section } from './tables.ts';

const IN_A_RACE: Readonly<Record<string, string>> = {
  select: 'chosen in the menu',
  underattack: 'hit by an item',
  activate: 'earns a boost by driving',
  deactivate: 'engine frozen',
  ok: 'overtakes',
  arrived: 'finishes',
  cant: 'wrong way, or a crash',
  unitcomplete: 'wins',
  build: 'starts a lap',
  repair: 'rescued',
  working: 'drift fully charged',
  load: 'gets an item',
  unload: 'uses an item',
  cloak: 'shield up',
  uncloak: 'stops a hit',
  capture: 'hits a rival',
  canceldestruct: 'gives up',
  soundstart: 'used',
  soundhit: 'hits',
  soundwater: 'hits on water',
};

export interface Tools {
  /** Shows a fault in place of throwing it, or else any note that `work` gives. */
  attempt(work: () => Promise<unknown>): void;
  /** `change` is given the stems of the dropped files. */
  edit(
    label: string,
    change: (document: TdfDocument, stems: string[]) => TdfDocument,
    dropped?: File[],
  ): void;
}

function Sample({
  value,
  attempt,
  children,
}: Pick<Tools, 'attempt'> & { value: string; children?: ComponentChildren }): VNode {
  const workspace = useWorkspace();
  const path = workspace.withModCase(soundPath(stemOf(value)));
  useLoaded(path, () => workspace.load(path));
  const bytes = workspace.read(path);
  const { value: facts, error } = useLoaded(bytes, async (it) => factsOf(it));
  const convert = (): Promise<string | undefined> =>
    workspace.queueEdit(async () => {
      const { wav, note } = await toWav(path, workspace.read(path) as Uint8Array, 'usual');
      workspace.change(`Convert ${path}`, [[path, wav]]);
      return note;
    });
  return (
    <div class="sample">
      <Button
        aria-label={`Play ${value}`}
        disabled={!value}
        onClick={() => attempt(() => playSample(workspace, value))}
      >
        <Icon name="play" />
      </Button>
      <span>
        <code>{value || 'silence'}</code>{' '}
        <span class={error ? 'error' : 'quiet'}>{error ?? facts?.text}</span>
      </span>
      {facts && !facts.isUsual && (
        <Button onClick={() => attempt(convert)}>To mono 22,050 Hz</Button>
      )}
      {children}
    </div>
  );
}

function Slot(props: {
  name: string;
  verb: string;
  isForTa: boolean;
  children: ComponentChildren;
  onFiles(files: File[]): void;
}): VNode {
  const { name, verb, isForTa, children, onFiles } = props;
  return (
    <section class="slot" data-slot={name}>
      <h3>
        {name} <span class="quiet">{!isForTa && IN_A_RACE[name]}</span>
      </h3>
      <div>{children}</div>
      <FileDrop
        label={`Sound for ${name}`}
        accept="audio/*,.wav,.mp3,.ogg,.opus,.flac"
        onFiles={onFiles}
      >
        Drop a sound to {verb}
      </FileDrop>
    </section>
  );
}

interface EventProps {
  readonly section: Section;
  readonly event: SoundEvent;
  readonly isForTa: boolean;
  /** The unit only falls back on these lines, so they are not its to change. */
  readonly isBorrowed: boolean;
  /** Without it, a dropped file is added as it is. */
  readonly onRecordings: ((event: SoundEvent, files: File[]) => void) | undefined;
}

export function EventSlot({
  section,
  event,
  edit,
  attempt,
  isForTa,
  isBorrowed,
  onRecordings,
}: Tools & EventProps): VNode {
  const { inGame } = section;
  const lines = (inGame ? linesIn : linesOf)(section.section, event);
  const gameStems = linesIn(inGame, event).map(({ sound }) => stemOf(sound));
  /** From the lines as they are by then, since a sound that was dropped before may have been added. */
  const write = (
    label: string,
    change: (lines: readonly Line[], stems: string[]) => readonly Line[],
    dropped?: File[],
  ): void =>
    edit(
      label,
      (document, stems) => {
        const now = linesOf(findSection(document, section.name), event);
        return withLines(document, section.name, event, change(now, stems));
      },
      dropped,
    );
  const add = (files: File[]): void =>
    write(
      'Add a line',
      (now, stems) => [...now, ...stems.map((sound) => ({ sound, caption: '' }))],
      files,
    );
  const row = (line: Line, index: number): VNode => {
    const name = `${event} ${index + 1}`;
    const move = (by: number): void =>
      write('Move a line', (now) => now.toSpliced(index, 1).toSpliced(index + by, 0, now[index]));
    if (isBorrowed) return <Sample key={index} value={line.sound} attempt={attempt} />;
    // Merging keeps the game's lines, in the game's order.
    const isGames = gameStems.includes(stemOf(line.sound));
    return (
      <Sample key={index} value={line.sound} attempt={attempt}>
        <Caption
          {...{ section, event, index, isForTa }}
          label={`Caption of ${name}`}
          value={line.caption}
        />
        {!inGame && (
          <>
            <Button aria-label={`Move ${name} up`} disabled={index === 0} onClick={() => move(-1)}>
              ↑
            </Button>
            <Button
              aria-label={`Move ${name} down`}
              disabled={index === lines.length - 1}
              onClick={() => move(1)}
            >
              ↓
            </Button>
          </>
        )}
        <Button
          aria-label={`Remove ${name}`}
          disabled={isGames}
          title={isGames ? "The game's own line stays when a mod is installed." : undefined}
          onClick={() => write('Remove a line', (now) => now.toSpliced(index, 1))}
        >
          ×
        </Button>
      </Sample>
    );
  };
  return (
    <Slot
      name={event}
      verb="add"
      isForTa={isForTa}
      onFiles={(files) => (onRecordings ? onRecordings(event, files) : add(files))}
    >
      {lines.map(row)}
    </Slot>
  );
}

export function KeySlot({
  section,
  name,
  edit,
  attempt,
}: Tools & { section: Section; name: string }): VNode {
  const value = findField(section.section, name)?.value;
  const set = ([file]: File[]): void =>
    edit('Set a sound', (document, [stem]) => setTdfValue(document, section.name, name, stem), [
      file,
    ]);
  return (
    <Slot name={name} isForTa={false} verb={value === undefined ? 'add' : 'replace'} onFiles={set}>
      {value !== undefined && (
        <Sample value={value} attempt={attempt}>
          {section.kind === 'weapon' && (
            <Button
              aria-label={`Remove ${name}`}
              onClick={() =>
                edit('Remove a sound', (document) => removeTdfKey(document, section.name, name))
              }
            >
              ×
            </Button>
          )}
        </Sample>
      )}
    </Slot>
  );
}
