import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import {
  findField,
  findSection,
  type Line,
  linesIn,
  linesOf,
  removeTdfKey,
  SOUND_EVENTS,
  type SoundEvent,
  setTdfValue,
  soundPath,
  stemOf,
  type TdfDocument,
  WEAPON_SOUND_KEYS,
  withLines,
} from '../../ta/index.ts';
import { Button, Choice, Drop } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Icon } from '../parts/icon.tsx';
import { Warning } from '../parts/notice.tsx';
import { describe, useLoaded } from '../shell/requests.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { Caption } from './caption.tsx';
import { DeleteSection } from './delete-section.tsx';
import type { VoiceUnit } from './game-voices.ts';
import { addLines, factsOf, playSample, type Taken, takeSounds, toWav } from './samples.ts';
import { Speakers } from './speakers.tsx';
import { editedTable, editSection, type Section } from './tables.ts';

const IN_A_RACE: Readonly<Record<string, string>> = {
  select: 'chosen in the menu',
  underattack: 'hit by an item',
  activate: 'nitro out of a drift',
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
  uncloak: 'shield takes a hit',
  capture: 'hits a rival',
  canceldestruct: 'gives up',
  soundstart: 'used',
  soundhit: 'hits',
  soundwater: 'hits on water',
};

interface Tools {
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
  const path = workspace.spell(soundPath(stemOf(value)));
  useLoaded(path, () => workspace.load(path));
  const bytes = workspace.read(path);
  const { value: facts, error } = useLoaded(bytes, async (it) => factsOf(it));
  const convert = (): Promise<string | undefined> =>
    workspace.slowly(async () => {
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
      <Drop
        label={`Sound for ${name}`}
        accept="audio/*,.wav,.mp3,.ogg,.opus,.flac"
        onFiles={onFiles}
      >
        Drop a sound to {verb}
      </Drop>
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

function EventSlot({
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
        <Caption {...{ section, event, index }} label={`Caption of ${name}`} value={line.caption} />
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

function KeySlot({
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

function describeOrigin({ isOwn, isGames, inGame, path }: Section): string {
  if (isOwn) return inGame ? `${path}, merged into the game's category` : path;
  return isGames
    ? "The game's own. Your mod will hold only what you change."
    : 'Built in. Your first change copies it into your mod.';
}

interface EditorProps {
  readonly section: Section;
  /** Those of a mod for TA and of its game. */
  readonly units: readonly VoiceUnit[];
  /** The one that was picked, if a unit was. */
  readonly unit: VoiceUnit | undefined;
}

export function SectionEditor({ section, units, unit }: EditorProps): VNode {
  const workspace = useWorkspace();
  const [converts, setConverts] = useState(true);
  const [trim, setTrim] = useState(true);
  const [level, setLevel] = useState(true);
  const [fault, setFault] = useState<string>();
  const attempt: Tools['attempt'] = async (work) => {
    try {
      const note = await work();
      setFault(typeof note === 'string' ? note : undefined);
    } catch (error) {
      setFault(describe(error));
    }
  };
  const edit: Tools['edit'] = (label, change, dropped) => {
    const write = (taken: readonly Taken[]): string | undefined => {
      const stems = taken.map(({ stem }) => stem);
      const table = editedTable(workspace, section.path, (document) =>
        editSection(document, section, (whole) => change(whole, stems)),
      );
      if (dropped) workspace.history.close();
      workspace.change(label, [...taken.map(({ file }) => file), table]);
      return taken.find(({ note }) => note)?.note;
    };
    const take = async (files: File[]): Promise<string | undefined> =>
      write(await takeSounds(workspace, files, converts ? 'usual' : 'full'));
    attempt(async () => (dropped ? workspace.slowly(() => take(dropped)) : write([])));
  };
  const plan = (event: SoundEvent, files: File[], ownCategory = false): void => {
    const speaker = unit ? { unit: unit.name } : { category: section.name };
    attempt(() => addLines(workspace, { speaker, event, trim, level, ownCategory }, files));
  };
  const isVoice = section.kind === 'voice';
  const isForTa = section.inGame !== undefined || units.some((it) => it.category === section.name);
  // TA cannot play every WAV, so a line for it is always converted.
  const plans = isVoice && (converts || isForTa);
  const events = {
    isForTa,
    isBorrowed: unit?.fallsBack ?? false,
    onRecordings: plans ? plan : undefined,
  };
  const tools = { section, edit, attempt };
  const keys = section.kind === 'weapon' ? WEAPON_SOUND_KEYS : ['sound'];
  return (
    <article class="sound-editor">
      <header>
        <h1>{unit ? `${unit.name} ${unit.title}` : section.name}</h1>
        {section.isOwn && section.kind === 'interface' && <DeleteSection section={section} />}
        <div class="sound-options">
          {!(isVoice && isForTa) && (
            <Choice isOn={converts} onChange={setConverts}>
              Convert what is dropped to mono 22,050 Hz
            </Choice>
          )}
          {plans && (
            <Choice isOn={trim} onChange={setTrim}>
              Trim silence
            </Choice>
          )}
          {plans && (
            <Choice isOn={level} onChange={setLevel}>
              Match the level
            </Choice>
          )}
        </div>
      </header>
      <p class="quiet">{describeOrigin(section)}</p>
      {isVoice && (
        <Speakers
          category={section.name}
          {...{ units, unit }}
          onOwnCategory={() => plan('select', [], true)}
        />
      )}
      {fault && <Warning>{sentence(fault)}</Warning>}
      {isVoice
        ? SOUND_EVENTS.map((event) => (
            <EventSlot key={event} {...tools} {...events} event={event} />
          ))
        : keys.map((name) => <KeySlot key={name} {...tools} name={name} />)}
    </article>
  );
}
