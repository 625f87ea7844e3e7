import type { VNode } from 'preact';
import type { Content } from '../../../game/content/index.ts';
import { MOST_ONLINE_LAPS, type RoomSettings } from '../../../game/net/index.ts';
import { MAX_KARTS } from '../../../game/race/index.ts';
import { counted, named, onOrOff, skills } from '../menu/options.ts';
import { Picker, type PickerProps } from '../menu/picker.tsx';
import { t } from '../words.ts';
import type { RoomModel } from './model.ts';

/** Everyone sees them, and the host changes them. */
export function RoomSettingsPickers({
  room,
  content,
}: {
  room: RoomModel;
  content: Content;
}): VNode {
  const { settings, host } = room.lobby;
  const pick = <Key extends keyof RoomSettings>(
    label: string,
    key: Key,
    options: PickerProps<RoomSettings[Key]>['options'],
  ): VNode => (
    <Picker
      name={key}
      label={label}
      value={settings[key]}
      options={options}
      isLocked={host !== room.memberId}
      onPick={(value) => room.send({ type: 'settings', change: { [key]: value } })}
    />
  );
  return (
    <>
      {pick(t('online:setting.cup'), 'cup', [
        [null, t('online:setting.single')],
        ...named('cup', content.cups),
      ])}
      {pick(t('online:setting.grid'), 'gridSize', [
        [1, t('online:setting.noBots')],
        ...counted(2, MAX_KARTS).map(
          ([size]) => [size, t('online:setting.fill', { size })] as const,
        ),
      ])}
      {pick(t('menu:choice.skill'), 'skill', skills())}
      {pick(t('menu:choice.laps'), 'laps', [
        [null, t('menu:usual')],
        ...counted(1, MOST_ONLINE_LAPS),
      ])}
      {pick(t('menu:choice.items'), 'items', onOrOff())}
      {pick(t('online:setting.room'), 'isPublic', [
        [false, t('online:setting.private')],
        [true, t('online:setting.public')],
      ])}
    </>
  );
}
