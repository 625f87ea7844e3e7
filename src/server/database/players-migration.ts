// The migration that gives runs their players, and adds rankings, kept races and the host's tools.
import { type Kysely, type Migration, sql } from 'kysely';
import type { Engine } from './schema.ts';

const ownerIn = (row: string): string => `coalesce(${row}player, 'name:' || ${row}name)`;

const changeOf = (row: string, sign: string): string =>
  `${row}board, ${row}kart_tuning, ${row}driver_tuning, ${sign}1, ${sign}${row}size, ${row}date, ${ownerIn(row)}`;

const ADD = `insert into whirlkart_run_changes values (${changeOf('new.', '')});`;
const REMOVE = `insert into whirlkart_run_changes values (${changeOf('old.', '-')});`;
const HAS_MOVED = `old.board <> new.board or old.seconds <> new.seconds or ${ownerIn('old.')} <> ${ownerIn('new.')}`;

/** With triggers, rankings also follow what a host does to `runs` with SQL. */
const TRIGGERS = [
  { name: 'whirlkart_run_added', event: 'insert', condition: 'true', body: ADD },
  { name: 'whirlkart_run_deleted', event: 'delete', condition: 'true', body: REMOVE },
  { name: 'whirlkart_run_moved', event: 'update', condition: HAS_MOVED, body: `${REMOVE} ${ADD}` },
];

function triggerStatements(engine: Engine): string[] {
  return TRIGGERS.flatMap(({ name, event, condition, body }) => {
    const trigger = `create trigger ${name} after ${event} on runs for each row when (${condition})`;
    if (engine === 'sqlite') return [`${trigger} begin ${body} end`];
    return [
      // A host's own session may have another search path.
      `create or replace function ${name}() returns trigger language plpgsql set search_path from current
       as $$ begin ${body} return null; end $$`,
      `${trigger} execute function ${name}()`,
    ];
  });
}

function tableStatements(engine: Engine): string[] {
  const [bytes, keyOnly] = engine === 'sqlite' ? ['blob', 'without rowid'] : ['bytea', ''];
  const counts = `board text not null, kart_tuning text not null, driver_tuning text not null,
    runs integer not null, bytes bigint not null, date text not null`;
  return [
    ...['player', 'replay_name', 'marks'].map((name) => `alter table runs add column ${name} text`),
    'drop index runs_by_board',
    `create index whirlkart_runs_by_owner on runs (board, (${ownerIn('')}), seconds)`,
    'create index whirlkart_runs_by_time on runs (board, seconds)',
    'create index whirlkart_runs_by_date on runs (date)',
    'create index whirlkart_runs_by_player on runs (player) where player is not null',
    'create index whirlkart_spare_runs on runs (date) where is_kept = 0',
    'create index whirlkart_unmarked_runs on runs (id) where marks is null',
    `create table whirlkart_marks (mark bigint not null, run text not null,
      primary key (mark, run)) ${keyOnly}`,

    `create table whirlkart_run_changes (${counts}, owner text not null)`,
    `insert into whirlkart_run_changes select ${changeOf('', '')} from runs`,
    `create table whirlkart_run_counts (${counts}, primary key (board, kart_tuning, driver_tuning))`,
    'create table whirlkart_rankings (id text primary key, board text not null, retired text not null)',
    `create table whirlkart_bests (ranking text not null, owner text not null, run text not null,
      seconds double precision not null, hundredths integer not null, primary key (ranking, owner))`,
    'create index whirlkart_bests_in_order on whirlkart_bests (ranking, hundredths, seconds, run)',
    `create table whirlkart_best_counts (ranking text not null, width integer not null,
      start integer not null, bests integer not null, primary key (ranking, width, start)) ${keyOnly}`,

    `create table whirlkart_races (id text primary key, expires text not null, size integer not null,
      results text not null, replay_names text not null, bytes ${bytes})`,
    'create index whirlkart_races_by_expiry on whirlkart_races (expires, size)',
    `create table whirlkart_actions (type text not null, target text not null, label text not null,
      date text not null, primary key (type, target))`,
    `create table whirlkart_reports (subject text not null, reporter text not null, about text not null,
      name text not null, player text, run text, room text, date text not null,
      primary key (subject, reporter))`,
    'create table whirlkart_settings (name text primary key, value text not null)',
  ];
}

export function playersMigration(engine: Engine): Migration {
  return {
    async up(kysely: Kysely<unknown>): Promise<void> {
      for (const statement of [...tableStatements(engine), ...triggerStatements(engine)])
        await sql.raw(statement).execute(kysely);
    },
  };
}
