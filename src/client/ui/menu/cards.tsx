// The tracks, cups, drivers and karts, as cards to pick from.
import type { VNode } from 'preact';
import { type Cup, findTheme, findTrack, tracksFor } from '../../../game/content/index.ts';
import { mirrorTrack, type TrackDefinition } from '../../../game/track/index.ts';
import { bestRank, lockOn } from '../../profile/index.ts';
import { ordinal } from '../format.ts';
import { Icon } from '../icon.tsx';
import type { MenuModel, ScreenModel } from '../model.ts';
import { Scroll } from '../panel.tsx';
import { TrackSketch } from '../track-map.tsx';
import { nameOf, t } from '../words.ts';
import { Card } from './card.tsx';
import { LockNote } from './page.tsx';

const CUP_PICTURES = 3;

export type Part = 'driver' | 'kart';

export interface CardsProps {
  readonly model: ScreenModel;
  readonly chosen: string | null;
  readonly mirror?: boolean | undefined;
  onPick(id: string): void;
}

type Press = Pick<Parameters<typeof Card>[0], 'aria-pressed' | 'note' | 'data-testid' | 'onClick'>;

export function TrackCard({
  model,
  track,
  mirror,
  ...press
}: Press & Pick<CardsProps, 'model' | 'mirror'> & { track: TrackDefinition }): VNode {
  return (
    <Card
      name={nameOf('track', track)}
      pictures={[model.pictureOf('track', track.id)]}
      look={mirror ? 'mirrored' : ''}
      colours={findTheme(model.content.themes, track.theme).card}
      {...press}
    >
      <TrackSketch track={mirror ? mirrorTrack(track) : track} />
    </Card>
  );
}

export function TrackCards({
  model,
  mode,
  chosen,
  mirror,
  onPick,
}: CardsProps & { mode: string }): VNode {
  return (
    <fieldset class="cards" aria-label={t('menu:choice.track')} data-testid="tracks">
      {tracksFor(model.content, mode).map((track) => (
        <TrackCard
          key={track.id}
          model={model}
          track={track}
          mirror={mirror}
          aria-pressed={track.id === chosen}
          onClick={() => onPick(track.id)}
        />
      ))}
    </fieldset>
  );
}

export function PartCard({
  model,
  part,
  entry,
  ...press
}: Press & {
  model: ScreenModel;
  part: Part;
  entry: { id: string; name: string; colour: string };
}): VNode {
  return (
    <Card
      name={nameOf(part, entry)}
      pictures={[model.pictureOf(part, entry.id)]}
      look="part"
      paint={entry.colour}
      isLocked={lockOn(model.profile, part, entry.id) !== undefined}
      {...press}
    />
  );
}

/** Only the garage shows what is locked, since only there can it be looked at. */
export function PartCards(props: CardsProps & { part: Part; showsLocked?: boolean }): VNode {
  const { model, part, chosen, showsLocked, onPick } = props;
  const shown = model.content[`${part}s`].filter(
    ({ id }) => showsLocked || id === chosen || !lockOn(model.profile, part, id),
  );
  return (
    <fieldset
      class="cards parts"
      aria-label={t(`menu:choice.${part}`)}
      data-guide={`${part}s`}
      data-testid={`${part}s`}
    >
      {shown.map((entry) => (
        <PartCard
          key={entry.id}
          {...{ model, part, entry }}
          aria-pressed={entry.id === chosen}
          onClick={() => onPick(entry.id)}
        />
      ))}
    </fieldset>
  );
}

export function CupCards({ content, choice, profile, pictureOf, actions }: MenuModel): VNode {
  const card = (cup: Cup): VNode => {
    const [lock, rank] = [lockOn(profile, 'cup', cup.id), bestRank(profile, cup.id, choice)];
    const stride = Math.ceil(cup.tracks.length / CUP_PICTURES);
    const pictured = cup.tracks.filter((_, index) => index % stride === 0);
    const progress = rank
      ? t('menu:bestPlace', { place: ordinal(rank) })
      : t('menu:races', { count: cup.tracks.length });
    return (
      <Card
        key={cup.id}
        name={nameOf('cup', cup)}
        pictures={pictured.map((id) => pictureOf('track', id))}
        look={`cup-card rank-${rank} ${choice.mirror ? 'mirrored' : ''}`}
        colours={findTheme(content.themes, findTrack(content, cup.tracks[0]).theme).card}
        note={lock ? <LockNote lock={lock} content={content} /> : progress}
        isLocked={lock !== undefined}
        aria-pressed={cup.id === choice.cup}
        onClick={() => actions.choose({ cup: cup.id })}
      >
        <Icon name="cup" />
      </Card>
    );
  };
  return (
    <Scroll>
      <fieldset class="cards" aria-label={t('menu:choice.cup')} data-testid="cups">
        {content.cups.map(card)}
      </fieldset>
    </Scroll>
  );
}

/** The tracks, on a page where one is chosen for the next race. */
export function TrackChoice(model: MenuModel): VNode {
  const { choice, actions } = model;
  return (
    <Scroll data-guide="tracks">
      <TrackCards
        model={model}
        mode={choice.mode}
        chosen={choice.track}
        mirror={choice.mirror}
        onPick={(track) => actions.choose({ track })}
      />
    </Scroll>
  );
}
