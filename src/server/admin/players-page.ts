// The host's page of reports, rooms and runs, and of what the host has done about them.
import { html } from 'hono/html';
import { foldName } from '../../base/text/index.ts';
import type { Content } from '../../game/content/index.ts';
import type { ActionRow, RunRow } from '../database/index.ts';
import type { Moderation, Report } from '../moderation/index.ts';
import { tagOf } from '../records/index.ts';
import type { Listing } from '../rooms/index.ts';
import type { Html } from './frame.ts';

const MOST_LISTED = 300;

const ACTION_WORDS: Readonly<Record<ActionRow['type'], { button: string; done: string }>> = {
  removeRun: { button: 'Remove run', done: 'Removed the run of' },
  hideName: { button: 'Hide name', done: 'Hid the name' },
  barPlayer: { button: 'Bar player', done: 'Barred' },
  closeRoom: { button: 'Close room', done: 'Closed the room' },
  dismissReport: { button: 'Dismiss', done: 'Dismissed the report of' },
};

export interface PlayersPageFacts {
  readonly reports: readonly Report[];
  readonly rooms: readonly Listing[];
  readonly runs: readonly RunRow[];
  /** What the host typed to find one run, in place of the recent ones. */
  readonly wantedRun: string;
  readonly hasOlderRuns: boolean;
  readonly moderation: Moderation;
  readonly content: Content;
  readonly formToken: string;
}

type Facts = PlayersPageFacts;
type Action = Omit<ActionRow, 'date'>;

const hidden = (fields: Readonly<Record<string, string>>): Html[] =>
  Object.entries(fields).map(
    ([name, value]) => html`<input type="hidden" name="${name}" value="${value}">`,
  );

const when = (date: string): Html =>
  html`<time datetime="${date}">${date.slice(0, 16).replace('T', ' ')} UTC</time>`;

const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;

function button({ formToken }: Facts, { type, target, label }: Action, isUndo = false): Html {
  const words = isUndo ? 'Undo' : ACTION_WORDS[type].button;
  const about = isUndo ? `${ACTION_WORDS[type].done} ${label}` : label;
  return html`<form method="post" action="admin">
${hidden({ token: formToken, type, target, label, ...(isUndo && { undo: '1' }) })}
<button aria-label="${words}: ${about}">${words}</button></form>`;
}

/** Offers an action, or says that it already holds. */
function offer(facts: Facts, action: Action, state: string): Html {
  return facts.moderation.find(action.type, action.target)
    ? html`<mark>${state}</mark>`
    : button(facts, action);
}

function person(name: string, player: string | null): Html {
  return html`<bdi>${name}</bdi> ${player && html`<code>#${tagOf(player).slice(0, 4)}</code>`}`;
}

/** A run that came without a key has no player to bar. */
function personOffers(facts: Facts, name: string, player: string | null): Html {
  return html`${offer(facts, { type: 'hideName', target: foldName(name), label: name }, 'name hidden')}
${player && offer(facts, { type: 'barPlayer', target: player, label: name }, 'barred')}`;
}

function runOffers(facts: Facts, id: string, label: string): Html {
  return html`<a href="replay/?id=${id}" target="_blank">Watch</a>
${offer(facts, { type: 'removeRun', target: id, label }, 'removed')}`;
}

function reportItem(facts: Facts, report: Report): Html {
  const { subject, about, name, player, run, room, reporters, date } = report;
  return html`<li><div>The ${about === 'run' ? 'run of' : 'name'} ${person(name, player)}
<small>Reported by ${counted(reporters, 'player')}${room && `, in room ${room}`} · ${when(date)}</small></div>
<div class="buttons">${run && runOffers(facts, run, name)} ${personOffers(facts, name, player)}
${button(facts, { type: 'dismissReport', target: subject, label: name })}</div></li>`;
}

function roomItem(facts: Facts, { code, phase, isPublic, isLocked, people }: Listing): Html {
  const access = isLocked ? 'locked' : isPublic ? 'open to all' : 'by invitation';
  const members = people.map(
    ({ name, player }) => html`<li><div>${person(name, player)}</div>
<div class="buttons">${personOffers(facts, name, player)}</div></li>`,
  );
  return html`<li><div><b>${code}</b>
<small>${counted(people.length, 'member')} · ${access} · ${phase === 'racing' ? 'racing' : 'in the lobby'}</small></div>
${offer(facts, { type: 'closeRoom', target: code, label: code }, 'closed')}<ul>${members}</ul></li>`;
}

function runItem(facts: Facts, { id, name, player, track, seconds, date }: RunRow): Html {
  const trackName = facts.content.tracks.find((each) => each.id === track)?.name ?? track;
  const run = `${trackName} in ${(Math.floor(seconds * 100) / 100).toFixed(2)} s`;
  return html`<li><div>${person(name, player)}<small>${run} · ${when(date)}</small></div>
<div class="buttons">${runOffers(facts, id, `${name}, ${run}`)} ${personOffers(facts, name, player)}</div></li>`;
}

function actionItem(facts: Facts, action: ActionRow): Html {
  const { type, target, label, date } = action;
  const isGone = type === 'closeRoom' && !facts.rooms.some(({ code }) => code === target);
  return html`<li><div>${ACTION_WORDS[type].done} <bdi>${label}</bdi><small>${when(date)}</small></div>
${isGone ? html`<small>The room has gone</small>` : button(facts, action, true)}</li>`;
}

function list<Item>(
  items: readonly Item[],
  draw: (item: Item) => Html,
  ifEmpty: string,
  most = MOST_LISTED,
): Html {
  if (items.length === 0) return html`<p>${ifEmpty}</p>`;
  const more = items.length > most && html`<p>And ${items.length - most} more.</p>`;
  return html`<ul>${items.slice(0, most).map(draw)}</ul>${more}`;
}

export function playersPage(facts: Facts): Html {
  const { reports, rooms, runs, wantedRun, hasOlderRuns, moderation, formToken } = facts;
  const noRuns = wantedRun ? 'This host has no run with that link.' : 'There are no runs.';
  return html`<p>Whatever you do here is listed under <a href="#done">Done</a>, where you can undo it.</p>
<section id="reports"><h2>Reports</h2>
${list(reports, (report) => reportItem(facts, report), 'No reports are waiting.')}
<form method="post" action="admin">${hidden({ token: formToken, type: 'hideName' })}
<label>Any name <input name="target" required maxlength="100" dir="auto"></label><button>Hide this name</button></form></section>
<section id="rooms"><h2>Rooms</h2>
${list(rooms, (room) => roomItem(facts, room), 'No rooms are open.', Infinity)}</section>
<section id="runs"><h2>Recent runs</h2>
${list(runs, (run) => runItem(facts, run), noRuns)}
<form action="admin#runs"><label>A run’s link <input name="run" value="${wantedRun}"></label><button>Find</button>
${hasOlderRuns && html`<a href="?${new URLSearchParams({ before: runs[runs.length - 1].date })}#runs">Older runs</a>`}
</form></section>
<section id="done"><h2>Done</h2>
${list(moderation.actions, (action) => actionItem(facts, action), 'Nothing yet.', Infinity)}</section>`;
}
