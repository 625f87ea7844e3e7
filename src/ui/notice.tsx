import type { VNode } from 'preact';

export interface NoticeModel {
  readonly title: string;
  readonly text: string;
  /** The label of a link to the game's plain address. */
  readonly link?: string;
}

export function Notice({ title, text, link }: NoticeModel): VNode {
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
      </section>
    </div>
  );
}
