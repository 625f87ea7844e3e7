import type { IncomingMessage } from 'node:http';
import type { Content } from '../../game/content/index.ts';
import type { Reports } from '../moderation/index.ts';
import type { Records } from '../records/index.ts';
import type { Rooms } from '../rooms/index.ts';
import type { HostKey } from './host-key.ts';

/** What the routes of this folder work with. */
export interface AdminParts {
  readonly hostKey: HostKey;
  readonly reports: Reports;
  readonly records: Records;
  readonly rooms: Pick<Rooms, 'listAll'>;
  readonly content: Content;
  readonly hasCharts: boolean;
  readonly addressOf: (request: IncomingMessage) => string;
}
