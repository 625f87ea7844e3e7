import './card.css';
import type { ComponentChildren, VNode } from 'preact';
import { Fit } from '../fit.tsx';
import { Icon } from '../icon.tsx';

interface CardProps {
  readonly name: string;
  /** Addresses. A picture that has not been made yet leaves the card's colour in its place. */
  readonly pictures: readonly (string | undefined)[];
  /** CSS classes for its shape and colour. */
  readonly look: string;
  readonly paint?: string;
  /** The colours of a track's theme, which show in place of a picture. */
  readonly colours?: { readonly light: string; readonly deep: string };
  /** A line under the name. */
  readonly note?: ComponentChildren;
  /** What is drawn over the pictures. */
  readonly children?: ComponentChildren;
  readonly isLocked?: boolean;
  readonly 'aria-pressed'?: boolean;
  readonly 'aria-disabled'?: boolean;
  readonly 'aria-label'?: string;
  readonly 'data-guide'?: string;
  readonly 'data-testid'?: string;
  readonly 'data-sound'?: string;
  onClick(): void;
}

/** A button that is known by its picture: a track, a cup, a driver, a kart or a way to race. */
export function Card(props: CardProps): VNode {
  const { name, pictures, look, paint, colours, note, children, isLocked, ...attributes } = props;
  return (
    <button
      type="button"
      class={`tile card ${look} ${isLocked ? 'locked' : ''}`}
      style={{ '--paint': paint, '--light': colours?.light, '--deep': colours?.deep }}
      data-sound="SLIDER"
      {...attributes}
    >
      <span class="picture">
        {pictures.map((address, index) => address && <img key={index} src={address} alt="" />)}
        {children}
        {(isLocked || props['aria-pressed']) && (
          <span class="badge">
            <Icon name={isLocked ? 'lock' : 'tick'} />
          </span>
        )}
      </span>
      <b>
        <Fit>{name}</Fit>
      </b>
      {note && <span class="note">{note}</span>}
    </button>
  );
}
