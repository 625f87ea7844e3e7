import './records.css';
import type { VNode } from 'preact';
import type { PlayerReport } from '../../../game/net/index.ts';
import { Button } from '../dialog.tsx';
import type { Actions } from '../model.ts';
import { t } from '../words.ts';
import { sendReport } from './requests.ts';
import { useRequest } from './use-request.ts';

/** Has a button for each of the reports that can be made of a run or a member. */
export function ReportForm({
  reports,
  actions,
}: {
  reports: readonly PlayerReport[];
  actions: Actions;
}): VNode {
  const { isDone, fault, send } = useRequest();
  return (
    <div class="row-form offers" data-testid="report-form">
      <p role="status" class={fault ? 'fault' : ''}>
        {fault ?? t(isDone ? 'records:report.thanks' : 'records:report.about')}
      </p>
      {!isDone &&
        reports.map((report) => (
          <Button
            key={report.about}
            onClick={() => send(() => sendReport(actions.playerKey(), report))}
          >
            {t(`records:report.${report.about}`)}
          </Button>
        ))}
    </div>
  );
}
