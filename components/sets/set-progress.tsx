import { numeric, PlainTable } from '@/components/table/plain-table';
import { Notice } from '@/components/ui/notice';
import { type Narrowing, progressSentence } from '@/lib/services/reading/sets/progress';
import { formatCount, formatFraction, plural } from '@/lib/view/format';
import { setHref, taskHref } from '@/lib/view/links';

const MOST_SENTENCES = 2;
const MOST_ROWS = 100;

export function ProgressTable({ name, progress }: Pick<Narrowing, 'name' | 'progress'>) {
  const isMixed = new Set(progress.map(({ dataset, metric }) => `${dataset}\n${metric}`)).size > 1;
  const counts = ['Still failing', 'Newly failing', 'Not judged'].map((label) => numeric(label));
  return (
    <>
      <PlainTable label="Progress on the set" headings={['Arm', isMixed && 'Judged on', numeric('Fixed'), ...counts]}>
        {progress.slice(0, MOST_ROWS).map((row) => (
          <tr key={`${row.task_id} ${row.dataset}`}>
            <th scope="row" className="wrap-anywhere">
              <a className="link-quiet font-medium" href={taskHref(row.task_id, { dataset: row.dataset, set: name })}>
                {row.label}
              </a>
            </th>
            {isMixed && <td className="text-muted wrap-anywhere">{`${row.dataset}, ${row.metric}`}</td>}
            <td className="num">{formatFraction(row.fixed, row.were_failing)}</td>
            <td className="num">{formatCount(row.still_failing)}</td>
            <td className="num">{formatCount(row.newly_failing)}</td>
            <td className="num">{formatCount(row.not_judged)}</td>
          </tr>
        ))}
      </PlainTable>
      {progress.length > MOST_ROWS && (
        <p className="text-muted">{plural(progress.length - MOST_ROWS, 'more arm')} are in the JSON.</p>
      )}
    </>
  );
}

/** Heads a view that is narrowed to a set. */
export function SetNotice({ set }: { set: Narrowing | undefined }) {
  if (!set) return null;
  const { name, progress, caution } = set;
  return (
    <Notice tone="accent">
      <p>
        <strong className="font-semibold">
          Only the items of the set{' '}
          <a className="underline" href={setHref(name)}>
            {name}
          </a>
          .
        </strong>{' '}
        {progress.slice(0, MOST_SENTENCES).map(progressSentence).join(' ')}
      </p>
      <p>{caution}</p>
      {progress.length > MOST_SENTENCES && (
        <details className="mt-1 text-ink">
          <summary className="text-accent">What every arm has fixed</summary>
          <ProgressTable name={name} progress={progress} />
        </details>
      )}
    </Notice>
  );
}
