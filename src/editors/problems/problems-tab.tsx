import './problems.css';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { describeTotals, groupProblems, type ProblemGroup } from '../../ta/index.ts';
import { SearchBox } from '../parts/finder.tsx';
import { counted, formatCount, matcher, sentence } from '../parts/format.ts';
import { PlaceLink } from '../parts/links.tsx';
import { Empty, Some, Warning } from '../parts/notice.tsx';
import type { Address } from '../shell/address.ts';
import { useReport } from './report.ts';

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
      <Some items={entries} first={20}>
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

  const needsBase = groups.find(({ code }) => code === 'needs-base');
  const others = groups.filter((group) => group !== needsBase);
  const found = narrow(others, address.query.q);
  const viewsOf = (wanted: ProblemGroup['standing']): VNode[] => {
    const shown = found.filter(({ standing }) => standing === wanted);
    const areFew =
      (wanted === 'open' || Boolean(address.query.q)) && shown.length <= MOST_OPEN_GROUPS;
    return shown.map((group) => (
      <GroupView
        key={`${group.severity} ${group.code}`}
        group={group}
        isOpen={areFew || (wanted === 'open' && group.severity === 'error')}
      />
    ));
  };
  const accepted = viewsOf('accepted');
  return (
    <article class="page">
      <header class="heading">
        <h1>Problems</h1>
        <p>
          {checkedFor}: {describeTotals(report.problems)}.
        </p>
        <SearchBox label="Search problems" address={address} />
      </header>
      {viewsOf('open')}
      {needsBase && <Warning>{sentence(needsBase.entries[0].message)}.</Warning>}
      {viewsOf('needs-base')}
      {accepted.length > 0 && <h2>Accepted</h2>}
      {accepted}
      {found.length === 0 && address.query.q && <p class="unset">No problem matches.</p>}
    </article>
  );
}
