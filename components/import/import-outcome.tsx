import { RankingLinks } from '@/components/goals/ranking-links';
import { Sheet } from '@/components/table/sheet';
import { StatusBadge } from '@/components/ui/badge';
import { ButtonLink } from '@/components/ui/button';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import type { ImportResult } from '@/lib/services/writing/import/import';
import { formatCount, plural } from '@/lib/view/format';
import { datasetHref, taskHref, tasksHref } from '@/lib/view/links';
import { SkippedFiles } from './skipped-files';

const LISTED = 200;

export function ImportOutcome({ result: { added, unchanged, superseded, skipped, notes } }: { result: ImportResult }) {
  const successors = new Set(superseded.map(({ by }) => by));
  const tasks = [
    ...added.map((task) => ({ ...task, outcome: successors.has(task.id) ? 'supersedes an earlier report' : 'added' })),
    ...unchanged.map((task) => ({ ...task, outcome: 'already stored' })),
  ];
  const rest = [
    unchanged.length > 0 && `${formatCount(unchanged.length)} already stored`,
    superseded.length > 0 && `${formatCount(superseded.length)} superseded`,
  ];
  return (
    <Section
      title={added.length > 0 ? `Imported ${plural(added.length, 'task')}` : 'Nothing new was imported'}
      note={rest.filter(Boolean).join(', ')}
      actions={<ButtonLink href={tasksHref()}>All tasks</ButtonLink>}
    >
      {skipped
        .filter(({ failed }) => failed)
        .map(({ name, reason }) => (
          <Notice key={name} tone="bad" title="Not imported.">
            {reason}
          </Notice>
        ))}
      {tasks.length > 0 && <RankingLinks datasets={tasks.flatMap(({ datasets }) => datasets)} />}
      {tasks.length > 0 && (
        <Sheet label="Imported tasks">
          <thead>
            <tr>
              <th scope="col">System</th>
              <th scope="col">Datasets</th>
              <th scope="col" className="num">
                Samples
              </th>
              <th scope="col">Status</th>
              <th scope="col">Outcome</th>
            </tr>
          </thead>
          <tbody>
            {tasks.slice(0, LISTED).map(({ id, system, datasets, samples, status, outcome }) => (
              <tr key={`${id} ${outcome}`}>
                <td>
                  <a className="link" href={taskHref(id)}>
                    {system}
                  </a>
                </td>
                <td>
                  {datasets.length === 1 ? (
                    <a className="link-quiet" href={datasetHref(datasets[0]!)}>
                      {datasets[0]}
                    </a>
                  ) : (
                    plural(datasets.length, 'dataset')
                  )}
                </td>
                <td className="num">{formatCount(samples)}</td>
                <td>
                  <StatusBadge status={status} />
                </td>
                <td className="text-muted">{outcome}</td>
              </tr>
            ))}
          </tbody>
        </Sheet>
      )}
      {tasks.length > LISTED && <p className="text-muted">And {formatCount(tasks.length - LISTED)} more.</p>}
      {[...new Set(notes)].slice(0, LISTED).map((note) => (
        <p key={note} className="text-muted wrap-anywhere">
          {note}
        </p>
      ))}
      <SkippedFiles files={skipped.filter(({ failed }) => !failed)} open={tasks.length === 0} />
    </Section>
  );
}
