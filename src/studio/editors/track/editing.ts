// What the parts of the track editor are given to work with.
import type { ReadonlyVector } from '../../../base/math/index.ts';
import type { Route, TrackFile } from '../../../game/track/index.ts';
import type { Built } from './building.ts';
import type { Selection } from './tools.ts';

export interface Editing {
  /** The track's file, or during a drag, the drag's preview of it. */
  readonly file: TrackFile;
  /** The track as it was last built, which may be a moment behind the file. */
  readonly built: Built;
  readonly selection: Selection | undefined;
  select(selection: Selection | undefined): void;
  /** Gives the roads of the file as it is now. */
  routesNow(): readonly Route[];
  /**
   * Changes the file, or shows why not if `change` throws an `InputError`. With `mustBuild` it also
   * refuses a change that leaves no track. Returns whether it made the change.
   */
  edit(label: string, change: (draft: TrackFile) => void, mustBuild?: boolean): boolean;
  /** The label of the tool that the next click uses. */
  readonly tool: string | undefined;
  setTool(label: string | undefined): void;
  /** Brings a place into the middle of both views. */
  show(place: ReadonlyVector): void;
}
