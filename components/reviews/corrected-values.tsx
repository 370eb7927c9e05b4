import { Fragment } from 'react';
import { numeric, PlainTable } from '@/components/table/plain-table';
import { Notice } from '@/components/ui/notice';
import { Section } from '@/components/ui/section';
import type { CorrectedValue } from '@/lib/services/reading/reviews/corrected';
import { correctedNotes, correctedRows } from '@/lib/services/views/reviews/words';
import { agreementHref, datasetHref, type Query, taskHref } from '@/lib/view/links';

const NAME_COLUMNS = 2;

export function CorrectedValues({ id, corrected, period }: { id: string; corrected: CorrectedValue[]; period: Query }) {
  if (corrected.length === 0) return null;
  const [header, ...rows] = correctedRows(corrected);
  const judged = corrected.filter((value) => value.judged && value.reviewed > 0);
  const linksOf = ({ dataset, metric, value, disputed, reviewed }: CorrectedValue): Record<string, string | false> => {
    const samples = (review: string) => taskHref(id, { tab: 'samples', dataset, metric, review, ...period });
    return {
      Corrected: value !== null && datasetHref(dataset, { metric, corrected: true, report: id, ...period }),
      'Samples reviewed': reviewed > 0 && samples('reviewed'),
      Disputed: disputed > 0 && samples('disputed'),
    };
  };
  return (
    <Section title="Corrected by reviewers" note="The report, its digest and its gate checks stay as recorded.">
      <PlainTable
        label="Corrected values"
        nameColumn={2}
        headings={header!.map((label, at) => (at < NAME_COLUMNS ? label : numeric(label)))}
      >
        {corrected.map((value, row) => (
          <tr key={`${value.dataset}\n${value.metric}`}>
            {header!.map((column, at) => {
              const [text, href] = [rows[row]![at], linksOf(value)[column]];
              return (
                <td key={column} className={at < NAME_COLUMNS ? 'wrap-anywhere' : 'num'}>
                  {href ? (
                    <a className="link" href={href}>
                      {text}
                    </a>
                  ) : (
                    text
                  )}
                </td>
              );
            })}
          </tr>
        ))}
      </PlainTable>
      {judged.length > 0 && (
        <p className="text-muted wrap-anywhere">
          Only the reviewed scores are replaced here. For what people would have given the whole run, see the judge's
          agreement on{' '}
          {judged.map(({ dataset, metric }, at) => (
            <Fragment key={`${dataset}\n${metric}`}>
              {at > 0 && ', '}
              <a
                className="link"
                title={dataset}
                href={agreementHref({ report: id, judge: metric, dataset, against: 'reviews' })}
              >
                {metric}
              </a>
            </Fragment>
          ))}
          .
        </p>
      )}
      {correctedNotes(corrected).map((note) => (
        <Notice key={note} tone="warn">
          {note}
        </Notice>
      ))}
    </Section>
  );
}
