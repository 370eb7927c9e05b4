import { Sheet } from '@/components/table/sheet';
import { StatusBadge } from '@/components/ui/badge';
import { Missing } from '@/components/ui/marks';
import { Term } from '@/components/ui/term';
import type { ArmList } from '@/lib/services/views/catalogue/arms';
import { formatCount, formatTime } from '@/lib/view/format';
import { datasetHref, taskHref, tasksHref } from '@/lib/view/links';

/** `metric` is what a dataset's link ranks by. */
export function ArmsTable({ list: { arms, period }, metric }: { list: ArmList; metric?: string }) {
  return (
    <Sheet label="Arms">
      <thead>
        <tr>
          <th>System</th>
          <th>Dataset</th>
          <th>
            <Term name="scoring">Scoring</Term>
          </th>
          <th>Framework</th>
          <th className="num">Runs</th>
          <th className="num">Latest run</th>
        </tr>
      </thead>
      <tbody>
        {arms.map(({ system, dataset, revision, scoring, framework, runs }) => {
          const latest = runs[0]!;
          const report = taskHref(latest.task_id, period.query);
          return (
            <tr key={`${latest.task_id}\n${dataset}`}>
              <td className="min-w-48 wrap-anywhere">
                <a href={report} className="link-quiet font-medium">
                  {system}
                </a>{' '}
                {!runs.some((run) => run.finished) && <StatusBadge status="unfinished" />}
              </td>
              <td className="min-w-40 wrap-anywhere">
                <a href={datasetHref(dataset, { ...period.query, metric })} className="link-quiet">
                  {dataset}
                </a>
                {revision && <span className="text-muted">{` @ ${revision}`}</span>}
              </td>
              <td className="min-w-28 wrap-anywhere">{scoring || <span className="text-muted">measurement</span>}</td>
              <td className="whitespace-nowrap">{framework ?? <Missing reason="A table or a script" />}</td>
              <td className="num">
                <a href={runs.length === 1 ? report : tasksHref({ ...period.query, system, dataset })} className="link">
                  {formatCount(runs.length)}
                </a>
              </td>
              <td className="num">{formatTime(latest.started_at, period.zone)}</td>
            </tr>
          );
        })}
      </tbody>
    </Sheet>
  );
}
