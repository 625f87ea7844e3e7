import type { SourceLine } from '../source.ts';

/** OpenStreetMap's keys and values, such as `highway=raceway`. */
export type Tags = Readonly<Record<string, string | undefined>>;

/** A relation by which a map says which ways make up one layout. */
export interface Circuit {
  readonly name: string | undefined;
}

export interface Membership {
  readonly circuit: Circuit;
  /** Such as `pit_lane`, `backward` or `start`. Most members have none. */
  readonly role: string;
}

/** A line with what a map says of it. One with a single point is a marker, such as the start. */
export interface Way extends SourceLine {
  readonly tags?: Tags;
  readonly memberships?: readonly Membership[];
}
