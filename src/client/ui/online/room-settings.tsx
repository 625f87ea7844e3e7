import type { VNode } from 'preact';
import type { Content } from '../../../game/content/index.ts';
import { allModes, findMode } from '../../../game/modes/index.ts';
import type { RoomSettings } from '../../../game/net/index.ts';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { Button } from '../dialog.tsx';
import { Icon } from '../icon.tsx';
import { OptionPickers } from '../menu/option-pickers.tsx';
import { counted, modes, named, onOrOff, skills, speedClasses } from '../menu/options.ts';
import { Picker, type PickerProps } from '../menu/picker.tsx';
import { t } from '../words.ts';
import type { RoomModel } from './model.ts';

const isGuest = ({ lobby, memberId }: RoomModel): boolean => lobby.host !== memberId;

/** Every member sees the room's settings, and only the host can change them. */
function settingPicker<Key extends keyof RoomSettings>(
  room: RoomModel,
  label: string,
  key: Key,
  options: PickerProps<RoomSettings[Key]>['options'],
): VNode {
  return (
    <Picker
      name={key}
      label={label}
      value={room.lobby.settings[key]}
      options={options}
      isLocked={isGuest(room)}
      onPick={(value) => room.send({ type: 'settings', change: { [key]: value } })}
    />
  );
}

export function RoomSettingsPickers({
  room,
  content,
}: {
  room: RoomModel;
  content: Content;
}): VNode {
  const { settings } = room.lobby;
  const isLocked = isGuest(room);
  const mode = findMode(settings.mode);
  const send = (change: Partial<RoomSettings>): void => room.send({ type: 'settings', change });
  return (
    <>
      {settingPicker(room, t('menu:choice.mode'), 'mode', modes(allModes()))}
      <Picker
        name="cup"
        label={t('online:setting.cup')}
        value={settings.series === 'cup' ? settings.cup : undefined}
        options={[[undefined, t('online:setting.single')], ...named('cup', content.cups)]}
        isLocked={isLocked}
        onPick={(cup) => send(cup === undefined ? { series: 'single' } : { series: 'cup', cup })}
      />
      {settingPicker(room, t('menu:choice.speedClass'), 'speedClass', speedClasses())}
      {settingPicker(room, t('menu:choice.mirror'), 'mirror', onOrOff())}
      {mode.hasRivals &&
        settingPicker(room, t('online:setting.grid'), 'bots', [
          [0, t('online:setting.noBots')],
          ...counted(1, MAX_KARTS - 1).map(
            ([bots]) => [bots, t('online:setting.fill', { size: bots + 1 })] as const,
          ),
        ])}
      {mode.hasRivals && settingPicker(room, t('menu:choice.skill'), 'skill', skills())}
      <OptionPickers
        mode={mode}
        values={settings.options}
        isLocked={isLocked}
        onChange={(options) => send({ options })}
      />
      {mode.hasItems && settingPicker(room, t('menu:choice.items'), 'items', onOrOff())}
    </>
  );
}

/** Whether strangers can find the room or need its link, and whether it takes newcomers at all. */
export function RoomAccess(room: RoomModel): VNode {
  const { isLocked } = room.lobby.settings;
  return (
    <>
      {settingPicker(room, t('online:setting.room'), 'isPublic', [
        [false, t('online:setting.private')],
        [true, t('online:setting.public')],
      ])}
      <div class="room-lock">
        {!isGuest(room) && (
          <Button
            aria-pressed={isLocked}
            onClick={() => room.send({ type: 'settings', change: { isLocked: !isLocked } })}
          >
            <Icon name="lock" /> {t('online:lock')}
          </Button>
        )}
        {isLocked && <p data-testid="locked">{t('online:locked')}</p>}
      </div>
    </>
  );
}
