import './problems.css';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import {
  counted,
  describeTotals,
  groupProblems,
  type ProblemGroup,
  passes,
} from '../../../kit/ta/index.ts';
import { Button } from '../parts/controls.tsx';
import { formatCount, matcher, sentence } from '../parts/format.ts';
import { PlaceLink } from '../parts/links.tsx';
import { EmptyState, ShowMoreList, Warning } from '../parts/notice.tsx';
import { SearchBox } from '../parts/searchable-list.tsx';
import type { Address } from '../shell/address.ts';
import { useLastGood } from '../workspace/file-parts.tsx';
import { useWorkspaceIfAny } from '../workspace/use-workspace.ts';
import { AcceptDialog } from './accept-dialog.tsx';
import { FixDialog } from './fix-dialog.tsx';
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

function GroupView(props: {
  group: ProblemGroup;
  isOpen: boolean;
  onAccept: (() => void) | undefined;
}): VNode {
  const { group, isOpen, onAccept } = props;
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
      <ShowMoreList items={entries} first={20}>
        {({ message, places }) => (
          <section key={message}>
            <p>{sentence(message)}</p>
            <ShowMoreList items={places} first={3}>
              {(place) => <PlaceLink place={place} />}
            </ShowMoreList>
          </section>
        )}
      </ShowMoreList>
      {onAccept && (
        <section>
          <Button onClick={onAccept}>Accept this kind…</Button>
        </section>
      )}
    </details>
  );
}

interface Actions {
  onFix(): void;
  /** Without a code, it is for all errors and warnings. */
  onAccept(code?: string): void;
}

function ReportView({
  address,
  actions,
}: {
  address: Address;
  actions: Actions | undefined;
}): VNode {
  const { value, error } = useReport();
  // The report stays while the next is on its way, and so do the focus and the open groups.
  const report = useLastGood(value);
  const groups = useMemo(() => groupProblems(report?.problems ?? []), [report]);
  if (error) return <EmptyState title="The check failed">{sentence(error)}</EmptyState>;
  if (!report) return <EmptyState title="Checking the bank…" />;
  const checkedFor = `Checked for ${GAMES[report.target]}`;
  if (groups.length === 0) return <EmptyState title="No problems found">{checkedFor}.</EmptyState>;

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
        onAccept={
          actions && wanted === 'open' && group.severity !== 'note'
            ? () => actions.onAccept(group.code)
            : undefined
        }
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
      {actions && (
        <div class="toolbar problem-actions">
          <Button isMain onClick={actions.onFix}>
            Fix…
          </Button>
          {!passes(report.problems, true) && (
            <Button onClick={() => actions.onAccept()}>Accept all…</Button>
          )}
        </div>
      )}
      {viewsOf('open')}
      {needsBase && <Warning>{sentence(needsBase.entries[0].message)}.</Warning>}
      {viewsOf('needs-base')}
      {accepted.length > 0 && <h2>Accepted</h2>}
      {accepted}
      {found.length === 0 && address.query.q && <p class="unset">No problem matches.</p>}
    </article>
  );
}

/** Only a folder can be repaired, or keep accepted findings. */
export function ProblemsTab(address: Address): VNode {
  const workspace = useWorkspaceIfAny();
  const [isFixing, setIsFixing] = useState(false);
  const [accepting, setAccepting] = useState<{ code: string | undefined }>();
  const actions: Actions | undefined = workspace && {
    onFix: () => setIsFixing(true),
    onAccept: (code) => setAccepting({ code }),
  };
  return (
    <>
      <ReportView address={address} actions={actions} />
      {isFixing && <FixDialog onClose={() => setIsFixing(false)} />}
      {accepting && <AcceptDialog {...accepting} onClose={() => setAccepting(undefined)} />}
    </>
  );
}
