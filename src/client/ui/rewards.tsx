import type { VNode } from 'preact';
import { pageTitle } from './menu/page-names.ts';
import type { RaceModel } from './model.ts';
import { nameOf, t } from './words.ts';

export function Rewards({ rewards, content }: RaceModel): VNode | null {
  const pages = rewards.flatMap(({ opens }) => opens.page ?? []).map(pageTitle);
  const things = (['cup', 'driver', 'kart'] as const).flatMap((kind) => {
    const ids = rewards.flatMap(({ opens }) => opens[kind] ?? []);
    return content[`${kind}s`].filter(({ id }) => ids.includes(id)).map((it) => nameOf(kind, it));
  });
  if (rewards.length === 0) return null;
  return (
    <p class="rewards" role="status" data-testid="rewards">
      <b>{t('menu:unlocked')}</b>
      {[...pages, ...things].map((name) => (
        <span key={name}>{name}</span>
      ))}
    </p>
  );
}
