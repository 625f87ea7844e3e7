import './sandbox.css';
import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import {
  EVENT_RULES,
  SOUND_EVENTS,
  type SoundEvent,
  type Unit,
  type Weapon,
} from '../../../kit/ta/index.ts';
import { unitEntries } from '../bank/entries.ts';
import { describeRules } from '../bank/event-table.tsx';
import { cuesOf, firingSounds, GROUNDS, type Ground, shotSeconds } from '../bank/firing.ts';
import { UnitList } from '../bank/units-tab.tsx';
import { Icon } from '../parts/icon.tsx';
import { type Address, linkTo } from '../shell/address.ts';
import { useStudio } from '../shell/project.ts';
import { Field, MARKS, type Point, UNIT_AT, type Volley } from './field.tsx';
import { Log, type SandboxAction } from './log.tsx';
import { blastSound, COUNTDOWN_SECONDS, eventSound, selfDestructSounds } from './unit-sounds.ts';
import { chooseWeapon, WeaponPicker } from './weapon-picker.tsx';

const KEPT_ACTS = 8;
const CAPTION_SECONDS = 2.5;

type Played = SandboxAction & { readonly volley?: Omit<Volley, 'id'> };

/** Each caption shows at its own time, and a later one covers it. */
function Captions({ speaker, act }: { speaker: string; act: SandboxAction }): VNode {
  return (
    <>
      {act.timedSounds
        .filter(({ caption }) => caption)
        .map(({ caption, afterSeconds }) => (
          <p class="bubble" style={{ animation: `caption ${CAPTION_SECONDS}s ${afterSeconds}s` }}>
            <b>{speaker}:</b> {caption}
          </p>
        ))}
    </>
  );
}

/** Without a unit, as in a mod of weapons alone, there is only the field. */
function Sandbox({ unit, address }: { unit: Unit | undefined; address: Address }): VNode {
  const { project, player } = useStudio();
  const { bank } = project;
  const [actions, setActs] = useState<readonly Played[]>([]);
  const [keepsCooldowns, setKeepsCooldowns] = useState(false);
  const readyAt = useRef(new Map<SoundEvent, number>()).current;
  const category = unit && bank.categoryOf(unit).category;
  const weapon = chooseWeapon(bank, unit, address.query.weapon);
  const spoken = actions.find(({ timedSounds }) => timedSounds.some(({ caption }) => caption));
  useEffect(() => () => player.stop(), []);

  function play(act: Omit<Played, 'id'>): void {
    void player.play(cuesOf(project, act.timedSounds));
    setActs((actions) => [
      { ...act, id: (actions[0]?.id ?? 0) + 1 },
      ...actions.slice(0, KEPT_ACTS - 1),
    ]);
  }
  function fire(ground: Ground, target: Point): void {
    if (!weapon) return;
    const volley = { ground, target, shotSeconds: shotSeconds(weapon) };
    play({
      title: `${weapon.name} on ${ground}`,
      timedSounds: firingSounds(weapon, ground),
      volley,
    });
  }
  function speak(event: SoundEvent): void {
    const nowSeconds = performance.now() / 1000;
    const leftSeconds = (readyAt.get(event) ?? 0) - nowSeconds;
    if (keepsCooldowns && leftSeconds > 0) {
      const refusal = `dropped, since it cools down for ${leftSeconds.toFixed(1)} s more`;
      play({ title: event, timedSounds: [], refusal });
      return;
    }
    readyAt.set(event, nowSeconds + EVENT_RULES[event].cooldownSeconds);
    play({ title: event, timedSounds: [eventSound(category, event)] });
  }
  const blastOf = (key: 'explodeas' | 'selfdestructas'): Weapon | undefined =>
    bank.weapon(unit?.weapons[key]?.value ?? '');
  function die(
    title: string,
    timedSounds: SandboxAction['timedSounds'],
    afterSeconds: number,
  ): void {
    play({
      title,
      timedSounds,
      volley: { ground: 'land', target: UNIT_AT, shotSeconds: [afterSeconds] },
    });
  }

  return (
    <>
      <header class="heading">
        <h1>{unit ? unit.title || unit.name : 'Sandbox'}</h1>
        <p>Click the land or the water to fire there. Escape stops the sound.</p>
        {unit && (
          <a class="button" href={linkTo('units', unit.name)}>
            Show its chain
          </a>
        )}
      </header>
      <div class="field">
        <Field
          volleys={actions.flatMap(({ id, volley }) => (volley ? [{ id, ...volley }] : []))}
          onAim={fire}
        />
        {spoken && unit && (
          <Captions key={spoken.id} speaker={unit.title || unit.name} act={spoken} />
        )}
      </div>
      <WeaponPicker unit={unit} weapon={weapon}>
        {GROUNDS.map((ground) => (
          <button
            type="button"
            class={`button ${ground} ${weapon ? 'start-here' : ''}`}
            disabled={!weapon}
            onClick={() => fire(ground, MARKS[ground])}
          >
            <Icon name="target" />
            Fire on {ground}
          </button>
        ))}
      </WeaponPicker>
      {unit && (
        <>
          <h2 class="toolbar">
            Events
            <label class="option">
              <input
                type="checkbox"
                checked={keepsCooldowns}
                onChange={() => setKeepsCooldowns(!keepsCooldowns)}
              />{' '}
              Keep Total Annihilation's cooldowns
            </label>
          </h2>
          <div class="toolbar">
            {SOUND_EVENTS.filter((event) => category?.events[event]).map((event) => (
              <button
                type="button"
                class="button start-here"
                title={describeRules(event)}
                onClick={() => speak(event)}
              >
                {event}
              </button>
            ))}
            <button
              type="button"
              class="button error"
              onClick={() => die('Explode', [blastSound(blastOf('explodeas'))], 0)}
            >
              Explode
            </button>
            <button
              type="button"
              class="button error"
              onClick={() => {
                const timedSounds = selfDestructSounds(category, blastOf('selfdestructas'));
                die('Self-destruct', timedSounds, COUNTDOWN_SECONDS);
              }}
            >
              Self-destruct
            </button>
          </div>
        </>
      )}
      <h2>Heard</h2>
      <Log actions={actions} />
    </>
  );
}

export function SandboxTab(address: Address): VNode {
  const { project } = useStudio();
  if (unitEntries(project).length === 0 && project.bank.data.weapons.length > 0) {
    return (
      <article class="page">
        <Sandbox unit={undefined} address={address} />
      </article>
    );
  }
  return (
    <UnitList address={address}>{(unit) => <Sandbox unit={unit} address={address} />}</UnitList>
  );
}
