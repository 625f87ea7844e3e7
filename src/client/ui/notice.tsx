import type { VNode } from 'preact';
import { Button } from './dialog.tsx';
import { t } from './words.ts';

export interface NoticeModel {
  readonly title: string;
  readonly text: string;
  /** The label of a link to the game's plain address. */
  readonly link?: string;
  readonly onReport?: (() => void) | undefined;
}

export function Notice({ title, text, link, onReport }: NoticeModel): VNode {
  return (
    <div class="backdrop solid">
      <section class="panel notice" role="status" data-testid="notice">
        <h1>{title}</h1>
        <p>{text}</p>
        {link && (
          <a class="button primary" href="./">
            {link}
          </a>
        )}
        {onReport && <Button onClick={onReport}>{t('menu:bugReport')}</Button>}
      </section>
    </div>
  );
}
