import './problems.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { groupProblems, type ProblemGroup } from '../../ta/index.ts';
import { SearchBox } from '../parts/finder.tsx';
import { counted, formatCount, matcher, sentence } from '../parts/format.ts';
import { PlaceLink } from '../parts/links.tsx';
import { Empty, Some, Warning } from '../parts/notice.tsx';
import type { Address } from '../shell/address.ts';
import { useReport } from './report.ts';

const SEVERITIES = ['error', 'warning', 'note'] as const;
const GAMES = { ta: 'Total Annihilation', whirlkart: 'Whirlkart' } as const;
/** A report with more kinds than this opens as a table of contents. */
const MOST_OPEN_GROUPS = 4;

/** What is left of the groups when only the places that match are kept. */
function narrow(groups: readonly ProblemGroup[], search: string | undefined): ProblemGroup[] {
  const matches = matcher(search);
  return groups.flatMap((group) => {
    const entries = group.entries.flatMap(({ message, places }) => {
      const words = `${group.severity} ${group.code} ${group.title} ${message}`;
      const found = places.filter(({ file }) => matches(`${words} ${file}`));
      return found.length > 0 ? [{ message, places: found }] : [];
    });
    const count = entries.reduce((sum, { places }) => sum + places.length, 0);
    return count > 0 ? [{ ...group, entries, count }] : [];
  });
}

function GroupView({ group, isOpen }: { group: ProblemGroup; isOpen: boolean }): VNode {
  const { severity, code, title, count, entries } = group;
  return (
    <details class="card problem" open={isOpen}>
      <summary>
        <small class={severity}>{severity}</small>
        <b>{title}</b>
        <span class="quiet">
          {entries.length > 1 && entries.length < count && `${formatCount(entries.length)} in `}
          {counted(count, 'place')}
        </span>
        <code class="quiet">{code}</code>
      </summary>
      <Some items={entries} first={8}>
        {({ message, places }) => (
          <section key={message}>
            <p>{sentence(message)}</p>
            <Some items={places} first={3}>
              {(place) => <PlaceLink place={place} />}
            </Some>
          </section>
        )}
      </Some>
    </details>
  );
}

export function ProblemsTab(address: Address): VNode {
  const { value: report, error } = useReport();
  const groups = useMemo(() => groupProblems(report?.problems ?? []), [report]);
  if (error) return <Empty title="The check failed">{sentence(error)}</Empty>;
  if (!report) return <Empty title="Checking the bank…" />;
  const checkedFor = `Checked for ${GAMES[report.target]}`;
  if (groups.length === 0) return <Empty title="No problems found">{checkedFor}.</Empty>;

  const totals = SEVERITIES.map((wanted) =>
    counted(report.problems.filter(({ severity }) => severity === wanted).length, wanted),
  );
  const needsBase = groups.find(({ code }) => code === 'needs-base');
  const others = groups.filter((group) => group !== needsBase);
  const found = narrow(others, address.query.q);
  return (
    <article class="page">
      <header class="heading">
        <h1>Problems</h1>
        <p>
          {checkedFor}: {totals.join(', ')}.
        </p>
        <SearchBox label="Search problems" address={address} />
      </header>
      {needsBase && <Warning>{sentence(needsBase.entries[0].message)}.</Warning>}
      {found.map((group) => (
        <GroupView
          key={`${group.severity} ${group.code}`}
          group={group}
          isOpen={group.severity === 'error' || found.length <= MOST_OPEN_GROUPS}
        />
      ))}
      {found.length === 0 && address.query.q && <p class="unset">No problem matches.</p>}
    </article>
  );
}
