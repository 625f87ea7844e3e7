// What a page can ask of the studio's server about its mod.
import type {
  Change,
  ChangeOutcome,
  ModListing,
  SeatNews,
  Tag,
  TaggedFile,
} from '../../../game/content/index.ts';
import { encodePart } from '../shell/address.ts';
import { fetchJson, postJson } from '../shell/requests.ts';

/** Each call throws `Unreachable` if the mod's studio is not there, and an `Error` if it refuses. */
export interface ModLink {
  list(): Promise<ModListing>;
  read(path: string, knownTag: Tag): Promise<TaggedFile>;
  change(change: Change): Promise<ChangeOutcome>;
  /** Gives the files that have changed on disk, in which case nothing is saved. */
  save(overwritten: readonly string[]): Promise<string[]>;
  discard(paths: readonly string[]): Promise<void>;
  restore(backupId: string): Promise<void>;
  removeBackup(backupId: string): Promise<void>;
  /** Asks to be the page that edits. Nothing follows `taken`, or `closed` for a lost connection. */
  askForSeat(takesOver: boolean, hear: (news: SeatNews | 'closed') => void): void;
}

export function linkToServer(pageId: string, modId: string): ModLink {
  return {
    list: () => fetchJson('/api/mod'),
    read: (path, knownTag) => fetchJson(`/api/mod/file/${encodePart(path)}?known=${knownTag}`),
    change: (change) => postJson('/api/mod/change', change),
    save: (overwritten) => postJson('/api/mod/save', overwritten),
    discard: (paths) => postJson('/api/mod/discard', paths),
    restore: (backupId) => postJson('/api/mod/restore', backupId),
    removeBackup: (backupId) => postJson('/api/mod/remove-backup', backupId),
    askForSeat(takesOver, hear): void {
      const query = `mod=${modId}&page=${pageId}${takesOver ? '&take-over' : ''}`;
      const events = new EventSource(`/api/mod/seat?${query}`);
      events.onmessage = ({ data }) => {
        if (data === 'taken') events.close();
        hear(data);
      };
      // Left open, it would connect again by itself, and take over a second time.
      events.onerror = () => {
        events.close();
        hear('closed');
      };
    },
  };
}
