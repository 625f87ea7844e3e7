import type { VNode } from 'preact';
import type { RaceModel } from './model.ts';
import { phrase, racerName } from './words.ts';

export function Captions({ settings, captions }: Pick<RaceModel, 'settings' | 'captions'>): VNode {
  return (
    <div class="captions" data-testid="captions">
      {settings.captions &&
        captions.map(({ speaker, text }) => (
          <p key={speaker.id} style={{ borderColor: speaker.colour }}>
            <b>{racerName(speaker)}</b> {phrase(text, 'captions')}
          </p>
        ))}
    </div>
  );
}
