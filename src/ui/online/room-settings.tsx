import type { VNode } from 'preact';
import type { Content } from '../../mods/index.ts';
import { MOST_ONLINE_LAPS, type RoomSettings } from '../../net/index.ts';
import { MAX_KARTS } from '../../race/index.ts';
import { counted, named, ON_OR_OFF, SKILL_OPTIONS } from '../menu/options.ts';
import { Picker, type PickerProps } from '../menu/picker.tsx';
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
      label={label}
      value={settings[key]}
      options={options}
      isLocked={host !== room.memberId}
      onPick={(value) => room.send({ type: 'settings', change: { [key]: value } })}
    />
  );
  return (
    <>
      {pick('Play', 'cup', [[null, 'Single races'], ...named(content.cups)])}
      {pick('Grid', 'gridSize', [
        [1, 'No bots'],
        ...counted(2, MAX_KARTS).map(([size]) => [size, `Fill to ${size}`] as const),
      ])}
      {pick('Skill', 'skill', SKILL_OPTIONS)}
      {pick('Laps', 'laps', [[null, 'Usual'], ...counted(1, MOST_ONLINE_LAPS)])}
      {pick('Items', 'items', ON_OR_OFF)}
      {pick('Room', 'isPublic', [
        [false, 'By invitation'],
        [true, 'Open to all'],
      ])}
    </>
  );
}
