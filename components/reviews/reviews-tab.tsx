import { PlainTable } from '@/components/table/plain-table';
import { DownloadLink } from '@/components/ui/button';
import { Empty } from '@/components/ui/empty';
import { Pager } from '@/components/ui/pager';
import { QuerySwitch } from '@/components/ui/query-controls';
import { Section } from '@/components/ui/section';
import type { Period } from '@/lib/domain/periods';
import type { TaskReviews } from '@/lib/services/views/reviews/reviews';
import { OUTDATED, sampleName } from '@/lib/services/views/reviews/words';
import { formatTime } from '@/lib/view/format';
import { apiHref, hereHref, type Query, sampleHash, taskHref } from '@/lib/view/links';
import { CorrectedValues } from './corrected-values';
import { ImportSheet } from './import-sheet';
import { DisputeBadge, MarkBadge, NoteText } from './mark-list';

const PER_PAGE = 100;

interface Props {
  found: TaskReviews;
  query: Query;
  page: number;
  period: Period;
}

export function ReviewsTab({ found: { report_id: id, reviews, corrected }, query, page, period }: Props) {
  const samplesHref = (filter: Query) => taskHref(id, { tab: 'samples', ...filter, ...period.query });
  const downloads = ['csv', 'md'].map((format) => (
    <DownloadLink key={format} href={apiHref(['reports', id, 'reviews'], { history: query.history, format })}>
      {format === 'csv' ? 'CSV' : 'Markdown'}
    </DownloadLink>
  ));
  return (
    <>
      <CorrectedValues id={id} corrected={corrected} period={period.query} />
      <Section
        title="Marks and notes"
        actions={
          <>
            <QuerySwitch name="history">Show every change</QuerySwitch>
            {reviews.length > 0 && downloads}
          </>
        }
      >
        <ImportSheet id={id} />
        {reviews.length === 0 ? (
          <Empty title="No sample of this task has a mark or note">
            <a className="link" href={samplesHref({})}>
              Open a sample
            </a>{' '}
            to give one.
          </Empty>
        ) : (
          <PlainTable
            label="Reviews"
            headings={['Sample', 'Metric', 'Mark', 'By', 'When', { label: 'Note', className: 'w-2/5 min-w-48' }]}
          >
            {[...reviews.entries()].slice((page - 1) * PER_PAGE, page * PER_PAGE).map(([at, review]) => {
              const { dataset, metric, position } = review;
              return (
                <tr key={at}>
                  <th scope="row" className="wrap-anywhere">
                    {position === null ? (
                      `${sampleName(review)} (${OUTDATED})`
                    ) : (
                      <a
                        className="link-quiet font-medium"
                        href={
                          samplesHref({ dataset, metric, review: 'reviewed' }) + sampleHash(`${dataset}:${position}`)
                        }
                      >
                        {sampleName(review)}
                      </a>
                    )}
                  </th>
                  <td>{metric}</td>
                  <td className="whitespace-nowrap">
                    <MarkBadge mark={review} /> {review.disputed && <DisputeBadge />}
                  </td>
                  <td>{review.author}</td>
                  <td className="whitespace-nowrap">{formatTime(review.created_at, period.zone)}</td>
                  <td>
                    <NoteText note={review.note} />
                  </td>
                </tr>
              );
            })}
          </PlainTable>
        )}
        <Pager page={page} pageSize={PER_PAGE} total={reviews.length} hrefOf={(page) => hereHref({ ...query, page })} />
      </Section>
    </>
  );
}
