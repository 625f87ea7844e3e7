// What the page and the worker that draws its pictures say to each other.
import type { Content } from '../../game/content/index.ts';
import type { Mode } from '../../game/race/index.ts';
import type { PictureKind } from '../ui/index.ts';

export type PictureName = `${PictureKind}/${string}`;

/** All that there can be a picture of. */
export interface Catalogue
  extends Pick<Content, 'tracks' | 'karts' | 'drivers' | 'themes' | 'effects'> {
  /** The page lists them, since a mode may have been registered there alone. */
  readonly modes: readonly Pick<Mode, 'id' | 'hasRivals' | 'hasRecords'>[];
  /** The address of the game's page. */
  readonly host: string;
}

/** The catalogue comes first. Each list of wanted pictures replaces the one before. */
export type Order = { readonly catalogue: Catalogue } | { readonly wanted: readonly PictureName[] };

export interface Delivery {
  readonly name: PictureName;
  /** It is missing if the picture could not be made. */
  readonly image?: Blob | undefined;
}
