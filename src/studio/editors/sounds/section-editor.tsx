import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { SOUND_EVENTS, type SoundEvent, WEAPON_SOUND_KEYS } from '../../../kit/ta/index.ts';
import { Checkbox } from '../parts/controls.tsx';
import { sentence } from '../parts/format.ts';
import { Warning } from '../parts/notice.tsx';
import { describe } from '../shell/requests.ts';
import { useWorkspace } from '../workspace/use-workspace.ts';
import { CategoryUnits } from './category-units.tsx';
import { DeleteSection } from './delete-section.tsx';
import type { VoiceUnit } from './game-voices.ts';
import { addLines, type ImportedSound, importSounds } from './samples.ts';
import { EventSlot, KeySlot, type Tools } from './slots.tsx';
import { editedTable, editSection, type Section } from './tables.ts';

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
    const write = (taken: readonly ImportedSound[]): string | undefined => {
      const stems = taken.map(({ stem }) => stem);
      const table = editedTable(workspace, section.path, (document) =>
        editSection(document, section, (whole) => change(whole, stems)),
      );
      if (dropped) workspace.history.close();
      workspace.change(label, [...taken.map(({ file }) => file), table]);
      return taken.find(({ note }) => note)?.note;
    };
    const take = async (files: File[]): Promise<string | undefined> =>
      write(await importSounds(workspace, files, converts ? 'usual' : 'full'));
    attempt(async () => (dropped ? workspace.queueEdit(() => take(dropped)) : write([])));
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
            <Checkbox isOn={converts} onChange={setConverts}>
              Convert what is dropped to mono 22,050 Hz
            </Checkbox>
          )}
          {plans && (
            <Checkbox isOn={trim} onChange={setTrim}>
              Trim silence
            </Checkbox>
          )}
          {plans && (
            <Checkbox isOn={level} onChange={setLevel}>
              Match the level
            </Checkbox>
          )}
        </div>
      </header>
      <p class="quiet">{describeOrigin(section)}</p>
      {isVoice && (
        <CategoryUnits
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
