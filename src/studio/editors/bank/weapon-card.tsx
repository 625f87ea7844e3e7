import type { VNode } from 'preact';
import {
  type Place,
  WEAPON_SOUND_KEYS,
  type Weapon,
  type WeaponKey,
  type WeaponSoundKey,
} from '../../../kit/ta/index.ts';
import { Icon } from '../parts/icon.tsx';
import { PlaceLink } from '../parts/links.tsx';
import { SoundCells } from '../parts/sound-line.tsx';
import { linkTo } from '../shell/address.ts';
import { useStudio } from '../shell/project.ts';
import { cuesOf, describeBurst, firingSounds, GROUNDS } from './firing.ts';

export const SLOT_TITLES: Readonly<Record<WeaponKey, string>> = {
  weapon1: 'Primary',
  weapon2: 'Secondary',
  weapon3: 'Tertiary',
  explodeas: 'Explodes as',
  selfdestructas: 'Self-destructs as',
};

const OCCASIONS: Readonly<Record<WeaponSoundKey, string>> = {
  soundstart: 'fired',
  soundhit: 'hits land',
  soundwater: 'hits water',
};

/** With a `slot`, it is shown as one of a unit's weapons, which the FBI names at `namedAt`. */
export function WeaponCard(props: { weapon: Weapon; slot?: string; namedAt?: Place }): VNode {
  const { weapon, slot, namedAt } = props;
  const { project, player } = useStudio();
  return (
    <section class="card weapon" aria-label={slot ?? weapon.name}>
      <header>
        <div>
          <h3>
            {slot && <small>{slot}</small>}
            {slot && <a href={linkTo('weapons', weapon.name)}>{weapon.name}</a>}
            {namedAt && <PlaceLink place={namedAt} isShort />}
            <PlaceLink place={weapon.place} isShort={slot !== undefined} />
          </h3>
          {(!slot || weapon.burst > 1) && <p class="quiet">{describeBurst(weapon)}</p>}
        </div>
        {GROUNDS.map((ground) => (
          <button
            type="button"
            class={`button ${ground} start-here`}
            onClick={() => player.playAlone(...cuesOf(project, firingSounds(weapon, ground)))}
          >
            <Icon name="play" />
            On {ground}
          </button>
        ))}
      </header>
      <ul>
        {WEAPON_SOUND_KEYS.map((key) => {
          const sound = weapon.sounds[key];
          return (
            <li class="sound-row">
              <code>{key}</code>
              <span class="caption quiet">{OCCASIONS[key]}</span>
              {sound ? (
                <SoundCells sound={sound} />
              ) : (
                <span class="no-clip">
                  <Icon name="mute" />
                  not set, so silent
                </span>
              )}
            </li>
          );
        })}
      </ul>
    </section>
  );
}
