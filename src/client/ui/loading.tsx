import type { VNode } from 'preact';
import { Logo } from './menu/home.tsx';
import { t } from './words.ts';

/** `share` runs from 0 to 1. */
export function Loading({ share }: { share: number }): VNode {
  return (
    <div class="backdrop solid">
      <div class="loading" data-testid="loading">
        <Logo />
        <progress value={share} aria-label={t('menu:loading')} />
        <p>{t('menu:loading')}</p>
      </div>
    </div>
  );
}
