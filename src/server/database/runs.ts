// What several folders' queries say about a row of `runs`.
import { type RawBuilder, sql } from 'kysely';

/** Who a run counts for: its player, or without one its name. An index holds this very expression. */
export const RUN_OWNER: RawBuilder<string> = sql`coalesce(player, 'name:' || name)`;

export function ownerOf({ player, name }: { player: string | null; name: string }): string {
  return player ?? `name:${name}`;
}

/** False for a run that the host has removed, or whose player the host has barred. */
export const IS_RUN_ALLOWED: RawBuilder<boolean> = sql`(
  not exists (select 1 from whirlkart_actions where type = 'removeRun' and target = runs.id) and
  not exists (select 1 from whirlkart_actions where type = 'barPlayer' and target = runs.player))`;
