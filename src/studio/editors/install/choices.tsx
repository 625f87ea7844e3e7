// The choices of an install. They are kept in the address, so they outlast a reload.
import type { VNode } from 'preact';
import type { InstallChoices } from '../../../game/content/index.ts';
import { Checkbox } from '../parts/controls.tsx';
import { ShowMoreList } from '../parts/notice.tsx';
import { type Address, changeQuery } from '../shell/address.ts';

/** A section's name ends at this character, so no name holds it. */
const BETWEEN_NAMES = ']';

export function choicesIn(query: Address['query']): InstallChoices {
  return {
    replace: query.all ? 'all' : (query.replace?.split(BETWEEN_NAMES) ?? []),
    keepEvents: Boolean(query.keep),
    force: Boolean(query.force),
  };
}

export const setFlag =
  (name: 'all' | 'keep' | 'force') =>
  (isOn: boolean): void =>
    changeQuery({ [name]: isOn ? 'yes' : undefined });

export function ReplaceChoices(props: {
  choices: InstallChoices;
  replaceable: readonly string[];
}): VNode | null {
  const { replace, keepEvents } = props.choices;
  const isAll = replace === 'all';
  const picked = props.replaceable.filter((name) => isAll || replace.includes(name));
  const pick = (name: string, isOn: boolean): void => {
    const names = isOn ? [...picked, name] : picked.filter((other) => other !== name);
    changeQuery({ replace: names.join(BETWEEN_NAMES) });
  };
  if (props.replaceable.length === 0) return null;
  return (
    <fieldset class="install-choices">
      <legend class="quiet">
        Your lines are merged with the game's. To use a category just as the mod has it, replace it
        whole:
      </legend>
      <ShowMoreList items={props.replaceable} first={12}>
        {(name) => (
          <Checkbox
            key={name}
            isOn={picked.includes(name)}
            disabled={isAll}
            onChange={(isOn) => pick(name, isOn)}
          >
            {name}
          </Checkbox>
        )}
      </ShowMoreList>
      {(isAll || props.replaceable.length > 1) && (
        <Checkbox isOn={isAll} onChange={setFlag('all')}>
          Every category that the mod changes
        </Checkbox>
      )}
      {picked.length > 0 && (
        <Checkbox isOn={keepEvents} onChange={setFlag('keep')}>
          Keep the events that the mod has no line for
        </Checkbox>
      )}
    </fieldset>
  );
}
