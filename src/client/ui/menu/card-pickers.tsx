// For a screen that has no room for all the cards: the chosen one, which opens the rest when pressed.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { racerOf } from '../../../game/content/index.ts';
import { BackButton, Button, Modal } from '../dialog.tsx';
import { Icon } from '../icon.tsx';
import type { ScreenModel } from '../model.ts';
import { t } from '../words.ts';
import { Card } from './card.tsx';
import { type Part, PartCard, PartCards, TrackCard, TrackCards } from './cards.tsx';

export function PartPickers(props: {
  model: ScreenModel;
  chosen: Readonly<Record<Part, string>>;
  onPick(change: Partial<Record<Part, string>>): void;
}): VNode {
  const { model, chosen, onPick } = props;
  const [open, setOpen] = useState<Part>();
  const racer = racerOf(model.content, chosen.kart, chosen.driver);
  const close = (): void => setOpen(undefined);
  return (
    <>
      {(['driver', 'kart'] as const).map((part) => (
        <PartCard
          key={part}
          {...{ model, part, entry: racer[part] }}
          note={t(`menu:choice.${part}`)}
          data-testid={`pick-${part}`}
          onClick={() => setOpen(part)}
        />
      ))}
      {open && (
        <Modal
          name="part-cards"
          title={t(`menu:choice.${open}`)}
          buttons={<BackButton onClick={close} />}
          onBack={close}
        >
          <PartCards
            model={model}
            part={open}
            chosen={chosen[open]}
            onPick={(id) => {
              onPick({ [open]: id });
              close();
            }}
          />
        </Modal>
      )}
    </>
  );
}

/** A vote of `null` is for any track. */
export function VotePicker(props: {
  model: ScreenModel;
  mode: string;
  vote: string | null;
  mirror: boolean;
  onPick(track: string | null): void;
}): VNode {
  const { model, mode, vote, mirror } = props;
  const [isOpen, setOpen] = useState(false);
  const track = model.content.tracks.find(({ id }) => id === vote);
  const press = {
    note: t('online:vote'),
    'data-testid': 'pick-vote',
    onClick: () => setOpen(true),
  };
  const close = (): void => setOpen(false);
  const pick = (id: string | null): void => {
    props.onPick(id);
    close();
  };
  const buttons = (
    <>
      <BackButton onClick={close} />
      <Button aria-pressed={vote === null} onClick={() => pick(null)}>
        {t('online:anyTrack')}
      </Button>
    </>
  );
  // One kind of element for both, so that the focus stays on it when the vote changes.
  const card = track ? (
    TrackCard({ model, track, mirror, ...press })
  ) : (
    <Card name={t('online:anyTrack')} pictures={[]} look="" {...press}>
      <Icon name="race" />
    </Card>
  );
  return (
    <>
      {card}
      {isOpen && (
        <Modal name="track-cards" title={t('online:vote')} buttons={buttons} onBack={close}>
          <TrackCards model={model} mode={mode} chosen={vote} mirror={mirror} onPick={pick} />
        </Modal>
      )}
    </>
  );
}
