import type { VNode } from 'preact';
import { counted, firstByName, type Place } from '../../../kit/ta/index.ts';
import { matcher, sentence } from '../parts/format.ts';
import { PlaceLink } from '../parts/links.tsx';
import { EmptyState, ShowMoreList, Warning } from '../parts/notice.tsx';
import { SearchBox } from '../parts/searchable-list.tsx';
import { SoundCells } from '../parts/sound-line.tsx';
import type { Address } from '../shell/address.ts';
import { perProject, useStudio } from '../shell/project.ts';
import { fetchJson, useLoaded } from '../shell/requests.ts';

interface Gadget {
  /** The name of the interface sound that it matches. */
  readonly sound: string;
  readonly place: Place;
}

const fetchGadgets = perProject(() => fetchJson<Gadget[]>('/api/studio/gadgets'));

export function InterfaceTab(address: Address): VNode {
  const { project } = useStudio();
  const { value: gadgets = [], error } = useLoaded(project, fetchGadgets);
  const sounds = [...firstByName(project.bank.data.interfaceSounds).values()];
  if (sounds.length === 0) {
    return (
      <EmptyState title="No interface sounds here">
        They are the sections of <code>gamedata/allsound.tdf</code> that have a <code>sound</code>{' '}
        key. A mod without that file uses the base game's.
      </EmptyState>
    );
  }
  const matches = matcher(address.query.q);
  const found = sounds.filter(({ name, sound }) => matches(`${name} ${sound.stem}`));
  return (
    <article class="page">
      <header class="heading">
        <h1>Interface sounds</h1>
        <p>
          {counted(sounds.length, 'section')} of allsound.tdf.{' '}
          {gadgets.length > 0 &&
            'The game asks for each by name, so a gadget of the same name is a hint, not a link.'}
        </p>
        <SearchBox label="Search sounds" address={address} />
      </header>
      {error && <Warning>{sentence(error)}</Warning>}
      <div class="card interface">
        <ShowMoreList items={found} first={300}>
          {({ name, sound }) => {
            const matching = gadgets.filter((gadget) => gadget.sound === name);
            return (
              <section key={name} class="sound-row" aria-label={name}>
                <code>{name}</code>
                <SoundCells sound={sound} />
                <div class="gadgets">
                  {matching.length > 0 && <small>{counted(matching.length, 'gadget')}</small>}
                  <ShowMoreList items={matching} first={2}>
                    {({ place }) => <PlaceLink place={place} isShort />}
                  </ShowMoreList>
                </div>
              </section>
            );
          }}
        </ShowMoreList>
        {found.length === 0 && <p class="unset">No sound matches.</p>}
      </div>
    </article>
  );
}
