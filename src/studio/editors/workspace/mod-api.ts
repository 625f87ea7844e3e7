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
export interface ModApi {
  list(): Promise<ModListing>;
  read(path: string, knownTag: Tag): Promise<TaggedFile>;
  change(change: Change): Promise<ChangeOutcome>;
  /**
   * Saves the drafts. Returns the files that have changed on disk, in which case nothing is saved.
   */
  save(overwritten: readonly string[]): Promise<string[]>;
  discard(paths: readonly string[]): Promise<void>;
  restore(backupId: string): Promise<void>;
  removeBackup(backupId: string): Promise<void>;
  /**
   * Asks to be the one page that edits the mod. `hear` gets no more news after `taken`, or after
   * `closed`, which means that the connection was lost.
   */
  askForSeat(takesOver: boolean, hear: (news: SeatNews | 'closed') => void): void;
}

export function createModApi(pageId: string, modId: string): ModApi {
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
      // An `EventSource` that is left open reconnects by itself, and would take over a second time.
      events.onerror = () => {
        events.close();
        hear('closed');
      };
    },
  };
}
