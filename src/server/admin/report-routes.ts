// /api/reports takes a player's report. It names a run or a member, and the server looks up the
// rest, so that nobody can put words in another's mouth.
import { HTTPException } from 'hono/http-exception';
import { JOIN_FAULTS, type PlayerReport, playerReportSchema } from '../../game/net/index.ts';
import { sendApiError } from '../database/index.ts';
import {
  type App,
  createApp,
  limitRate,
  readJson,
  readUpload,
  refuseMethod,
  requirePlayer,
} from '../http/index.ts';
import type { NewReport } from '../moderation/index.ts';
import type { AdminParts } from './parts.ts';

/** This is the limit for each address. A whole class may report one name at once. */
const RATE = { burst: 60, perSecond: 0.05 };
const REPORT = { type: 'application/json', what: 'a report', bytes: 1000, milliseconds: 20_000 };

export function reportRoutes({ reports, records, rooms, addressOf }: AdminParts): App {
  async function lookUp(report: PlayerReport): Promise<Omit<NewReport, 'reporter'> | undefined> {
    if ('run' in report) {
      const run = await records.runs.find(report.run);
      return (
        run && { about: report.about, name: run.name, player: run.player, run: run.id, room: null }
      );
    }
    const room = (await rooms.listAll()).find(({ code }) => code === report.room);
    const member = room?.people.find(({ id }) => id === report.member);
    return (
      member && {
        about: 'name',
        name: member.name,
        player: member.player,
        run: null,
        room: report.room,
      }
    );
  }

  return createApp()
    .post('/api/reports', limitRate(RATE, addressOf), async (c) => {
      const reporter = requirePlayer(c);
      if (records.moderation.isBarred(reporter))
        throw new HTTPException(403, { message: JOIN_FAULTS.barred });
      const { data } = playerReportSchema.safeParse(readJson(await readUpload(c, REPORT)));
      if (!data)
        throw new HTTPException(400, {
          message: 'send { about: "name" or "run", run }, or { about: "name", room, member }',
        });
      const found = await lookUp(data);
      if (!found)
        throw new HTTPException(404, { message: 'that is no longer there to be reported' });
      if (await reports.add({ ...found, reporter })) return c.body(null, 204);
      throw new HTTPException(507, { message: 'this host has no room for more reports' });
    })
    .all('/api/reports', refuseMethod('POST'))
    .onError(sendApiError);
}
