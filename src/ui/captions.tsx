import type { VNode } from 'preact';
import type { RaceModel } from './model.ts';

export function Captions({ settings, captions }: Pick<RaceModel, 'settings' | 'captions'>): VNode {
  return (
    <div class="captions" data-testid="captions">
      {settings.captions &&
        captions.map(({ speaker, text }) => (
          <p key={speaker.id} style={{ borderColor: speaker.colour }}>
            <b>{speaker.name}</b> {text}
          </p>
        ))}
    </div>
  );
}
